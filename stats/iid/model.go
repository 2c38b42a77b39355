// Package iid is for the first case of every course: independent values from one family of
// distributions. It hands their likelihood to package mle, and adds what is particular to that case:
// other scales for a parameter, the method of moments, and the exact size and power of the three
// classical tests.
//
// A slice theta holds the family's unknown arguments, in order. As in package mle, a number that
// does not exist is NaN.
package iid

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

// Model is a family, of whose arguments one may be known.
type Model struct {
	Family dist.Family
	// Known names the argument that has the given Value, or is empty.
	Known string
	Value float64
	// NonNegative keeps the first unknown argument at 0 or above.
	NonNegative bool
}

// Args returns the family's arguments at theta.
func (m Model) Args(theta ...float64) (args dist.Args) {
	for j, argument := range m.Family.Arguments() {
		if argument.Name == m.Known {
			args[j] = m.Value
		} else {
			args[j], theta = theta[0], theta[1:]
		}
	}
	return args
}

// Range returns the values that an entry of theta can have.
func (m Model) Range(parameter int) dist.Range {
	allowed := m.Family.Arguments()[m.unknown()[parameter]].Range
	if m.NonNegative && parameter == 0 && allowed.Min < 0 {
		allowed.Min, allowed.HasMin = 0, true
	}
	if m.hasCliff() {
		allowed.Min, allowed.HasMin = m.Value, false
	}
	return allowed
}

// Values returns what the model can produce with a suitable theta.
func (m Model) Values() dist.Range {
	values := m.Family.Values()
	if m.hasCliff() {
		values.Min, values.HasMin = m.Value, true
	}
	return values
}

// hasCliff reports whether the one parameter is the upper end of the support.
func (m Model) hasCliff() bool { return m.Family == dist.Uniform && m.Known == "min" }

// unknown returns the positions of theta among the family's arguments.
func (m Model) unknown() (positions []int) {
	for j, argument := range m.Family.Arguments() {
		if argument.Name != m.Known {
			positions = append(positions, j)
		}
	}
	return positions
}

// Likelihood returns the likelihood of the values x. Its parameters have the names of the family's
// arguments, but a uniform's ends are "bottom" and "top". The exponential, geometric, gamma, Weibull and
// beta families get the derived quantity "mean". Equal values share a row, with their number as its weight.
//
// The error is a [*stats.TooFewError], or a [*model.RowError] for the first value that the model cannot produce.
func (m Model) Likelihood(x []float64) (*mle.Likelihood, error) {
	if len(x) == 0 {
		return nil, &stats.TooFewError{Need: 1}
	}
	allowed := m.Values()
	for row, value := range x {
		if !allowed.Contains(value) {
			return nil, &model.RowError{Row: row, Problem: model.Impossible, Name: m.Family.String(), Value: value}
		}
	}
	values, counts := tally(x)
	bound, err := model.New(m.text(), model.Numbers("x", values...), model.Numbers("count", counts...))
	if err != nil {
		return nil, err
	}
	return bound.Likelihood, nil
}

var means = map[dist.Family]string{
	dist.Exponential: "1/rate",
	dist.Geometric:   "(1 - p)/p",
	dist.Gamma:       "shape/rate",
	dist.Weibull:     "scale*exp(lgamma(1 + 1/shape))",
	dist.Beta:        "a/(a + b)",
}

// text writes the model in the language of package model.
func (m Model) text() string {
	rename := strings.NewReplacer("min", "bottom", "max", "top") // those two are functions there
	var arguments []string
	for _, argument := range m.Family.Arguments() {
		if argument.Name == m.Known {
			arguments = append(arguments, fmt.Sprint(m.Value))
		} else {
			arguments = append(arguments, rename.Replace(argument.Name))
		}
	}
	text := fmt.Sprintf("x ~ %v(%s); weight by count", m.Family, strings.Join(arguments, ", "))
	if m.NonNegative {
		text += "; " + arguments[m.unknown()[0]] + " > 0"
	}
	if mean, derived := means[m.Family]; derived && m.Known == "" {
		text += "; mean = " + mean
	}
	return text
}

// tally returns the different values in order, with how often each occurs.
func tally(x []float64) (values, counts []float64) {
	for _, value := range slices.Sorted(slices.Values(x)) {
		if len(values) == 0 || values[len(values)-1] != value {
			values, counts = append(values, value), append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	return values, counts
}

// Rough returns a theta that roughly fits x, with no search. With it comes the size of each entry's
// error were the others known: 1/√(n·information), or width/n for the end of a uniform.
func (m Model) Rough(x []float64) (theta, errors []float64) {
	start, n := m.Family.Start(x, nil), float64(max(len(x), 1))
	if m.hasCliff() {
		top := m.Value
		for _, value := range x {
			top = max(top, value)
		}
		if top == m.Value {
			top++
		}
		return []float64{top}, []float64{(top - m.Value) / n}
	}
	for k, j := range m.unknown() {
		theta = append(theta, max(start[j], m.Range(k).Min))
	}
	information := m.Family.Information(m.Args(theta...))
	for _, j := range m.unknown() {
		errors = append(errors, 1/math.Sqrt(n*information[j][j]))
	}
	return theta, errors
}
