package dist

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Start returns valid arguments that roughly fit the values y, from their moments or
// quantiles. weights may be nil. Values that the family cannot produce are left out.
// For [Binomial], n is taken as the largest value.
func (f Family) Start(y, weights []float64) Args {
	d := definitions[f]
	s := sample{make([]float64, 0, len(y)), make([]float64, 0, len(y))}
	for i, value := range y {
		weight := 1.0
		if weights != nil {
			weight = weights[i]
		}
		if weight > 0 && d.values.Contains(value) {
			s.y, s.weights = append(s.y, value), append(s.weights, weight)
		}
	}
	var a Args
	if len(s.y) > 0 {
		a = d.start(s)
	}
	for j, argument := range d.arguments {
		if !argument.Range.spans(a[j]) {
			a[j] = min(1, argument.Range.Max/2)
		}
	}
	if !f.Valid(a) { // a uniform without width
		a[0], a[1] = math.Nextafter(a[0], math.Inf(-1)), math.Nextafter(a[0], math.Inf(1))
	}
	return a
}

// sample holds at least one value. The weights are positive.
type sample struct{ y, weights []float64 }

func (s sample) apply(f func(float64) float64) sample {
	y := make([]float64, len(s.y))
	for i, value := range s.y {
		y[i] = f(value)
	}
	return sample{y, s.weights}
}

func (s sample) mean() float64 { return stat.Mean(s.y, s.weights) }

// sd returns the standard deviation, or for equal values their size.
func (s sample) sd() float64 {
	return firstPositive(stat.PopStdDev(s.y, s.weights), math.Abs(s.y[0]), 1)
}

func (s sample) quantile(p float64) float64 {
	switch p {
	case 0:
		return slices.Min(s.y)
	case 1:
		return slices.Max(s.y)
	}
	s = s.sorted()
	return stat.Quantile(p, stat.Empirical, s.y, s.weights)
}

func (s sample) sorted() sample {
	if slices.IsSorted(s.y) {
		return s
	}
	s.y = slices.Clone(s.y)
	if slices.Min(s.weights) == slices.Max(s.weights) {
		slices.Sort(s.y)
		return s
	}
	s.weights = slices.Clone(s.weights)
	stat.SortWeighted(s.y, s.weights)
	return s
}

func (s sample) quartileRange() float64 {
	return firstPositive(s.quantile(0.75)-s.quantile(0.25), s.sd())
}

// meanCount returns the mean, moved off the bound if all counts are 0.
func (s sample) meanCount() float64 { return firstPositive(s.mean(), 0.5/float64(len(s.y))) }

// share returns the mean as a share of n, moved off 0 and 1.
func (s sample) share(n float64) float64 {
	share := s.meanCount() / n
	if share >= 1 {
		return 1 - 0.5/(n*float64(len(s.y)))
	}
	return share
}

// firstPositive returns the first of the candidates that is positive and finite, or else NaN.
func firstPositive(candidates ...float64) float64 {
	for _, x := range candidates {
		if positive.spans(x) {
			return x
		}
	}
	return math.NaN()
}
