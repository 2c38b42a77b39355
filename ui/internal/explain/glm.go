package explain

import (
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var rowProblemKeys = map[glm.Problem]string{
	glm.BadCount:    "glm.row.count",
	glm.AboveTrials: "glm.row.above_trials",
	glm.BadTrials:   "glm.row.trials",
	glm.BadExposure: "glm.row.exposure",
	glm.BadWeight:   "glm.row.weight",
}

// GLMRow says what is wrong with a value, which stands in the given line and column of a file.
func GLMRow(e *glm.RowError, file string, line int, column string) error {
	return i18n.NewError(rowProblemKeys[e.Problem],
		"file", file, "row", strconv.Itoa(line), "column", column, "value", exact(e.Value), "cause", e)
}

// GLMNotes returns what must be said beside a model of the data: why some
// numbers do not exist, or why they are not to be trusted.
func GLMNotes(lang i18n.Language, m *glm.Model, data glm.Data) []string {
	var notes []string
	if aliased := termsIn(lang, m, glm.Aliased); aliased != "" {
		notes = append(notes, lang.Say("glm.note.aliased", "terms", aliased))
	}
	if m.Separated {
		key := "glm.note.separated"
		if m.Family == glm.Poisson {
			key = "glm.note.separated_zeros"
		}
		notes = append(notes, lang.Say(key, "terms", termsIn(lang, m, glm.Diverging)))
	}
	freedom := m.N - float64(m.Rank)
	switch {
	case m.Exact:
		notes = append(notes, lang.Say("fit.exact"))
	case m.Family == glm.Normal && freedom <= 0:
		notes = append(notes, lang.Say("glm.note.no_freedom"))
	case IsOverdispersed(m, data):
		notes = append(notes, lang.Say("glm.note.overdispersed", "ratio", i18n.Digits(m.Pearson/freedom, 3)))
	}
	return notes
}

// IsOverdispersed reports whether counts vary clearly more than their family allows, and by enough to matter.
// Single trials cannot: their mean fixes their variance.
func IsOverdispersed(m *glm.Model, data glm.Data) bool {
	freedom := m.N - float64(m.Rank)
	counts := m.Family == glm.Poisson || slices.ContainsFunc(data.Trials, func(n float64) bool { return n > 1 })
	if !counts || freedom < 1 || m.Pearson < 1.5*freedom {
		return false
	}
	return m.Pearson > distuv.ChiSquared{K: freedom}.Quantile(0.99)
}

// RatioKey names what the exponential of a coefficient is, if it has a meaning.
func RatioKey(options glm.Options) string {
	switch options {
	case glm.Options{Family: glm.Poisson}:
		return "glm.label.rate_ratio"
	case glm.Options{Family: glm.Binomial, Link: glm.Logit}:
		return "glm.label.odds_ratio"
	case glm.Options{Family: glm.Binomial, Link: glm.CLogLog}:
		return "glm.label.hazard_ratio"
	}
	return ""
}

// TermName returns the name of the model's term with the given index, as it is shown.
func TermName(lang i18n.Language, m *glm.Model, term int) string {
	if term == 0 {
		return lang.Say("cli.label.intercept")
	}
	return m.Terms[term].Name
}

// termsIn lists the terms that are in a state.
func termsIn(lang i18n.Language, m *glm.Model, state glm.State) string {
	var names []string
	for k, term := range m.Terms {
		if term.State == state {
			names = append(names, TermName(lang, m, k))
		}
	}
	return strings.Join(names, ", ")
}
