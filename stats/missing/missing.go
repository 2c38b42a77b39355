// Package missing has the textbook uses of EM on data of which a part was not seen: pooled counts,
// censored lifetimes, and a column with gaps.
//
// Each [Model] takes its parameters as a list. The E-step gives what the complete data are expected
// to be, and the M-step estimates from those as if they had been seen.
package missing

import (
	"cmp"
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// The reasons why data have no estimate.
var (
	// ErrAllCensored means that no lifetime was seen to end, so that log L rises with the mean for ever.
	ErrAllCensored = errors.New("missing: every lifetime is censored")
	// ErrUnbounded means that the model can fit the data exactly, so that log L has no bound.
	ErrUnbounded = errors.New("missing: the likelihood has no bound")
)

// Model is a model with its incomplete data: [Linkage], [BloodGroups], [Lifetimes] or [Pairs].
// Its methods panic on a list of the wrong length.
type Model interface {
	// LogLikelihood is that of the data that were seen.
	LogLikelihood(theta []float64) float64
	// EStep returns the expected value of all that the M-step needs of the complete data.
	EStep(theta []float64) (complete []float64)
	// MStep returns the estimate from complete data.
	MStep(complete []float64) (theta []float64)
	// Shortcuts returns two estimates that do without EM: one drops what is incomplete, and the other
	// fills it in without the model. The first is nil if nothing is left.
	Shortcuts() (dropped, filled []float64)

	observations() float64
	// check says why a list is not a possible start.
	check(theta []float64) error
	// nearMaximum is where [Maximise] starts. It is the maximum itself, if that has a closed form.
	nearMaximum() []float64
	// distance is in units in which the parameters are about 1.
	distance(from, to []float64) float64
	// information returns that of the data seen, and that expected of the complete data, at the
	// maximum. Both are nil on a boundary.
	information(theta []float64) (observed, complete *mat.SymDense)
}

func problem(m Model) em.Problem[[]float64] {
	step := func(theta []float64) em.Update[[]float64] {
		next := m.MStep(m.EStep(theta))
		return em.Update[[]float64]{LogLikelihood: m.LogLikelihood(theta), Next: next, Move: m.distance(theta, next)}
	}
	return em.Problem[[]float64]{Step: step, Rows: int(math.Ceil(m.observations()))}
}

// Run iterates from a start until it converges, for at most so many steps, which may be 0.
func Run(ctx context.Context, m Model, start []float64, steps int) (stats.Trace[[]float64], error) {
	rule, ruleErr := em.Limit(steps, false, 0)
	if err := cmp.Or(ruleErr, m.check(start)); err != nil {
		return stats.Trace[[]float64]{}, err
	}
	return problem(m).Run(ctx, start, rule)
}

// Fit is the maximum of the likelihood.
type Fit struct {
	Theta         []float64
	LogLikelihood float64
	// OnBoundary says that a probability is 0 there. The fields below then count for nothing.
	OnBoundary bool
	// StdErrors come from the observed information.
	StdErrors []float64
	// MissingInformation is the largest eigenvalue of 1 − I_complete⁻¹ I_observed. Near the maximum, each
	// step of EM multiplies the error by it (Dempster, Laird and Rubin 1977).
	MissingInformation float64

	n float64
}

// Summary implements [stats.Fitted].
func (f *Fit) Summary() stats.Summary {
	return stats.Summary{LogLikelihood: f.LogLikelihood, Parameters: len(f.Theta), N: f.n}
}

// Maximise finds the maximum, to more digits than [Run] does.
func Maximise(ctx context.Context, m Model) (*Fit, error) {
	const mostSteps = 10_000
	course, err := problem(m).Climb(ctx, m.nearMaximum(), em.Rule{Steps: mostSteps})
	if err != nil {
		return nil, err
	}
	// The error shrinks by a steady ratio, so twice as many steps again treble its zeros.
	course, err = problem(m).Climb(ctx, course.End, em.Rule{Steps: 2 * course.Steps(), Exact: true})
	if err != nil {
		return nil, err
	}
	fit := &Fit{Theta: course.End, LogLikelihood: course.Height(), n: m.observations()}
	observed, complete := m.information(fit.Theta)
	if observed == nil {
		fit.OnBoundary = true
		return fit, nil
	}
	fit.StdErrors, fit.MissingInformation, err = compare(observed, complete)
	if err != nil {
		return nil, err
	}
	return fit, nil
}

// compare returns the standard errors and the share of information that is missing. It overwrites the matrices.
func compare(observed, complete *mat.SymDense) (stdErrors []float64, share float64, err error) {
	size := observed.SymmetricDim()
	units := make([]float64, size) // in which both matrices are well scaled
	for i := range units {
		units[i] = 1 / math.Sqrt(complete.At(i, i))
	}
	for i := range size {
		for j := i; j < size; j++ {
			observed.SetSym(i, j, observed.At(i, j)*units[i]*units[j])
			complete.SetSym(i, j, complete.At(i, j)*units[i]*units[j])
		}
	}
	var (
		factor     mat.Cholesky
		covariance mat.SymDense
		ratio      mat.Dense
		eigen      mat.Eigen
	)
	if !factor.Factorize(observed) || factor.InverseTo(&covariance) != nil {
		return nil, 0, stats.ErrSingular
	}
	ratio.Mul(&covariance, complete)
	if !eigen.Factorize(&ratio, mat.EigenNone) {
		return nil, 0, stats.ErrSingular
	}
	for i, value := range eigen.Values(nil) {
		share = max(share, 1-1/real(value))
		stdErrors = append(stdErrors, units[i]*math.Sqrt(covariance.At(i, i)))
	}
	return stdErrors, share, nil
}

func scalar(x float64) *mat.SymDense { return mat.NewSymDense(1, []float64{x}) }

// checkPositive says why a parameter is not a positive number.
func checkPositive(name string, value float64) error {
	if value > 0 && !math.IsInf(value, 1) {
		return nil
	}
	return &stats.DomainError{Name: name, Value: value, Domain: "(0, ∞)"}
}
