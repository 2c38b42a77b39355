package lesson

import (
	"regexp"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// dollars matches TeX in a passage. It has no space just inside its dollars, so "$5 and $10" is prose.
var dollars = regexp.MustCompile(`\$[^\s$](?:[^$\n]*[^\s$])?\$`)

// outsideTeX returns a passage with its prose changed and its TeX as it is.
func outsideTeX(passage string, change func(prose string) string) string {
	var changed strings.Builder
	done := 0
	for _, span := range dollars.FindAllStringIndex(passage, -1) {
		changed.WriteString(change(passage[done:span[0]]) + passage[span[0]:span[1]])
		done = span[1]
	}
	return changed.String() + change(passage[done:])
}

// WithoutDollars returns a passage for a place that cannot typeset, where its TeX stands as it was typed.
func WithoutDollars(passage string) string {
	return dollars.ReplaceAllStringFunc(passage, func(written string) string { return strings.Trim(written, "$") })
}

const textStyle = `\textstyle `

// Formulas returns a passage with a [figure.FormulaMark] for each piece of TeX, and those pieces in order.
// One that shares its line with prose is set in the smaller style of running text.
func Formulas(passage string) (marked string, tex []string) {
	lines := strings.Split(strings.ReplaceAll(passage, figure.FormulaMark, ""), "\n")
	for i, line := range lines {
		lines[i] = dollars.ReplaceAllStringFunc(line, func(written string) string {
			piece := strings.Trim(written, "$")
			if written != strings.TrimSpace(line) {
				piece = textStyle + piece
			}
			tex = append(tex, piece)
			return figure.FormulaMark
		})
	}
	return strings.Join(lines, "\n"), tex
}

// InTeX reports whether the end of a text is between dollars, where a live number is written as \num{…}.
func InTeX(text string) bool {
	return strings.Count(text[strings.LastIndex(text, "\n")+1:], "$")%2 == 1
}

func (w Words) teX() (all []string) {
	for _, lang := range i18n.Languages {
		_, tex := Formulas(w.In(lang))
		all = append(all, tex...)
	}
	return all
}

// TeX lists all that must be typeset to show the step: its derivation, and the formulas in its words.
func (s *Step) TeX() (all []string) {
	for _, line := range s.Lines {
		all = append(all, line.TeX)
	}
	for _, p := range s.passages(nil, nil) {
		all = append(all, p.teX()...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
