package bound

import (
	"context"
	"math"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/pair"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// view is a run of EM on the one-parameter mixture, at one of its moves.
type view struct {
	*lab.Run
	points []float64
	model  landscape.Mirror
	run    stats.Trace[float64]
	moment lab.Moment
	hills  hills
	// from and to are the bounds at the two ends of the moment.
	from, to landscape.Bound
}

// hills is log L along the axis of μ, and its highest point.
type hills struct {
	curve     figure.Line
	best, top float64
}

// problem is everything but the start that a run depends on.
type problem struct {
	points [mostPoints]float64
	rows   int
	weight float64
}

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, points: values.Get(r.State)}
	scene.Record(rowsFact, float64(len(v.points)))
	if err := v.compute(); err != nil { // every value is in range, so there are no points
		v.showEmpty(&scene)
		return scene
	}
	v.moment = player.Play(r, &scene, v.run.Steps())
	v.from, v.to = v.boundAt(v.moment.From), v.boundAt(v.moment.To)

	climb := v.climb()
	scene.Add(climbFigure, climb)
	scene.Add(dataFigure, v.data())
	scene.Add(ledgerFigure, v.ledger(climb.Y))
	v.report(&scene)
	v.explain(&scene)
	scene.Data = func() []table.Column { return []table.Column{{Name: "x", Numbers: v.points}} }
	scene.Terms = v.termSheet
	if r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	scene.Trace = func() []table.Column {
		return append(moves.Sheet(r, v.run.LogLikelihood), table.Column{Name: "μ", Numbers: v.run.Params})
	}
	return scene
}

func (v *view) compute() (err error) {
	key := problem{rows: len(v.points), weight: weight.Get(v.State)}
	copy(key.points[:], v.points)
	v.model, err = landscape.NewMirror(v.points, key.weight)
	if err != nil {
		return err
	}
	v.hills = lab.Compute(v.Run, lab.Job[hills]{Name: "hills", Key: key, Do: v.survey}).Value
	from := start.Get(v.State)
	outcome := moves.Climb(v.Run, [2]any{key, from}, false,
		func(ctx context.Context, steps int) (stats.Trace[float64], error) {
			return v.model.Run(ctx, from, landscape.Options{Steps: steps})
		})
	v.run = outcome.Value
	return outcome.Err
}

// survey finds the highest point from starts all along the axis.
func (v *view) survey(ctx context.Context, _ func(hills)) (hills, error) {
	found := hills{curve: figure.Curve(muAxis, v.model.LogLikelihood, figure.Ink.Solid()), top: math.Inf(-1)}
	for _, from := range figure.Span(reach, -reach, 9) {
		run, err := v.model.Run(ctx, from, landscape.Options{})
		if err != nil {
			return found, err
		}
		if end, logL := run.Last(); logL > found.top+1e-9 {
			found.best, found.top = end, logL
		}
	}
	return found, nil
}

func (v *view) showEmpty(scene *lab.Scene) {
	player.Play(v.Run, scene, 0)
	climb, ledger := v.climbFrame(), ledgerFrame()
	climb.Message, ledger.Message = v.Say("lab.no_points"), v.Say("lab.no_points")
	scene.Add(climbFigure, climb)
	scene.Add(dataFigure, v.dataFrame())
	scene.Add(ledgerFigure, ledger)
	for _, readout := range []lab.Readout{muReadout, boundReadout, klReadout, logLikelihoodReadout} {
		scene.Read(readout, i18n.Undefined)
	}
	scene.Warn(v.Say("em.bound.no_points"))
	scene.Remedy = refill
}

// touching returns μ₀, the value at which the last E-step up to a move was taken.
func (v *view) touching(move int) float64 { return v.run.Params[moves.LastEStep(move)] }

func (v *view) boundAt(move int) landscape.Bound {
	if move == 0 {
		return v.model.EvenBound()
	}
	return v.model.EStep(v.touching(move))
}

// mu returns the parameter after the move, and drawnMu where it is drawn on its way there.
func (v *view) mu() float64 { return v.run.Params[v.moment.To/2] }

func (v *view) drawnMu() float64 {
	return figure.Between(v.run.Params[v.moment.From/2], v.mu(), v.moment.Share)
}

