package glm

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

var inverseLinks = map[glm.Link]string{
	glm.Logit: "invlogit(%s)", glm.Probit: "normal_cdf(%s)", glm.CLogLog: "1 - exp(-exp(%s))",
}

// writer writes a fitted model in the language of typed models.
type writer struct {
	cells *table.Table
	model
	// names holds those given to parameters so far.
	names []string
}

// typedText returns the same likelihood as text, without the aliased terms. It is empty if the
// language cannot hold the model.
func typedText(cells *table.Table, m model) string {
	w := writer{cells: cells, model: m}
	eta := w.newName("eta")
	lines := []string{w.distribution(eta), eta + " = " + w.linearPredictor()}
	if m.spec.Weights != design.None {
		lines = append(lines, "weight by "+w.column(m.spec.Weights))
	}
	text := strings.Join(lines, "\n")
	if _, err := syntax.Parse(text); err != nil {
		return ""
	}
	return text
}

func (w *writer) column(column int) string { return typed.Spell(w.cells.Columns[column]) }

func (w *writer) distribution(eta string) string {
	y, probability := w.column(w.spec.Response), fmt.Sprintf(inverseLinks[w.spec.Link], eta)
	switch {
	case w.spec.Family == glm.Normal:
		return fmt.Sprintf("%s ~ normal(%s, %s)", y, eta, w.newName("sigma"))
	case w.spec.Exposure != design.None:
		return fmt.Sprintf("%s ~ poisson(%s*exp(%s))", y, w.column(w.spec.Exposure), eta)
	case w.spec.Family == glm.Poisson:
		return fmt.Sprintf("%s ~ poisson(exp(%s))", y, eta)
	case w.spec.Trials != design.None:
		return fmt.Sprintf("%s ~ binomial(%s, %s)", y, w.column(w.spec.Trials), probability)
	case w.design.Failure != "0" || w.design.Success != "1":
		y = w.indicator(w.spec.Response, w.design.Success)
	}
	return fmt.Sprintf("%s ~ bernoulli(%s)", y, probability)
}

func (w *writer) linearPredictor() string {
	terms, index := []string{w.newName("b0")}, 0
	for j, p := range w.design.Data.Predictors {
		column := w.spec.Predictors.Columns[j]
		for k, name := range p.Terms() {
			index++
			if w.fit.Terms[index].State == glm.Aliased {
				continue
			}
			value := w.column(column)
			if p.Levels != nil {
				value = w.indicator(column, p.Levels[k+1])
			}
			terms = append(terms, w.newName("b_"+identifier(name))+"*"+value)
		}
	}
	return strings.Join(terms, " + ")
}

// indicator returns the text that is 1 where a column has a level, and 0 elsewhere.
func (w *writer) indicator(column int, level string) string {
	value := quoted(level)
	if w.cells.Kind(column) == table.Number && table.IsNumber(level) {
		value = level
	}
	return "(" + w.column(column) + " = " + value + ")"
}

// quoted puts a label between the first kind of quotes that it does not hold.
func quoted(label string) string {
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		if !strings.Contains(label, pair[1]) {
			return pair[0] + label + pair[1]
		}
	}
	return "‘" + label + "’"
}

// newName returns a name for a parameter that is neither in use nor taken for a column.
func (w *writer) newName(wanted string) string {
	name := wanted
	for n := 2; ; n++ {
		_, err := w.cells.Find(name)
		if err != nil && !slices.Contains(w.names, name) {
			w.names = append(w.names, name)
			return name
		}
		name = wanted + "_" + strconv.Itoa(n)
	}
}

// identifier turns the name of a term, such as "race[2]", into a word, such as "race_2".
func identifier(term string) string {
	words := strings.FieldsFunc(term, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, "_"), "x")
}
