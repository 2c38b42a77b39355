// Package mle maximises a log-likelihood with no starting values, and says what kind of
// maximum it has found. From the fit come standard errors, profile intervals, the three
// classical tests and bootstraps.
//
// [New] takes any Go function. Package model makes a [Likelihood] from a line of text, with
// exact derivatives and better starts, so prefer it where its language can say the model.
//
// A slice theta holds one value for each parameter, in the order of [Likelihood.Parameters].
// A quantity is a parameter, or a derived quantity: a named function of the parameters.
// Unlike elsewhere in stats, a number that does not exist is NaN; a [Finding] says why.
package mle

import (
	"fmt"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// Parameter is a parameter's name and range. An end may be infinite. A finite
// end belongs to the range if the likelihood exists there.
type Parameter struct {
	Name         string
	Lower, Upper float64
}

// Free returns a parameter that may be any number.
func Free(name string) Parameter { return Parameter{name, math.Inf(-1), math.Inf(1)} }

// Positive returns a parameter that is never negative.
func Positive(name string) Parameter { return Parameter{name, 0, math.Inf(1)} }

// Likelihood is a log-likelihood that is a sum over rows. It never changes, so goroutines may share it.
// A method that is given a theta of the wrong length panics with [stats.ErrShape].
type Likelihood peak.Sealed

func (l *Likelihood) problem() *peak.Problem { return peak.Unseal((*peak.Sealed)(l)) }

func likelihoodOf(problem *peak.Problem) *Likelihood { return (*Likelihood)(peak.Seal(problem)) }

// Parameters returns the parameters, in the order of theta.
func (l *Likelihood) Parameters() []Parameter {
	var parameters []Parameter
	for _, p := range l.problem().Parameters {
		parameters = append(parameters, Parameter{p.Name, p.Lower, p.Upper})
	}
	return parameters
}

// Names returns the names of the quantities: the parameters, and then the derived quantities.
func (l *Likelihood) Names() []string {
	var names []string
	for _, parameter := range l.problem().Parameters {
		names = append(names, parameter.Name)
	}
	for _, derived := range l.problem().Derived {
		names = append(names, derived.Name)
	}
	return names
}

// Quantities returns the value of each quantity at theta, in the order of [Likelihood.Names].
func (l *Likelihood) Quantities(theta []float64) []float64 {
	l.checkLength(theta)
	values := slices.Clone(theta)
	for _, derived := range l.problem().Derived {
		values = append(values, derived.New().Value(theta))
	}
	return values
}

// Rows returns the number of rows.
func (l *Likelihood) Rows() int { return l.problem().Rows }

// N returns the number of observations, which is the sum of the rows' weights.
func (l *Likelihood) N() float64 { return l.problem().N }

// Value returns log L. It is −Inf where the likelihood is zero or undefined, and outside the ranges.
func (l *Likelihood) Value(theta []float64) float64 {
	l.checkLength(theta)
	if !l.problem().InRange(theta) {
		return math.Inf(-1)
	}
	return orMinusInf(l.problem().New().Value(theta))
}

func orMinusInf(x float64) float64 {
	if math.IsNaN(x) {
		return math.Inf(-1)
	}
	return x
}

// Terms returns each row's term of log L, before it is multiplied by the row's weight. It also
// returns the first row that counts and whose likelihood is zero or undefined, or −1.
func (l *Likelihood) Terms(theta []float64) (terms []float64, impossible int) {
	l.checkLength(theta)
	terms, impossible = l.problem().Terms(theta), -1
	for row, term := range slices.Backward(terms) {
		terms[row] = orMinusInf(term)
		if math.IsInf(terms[row], -1) && l.problem().Weight(row) > 0 {
			impossible = row
		}
	}
	return terms, impossible
}

// Slopes returns the score, which is the gradient of log L, and the observed information, which
// is minus its second derivatives. Both are nil where log L is not finite.
func (l *Likelihood) Slopes(theta []float64) (score []float64, information [][]float64) {
	if math.IsInf(l.Value(theta), 0) {
		return nil, nil
	}
	slopes := l.problem().New().Slopes(theta, nil)
	for k := range slopes.Hessian {
		slopes.Hessian[k] = -slopes.Hessian[k]
	}
	return slopes.Gradient, square(slopes.Hessian, len(theta))
}

// ExpectedInformation returns Fisher's information in all the rows together, or nil if the model has none.
func (l *Likelihood) ExpectedInformation(theta []float64) [][]float64 {
	l.checkLength(theta)
	if l.problem().Information == nil {
		return nil
	}
	return square(l.problem().Information(theta, nil), len(theta))
}

func square(entries []float64, size int) [][]float64 {
	return slices.Collect(slices.Chunk(entries, max(size, 1)))
}

func (l *Likelihood) checkLength(theta []float64) {
	if want := len(l.problem().Parameters); len(theta) != want {
		panic(fmt.Errorf("%w: %d values for %d parameters", stats.ErrShape, len(theta), want))
	}
}

// NameError means that a name is not one of those that may be given there.
type NameError struct {
	Name  string
	Known []string
}

func (e *NameError) Error() string { return fmt.Sprintf("mle: %q is not one of %q", e.Name, e.Known) }

// ImpossibleError means that the likelihood was zero or undefined at every point tried.
type ImpossibleError struct {
	Row int // a row that is to blame, from 0, or −1
}

func (e *ImpossibleError) Error() string {
	return fmt.Sprintf("mle: the likelihood is zero or undefined wherever it was tried (row %d)", e.Row)
}

// find returns the index of a name among the known ones.
func find(name string, known []string) (int, error) {
	index := slices.Index(known, name)
	if index < 0 {
		return 0, &NameError{name, known}
	}
	return index, nil
}

func (l *Likelihood) parameterNames() []string { return l.Names()[:len(l.problem().Parameters)] }

// checkValue refuses a value that is not finite or, for a parameter, not in its range.
func (l *Likelihood) checkValue(quantity int, value float64) error {
	p := peak.Parameter{Lower: math.Inf(-1), Upper: math.Inf(1)}
	if quantity < len(l.problem().Parameters) {
		p = l.problem().Parameters[quantity]
	}
	if p.Contains(value) {
		return nil
	}
	lower, upper := fmt.Sprintf("[%v", p.Lower), fmt.Sprintf("%v]", p.Upper)
	if math.IsInf(p.Lower, -1) {
		lower = "(-∞"
	} else if p.OpenBelow {
		lower = "(" + lower[1:]
	}
	if math.IsInf(p.Upper, 1) {
		upper = "∞)"
	}
	return &stats.DomainError{Name: l.Names()[quantity], Value: value, Domain: lower + ", " + upper}
}
