package missing

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/missing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// view is a run of EM at one of its moves.
type view struct {
	*lab.Run
	*problem
	scene  *lab.Scene
	run    stats.Trace[[]float64]
	moment lab.Moment
	// unhidden is the maximum before anything was hidden, or nil if nothing is.
	unhidden []float64
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, scene: &scene}
	if hasRows(r.State) {
		offerGroups(r, &scene)
	}
	if err := v.compute(); err != nil {
		v.showNothing(err)
		return scene
	}
	v.moment = player.Play(r, &scene, v.run.Steps())
	v.addFigures()
	v.report()
	v.explain()
	scene.Trace = v.traceSheet
	if v.eachRow != nil {
		scene.PerRow = v.perRow
	}
	if r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	return scene
}

func (v *view) compute() error {
	key := rowsKeyOf(v.State)
	v.scene.Used = slices.DeleteFunc([]int{key.values, key.companion}, func(column int) bool { return column == none })
	rows := readRows(v.Run, key)
	if rows.Err != nil {
		return rows.Err
	}
	v.scene.Skipped = lab.Memo(v.Run, "unused", key, func() []int { return unused(key.cells, rows.Value) })
	posed := pose(v.Run, "problem", key, rows.Value, 0)
	if share := hidden.Get(v.State); posed.Err == nil && share > 0 && hasRows(v.State) {
		v.unhidden = posed.Value.fit.Theta
		posed = pose(v.Run, "problem with more hidden", key, rows.Value, share)
		if posed.Err != nil {
			v.scene.Remedy = unhide
		}
	}
	if posed.Err != nil {
		return posed.Err
	}
	v.problem = posed.Value
	model, start := v.model, v.start(v.State)
	climb := moves.Climb(v.Run, [3]any{v.problem, start[0], startQ.Get(v.State)}, false,
		func(ctx context.Context, steps int) (stats.Trace[[]float64], error) {
			return missing.Run(ctx, model, start, steps)
		})
	if climb.Err != nil {
		return i18n.NewError("em.missing.bad_start")
	}
	v.run = climb.Value
	return nil
}

func (v *view) showNothing(reason error) {
	player.Play(v.Run, v.scene, 0)
	bare := figure.Axis{Bare: true}
	v.scene.Add(dataFigure, figure.Figure{Cell: figure.Column(0, 1), X: bare, Y: bare, Message: v.Say("own.no_fit")})
	for _, readout := range []lab.Readout{logLikelihoodReadout, bestReadout, missingReadout} {
		v.scene.Read(readout, i18n.Undefined)
	}
	v.scene.Warn(v.Lang.Explain(reason))
}

func (v *view) columnName(column int) string {
	return v.Data.Term(v.Lang, cellsOf(v.State).Columns[column])
}

// iteration counts the M-steps played.
func (v *view) iteration() int { return v.moment.To / 2 }

// theta returns the parameters after the move, and drawnTheta those drawn on the way there.
func (v *view) theta() []float64 { return v.run.Params[v.iteration()] }

func (v *view) drawnTheta() []float64 {
	return figure.Mix(v.run.Params[v.moment.From/2], v.theta(), v.moment.Share)
}

// filling returns the parameters at which the gaps are drawn filled: those of the last E-step.
func (v *view) filling() []float64 {
	from, to := moves.LastEStep(v.moment.From), moves.LastEStep(v.moment.To)
	return figure.Mix(v.run.Params[from], v.run.Params[to], v.moment.Share)
}

// filled goes from 0 to 1 during the first E-step.
func (v *view) filled() float64 {
	return figure.Between(float64(min(v.moment.From, 1)), float64(min(v.moment.To, 1)), v.moment.Share)
}

// expectedAt returns the result of the E-step that follows an iteration.
func (v *view) expectedAt(iteration int) float64 {
	return v.expected.of(v.model.EStep(v.run.Params[iteration]))
}

// errorAt returns how far the first parameter is from the maximum, or NaN once that is only rounding.
func (v *view) errorAt(iteration int) float64 {
	const rounding = 1e-11
	distance := math.Abs(v.run.Params[iteration][0] - v.fit.Theta[0])
	if distance <= rounding*math.Abs(v.fit.Theta[0]) {
		return math.NaN()
	}
	return distance
}

// errorRatio returns an iteration's error over the one before it, or NaN.
func (v *view) errorRatio(iteration int) float64 {
	if iteration == 0 {
		return math.NaN()
	}
	return v.errorAt(iteration) / v.errorAt(iteration-1)
}

// missingShare is NaN on a boundary.
func (v *view) missingShare() float64 {
	if v.fit.OnBoundary {
		return math.NaN()
	}
	return v.fit.MissingInformation
}

// format writes an estimate with enough digits to show the first parameter move along its axis.
func (v *view) format(k int, theta []float64) string {
	value := v.quantities[k].of(theta)
	switch {
	case !hasRows(v.State):
		return i18n.Fixed(value, 4)
	case k == 0 && math.Abs(value) > 100*(v.firstAxis().Max-v.firstAxis().Min):
		return i18n.Resolved(value, (v.firstAxis().Max-v.firstAxis().Min)/1000)
	}
	return i18n.Digits(value, 5)
}

