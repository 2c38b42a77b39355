package traps

import (
	"context"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/pair"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// view is a run of EM from the learner's start, at one of its moves.
type view struct {
	*lab.Run
	problem
	// careful is the run with no tolerance, which goes on where run stopped too soon.
	run, careful stats.Trace[landscape.Point]
	moment       lab.Moment
	diagnosis    landscape.Diagnosis
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, problem: problem{model.Get(r.State), tolerance.Get(r.State)}}
	var runErr, carefulErr error
	v.run, runErr = climbFromStart(r, "run", v.problem)
	v.careful, carefulErr = climbFromStart(r, "careful", problem{example: v.example})
	if runErr != nil || carefulErr != nil {
		return scene // log L is finite at every start, so the scene has been cancelled
	}
	end, _ := v.run.Last()
	v.diagnosis = v.surface.Diagnose(end)
	v.moment = player.Play(r, &scene, v.run.Steps())
	scene.Add(planeFigure, v.plane())
	scene.Add(dataFigure, v.data())
	scene.Add(progressFigure, v.progress())
	v.report(&scene)
	moves.Story{
		AtStart: v.Say("em.traps.at_start"),
		AfterE:  v.Say("em.mixture.after_e"),
		AfterM:  v.Say("em.traps.after_m"),
		AtEnd:   v.explainEnd,
	}.Tell(&scene, v.moment.To, v.run.Steps())
	scene.Data = func() []table.Column { return []table.Column{{Name: "x", Numbers: v.values}} }
	scene.Terms, scene.Trace = v.termSheet, v.traceSheet
	if r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	return scene
}

func climbFromStart(r *lab.Run, name string, p problem) (stats.Trace[landscape.Point], error) {
	type trace = stats.Trace[landscape.Point]
	x, y := p.x.Get(r.State), p.y.Get(r.State)
	outcome := lab.Compute(r, lab.Job[trace]{
		Name: name, Key: [3]any{p, x, y},
		Do: func(ctx context.Context, _ func(trace)) (trace, error) { return p.climb(ctx, x, y) },
	})
	return outcome.Value, outcome.Err
}

func (v *view) stoppedEarly() bool { return v.careful.Steps() > v.run.Steps() }

// point returns the parameters after the move, and drawnPoint where they are drawn on their way there.
func (v *view) point() landscape.Point { return v.run.Params[v.moment.To/2] }

func (v *view) drawnPoint() landscape.Point {
	from, to, share := v.run.Params[v.moment.From/2], v.point(), v.moment.Share
	return landscape.Point{
		X: figure.Between(from.X, to.X, share), Y: figure.Between(from.Y, to.Y, share),
		Rest: [3]float64(figure.Mix(from.Rest[:], to.Rest[:], share)),
	}
}

func (v *view) report(scene *lab.Scene) {
	at := v.point()
	here := v.surface.Diagnose(at)
	slope, curvature := math.NaN(), math.NaN()
	// After a collapse they would describe the floor under σ, and not log L.
	if here.Verdict != landscape.Collapse && here.Curvatures != nil {
		slope, curvature = floats.Norm(here.Gradient, 2), slices.Max(here.Curvatures)
	}
	for verdict, fact := range verdictFacts {
		scene.RecordFlag(fact, verdict == v.diagnosis.Verdict)
	}
	scene.Record(xFact, at.X)
	scene.Record(yFact, at.Y)
	scene.Record(logLikelihoodFact, here.LogLikelihood)
	scene.Record(slopeFact, slope)
	scene.Record(curvatureFact, curvature)
	scene.Record(informationFact, -curvature)
	if v.moment.To > 0 {
		shares := v.responsibilities(v.moment.To)
		for i := range v.values {
			scene.Record(responsibilityFacts.Member(strconv.Itoa(i+1)), shares[2*i])
		}
	}
	scene.Record(finalLogLikelihoodFact, v.diagnosis.LogLikelihood)
	if !v.diagnosis.Unbounded {
		scene.Record(bestLogLikelihoodFact, v.diagnosis.BestLogLikelihood)
	}
	second := i18n.Fixed(at.Y, 4)
	if v.y.Scale == lab.Log { // a collapsed σ is tiny, but not 0
		second = i18n.Compact(at.Y)
	}
	scene.ReadAs(xReadout, v.names[0], i18n.Fixed(at.X, 4))
	scene.ReadAs(yReadout, v.names[1], second)
	scene.Read(logLikelihoodReadout, i18n.Fixed(here.LogLikelihood, 4))
	scene.Read(slopeReadout, formatDerivative(slope))
	scene.Read(informationReadout, formatDerivative(-curvature))
}

// formatDerivative writes a numerical derivative, without the digits that are only rounding.
func formatDerivative(x float64) string {
	if math.Abs(x) < 10 {
		return i18n.Fixed(x, 3)
	}
	return i18n.Number(x)
}

func (v *view) explainEnd(scene *lab.Scene) {
	d, at := v.diagnosis, v.point()
	switch {
	case d.Verdict == landscape.Collapse:
		onto := at.X
		if at.Rest[1] < at.Y {
			onto = at.Rest[0]
		}
		scene.Record(collapsedOntoFact, onto)
		scene.Warn(v.Say("em.traps.is_collapse", "value", i18n.Short(figure.Tidy(onto, 1e-4))))
	case d.Verdict == landscape.GlobalMaximum:
		scene.Tell(v.Say("em.traps.is_global"))
	case d.Verdict == landscape.LowerMaximum && d.Unbounded:
		scene.Warn(v.Say("em.traps.is_ordinary"))
	case d.Verdict == landscape.LowerMaximum:
		scene.Warn(v.Say("em.traps.is_lower", "best", i18n.Fixed(d.BestLogLikelihood, 4)))
	case d.Verdict == landscape.Saddle:
		scene.Warn(v.Say("em.traps.is_saddle"))
	case v.stoppedEarly():
		_, logL := v.careful.Last()
		gainLeft := logL - d.LogLikelihood
		scene.Record(gainLeftFact, gainLeft)
		scene.Warn(v.Say("em.traps.is_false", "tolerance", i18n.Short(v.tolerance), "gain", gainLeft))
		scene.Remedy = carryOn
	case v.run.Stop == stats.Emptied:
		scene.Warn(v.Say("em.mixture.emptied"))
	default:
		scene.Warn(v.Say("em.mixture.unfinished", "steps", v.run.Steps()))
	}
}

func (v *view) termSheet() []table.Column {
	terms, shares := make([]float64, len(v.values)), make([]float64, len(v.values))
	for i, x := range v.values {
		joint, responsibilities := v.surface.Joint(v.point(), x)
		terms[i] = math.Log(joint[0] + joint[1])
		shares[i] = responsibilities[0]
	}
	return pair.Sheet(v.Run, v.values, terms, shares)
}

func (v *view) traceSheet() []table.Column {
	sheet := moves.Sheet(v.Run, v.run.LogLikelihood)
	add := func(name string, of func(landscape.Point) float64) {
		sheet = append(sheet, table.Column{Name: name, Numbers: moves.Along(v.run.Params, of)})
	}
	add(v.names[0], func(p landscape.Point) float64 { return p.X })
	add(v.names[1], func(p landscape.Point) float64 { return p.Y })
	if v.example == twoNormals {
		for i, name := range []string{"μ₂", "σ₂", "π₁"} {
			add(name, func(p landscape.Point) float64 { return p.Rest[i] })
		}
	}
	return sheet
}
