package mixture

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Clustering is a step of k-means.
type Clustering struct {
	Means [][]float64 // K × d
	// SumOfSquares adds each row's squared distance from the nearest mean.
	SumOfSquares float64
}

// RunKMeans runs k-means from the given means (K × d), which keep their order. This is hard EM
// on components with equal weights and one fixed spherical variance: the E-step gives each row
// wholly to the nearest mean, and the M-step moves each mean to the centre of its rows. Distances
// are in the columns' own units. Options.Covariance is ignored.
//
// The trace's LogLikelihood is that of the rows with their labels, less its constant:
// −SumOfSquares/2σ², where σ² is the mean of the columns' variances. The run stops as
// [stats.Converged] when that no longer rises. A mean with no rows stays where it is, and if it
// has none at the end the run stops as [stats.Emptied].
func RunKMeans(ctx context.Context, x, means [][]float64, options Options) (stats.Trace[Clustering], error) {
	c, err := newClusterer(x, len(means), options)
	if err := cmp.Or(err, checkMeans(means, len(x))); err != nil {
		return stats.Trace[Clustering]{}, err
	}
	return c.run(ctx, slices.Concat(means...))
}

// FitKMeans is [RunKMeans] from many starts of k-means++, 100 or as few as 4 on large data. It
// returns the run with the least sum of squares, which is an emptied one only if all are.
func FitKMeans(ctx context.Context, x [][]float64, clusters int, options Options) (stats.Trace[Clustering], error) {
	c, err := newClusterer(x, clusters, options)
	if err := cmp.Or(err, em.CheckRestarts(options.Restarts)); err != nil {
		return stats.Trace[Clustering]{}, err
	}
	const typicalSteps, finalists = 20, 3
	cost := typicalSteps * float64(c.n) * float64(clusters*len(x))
	count := cmp.Or(options.Restarts, em.Afford(3e8, cost, 4, 100))
	rng, metric := newRand(options.Seed), slices.Repeat([]float64{1}, len(x))
	start := func(int) []float64 { return c.spreadMeans(clusters, metric, rng) }
	runs, err := c.problem().Scout(ctx, count, start, em.ScoutSteps)
	if err != nil {
		return stats.Trace[Clustering]{}, err
	}
	best, err := c.problem().Best(ctx, runs, em.Search[[]float64]{Finalists: finalists}, c.rule)
	if err != nil {
		return stats.Trace[Clustering]{}, err
	}
	return c.run(ctx, best.Start)
}

// Assign is the E-step of k-means. It returns the nearest mean of each row, the first if
// several tie, and the row's squared distance from it.
func Assign(x, means [][]float64) (labels []int, squares []float64, err error) {
	n, err := countRows(x)
	if err := cmp.Or(err, checkMeans(means, len(x))); err != nil {
		return nil, nil, err
	}
	a := newAssignment(x, n)
	a.assign(slices.Concat(means...))
	return a.labels, a.squares, em.CheckFinite(a.squares...)
}

func checkMeans(means [][]float64, columns int) error {
	if len(means) == 0 {
		return stats.ErrShape
	}
	for _, mean := range means {
		if err := cmp.Or(em.CheckLength("means", len(mean), columns), em.CheckFinite(mean...)); err != nil {
			return err
		}
	}
	return nil
}

// assignment gives rows, in their own units, to means that stand one after another in a list.
type assignment struct {
	data
	labels         []int
	squares, spare []float64
}

func newAssignment(x [][]float64, n int) assignment {
	return assignment{data{columns: x, n: n}, make([]int, n), make([]float64, n), make([]float64, n)}
}

func (a *assignment) assign(means []float64) {
	metric := slices.Repeat([]float64{1}, len(a.columns))
	for k, mean := range em.Rows(means, len(a.columns)) {
		a.distances(a.spare, mean, metric)
		for i, square := range a.spare {
			if k == 0 || square < a.squares[i] {
				a.labels[i], a.squares[i] = k, square
			}
		}
	}
}

// clusterer runs k-means on some data. It is not safe for concurrent use.
type clusterer struct {
	assignment
	variance float64
	rule     em.Rule
}

func newClusterer(x [][]float64, k int, options Options) (*clusterer, error) {
	n, err := countRows(x)
	if err := cmp.Or(err, em.CheckSize("clusters", k, n)); err != nil {
		return nil, err
	}
	c := &clusterer{assignment: newAssignment(x, n)}
	for _, column := range x {
		c.variance += stat.PopVariance(column, nil) / float64(len(x))
	}
	if c.variance == 0 { // all the rows are one point
		c.variance = 1
	}
	c.rule, err = em.Limit(options.Steps, options.ExactSteps, 1000)
	c.rule.Tolerance = math.SmallestNonzeroFloat64 // once no row changes sides, the gain is exactly 0
	return c, cmp.Or(err, em.CheckFinite(c.variance))
}

func (c *clusterer) problem() em.Problem[[]float64] {
	return em.Problem[[]float64]{Rows: c.n, Step: c.step}
}

func (c *clusterer) step(means []float64) em.Update[[]float64] {
	c.assign(means)
	d := len(c.columns)
	sizes, sums := make([]float64, len(means)/d), make([]float64, len(means))
	for i, k := range c.labels {
		sizes[k]++
		for j, column := range c.columns {
			sums[k*d+j] += column[i] - column[0] // from the first row, so that an offset costs no digits
		}
	}
	next, moved := slices.Clone(means), 0.0
	for i, sum := range sums {
		if size := sizes[i/d]; size > 0 {
			next[i] = c.columns[i%d][0] + sum/size
		}
		moved = math.Hypot(moved, next[i]-means[i])
	}
	return em.Update[[]float64]{
		LogLikelihood: -em.Sum(c.squares) / (2 * c.variance),
		Next:          next,
		Move:          moved / math.Sqrt(c.variance),
		Emptied:       slices.Contains(sizes, 0),
	}
}

func (c *clusterer) run(ctx context.Context, start []float64) (stats.Trace[Clustering], error) {
	run, err := c.problem().Run(ctx, start, c.rule)
	if err != nil {
		return stats.Trace[Clustering]{}, err
	}
	trace := stats.Trace[Clustering]{LogLikelihood: run.LogLikelihood, Stop: run.Stop}
	for t, means := range run.Params {
		sumOfSquares := -2 * c.variance * run.LogLikelihood[t]
		trace.Params = append(trace.Params, Clustering{em.Rows(means, len(c.columns)), sumOfSquares})
	}
	return trace, nil
}
