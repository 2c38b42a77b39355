package mixture

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

type hardTrace = stats.Trace[mixture.Clustering]

// hardProblem is everything but the start that a run of k-means depends on.
type hardProblem struct {
	data               *lab.Data
	clusters, restarts int
}

// search returns the best run from many starts, or nil if even that has an empty cluster.
func (p hardProblem) search(ctx context.Context, _ func(*hardTrace)) (*hardTrace, error) {
	run, err := mixture.FitKMeans(ctx, p.data.Numbers(), p.clusters, mixture.Options{Restarts: p.restarts})
	if err != nil || !run.Stop.Ordinary() {
		return nil, err
	}
	return &run, nil
}

func (p hardProblem) climbFromStart(r *lab.Run) lab.Outcome[hardTrace] {
	key, start := [2]any{p, startKey(r.State)}, means(r.State)
	return moves.Climb(r, key, isHeavy(p.data), func(ctx context.Context, steps int) (hardTrace, error) {
		return mixture.RunKMeans(ctx, p.data.Numbers(), start, mixture.Options{Steps: steps, ExactSteps: steps == 0})
	})
}

func finalSquares(run hardTrace) float64 { return run.Params[run.Steps()].SumOfSquares }

// hardView is a run of k-means at one of its moves. Its fields are as those of [view].
type hardView struct {
	*lab.Run
	hardProblem
	drawn    *lab.Data
	run      hardTrace
	err      error
	finished bool
	moment   lab.Moment
	found    *hardTrace
	// counts holds the number of rows that the last E-step gave to each cluster. Before the first it is nil.
	counts []int
}

func showKMeans(r *lab.Run) (scene lab.Scene) {
	v := hardView{Run: r, hardProblem: hardProblem{r.Data, components.Int(r.State), r.Restarts()}}
	v.drawn = lab.Memo(r, "drawn", r.Data, r.Data.Drawn)
	v.found = lab.Compute(r, lab.Job[*hardTrace]{Name: "k-means", Key: v.hardProblem, Slow: true, Do: v.search}).Value
	climb := v.climbFromStart(r)
	v.run, v.err, v.finished = climb.Value, climb.Err, climb.Done
	v.moment = player.Play(r, &scene, max(v.run.Steps(), 0))
	if v.err == nil && v.moment.To > 0 {
		v.counts = v.countRows()
	}

	scene.Add(clustersFigure, v.cells())
	scene.Add(progressFigure, v.progress())
	if compare.Get(r.State) {
		scene.Add(elbowFigure, v.elbow())
	}
	v.report(&scene)
	v.explain(&scene)
	if v.err == nil {
		scene.PerRow, scene.Trace = v.perRow, v.traceSheet
	}
	if v.err == nil && r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	return scene
}

// now returns the means after the move.
func (v *hardView) now() mixture.Clustering { return v.run.Params[v.moment.To/2] }

// labels returns the cluster of each row of some data, as of the last E-step up to a move.
func (v *hardView) labels(data *lab.Data, move int) []int {
	labels, _, _ := mixture.Assign(data.Numbers(), v.run.Params[moves.LastEStep(move)].Means) // the run has done so too
	return labels
}

func (v *hardView) countRows() []int {
	step := &v.run.Params[moves.LastEStep(v.moment.To)] // the cache keeps the run, so this pointer identifies it
	return lab.Memo(v.Run, "counts", step, func() []int {
		counts := make([]int, v.clusters)
		for _, k := range v.labels(v.data, v.moment.To) {
			counts[k]++
		}
		return counts
	})
}

// least returns the lowest sum of squares of any run with no empty cluster, or NaN.
func (v *hardView) least() float64 {
	var ends []float64
	if v.found != nil {
		ends = append(ends, finalSquares(*v.found))
	}
	if v.run.Steps() > 0 && v.run.Stop.Ordinary() {
		ends = append(ends, finalSquares(v.run))
	}
	if ends == nil {
		return math.NaN()
	}
	return slices.Min(ends)
}