func (v *view) report() {
	scene, lastE := v.scene, moves.LastEStep(v.moment.To)
	logL := v.run.LogLikelihood[v.iteration()]
	dropped, filled := v.model.Shortcuts()
	next := v.model.MStep(v.model.EStep(v.theta()))
	for family, theta := range map[lab.Family][]float64{
		estimateFacts: v.theta(), nextFacts: next, bestFacts: v.fit.Theta,
		droppedFacts: dropped, filledFacts: filled, unhiddenFacts: v.unhidden,
	} {
		for _, q := range v.quantities {
			if theta != nil {
				scene.Record(family.Member(q.name), q.of(theta))
			}
		}
	}
	scene.Record(rowsFact, v.observations)
	scene.Record(incompleteFact, v.incomplete)
	scene.Record(expectedFact, v.expectedAt(lastE))
	scene.Record(logLikelihoodFact, logL)
	scene.Record(bestLogLikelihoodFact, v.fit.LogLikelihood)
	scene.Record(missingFact, v.missingShare())
	scene.Record(errorRatioFact, v.errorRatio(v.iteration()))

	for k, q := range v.quantities {
		scene.ReadAs([]lab.Readout{firstReadout, secondReadout}[k], v.Say(q.label), v.format(k, v.theta()))
	}
	scene.Read(logLikelihoodReadout, i18n.LogLikelihood(logL))
	bestLabel := v.Say("em.missing.best", "name", v.Say(v.quantities[0].label))
	scene.ReadAs(bestReadout, bestLabel, v.format(0, v.fit.Theta))
	share := i18n.Undefined
	if !v.fit.OnBoundary {
		share = i18n.Percent(v.fit.MissingInformation)
	}
	scene.Read(missingReadout, share)
}

func (v *view) explain() {
	moves.Story{
		AtStart: v.Say("em.missing.at_start",
			"incomplete", i18n.Count(int(v.incomplete)), "all", i18n.Count(int(v.observations))),
		AfterE: v.Say(v.words.afterE),
		AfterM: v.Say(v.words.afterM),
		AtEnd:  v.explainEnd,
	}.Tell(v.scene, v.moment.To, v.run.Steps())
	switch {
	case v.incomplete == 0 && hasRows(v.State):
		v.scene.Tell(v.Say("em.missing.nothing_missing"))
	case v.fit.OnBoundary:
		v.scene.Warn(v.Say("em.missing.boundary"))
	}
}

func (v *view) explainEnd(scene *lab.Scene) {
	share := i18n.Percent(v.fit.MissingInformation)
	switch {
	case v.run.Stop != stats.Converged:
		scene.Warn(v.Say("em.missing.crawling", "steps", v.run.Steps(), "share", share))
	case showsShortcuts.Get(v.State):
		scene.Tell(v.Say(v.words.shortcuts))
	default:
		scene.Tell(v.Say("em.missing.converged", "share", share))
	}
}

func (v *view) estimates() *lab.Estimates {
	estimates := &lab.Estimates{Note: v.Say("em.missing.estimates_note")}
	if v.fit.OnBoundary {
		estimates.Note = v.Say("em.missing.boundary")
	}
	for k, label := range v.parameters {
		row := lab.Estimate{Name: v.parameterName(k, label), Value: v.fit.Theta[k], StdError: math.NaN()}
		if !v.fit.OnBoundary {
			row.StdError = v.fit.StdErrors[k]
		}
		estimates.Rows = append(estimates.Rows, row)
	}
	return estimates
}

// parameterName adds the name of the column that a parameter describes.
func (v *view) parameterName(k int, label string) string {
	switch {
	case !hasRows(v.State):
		return v.Say(label)
	case k >= missing.MeanX:
		return v.Say(label) + ": " + companion.First(v.State)
	}
	return v.Say(label) + ": " + values.First(v.State)
}

// perRow gives each row's value, or what is expected in its place at the maximum.
func (v *view) perRow() []table.Column {
	completed := slices.Repeat([]float64{math.NaN()}, v.Data.Rows())
	v.eachRow(v.fit.Theta, func(index int, value float64) { completed[index] = value })
	return []table.Column{{Name: v.Say("em.missing.completed"), Numbers: completed}}
}

func (v *view) traceSheet() []table.Column {
	expected := table.Column{Name: v.Say(v.expected.label), Numbers: []float64{math.NaN()}}
	for iteration := range v.run.Steps() {
		expected.Numbers = append(expected.Numbers, v.expectedAt(iteration))
	}
	columns := append(moves.Sheet(v.Run, v.run.LogLikelihood), expected)
	for _, q := range v.quantities {
		columns = append(columns, table.Column{Name: v.Say(q.label), Numbers: moves.Along(v.run.Params, q.of)})
	}
	return columns
}
