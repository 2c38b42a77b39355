package regression

import (
	"context"
	"math"
)

// Points are rows of data: the predictors X, which are columns, and the response Y.
type Points struct {
	X [][]float64
	Y []float64
}

// Criterion is a way to score a fit. Every score is on the scale of log L for one row,
// so higher is better.
type Criterion int

// The criteria.
const (
	// ByTraining is log L / n of the rows fitted. Without ridge it never falls with the degree.
	ByTraining Criterion = iota
	// ByHeldOut is log L / n of the rows held out.
	ByHeldOut
	// ByAIC is −AIC / 2n.
	ByAIC
	// ByBIC is −BIC / 2n.
	ByBIC
)

// Candidate is the fit of one degree. It has either a Model or an error.
type Candidate struct {
	Model *Model
	Err   error

	heldOutScore float64
	tested       bool
}

// Score returns the fit's score by a criterion, if it has one. An exact fit has only its
// training score, which is +Inf.
func (c Candidate) Score(by Criterion) (score float64, ok bool) {
	if c.Model == nil {
		return 0, false
	}
	n := float64(c.Model.N)
	switch {
	case by == ByTraining:
		return c.Model.LogLikelihood / n, true
	case by == ByHeldOut:
		return c.heldOutScore, c.tested
	case by == ByAIC && !c.Model.Exact:
		return -c.Model.AIC() / (2 * n), true
	case by == ByBIC && !c.Model.Exact:
		return -c.Model.BIC() / (2 * n), true
	}
	return 0, false
}

// Eligible reports whether a criterion may choose this fit. AIC and BIC rest on large
// samples: as the residual degrees of freedom run out, log L grows without bound and
// their charge does not. So they need at least two rows for each (effective) coefficient.
func (c Candidate) Eligible(by Criterion) bool {
	if _, ok := c.Score(by); !ok {
		return false
	}
	if by == ByAIC || by == ByBIC {
		return float64(c.Model.N) >= 2*c.Model.Freedom
	}
	return true
}

// Candidates holds the fit of each degree, from 0.
type Candidates []Candidate

// FitDegrees fits every degree up to options.Degree to the training rows, and tests each
// on the held-out rows, of which there may be none. A degree that cannot be fitted keeps
// its own error. The error returned is that of the options or the context.
func FitDegrees(ctx context.Context, training, heldOut Points, options Options) (Candidates, error) {
	if err := options.validate(len(training.X)); err != nil {
		return nil, err
	}
	candidates := make(Candidates, options.Degree+1)
	for degree := range candidates {
		options.Degree = degree
		c := &candidates[degree]
		c.Model, c.Err = Fit(ctx, training.X, training.Y, options)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if c.Err != nil {
			continue
		}
		if logLikelihood, err := c.Model.HeldOut(heldOut.X, heldOut.Y); err == nil {
			c.heldOutScore = logLikelihood / float64(len(heldOut.Y))
			c.tested = true
		}
	}
	return candidates, nil
}

// Best returns the eligible degree with the highest score, and the lowest such in a tie.
func (candidates Candidates) Best(by Criterion) (degree int, ok bool) {
	highest := math.Inf(-1)
	for d, c := range candidates {
		if score, _ := c.Score(by); c.Eligible(by) && score > highest {
			degree, highest, ok = d, score, true
		}
	}
	return degree, ok
}
