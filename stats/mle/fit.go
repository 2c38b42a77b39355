package mle

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/peak"
)

// Options say how to fit. The zero value is a full search with no hints.
type Options struct {
	// Start gives hints for any of the parameters. The search may go beyond them. Of
	// equally good maxima it reports the one nearest to the start.
	Start map[string]float64
	// Fixed holds parameters at given values.
	Fixed map[string]float64
	// Local only climbs from Start, which is quick. The full search still follows if Start
	// lacks a parameter, or if the climb does not end at an ordinary maximum.
	Local bool
	// Seed chooses the random starts.
	Seed uint64
	// Progress, unless nil, is called after each start.
	Progress func(stats.Progress)
}

// Point is a value of the parameters, with log L there.
type Point struct {
	Theta         []float64
	LogLikelihood float64
}

// Estimate is what a fit says about one quantity.
type Estimate struct {
	Name    string
	Value   float64
	Finding Finding
	// StdError comes from the observed information, by the delta method for a derived quantity.
	StdError float64
	// Low and High are the ends of the profile interval. They are NaN until [Fit.WithIntervals]
	// finds them. Where the profile never falls far enough, an end is that of the range.
	Low, High float64
}

// Fit is the result of a search. It must not be changed; goroutines may share it.
type Fit struct {
	Status Status
	// Point is the best point found. Its log L is +Inf if the status is Unbounded.
	Point
	// Estimates are in the order of [Likelihood.Names].
	Estimates []Estimate
	// Level is that of the intervals, or 0 if there are none.
	Level float64
	// Path leads uphill from a start to the fit.
	Path []Point
	// Others are the other local maxima that were found, the highest first.
	Others []Point
	// UnboundedElsewhere says that log L grows without limit somewhere else, as when a part of a
	// mixture shrinks onto one value. The fit is then the best ordinary maximum.
	UnboundedElsewhere bool

	likelihood *Likelihood
	options    Options
	peak       *peak.Peak
}

// Fit searches for the highest maximum. Every [Status] is a result, not an error. The errors are a
// [*NameError] or a [*stats.DomainError] for the options, an [*ImpossibleError], and the context's.
func (l *Likelihood) Fit(ctx context.Context, options Options) (*Fit, error) {
	settings, err := l.settings(options)
	if err != nil {
		return nil, err
	}
	top, err := peak.Find(ctx, l.problem(), settings)
	if noStart, ok := errors.AsType[*peak.NoStartError](err); ok {
		return nil, &ImpossibleError{noStart.Row}
	}
	if err != nil {
		return nil, err
	}
	options.Fixed, options.Progress = maps.Clone(options.Fixed), nil
	return l.newFit(top, options), nil
}

// Refit is a quick fit to data that differ a little from those of an earlier fit. It climbs from
// that fit's answer, and holds the same parameters fixed. Parameters are matched by name.
func (l *Likelihood) Refit(ctx context.Context, earlier *Fit) (*Fit, error) {
	options := Options{
		Start: map[string]float64{},
		Fixed: map[string]float64{},
		Local: true,
		Seed:  earlier.options.Seed,
	}
	names := earlier.likelihood.parameterNames()
	for _, parameter := range l.problem().Parameters {
		j := slices.Index(names, parameter.Name)
		if j < 0 || !parameter.Contains(earlier.Theta[j]) {
			continue
		}
		if _, fixed := earlier.options.Fixed[parameter.Name]; fixed {
			options.Fixed[parameter.Name] = earlier.Theta[j]
		} else if earlier.Status.Ordinary() {
			options.Start[parameter.Name] = earlier.Theta[j]
		}
	}
	return l.Fit(ctx, options)
}

func (l *Likelihood) settings(options Options) (peak.Settings, error) {
	names := l.parameterNames()
	settings := peak.Settings{
		Hint: slices.Repeat([]float64{math.NaN()}, len(names)), Held: make([]bool, len(names)),
		Local: options.Local, Seed: options.Seed, Progress: options.Progress,
	}
	for _, values := range []map[string]float64{options.Start, options.Fixed} {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			j, err := find(name, names)
			if err == nil {
				err = l.checkValue(j, values[name])
			}
			if err != nil {
				return settings, err
			}
			settings.Hint[j] = values[name]
			_, settings.Held[j] = options.Fixed[name]
		}
	}
	return settings, nil
}

func (l *Likelihood) newFit(top *peak.Peak, options Options) *Fit {
	f := &Fit{
		Status: Status(top.Status), Point: Point{slices.Clone(top.Theta), top.Value},
		Path: points(top.Path), Others: points(top.Others), UnboundedElsewhere: top.Spike,
		likelihood: l, options: options, peak: top,
	}
	if f.Status == Unbounded {
		f.LogLikelihood = math.Inf(1)
	}
	for k, name := range l.Names() {
		q := top.Quantities[k]
		f.Estimates = append(f.Estimates,
			Estimate{name, q.Value, Finding(q.Finding), q.StdError(), math.NaN(), math.NaN()})
	}
	return f
}

func points(visits []peak.Visit) []Point {
	var all []Point
	for _, visit := range visits {
		all = append(all, Point{visit.Theta, visit.Value})
	}
	return all
}

// Likelihood returns what was fitted.
func (f *Fit) Likelihood() *Likelihood { return f.likelihood }

// Estimate returns the estimate of a quantity. It panics with a [*NameError] if there is none of that name.
func (f *Fit) Estimate(name string) Estimate { return f.Estimates[f.mustFind(name)] }

func (f *Fit) mustFind(name string) int {
	quantity, err := find(name, f.likelihood.Names())
	if err != nil {
		panic(err)
	}
	return quantity
}

// Summary counts the parameters that are not fixed, less one for each ridge.
func (f *Fit) Summary() stats.Summary {
	return stats.Summary{LogLikelihood: f.LogLikelihood, Parameters: f.peak.Dimension, N: f.likelihood.N()}
}

// Covariance returns the inverse of the observed information, in the order of Theta. The row and the
// column of a parameter that has no standard error are NaN.
func (f *Fit) Covariance() [][]float64 {
	parameters := f.peak.Quantities[:len(f.Theta)]
	var entries []float64
	for _, a := range parameters {
		for _, b := range parameters {
			entries = append(entries, covariance(a, b))
		}
	}
	return square(entries, len(parameters))
}

func covariance(a, b peak.Quantity) float64 {
	if a.Finding != peak.Determined || b.Finding != peak.Determined {
		return math.NaN()
	}
	return floats.Dot(a.Loadings, b.Loadings)
}

// SandwichErrors returns Huber and White's standard errors, in the order of Estimates. They
// still hold if the model is wrong, as long as the rows are independent.
func (f *Fit) SandwichErrors() []float64 {
	problem, quantities := f.likelihood.problem(), f.peak.Quantities
	variances := make([]float64, len(quantities))
	if len(f.peak.Root) > 0 {
		// Along the root of the covariance the bread is the identity, so only the meat is left.
		problem.Scores(f.Theta, f.peak.Root, func(row int, score []float64) {
			for k, q := range quantities {
				if weight := problem.Weight(row); q.Loadings != nil && weight > 0 {
					influence := floats.Dot(q.Loadings, score)
					variances[k] += weight * influence * influence
				}
			}
		})
	}
	stdErrors := make([]float64, len(quantities))
	for k, q := range quantities {
		stdErrors[k] = math.Sqrt(variances[k])
		if q.Finding != peak.Determined || problem.N <= 1 {
			stdErrors[k] = math.NaN()
		}
	}
	return stdErrors
}
