package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Reason says what is wrong with a text.
type Reason string

// The reasons for an [Error].
const (
	TooLong           Reason = "too long"           // more than MaxLength characters
	TooDeep           Reason = "too deep"           // more than MaxDepth levels
	BadCharacter      Reason = "bad character"      // it has no meaning in the language
	BadNumber         Reason = "bad number"         // 1.2.3, or too large
	Unclosed          Reason = "unclosed"           // a bracket or a quote
	Unexpected        Reason = "unexpected"         // a token that cannot stand here
	MissingValue      Reason = "missing value"      // the statement ends after Name
	MissingOperator   Reason = "missing operator"   // 2x
	UnknownFunction   Reason = "unknown function"   // may have Nearest
	UnknownFamily     Reason = "unknown family"     // may have Nearest; Expected holds all the families
	UnknownArgument   Reason = "unknown argument"   // may have Nearest; has Callee and Expected
	RepeatedArgument  Reason = "repeated argument"  // has Callee and Expected
	ArgumentCount     Reason = "argument count"     // has Callee and Expected
	MissingFamily     Reason = "missing family"     // y ~ a + b*x
	MisplacedFamily   Reason = "misplaced family"   // a family inside an expression
	MisplacedLabel    Reason = "misplaced label"    // a label outside a comparison
	BadStatement      Reason = "bad statement"      // may have Nearest
	Arrow             Reason = "arrow"              // a <- 1, which could be a definition or a bound
	BadBound          Reason = "bad bound"          // not one name between numbers
	EmptyBound        Reason = "empty bound"        // 1 < p < 0
	NoLikelihood      Reason = "no likelihood"      // neither ~ nor loglik
	SecondLikelihood  Reason = "second likelihood"  // more than one ~ or loglik
	Repeated          Reason = "repeated"           // a second definition of Name, or a second such statement
	NeedsDistribution Reason = "needs distribution" // censoring or truncation with loglik
)

// Error is a mistake in a text.
type Error struct {
	Reason Reason
	Source string
	Span   Span
	// Name is the word or sign that the mistake is about.
	Name string
	// Nearest is the known name that was probably meant, or empty.
	Nearest string
	// Callee is the function or family whose arguments are wrong.
	Callee string
	// Expected lists what is allowed, such as the names of a family's arguments.
	Expected []string
}

func (e *Error) Error() string {
	line, column := e.Span.Locate(e.Source)
	return fmt.Sprintf("syntax: %d:%d: %s: %q", line, column, e.Reason, e.Name)
}

// Nearest returns the known name that name is probably a misspelling of, or "" if none is close.
// Letter case is ignored, and about one slip in three characters is allowed.
func Nearest(name string, known []string) string {
	typed := []rune(strings.ToLower(name))
	nearest, least := "", min(max(len(typed)/3, 1), 3)+1
	for _, candidate := range known {
		lengthGap := utf8.RuneCountInString(candidate) - len(typed)
		if max(lengthGap, -lengthGap) >= least {
			continue
		}
		distance := editDistance(typed, []rune(strings.ToLower(candidate)))
		// Two characters are too few to recognise a name by one of them.
		if distance < least && (distance == 0 || max(len(typed), len(typed)+lengthGap) > 2) {
			nearest, least = candidate, distance
		}
	}
	return nearest
}

// editDistance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func editDistance(a, b []rune) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range current {
		current[j] = j
	}
	for i := range a {
		older, previous, current = previous, current, older
		current[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			current[j+1] = min(replace, previous[j+1]+1, current[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				current[j+1] = min(current[j+1], older[j-1]+1)
			}
		}
	}
	return current[len(b)]
}
