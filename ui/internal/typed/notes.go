package typed

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Readings says, a sentence each, where a name or a column was taken in a way that the text does not show.
func (m *Model) Readings(lang i18n.Language) []string {
	var readings []string
	for _, use := range m.Uses {
		header := m.table.Columns[use.Column]
		if header != use.Name {
			readings = append(readings, lang.Say("model.reading.column", "name", use.Name, "column", header))
		}
		if !use.asLabels && m.table.Kind(use.Column) == table.Date {
			readings = append(readings, lang.Say("table.console.dates", "column", header))
		}
	}
	return readings
}

// Notes returns what must be said beside a fit: its status in words with what to try next, and then the rest.
func (m *Model) Notes(lang i18n.Language, fit *mle.Fit) []string {
	notes := append(explain.Diagnosis(lang, fit), m.Misspelt(lang, fit)...)
	for _, s := range m.Syntax.Statements {
		if s.Form == syntax.Distribution {
			notes = append(notes, m.responseNotes(lang, s)...)
		}
	}
	if m.hasFractionalTrials(fit.Theta) {
		notes = append(notes, lang.Say("model.note.fractional_trials"))
	}
	return notes
}

// Misspelt points out each parameter that is not identified, and is spelt nearly like a column.
func (m *Model) Misspelt(lang i18n.Language, fit *mle.Fit) (notes []string) {
	for k, p := range m.Parameters() {
		nearest := syntax.Nearest(p.Name, m.table.Columns)
		if nearest != "" && fit.Estimates[k].Finding == mle.OnRidge {
			notes = append(notes, lang.Say("model.note.misspelt", "name", p.Name, "column", nearest))
		}
	}
	return notes
}

func (m *Model) responseNotes(lang i18n.Language, s syntax.Statement) []string {
	for _, column := range m.Columns {
		switch {
		case s.Left.Kind != syntax.Name || column.Name != s.Left.Text:
		case column.Levels == nil:
			return nil
		default:
			return []string{lang.Say("model.note.success", "success", column.Levels[1], "failure", column.Levels[0])}
		}
	}
	left := strings.TrimSpace(m.Syntax.Source[s.Left.Start:s.Left.End])
	return []string{lang.Say("model.note.transformed", "response", left)}
}

func (m *Model) hasFractionalTrials(theta []float64) bool {
	isBinomial := func(token syntax.Token) bool { return token.Text == dist.Binomial.String() }
	if !slices.ContainsFunc(syntax.Tokens(m.Syntax.Source), isBinomial) {
		return false
	}
	for _, d := range m.Distributions(theta) {
		for _, part := range d.Parts {
			if part.Family == dist.Binomial && part.Args[0] != math.Floor(part.Args[0]) {
				return true
			}
		}
	}
	return false
}
