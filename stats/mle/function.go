package mle

import (
	"fmt"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// Function is a log-likelihood written in Go. Its functions are called from several goroutines at
// once, only with values inside the parameters' ranges, and must neither change theta nor keep it.
type Function struct {
	Parameters []Parameter
	// Rows is the number of independent observations. If log L is not a sum, make it 1; then
	// everything works but the bootstrap, the sandwich and BIC.
	Rows int
	// Term returns one row's term of log L. It may be NaN or −Inf where that does not exist.
	Term func(theta []float64, row int) float64
	// Weights says how many observations each row stands for. Nil means one each.
	Weights []float64
	Derived []Derived
}

// Derived is a named function of the parameters, which is reported like one of them.
type Derived struct {
	Name  string
	Value func(theta []float64) float64
}

// New returns the likelihood of a Go function. Its derivatives are finite differences, and its starts
// know nothing of the data, so a narrow peak far from any power of ten needs [Options.Start]. Finite
// differences cannot always tell a slope that levels out, or a step, from a ridge: the status is then Unidentified.
func New(f Function) (*Likelihood, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	f.Parameters, f.Weights, f.Derived = slices.Clone(f.Parameters), slices.Clone(f.Weights), slices.Clone(f.Derived)
	l := likelihoodOf(f.problem())
	if l.N() == 0 {
		return nil, &stats.TooFewError{Have: 0, Need: 1}
	}
	names := l.Names()
	for k, name := range names {
		if slices.Contains(names[:k], name) {
			return nil, fmt.Errorf("mle: two quantities are named %q", name)
		}
	}
	return l, nil
}

func (f Function) check() error {
	if f.Rows < 1 {
		return &stats.TooFewError{Have: f.Rows, Need: 1}
	}
	if f.Weights != nil && len(f.Weights) != f.Rows {
		return fmt.Errorf("%w: %d weights for %d rows", stats.ErrShape, len(f.Weights), f.Rows)
	}
	for _, weight := range f.Weights {
		if !(weight >= 0) || math.IsInf(weight, 1) {
			return &stats.DomainError{Name: "weight", Value: weight, Domain: "[0, ∞)"}
		}
	}
	for _, p := range f.Parameters {
		if !(p.Lower < p.Upper) {
			return &stats.DomainError{Name: p.Name + ".Upper", Value: p.Upper, Domain: fmt.Sprintf("(%v, ∞]", p.Lower)}
		}
	}
	return nil
}

func (f Function) problem() *peak.Problem {
	p := &peak.Problem{Rows: f.Rows, Weights: f.Weights, Numeric: true}
	for _, parameter := range f.Parameters {
		p.Parameters = append(p.Parameters, peak.Parameter{
			Name: parameter.Name, Lower: parameter.Lower, Upper: parameter.Upper,
		})
	}
	for row := range f.Rows {
		p.N += p.Weight(row)
	}
	for _, derived := range f.Derived {
		newObjective := func() peak.Objective { return peak.NewDifferences(p, derived.Value, 0) }
		p.Derived = append(p.Derived, peak.Derived{Name: derived.Name, New: newObjective})
	}
	logL := func(theta []float64) float64 {
		sum := 0.0
		for row := 0; row < f.Rows && sum > math.Inf(-1); row++ {
			if weight := p.Weight(row); weight > 0 {
				sum += weight * f.Term(theta, row)
			}
		}
		return sum
	}
	p.New = func() peak.Objective { return peak.NewDifferences(p, logL, p.N) }
	p.Terms = func(theta []float64) []float64 {
		terms := slices.Repeat([]float64{math.NaN()}, f.Rows)
		if p.InRange(theta) {
			for row := range terms {
				terms[row] = f.Term(theta, row)
			}
		}
		return terms
	}
	p.Scores = p.ScoresByDifferences
	p.Subset = func(rows []int, weights []float64) *peak.Problem {
		subset := f
		subset.Rows, subset.Weights = len(rows), weights
		subset.Term = func(theta []float64, row int) float64 { return f.Term(theta, rows[row]) }
		return subset.problem()
	}
	return p
}
