package glm

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// The reasons why two models cannot be tested against each other.
var (
	// ErrOtherData means that the models were fitted to different rows or responses.
	ErrOtherData = errors.New("glm: the models describe different data")
	// ErrNotNested means that neither model is a smaller case of the other.
	ErrNotNested = errors.New("glm: the models are not nested")
)

// Test is a likelihood-ratio test of the smaller of two nested models.
type Test struct {
	// Statistic is twice the difference in log L, and DF is the difference in rank.
	Statistic float64
	DF        int
	// P comes from the χ² rule, which is doubtful if a model is Separated. For Normal it is exact, by the F test.
	P float64
}

// Compare tests two models of the same data, in either order. They are nested if they have the same
// family and link, and each term of one is a combination of the terms of the other. The error
// is [stats.ErrNotFinite] if a model is Exact.
func Compare(ctx context.Context, small, large *Model) (Test, error) {
	if small.Rank > large.Rank {
		small, large = large, small
	}
	a, b := small.data, large.data
	sameSizes := slices.Equal(a.Trials, b.Trials) && slices.Equal(a.Weights, b.Weights)
	if !sameSizes || !slices.Equal(a.Y, b.Y) {
		return Test{}, ErrOtherData
	}
	if small.Options != large.Options || small.Rank == large.Rank || !slices.Equal(a.Exposure, b.Exposure) {
		return Test{}, ErrNotNested
	}
	both, err := newBasis(ctx, append(b.columns(), a.columns()...), b.informative())
	switch {
	case err != nil:
		return Test{}, err
	case len(both.kept)+1 > large.Rank:
		return Test{}, ErrNotNested
	case small.Exact || large.Exact:
		return Test{}, stats.ErrNotFinite
	}
	test := Test{Statistic: max(0, 2*(large.LogLikelihood-small.LogLikelihood)), DF: large.Rank - small.Rank}
	half := float64(test.DF) / 2
	logP := dist.Gamma.Log(dist.Above, test.Statistic, dist.Args{half, 0.5})
	if large.Family == Normal {
		if large.freedom() <= 0 {
			return Test{}, &stats.TooFewError{Have: int(large.N), Need: large.Rank + 1}
		}
		// The ratio of the residual sums of squares has a beta distribution.
		logP = dist.Beta.Log(dist.AtMost, large.Deviance/small.Deviance, dist.Args{large.freedom() / 2, half})
	}
	test.P = math.Exp(logP)
	return test, nil
}
