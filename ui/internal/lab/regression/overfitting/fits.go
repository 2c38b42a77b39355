package overfitting

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// points are what a curve is fitted to, or tested on.
type points struct{ x, y []float64 }

func (p points) asRows() regression.Points { return regression.Points{X: [][]float64{p.x}, Y: p.y} }

// split divides the points between fitting and testing.
type split struct {
	training, heldOut points
	// isHeldOut marks the rows of the data that are held out. Simulated data have none.
	isHeldOut []bool
}

// splitKey is everything that the split depends on.
type splitKey struct {
	data    *lab.Data
	seed    uint32
	holdOut bool
}

func keyOfSplit(s lab.State) splitKey {
	return splitKey{data: s.Data, seed: s.Seed, holdOut: holdOut.Get(s)}
}

// splitPoints tests simulated data on fresh points from the same truth. Of other data it
// holds out one row in every three, or none.
func splitPoints(s lab.State) split {
	const fresh, block = 200, 3
	x, y := s.Data.Columns[0].Values, s.Data.Columns[1].Values
	random := s.Random(1)
	result := split{isHeldOut: make([]bool, len(x))}
	if isWave(s) {
		freshX := figure.Span(0.5/fresh, 1-0.5/fresh, fresh)
		result.training = points{x, y}
		result.heldOut = points{freshX, regression.Normal.Simulate(trueWave, freshX, waveNoise.Get(s), random)}
		return result
	}
	if holdOut.Get(s) {
		result.isHeldOut = stats.HoldOutAtRandom(len(x), block, random)
	}
	result.training.x, result.heldOut.x = stats.Split(x, result.isHeldOut)
	result.training.y, result.heldOut.y = stats.Split(y, result.isHeldOut)
	return result
}

// fitDegrees fits every degree at once, so that a change of the chosen one costs nothing.
func fitDegrees(r *lab.Run, rows split) lab.Outcome[regression.Candidates] {
	type key struct {
		splitKey
		ridge float64
	}
	options := regression.Options{Degree: highestDegree, Ridge: ridge.Get(r.State)}
	return lab.Compute(r, lab.Job[regression.Candidates]{
		Name: "fits", Key: key{keyOfSplit(r.State), options.Ridge}, Slow: r.Data.Large(),
		Do: func(ctx context.Context, _ func(regression.Candidates)) (regression.Candidates, error) {
			return regression.FitDegrees(ctx, rows.training.asRows(), rows.heldOut.asRows(), options)
		},
	})
}

// score returns a degree's score, or NaN if it has none.
func (v *view) score(by regression.Criterion, degree int) float64 {
	if v.fits == nil {
		return math.NaN()
	}
	score, ok := v.fits[degree].Score(by)
	if !ok {
		return math.NaN()
	}
	return score
}

// allScores returns the score of each degree.
func (v *view) allScores(by regression.Criterion) []float64 {
	scores := make([]float64, highestDegree+1)
	for degree := range scores {
		scores[degree] = v.score(by, degree)
	}
	return scores
}

// judge is the criterion that names the best degree: the held-out points, or AIC where there are none.
func (v *view) judge() regression.Criterion {
	if isTested(v.State) {
		return regression.ByHeldOut
	}
	return regression.ByAIC
}

// distinctX returns the different x of the training points, in order.
func (v *view) distinctX() []float64 {
	return lab.Memo(v.Run, "distinct", keyOfSplit(v.State), func() []float64 {
		return slices.Compact(slices.Sorted(slices.Values(v.training.x)))
	})
}

// priorScale returns τ = σ̂/√λ, if there is a prior.
func (v *view) priorScale() (tau float64, ok bool) {
	if v.model == nil || v.model.Exact || v.ridge == 0 {
		return 0, false
	}
	return regression.PriorScale(v.model.Scale, v.ridge), true
}
