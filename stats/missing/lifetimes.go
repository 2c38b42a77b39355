package missing

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Lifetimes are exponential, and some are censored: they are only known to be longer than the time
// recorded. The parameter is the mean μ. The complete data are the sum of all lifetimes.
type Lifetimes struct {
	ended, censored float64
	// total is the sum of all the times recorded, and endedTotal that of the lifetimes that ended.
	total, endedTotal float64
}

// NewLifetimes returns the model with the times recorded, and whether each is censored.
func NewLifetimes(times []float64, censored []bool) (Lifetimes, error) {
	var l Lifetimes
	if err := em.CheckLength("censored", len(censored), len(times)); err != nil {
		return l, err
	}
	for i, time := range times {
		if !(time >= 0) {
			return l, &stats.DomainError{Name: "time", Value: time, Domain: "[0, ∞)"}
		}
		l.total += time
		if censored[i] {
			l.censored++
		} else {
			l.ended++
			l.endedTotal += time
		}
	}
	switch {
	case len(times) == 0:
		return l, &stats.TooFewError{Have: 0, Need: 1}
	case l.ended == 0:
		return l, ErrAllCensored
	case l.total == 0:
		return l, ErrUnbounded
	}
	return l, em.CheckFinite(l.total*l.total, 1/(l.total*l.total))
}

// LogLikelihood implements [Model]. It is −d log μ − Σt/μ, where d lifetimes ended.
func (l Lifetimes) LogLikelihood(theta []float64) float64 {
	return -l.ended*math.Log(theta[0]) - l.total/theta[0]
}

// EStep implements [Model]. An exponential has no memory, so each censored life has μ still to run.
func (l Lifetimes) EStep(theta []float64) []float64 { return []float64{l.total + l.censored*theta[0]} }

// MStep implements [Model].
func (l Lifetimes) MStep(sum []float64) []float64 { return []float64{sum[0] / l.observations()} }

// Shortcuts implements [Model]. They drop the censored times, and take them for whole lifetimes.
func (l Lifetimes) Shortcuts() (dropped, filled []float64) {
	return []float64{l.endedTotal / l.ended}, []float64{l.total / l.observations()}
}

func (l Lifetimes) observations() float64 { return l.ended + l.censored }

func (Lifetimes) check(theta []float64) error {
	if err := em.CheckLength("theta", len(theta), 1); err != nil {
		return err
	}
	return checkPositive("mean", theta[0])
}

func (l Lifetimes) nearMaximum() []float64 { return []float64{l.total / l.ended} }

func (Lifetimes) distance(from, to []float64) float64 { return math.Abs(to[0]-from[0]) / to[0] }

func (l Lifetimes) information(theta []float64) (observed, complete *mat.SymDense) {
	squared := theta[0] * theta[0]
	return scalar(l.ended / squared), scalar(l.observations() / squared)
}
