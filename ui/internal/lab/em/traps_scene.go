package em

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// trapsView is a run of EM from the learner's start, at one of its moves.
type trapsView struct {
	*lab.Run
	trapsProblem
	// careful is the run with no tolerance, which goes on where run stopped too soon.
	run, careful stats.Trace[landscape.Point]
	moment       lab.Moment
	diagnosis    landscape.Diagnosis
}

func showTraps(r *lab.Run) (scene lab.Scene) {
	v := trapsView{Run: r, trapsProblem: trapsProblem{trapsCases[trapsModel.Index(r.State)], trapsTolerance.Get(r.State)}}
	x, y := v.x.Get(r.State), v.y.Get(r.State)
	// log L is finite at every start, so a run fails only if cancelled, and then Memo does not return.
	runs := lab.Memo(r, "runs", [3]any{v.trapsProblem, x, y}, func() (runs [2]stats.Trace[landscape.Point]) {
		runs[0], _ = v.climb(r.Context, x, y)
		runs[1], _ = trapsProblem{trapsCase: v.trapsCase}.climb(r.Context, x, y)
		return runs
	})
	v.run, v.careful = runs[0], runs[1]
	end, _ := v.run.Last()
	v.diagnosis = v.surface().Diagnose(end)
	v.moment = playMoves(r, &scene, v.run.Steps())
	scene.Figures = []figure.Figure{v.plane(), v.data(), v.progress()}
	v.report(&scene)
	v.explain(&scene)
	scene.Data = func() []table.Column { return []table.Column{{Name: "x", Numbers: v.values}} }
	scene.Terms, scene.Trace = v.termSheet, v.traceSheet
	return scene
}

// point returns the parameters after the move, and drawnPoint where they are drawn on their way there.
func (v *trapsView) point() landscape.Point { return v.run.Params[v.moment.To/2] }

func (v *trapsView) drawnPoint() landscape.Point {
	from, to, share := v.run.Params[v.moment.From/2], v.point(), v.moment.Share
	return landscape.Point{
		X: figure.Between(from.X, to.X, share), Y: figure.Between(from.Y, to.Y, share),
		Rest: [3]float64(figure.Mix(from.Rest[:], to.Rest[:], share)),
	}
}

func (v *trapsView) report(scene *lab.Scene) {
	at := v.point()
	here := v.surface().Diagnose(at)
	slope, curvature := math.NaN(), math.NaN()
	// After a collapse they would describe the floor under σ, and not log L.
	if here.Verdict != landscape.Collapse && here.Curvatures != nil {
		slope, curvature = scene.Fact("slope", floats.Norm(here.Gradient, 2)), scene.Fact("curvature", slices.Max(here.Curvatures))
	}
	for verdict := range landscape.Verdict(len(trapsLooks)) {
		scene.Flag(verdict.String(), verdict == v.diagnosis.Verdict)
	}
	scene.Fact("final_log_likelihood", v.diagnosis.LogLikelihood)
	if !v.diagnosis.Unbounded {
		scene.Fact("best_log_likelihood", v.diagnosis.BestLogLikelihood)
	}
	scene.OldRead(v.names[0], i18n.Fixed(scene.Fact("x", at.X), 6), figure.Guess)
	scene.OldRead(v.names[1], i18n.Fixed(scene.Fact("y", at.Y), 6), figure.Guess)
	scene.OldRead("log L", i18n.Fixed(scene.Fact("log_likelihood", here.LogLikelihood), 6), figure.Guess)
	scene.OldRead(v.Say("em.traps.slope"), trapsEvidence(slope), figure.Data)
	scene.OldRead(v.Say("em.traps.curvature"), trapsEvidence(curvature), figure.Data)
}

// trapsEvidence writes a numerical derivative, without the digits that are only rounding.
func trapsEvidence(x float64) string {
	if math.Abs(x) < 10 {
		return i18n.Fixed(x, 3)
	}
	return i18n.Number(x)
}

func (v *trapsView) explain(scene *lab.Scene) {
	switch move := v.moment.To; {
	case move == 2*v.run.Steps():
		v.explainEnd(scene)
	case move == 0:
		scene.Tell(v.Say("em.traps.at_start"))
	case move%2 == 1:
		scene.Tell(v.Say("em.mixture.after_e"))
	default:
		scene.Tell(v.Say("em.traps.after_m"))
	}
}

func (v *trapsView) explainEnd(scene *lab.Scene) {
	d, at := v.diagnosis, v.point()
	best := i18n.Fixed(d.BestLogLikelihood, 6)
	switch {
	case d.Verdict == landscape.Collapse:
		onto := at.X
		if at.Rest[1] < at.Y {
			onto = at.Rest[0]
		}
		scene.Warn(v.Say("em.traps.is_collapse", "value", i18n.Short(figure.Tidy(scene.Fact("collapsed_onto", onto), 1e-4))))
	case d.Verdict == landscape.GlobalMaximum:
		scene.Tell(v.Say("em.traps.is_global"))
	case d.Verdict == landscape.LowerMaximum && d.Unbounded:
		scene.Warn(v.Say("em.traps.is_ordinary"))
	case d.Verdict == landscape.LowerMaximum:
		scene.Warn(v.Say("em.traps.is_lower", "best", best))
	case d.Verdict == landscape.Saddle:
		scene.Warn(v.Say("em.traps.is_saddle"))
	case v.careful.Steps() > v.run.Steps():
		_, logL := v.careful.Last()
		scene.Warn(v.Say("em.traps.is_false", "tolerance", i18n.Short(v.tolerance), "gain", scene.Fact("gain_left", logL-d.LogLikelihood)))
		scene.Remedy = trapsCarryOn
	case v.run.Stop == stats.Emptied:
		scene.Warn(v.Say("em.mixture.emptied"))
	default:
		scene.Warn(v.Say("em.mixture.unfinished", "steps", v.run.Steps()))
	}
}

func (v *trapsView) termSheet() []table.Column {
	terms, shares := make([]float64, len(v.values)), make([]float64, len(v.values))
	for i, x := range v.values {
		joint, responsibilities := v.surface().Joint(v.point(), x)
		terms[i], shares[i] = math.Log(joint[0]+joint[1]), responsibilities[0]
	}
	return pairSheet(v.Run, v.values, terms, shares)
}

func (v *trapsView) traceSheet() []table.Column {
	sheet := append(runSheet(v.Run, v.run.LogLikelihood),
		table.Column{Name: v.names[0], Numbers: pluck(v.run.Params, func(p landscape.Point) float64 { return p.X })},
		table.Column{Name: v.names[1], Numbers: pluck(v.run.Params, func(p landscape.Point) float64 { return p.Y })})
	if v.trapsCase == trapsNormals {
		for i, name := range []string{"μ₂", "σ₂", "π₁"} {
			sheet = append(sheet, table.Column{Name: name, Numbers: pluck(v.run.Params, func(p landscape.Point) float64 { return p.Rest[i] })})
		}
	}
	return sheet
}
