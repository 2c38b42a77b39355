package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Class says how to colour a [Token].
type Class int

// The classes of token.
const (
	NameToken Class = iota // a column, a parameter or a definition
	NumberToken
	LabelToken
	SignToken // an operator, a bracket or a separator
	KeywordToken
	FunctionToken
	FamilyToken
	CommentToken
	InvalidToken
)

// Token is a word or a sign of the source.
type Token struct {
	Span
	Class Class
	// Text has no quotes, and is the plain spelling of a sign that has several.
	Text string

	quoted bool
	// startsLine is set if a line break comes before the token.
	startsLine bool
}

// Tokens splits any text, with or without mistakes, for colouring. It leaves
// out white space, and all that follows the first [MaxLength] characters.
func Tokens(source string) []Token {
	tokens := scan(source[:allowedLength(source)])
	code := make([]*Token, 0, len(tokens))
	for i := range tokens {
		if tokens[i].Class != CommentToken {
			code = append(code, &tokens[i])
		}
	}
	for i := range code {
		if i == 0 || code[i].startsLine || code[i-1].is(";") {
			markKeywords(code[i:])
		}
		if code[i].Class != NameToken || code[i].quoted || i+1 == len(code) || !code[i+1].is("(") {
			continue
		}
		if isFunction(code[i].Text) {
			code[i].Class = FunctionToken
		} else if isFamily(code[i].Text) {
			code[i].Class = FamilyToken
		}
	}
	return tokens
}

// markKeywords marks the words that open a statement. Elsewhere they are ordinary
// names, so that a column may be called weight.
func markKeywords(statement []*Token) {
	if len(statement) > 1 && statement[0].is("loglik") && statement[1].is("=") {
		statement[0].Class = KeywordToken
	}
	for _, opening := range openings {
		words := strings.Fields(opening.words)
		start := statement[:min(len(words), len(statement))]
		if slices.EqualFunc(start, words, (*Token).is) {
			for _, token := range start {
				token.Class = KeywordToken
			}
		}
	}
}

// is reports whether the token is the given sign or word, without quotes.
func (t *Token) is(text string) bool { return t.Text == text && !t.quoted }

// allowedLength returns the length in bytes of the first MaxLength characters.
func allowedLength(source string) int {
	count := 0
	for offset := range source {
		if count == MaxLength {
			return offset
		}
		count++
	}
	return len(source)
}

// signs pairs each way to write a sign with its plain spelling, longest first. Text
// pasted from slides has the typographic forms.
var signs = [][2]string{
	{"**", "^"}, {"==", "="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="},
	{"−", "-"}, {"–", "-"}, {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"÷", "/"},
	{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"∼", "~"}, {"～", "~"},
}

const plainSigns = "+-*/^=<>~()[],;"

var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’', '`': '`'}

func scan(source string) []Token {
	var tokens []Token
	startsLine := false
	for offset := 0; offset < len(source); {
		r, size := utf8.DecodeRuneInString(source[offset:])
		if unicode.IsSpace(r) || r == '\uFEFF' {
			startsLine = startsLine || r == '\n' || r == '\r'
			offset += size
			continue
		}
		token, length := scanToken(source[offset:])
		token.Span, token.startsLine = Span{offset, offset + length}, startsLine
		tokens = append(tokens, token)
		offset, startsLine = offset+length, false
	}
	return tokens
}

// scanToken returns the token at the start of rest, and its length in bytes.
func scanToken(rest string) (Token, int) {
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == '#':
		comment := firstLine(rest)
		return Token{Class: CommentToken, Text: comment}, len(comment)
	case closingQuotes[r] != 0:
		line := firstLine(rest)
		inside, after, closed := strings.Cut(line[size:], string(closingQuotes[r]))
		if !closed {
			return Token{Class: InvalidToken, Text: string(r)}, len(line)
		}
		if r == '`' {
			return Token{Class: NameToken, Text: inside, quoted: true}, len(line) - len(after)
		}
		return Token{Class: LabelToken, Text: inside, quoted: true}, len(line) - len(after)
	case startsWithDigit(rest) || r == '.' && startsWithDigit(rest[1:]):
		length := numberLength(rest)
		return Token{Class: NumberToken, Text: rest[:length]}, length
	case unicode.IsLetter(r) || r == '_':
		return scanWord(rest)
	}
	for _, sign := range signs {
		if strings.HasPrefix(rest, sign[0]) {
			return Token{Class: SignToken, Text: sign[1]}, len(sign[0])
		}
	}
	if strings.ContainsRune(plainSigns, r) {
		return Token{Class: SignToken, Text: string(r)}, size
	}
	return Token{Class: InvalidToken, Text: string(r)}, size
}

func scanWord(rest string) (Token, int) {
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, continuesName))]
	class := NameToken
	switch word {
	case "and", "or", "not":
		class = KeywordToken
	case "pi":
		class = NumberToken
	}
	return Token{Class: class, Text: word}, len(word)
}

// continuesName allows the dot of Sepal.Length and the subscript of β₁, but not the power of x².
func continuesName(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '_' || r == '.' || r >= '₀' && r <= '₉'
}

func firstLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

func numberLength(text string) int {
	const digits = "0123456789."
	rest := strings.TrimLeft(text, digits)
	for _, mark := range []string{"e", "e+", "e-", "E", "E+", "E-"} {
		exponent, found := strings.CutPrefix(rest, mark)
		if found && startsWithDigit(exponent) {
			return len(text) - len(strings.TrimLeft(exponent, digits))
		}
	}
	return len(text) - len(rest)
}
