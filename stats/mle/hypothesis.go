package mle

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// Errors of [Fit.Test].
var (
	// ErrFixed means that the hypothesis is about a quantity that is not estimated.
	ErrFixed = errors.New("mle: a fixed quantity cannot be tested")
	// ErrTwoDerived means that the hypothesis has more than one derived quantity.
	ErrTwoDerived = errors.New("mle: only one derived quantity can be tested at a time")
)

// Test is a statistic with its p-value by the χ² rule. Both are NaN if the statistic does not exist.
type Test struct {
	Statistic float64
	DF        int
	P         float64
}

// Tests holds the three classical tests of one hypothesis.
type Tests struct {
	// LikelihoodRatio is twice the fall in log L. It is +Inf if the hypothesis makes the data impossible.
	LikelihoodRatio Test
	// Wald uses the observed information at the estimate.
	Wald Test
	// Score uses the expected information at the restricted fit, or the observed if ScoreIsObserved.
	Score           Test
	ScoreIsObserved bool
	// Doubtful says that the χ² rule may not hold, because one of the two maxima is not
	// regular, or the hypothesis lies on a bound.
	Doubtful bool
	// Restricted is the best point under the hypothesis.
	Restricted Point
	// Full is the fit that was tested, unless the hypothesis led to a higher maximum. Then it is that one.
	Full *Fit
}

// Test tests the hypothesis that some quantities have the given values. One of them may be derived.
func (f *Fit) Test(ctx context.Context, hypothesis map[string]float64) (*Tests, error) {
	quantities, values, err := f.readHypothesis(hypothesis)
	if err != nil {
		return nil, err
	}
	problem := f.likelihood.problem()
	t := &Tests{Full: f, ScoreIsObserved: problem.Information == nil}
	t.Restricted, t.Doubtful, err = f.restrict(ctx, quantities, values)
	if err != nil {
		return nil, err
	}
	if t.Restricted.Theta != nil && t.Restricted.LogLikelihood > f.LogLikelihood {
		if better := f.peak.ImproveFrom(ctx, t.Restricted.Theta); better != nil {
			t.Full = f.likelihood.newFit(better, f.options)
		}
	}
	ratio, score := math.NaN(), math.NaN()
	if f.Status != Unbounded && !math.IsInf(t.Restricted.LogLikelihood, 1) {
		ratio = 2 * max(0, t.Full.LogLikelihood-t.Restricted.LogLikelihood)
	}
	if t.Restricted.Theta != nil {
		score = f.peak.ScoreStatistic(ctx, t.Restricted.Theta)
	}
	df := len(quantities)
	t.LikelihoodRatio, t.Score = chiSquared(ratio, df), chiSquared(score, df)
	t.Wald = chiSquared(t.Full.wald(quantities, values), df)
	t.Doubtful = t.Doubtful || t.Full.Status != Regular
	return t, ctx.Err()
}

// readHypothesis returns the quantities in rising order, so that a derived one is the last, with their values.
func (f *Fit) readHypothesis(hypothesis map[string]float64) (quantities []int, values []float64, err error) {
	names := f.likelihood.Names()
	for _, name := range slices.Sorted(maps.Keys(hypothesis)) {
		quantity, err := find(name, names)
		if err == nil {
			err = f.likelihood.checkValue(quantity, hypothesis[name])
		}
		if err != nil {
			return nil, nil, err
		}
		if f.Estimates[quantity].Finding == Fixed {
			return nil, nil, ErrFixed
		}
		quantities = append(quantities, quantity)
	}
	slices.Sort(quantities)
	count := len(quantities)
	if count == 0 {
		return nil, nil, &stats.DomainError{Name: "restrictions", Value: 0, Domain: "[1, ∞)"}
	}
	if count > 1 && quantities[count-2] >= len(f.Theta) {
		return nil, nil, ErrTwoDerived
	}
	for _, quantity := range quantities {
		values = append(values, hypothesis[names[quantity]])
	}
	return quantities, values, nil
}

// restrict returns the best point under a hypothesis.
func (f *Fit) restrict(ctx context.Context, quantities []int, values []float64) (best Point, doubtful bool, err error) {
	parameters := f.likelihood.Parameters()
	options := Options{
		Start: map[string]float64{},
		Fixed: map[string]float64{},
		Local: f.options.Local,
		Seed:  f.options.Seed,
	}
	maps.Copy(options.Fixed, f.options.Fixed)
	for j, parameter := range parameters {
		if k := slices.Index(quantities, j); k >= 0 {
			options.Fixed[parameter.Name] = values[k]
			doubtful = doubtful || values[k] == parameter.Lower || values[k] == parameter.Upper
		} else if f.Status.Ordinary() {
			options.Start[parameter.Name] = f.Theta[j]
		}
	}
	restricted := f
	if quantities[0] < len(parameters) {
		restricted, err = f.likelihood.Fit(ctx, options)
	}
	if _, impossible := errors.AsType[*ImpossibleError](err); impossible {
		return Point{LogLikelihood: math.Inf(-1)}, true, nil
	}
	if err != nil {
		return Point{}, false, err
	}
	best = restricted.Point
	if last := len(quantities) - 1; quantities[last] >= len(parameters) {
		visit := restricted.peak.Profile(ctx, quantities[last]).At(values[last])
		best = Point{visit.Theta, visit.Value}
	}
	return best, doubtful || restricted.Status != Regular, nil
}

// wald returns dᵀ·V⁻¹·d, where d is the estimates less their values under the hypothesis.
func (f *Fit) wald(quantities []int, values []float64) float64 {
	// With V = L·Lᵀ, that is the squared length of the shortest u for which L·u = d.
	size := len(quantities)
	if size > len(f.peak.Root) {
		return math.NaN()
	}
	loadings, gaps := mat.NewDense(size, len(f.peak.Root), nil), mat.NewVecDense(size, nil)
	for k, quantity := range quantities {
		q := f.peak.Quantities[quantity]
		if q.Finding != peak.Determined {
			return math.NaN()
		}
		for l, loading := range q.Loadings {
			loadings.Set(k, l, loading/q.StdError())
		}
		gaps.SetVec(k, (q.Value-values[k])/q.StdError())
	}
	var u mat.VecDense
	if err := u.SolveVec(loadings, gaps); err != nil {
		return math.NaN()
	}
	return mat.Dot(&u, &u)
}

func chiSquared(statistic float64, df int) Test {
	return Test{statistic, df, math.Exp(dist.Gamma.Log(dist.Above, statistic, dist.Args{float64(df) / 2, 0.5}))}
}
