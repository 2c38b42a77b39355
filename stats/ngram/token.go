package ngram

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unit says what a token is.
type Unit int

// The units.
const (
	// Word is whatever lies between spaces, with its punctuation.
	Word Unit = iota
	// Character is one Unicode code point. A space within a sentence is one too,
	// and a no-break space is the same token as a plain one.
	Character
)

// Mark tells the tokens that the model adds from those of the text. Marks have no
// text, so nothing that a user writes can be taken for one.
type Mark int

// The marks.
const (
	// Unmarked is the mark of an ordinary token.
	Unmarked Mark = iota
	// Start fills the context before a sentence's first tokens.
	Start
	// End follows a sentence's last token.
	End
)

// Token is a word, a character or a mark.
type Token struct {
	Text string // empty for a mark
	Mark Mark
}

// sentences yields the lines that are not blank, without their outer spaces.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
			line = strings.TrimSpace(line)
			if line != "" && !yield(line) {
				return
			}
		}
	}
}

func (u Unit) split(sentence string) iter.Seq[string] {
	if u == Word {
		return strings.FieldsSeq(sentence)
	}
	return func(yield func(string) bool) {
		for rest := sentence; rest != ""; {
			r, size := utf8.DecodeRuneInString(rest)
			token := rest[:size]
			if r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) {
				token = " "
			}
			rest = rest[size:]
			if !yield(token) {
				return
			}
		}
	}
}

// Join writes tokens as a sentence, leaving out the marks.
func (u Unit) Join(tokens []Token) string {
	var texts []string
	for _, token := range tokens {
		if token.Mark == Unmarked {
			texts = append(texts, token.Text)
		}
	}
	if u == Word {
		return strings.Join(texts, " ")
	}
	return strings.Join(texts, "")
}

func (m *Model) id(token Token) int32 {
	switch token.Mark {
	case Start:
		return startID
	case End:
		return endID
	}
	if id, known := m.ids[token.Text]; known {
		return id
	}
	return unknownID
}
