package regression

import (
	"context"
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// VarianceStudy repeats one experiment to show the bias of RSS/n: draw n points with
// normal noise at evenly spaced x in [−1, 1], and fit a polynomial with d coefficients.
// The true curve is 0. Any other that the model can follow leaves the same residuals.
type VarianceStudy struct {
	Points       int     // n, which must exceed d
	Coefficients int     // d, at least 1
	Sigma        float64 // of the noise, above 0
	Seed         uint64
}

// Validate returns a [stats.TooFewError] unless n > d, and a [stats.DomainError] for
// a d or σ out of range. The methods that return no error need a valid study.
func (s VarianceStudy) Validate() error {
	switch {
	case s.Coefficients < 1 || s.Coefficients > maxCoefficients:
		return &stats.DomainError{
			Name: "coefficients", Value: float64(s.Coefficients), Domain: fmt.Sprintf("[1, %d]", maxCoefficients),
		}
	case s.Sigma <= 0 || !standard.Finite(s.Sigma*s.Sigma):
		return &stats.DomainError{Name: "sigma", Value: s.Sigma, Domain: "(0, 1e154]"}
	case s.Points <= s.Coefficients:
		return &stats.TooFewError{Have: s.Points, Need: s.Coefficients + 1}
	}
	return nil
}

// Sample returns the data of one repeat, counted from 0.
func (s VarianceStudy) Sample(repeat int) (x, y []float64) {
	x, y = floats.Span(make([]float64, s.Points), -1, 1), make([]float64, s.Points)
	s.draw(y, repeat)
	return x, y
}

func (s VarianceStudy) draw(y []float64, repeat int) {
	const scatter = 0x9e3779b97f4a7c15 // keeps the seeds of neighbouring repeats far apart
	random := rand.New(rand.NewPCG(s.Seed, uint64(repeat)*scatter))
	for i := range y {
		y[i] = s.Sigma * random.NormFloat64()
	}
}

// Run fits the first repeats samples and returns RSS/n and RSS/(n−d) of each.
func (s VarianceStudy) Run(ctx context.Context, repeats int) (mle, unbiased []float64, err error) {
	if err := s.Validate(); err != nil {
		return nil, nil, err
	}
	x, y := s.Sample(0)
	// Every repeat has the same x, so one orthonormal basis serves all the fits.
	var axes [][]float64
	for axis := make([]float64, s.Points); len(axes) < s.Coefficients; axis = make([]float64, s.Points) {
		if axes == nil {
			floats.AddConst(1, axis)
		} else {
			floats.MulTo(axis, x, axes[len(axes)-1])
		}
		removeAxes(axis, axes)
		removeAxes(axis, axes)
		floats.Scale(1/floats.Norm(axis, 2), axis)
		axes = append(axes, axis)
	}
	for repeat := range repeats {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		s.draw(y, repeat)
		removeAxes(y, axes)
		rss := floats.Dot(y, y)
		mle = append(mle, rss/float64(s.Points))
		unbiased = append(unbiased, rss/float64(s.Points-s.Coefficients))
	}
	return mle, unbiased, nil
}

// removeAxes leaves in v its residuals from the orthonormal axes.
func removeAxes(v []float64, axes [][]float64) {
	for _, axis := range axes {
		floats.AddScaled(v, -floats.Dot(axis, v), axis)
	}
}

// MLE returns the exact distribution of RSS/n, whose mean is σ²(n−d)/n.
func (s VarianceStudy) MLE() distuv.Gamma { return s.squaresOver(s.Points) }

// Unbiased returns the exact distribution of RSS/(n−d), whose mean is σ².
func (s VarianceStudy) Unbiased() distuv.Gamma { return s.squaresOver(s.Points - s.Coefficients) }

// squaresOver scales RSS/σ², which is χ² with n−d degrees of freedom.
func (s VarianceStudy) squaresOver(divisor int) distuv.Gamma {
	return distuv.Gamma{Alpha: float64(s.Points-s.Coefficients) / 2, Beta: float64(divisor) / (2 * s.Sigma * s.Sigma)}
}
