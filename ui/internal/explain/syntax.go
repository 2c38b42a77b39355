package explain

import (
	"errors"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var mistakeKeys = map[syntax.Reason]string{
	syntax.BadCharacter:      "syntax.bad_character",
	syntax.BadNumber:         "syntax.bad_number",
	syntax.Unclosed:          "syntax.unclosed",
	syntax.Unexpected:        "syntax.unexpected",
	syntax.MissingValue:      "syntax.missing_value",
	syntax.MissingOperator:   "syntax.missing_operator",
	syntax.UnknownFunction:   "syntax.unknown_function",
	syntax.UnknownFamily:     "syntax.unknown_family",
	syntax.UnknownArgument:   "syntax.unknown_argument",
	syntax.RepeatedArgument:  "syntax.repeated_argument",
	syntax.ArgumentCount:     "syntax.argument_count",
	syntax.MissingFamily:     "syntax.missing_family",
	syntax.MisplacedFamily:   "syntax.misplaced_family",
	syntax.MisplacedLabel:    "syntax.misplaced_label",
	syntax.BadStatement:      "syntax.bad_statement",
	syntax.Arrow:             "syntax.arrow",
	syntax.BadBound:          "syntax.bad_bound",
	syntax.EmptyBound:        "syntax.empty_bound",
	syntax.NoLikelihood:      "syntax.no_likelihood",
	syntax.SecondLikelihood:  "syntax.second_likelihood",
	syntax.Repeated:          "syntax.repeated",
	syntax.NeedsDistribution: "syntax.needs_distribution",
	syntax.TooLong:           "syntax.too_long",
	syntax.TooDeep:           "syntax.too_deep",

	model.NotColumn:         "model.mistake.not_column",
	model.NotParameter:      "model.mistake.not_parameter",
	model.DefinesColumn:     "model.mistake.defines_column",
	model.Circular:          "model.mistake.circular",
	model.HoldsLabels:       "model.mistake.holds_labels",
	model.HoldsNumbers:      "model.mistake.holds_numbers",
	model.UnknownLevel:      "model.mistake.unknown_level",
	model.OutsideRange:      "model.mistake.outside_range",
	model.TooManyParameters: "model.mistake.too_many_parameters",
}

// Mistake says what is wrong with a text, but not where: an editor marks the place itself.
// [Fit] gives the same message with its place.
func Mistake(e *syntax.Error) error {
	key, known, nearest := mistakeKeys[e.Reason], e.Expected, signature(e.Nearest)
	switch {
	case e.Reason == model.NotColumn && e.Nearest != "":
		key, nearest = "model.mistake.misspelt_column", e.Nearest
	case e.Reason == model.NotParameter && e.Nearest != "":
		key, nearest = "model.mistake.misspelt_parameter", e.Nearest
	case e.Reason == syntax.UnknownFamily && e.Nearest != "":
		key = "syntax.misspelt_family"
	case e.Reason == syntax.UnknownFunction && e.Nearest != "":
		key = "syntax.misspelt_function"
	case e.Reason == syntax.UnknownFunction:
		known = syntax.Functions()
	case e.Reason == syntax.BadStatement && e.Nearest != "":
		key = "syntax.misspelt_statement"
	case e.Reason == syntax.ArgumentCount && e.Callee == "mixture":
		key = "syntax.mixture_arguments"
	}
	return i18n.NewError(key,
		"name", runewidth.Truncate(printable(e.Name), excerptWidth, "…"),
		"nearest", nearest, "callee", signature(e.Callee), "known", List(known),
		"length", syntax.MaxLength, "depth", syntax.MaxDepth, "parameters", model.MaxParameters, "cause", e)
}

// signature writes the name of a family or a function with its arguments, and any other name as it is.
func signature(name string) string {
	arguments := syntax.Arguments(name)
	if arguments == nil {
		return name
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

// placedMistake turns a syntax error into a message that points at its place. Any other error is returned as it is.
func placedMistake(err error) error {
	e, isMistake := errors.AsType[*syntax.Error](err)
	_, explained := errors.AsType[*i18n.Error](err)
	switch {
	case !isMistake || explained:
		return err
	case e.Reason == syntax.NoLikelihood || e.Reason == syntax.TooLong:
		return Mistake(e)
	}
	return pointAt(Mistake(e), e.Source, e.Span)
}

// excerptWidth is the most that is shown before a mistake, of it, and after it, in terminal cells.
const excerptWidth = 32

// pointAt adds to a message the place in the source, and that line with a mark beneath.
func pointAt(message error, source string, span syntax.Span) error {
	line, column := span.Locate(source)
	lineStart := strings.LastIndexByte(source[:span.Start], '\n') + 1
	rest, _, _ := strings.Cut(source[span.Start:], "\n")
	length := min(span.End-span.Start, len(rest))

	before := printable(source[lineStart:span.Start])
	if excess := runewidth.StringWidth(before) - excerptWidth; excess > 0 {
		before = runewidth.TruncateLeft(before, excess, "…")
	}
	marked := runewidth.Truncate(printable(rest[:length]), excerptWidth, "…")
	after := runewidth.Truncate(printable(rest[length:]), excerptWidth, "…")
	mark := strings.Repeat(" ", runewidth.StringWidth(before)) + strings.Repeat(
		"^",
		max(runewidth.StringWidth(marked), 1),
	)
	return i18n.NewError("syntax.place", "message", message, "line", line, "column", column,
		"excerpt", strings.TrimRight(before+marked+after, " "), "mark", mark)
}

// printable keeps tabs and control characters from moving a terminal's cursor.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
}