func (v *hardView) report(scene *lab.Scene) {
	squares, fall := math.NaN(), math.NaN()
	if v.err == nil {
		squares = v.now().SumOfSquares
		if v.moment.To > 0 {
			fall = v.run.Params[moves.LastEStep(v.moment.To)].SumOfSquares - squares
		}
		scene.RecordFlag(convergedFact, v.run.Stop == stats.Converged)
		recordMeans(v.State, scene, v.now().Means)
	}
	for k, count := range v.counts {
		scene.Record(massFacts.Member(strconv.Itoa(k+1)), float64(count))
	}
	if v.found != nil {
		bestMeans := slices.Concat(v.found.Params[0].Means...)
		scene.Offer(bestStart, func(s lab.State) lab.State { return startMeans.Set(s, bestMeans) })
	}
	scene.Record(rowsFact, float64(v.data.Rows()))
	scene.Record(sumOfSquaresFact, squares)
	scene.Record(leastSquaresFact, v.least())
	scene.Read(sumOfSquaresReadout, i18n.Precise(squares))
	scene.Read(fallReadout, i18n.Number(fall))
	scene.Read(leastSquaresReadout, i18n.Precise(v.least()))
}

func (v *hardView) explain(scene *lab.Scene) {
	switch {
	case v.err != nil:
		scene.Warn(explainFailure(v.Run, v.err))
	case !v.finished:
		scene.Tell(v.Say("lab.working"))
	default:
		moves.Story{
			AtStart: v.Say("em.kmeans.at_start"),
			AfterE:  v.Say("em.kmeans.after_e"),
			AfterM:  v.Say("em.kmeans.after_m"),
			AtEnd:   v.explainEnd,
		}.Tell(scene, v.moment.To, v.run.Steps())
	}
}

func (v *hardView) explainEnd(scene *lab.Scene) {
	switch excess := finalSquares(v.run) - v.least(); {
	case v.run.Stop == stats.Emptied:
		scene.Warn(v.Say("em.kmeans.emptied"))
	case v.run.Stop == stats.StepLimit:
		scene.Warn(v.Say("em.kmeans.unfinished", "steps", v.run.Steps()))
	case excess > 1e-6*v.least():
		scene.Warn(v.Say("em.kmeans.higher", "gap", excess))
	default:
		scene.Tell(v.Say("em.kmeans.converged"))
	}
}

// perRow gives each row's squared distance from the nearest mean, and that mean's number.
func (v *hardView) perRow() []table.Column {
	labels, squares, _ := mixture.Assign(v.data.Numbers(), v.now().Means) // the run has done so too
	clusters := make([]float64, len(labels))
	for row, k := range labels {
		clusters[row] = float64(k + 1)
	}
	return []table.Column{
		{Name: v.Say("em.kmeans.square"), Numbers: squares},
		{Name: v.Say("em.mixture.cluster"), Numbers: clusters},
	}
}

func (v *hardView) parameters() (all []moves.Parameter[mixture.Clustering]) {
	for k := range v.clusters {
		for j, name := range v.data.Names(v.Lang) {
			all = append(all, moves.Parameter[mixture.Clustering]{
				Name: "μ" + strconv.Itoa(k+1) + " " + name,
				Of:   func(c mixture.Clustering) float64 { return c.Means[k][j] },
			})
		}
	}
	return all
}

func (v *hardView) squaresAlong() []float64 {
	return moves.Along(v.run.Params, func(c mixture.Clustering) float64 { return c.SumOfSquares })
}

func (v *hardView) traceSheet() []table.Column {
	sheet := []table.Column{
		{Name: v.Say("lab.iteration"), Numbers: figure.Span(0, float64(v.run.Steps()), len(v.run.Params))},
		{Name: v.Say("em.kmeans.squares"), Numbers: v.squaresAlong()},
	}
	return append(sheet, moves.Columns(v.run.Params, v.parameters())...)
}

func (v *hardView) estimates() *lab.Estimates {
	estimates := &lab.Estimates{Note: v.Say("em.kmeans.estimates")}
	for _, p := range v.parameters() {
		estimates.Rows = append(estimates.Rows, lab.Estimate{Name: p.Name, Value: p.Of(v.now()), StdError: math.NaN()})
	}
	return estimates
}
