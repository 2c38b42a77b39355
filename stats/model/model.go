// Package model turns a model, typed as it stands on the blackboard, into a likelihood:
//
//	killed ~ binomial(exposed, invlogit(a + b*dose))
//	ld50 = -a/b
//
// A name that is that of a column is data, and any other is a parameter. The language is described
// in docs/models.md. The likelihood has exact derivatives, and finds its own starts in the data.
// Package mle describes the fit and all that follows from it.
package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// MaxParameters is the most parameters that a model may have.
const MaxParameters = 200

// Column is a column of numbers, or of labels.
type Column struct {
	Name string
	// Values holds the numbers, or for labels each row's index in Levels.
	Values []float64
	// Levels is nil for numbers.
	Levels []string
}

// Numbers returns a column of numbers.
func Numbers(name string, values ...float64) Column { return Column{Name: name, Values: values} }

// Labels returns a column whose levels are the different labels, sorted.
func Labels(name string, labels ...string) Column {
	column := Column{Name: name, Levels: slices.Compact(slices.Sorted(slices.Values(labels)))}
	for _, label := range labels {
		level, _ := slices.BinarySearch(column.Levels, label)
		column.Values = append(column.Values, float64(level))
	}
	return column
}

// Model is a text together with its data. It never changes, so goroutines may share it.
type Model struct {
	*mle.Likelihood
	bound *bound
}

// New reads a model, and binds it to columns of equal length. It keeps the columns, which must not be
// changed afterwards. A mistake in the text is a [*syntax.Error], and one in the data is a [*RowError].
func New(source string, columns ...Column) (*Model, error) {
	parsed, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	d, err := newData(columns)
	if err != nil {
		return nil, err
	}
	b, err := bind(newText(parsed), d)
	if err != nil {
		return nil, err
	}
	return &Model{Likelihood: (*mle.Likelihood)(peak.Seal(b.problem)), bound: b}, nil
}

// Observation is what one row says about the left side of ~.
type Observation struct {
	Value float64
	// Event is dist.Exactly unless the row is censored.
	Event  dist.Event
	Weight float64
}

// Observations returns one for each row, or nil if the model is a loglik.
func (m *Model) Observations() []Observation {
	d := m.bound.data
	var all []Observation
	for row, y := range d.response {
		all = append(all, Observation{y, d.event(row), d.weight(row)})
	}
	return all
}

// Distributions returns each row's distribution at theta, or nil if the model is a loglik.
func (m *Model) Distributions(theta []float64) []Distribution {
	m.checkLength(theta)
	if m.bound.law == nil {
		return nil
	}
	return m.bound.law.distributions(theta)
}

// Predict is [Model.Distributions] for new rows, such as a grid along which to draw a curve. The columns
// are those that the distribution and its truncation use. The errors are those of [New], and
// [mle.ErrNoDistribution] for a loglik.
func (m *Model) Predict(theta []float64, columns ...Column) ([]Distribution, error) {
	m.checkLength(theta)
	if m.bound.law == nil {
		return nil, mle.ErrNoDistribution
	}
	d, err := newData(columns)
	if err != nil {
		return nil, err
	}
	b := m.bound.text.newBuilder(d)
	l := b.law()
	if b.err != nil {
		return nil, b.err
	}
	return l.distributions(theta), nil
}

func (m *Model) checkLength(theta []float64) {
	if want := len(m.bound.text.parameters); len(theta) != want {
		panic(fmt.Errorf("%w: %d values for %d parameters", stats.ErrShape, len(theta), want))
	}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