// drawnQ and drawnBound blend two bounds while an E-step plays. The blend is a lower bound too.
func (v *view) drawnQ(mu float64) float64 {
	return figure.Between(v.from.Q(mu), v.to.Q(mu), v.moment.Share)
}

func (v *view) drawnBound(mu float64) float64 {
	return figure.Between(v.from.At(mu), v.to.At(mu), v.moment.Share)
}

func (v *view) report(scene *lab.Scene) {
	mu := v.mu()
	bound, kl, logL := v.to.At(mu), v.to.KL(mu), v.model.LogLikelihood(mu)
	end, endLogL := v.run.Last()
	scene.Record(currentFact, v.touching(v.moment.To))
	scene.Record(currentHeightFact, v.model.LogLikelihood(v.touching(v.moment.To)))
	scene.Record(peaksFact, float64(countPeaks(v.hills.curve.Y)))
	scene.Record(responsibilityFact, v.to.Responsibility(0))
	for k, joint := range v.model.Joint(mu, v.points[0]) {
		scene.Record(jointFacts.Member(strconv.Itoa(k+1)), joint)
	}
	scene.Record(muFact, mu)
	scene.Record(boundFact, bound)
	scene.Record(klFact, kl)
	scene.Record(logLikelihoodFact, logL)
	scene.Record(qFact, v.to.Q(mu))
	scene.Record(entropyFact, v.to.Entropy())
	scene.Record(slopeFact, v.to.Slope(mu))
	scene.Record(peakFact, v.to.Peak())
	scene.Record(finalMuFact, end)
	scene.Record(finalLogLikelihoodFact, endLogL)
	scene.Record(bestMuFact, v.hills.best)
	scene.Record(bestLogLikelihoodFact, v.hills.top)
	scene.Read(muReadout, i18n.Fixed(mu, 4))
	scene.Read(boundReadout, i18n.Fixed(bound, 4))
	scene.Read(klReadout, i18n.Fixed(kl, 4))
	scene.Read(logLikelihoodReadout, i18n.Fixed(logL, 4))
}

// countPeaks returns how often a curve turns from rising to falling.
func countPeaks(heights []float64) (peaks int) {
	for i := 1; i < len(heights)-1; i++ {
		if heights[i-1] < heights[i] && heights[i] >= heights[i+1] {
			peaks++
		}
	}
	return peaks
}

func (v *view) explain(scene *lab.Scene) {
	before := v.run.LogLikelihood[moves.LastEStep(v.moment.To)]
	boundGain := v.to.At(v.mu()) - before
	gain := v.model.LogLikelihood(v.mu()) - before
	moves.Story{
		AtStart: v.Say("em.bound.at_start"),
		AfterE:  v.Say("em.bound.after_e"),
		AfterM:  v.Say("em.bound.after_m", "bound", i18n.Fixed(boundGain, 4), "gain", i18n.Fixed(gain, 4)),
		AtEnd:   v.explainEnd,
	}.Tell(scene, v.moment.To, v.run.Steps())
}

func (v *view) explainEnd(scene *lab.Scene) {
	const aside = 0.01
	mu := v.mu()
	logL := v.model.LogLikelihood(mu)
	switch {
	case v.run.Stop != stats.Converged:
		scene.Warn(v.Say("em.mixture.unfinished", "steps", v.run.Steps()))
	case max(v.model.LogLikelihood(mu-aside), v.model.LogLikelihood(mu+aside)) > logL:
		scene.Warn(v.Say("em.bound.valley"))
	case v.hills.top-logL > 1e-4:
		scene.Warn(v.Say("em.bound.lower", "best", i18n.Fixed(v.hills.best, 4), "top", i18n.Fixed(v.hills.top, 4)))
	default:
		scene.Tell(v.Say("em.bound.highest"))
	}
}

func (v *view) termSheet() []table.Column {
	terms, shares := make([]float64, len(v.points)), make([]float64, len(v.points))
	for i, x := range v.points {
		joint := v.model.Joint(v.mu(), x)
		terms[i] = math.Log(joint[0] + joint[1])
		shares[i] = v.to.Responsibility(i)
	}
	return pair.Sheet(v.Run, v.points, terms, shares)
}
