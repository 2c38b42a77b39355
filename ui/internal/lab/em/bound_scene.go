package em

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// boundView is a run of EM on the one-parameter mixture, at one of its moves.
type boundView struct {
	*lab.Run
	points []float64
	model  landscape.Mirror
	run    stats.Trace[float64]
	moment lab.Moment
	hills  boundHills
	// from and to are the bounds at the two ends of the moment.
	from, to landscape.Bound
}

// boundHills is log L along the axis of μ, and its highest point.
type boundHills struct {
	curve     figure.Line
	best, top float64
}

var boundAxis = figure.Axis{Label: "μ", Min: -boundReach, Max: boundReach}

func showBound(r *lab.Run) (scene lab.Scene) {
	v := boundView{Run: r, points: boundPoints.Get(r.State)}
	scene.Fact("rows", float64(len(v.points)))
	var err error
	if v.model, err = landscape.NewMirror(v.points, boundWeight.Get(r.State)); err == nil {
		v.run, err = v.model.Run(r.Context, boundStart.Get(r.State), landscape.Options{Steps: mostIterations})
	}
	if err != nil { // every value is in range, so there are no points
		playMoves(r, &scene, 0)
		scene.Figures = []figure.Figure{v.climbFrame(), v.dataFrame(), v.ledgerFrame()}
		scene.Figures[0].Message, scene.Figures[2].Message = v.Say("lab.no_points"), v.Say("lab.no_points")
		v.read(&scene, math.NaN(), math.NaN(), math.NaN(), math.NaN())
		scene.Warn(v.Say("em.bound.no_points"))
		scene.Remedy = boundRefill
		return scene
	}
	v.moment = playMoves(r, &scene, v.run.Steps())
	v.from, v.to = v.boundAt(v.moment.From), v.boundAt(v.moment.To)
	key := struct {
		points    [boundMostPoints]float64
		n, weight float64
	}{n: float64(len(v.points)), weight: boundWeight.Get(r.State)}
	copy(key.points[:], v.points)
	v.hills = lab.Memo(r, "hills", key, v.survey)

	climb := v.climb()
	scene.Figures = []figure.Figure{climb, v.data(), v.ledger(climb.Y)}
	v.report(&scene)
	v.explain(&scene)
	scene.Data = func() []table.Column { return []table.Column{{Name: "x", Numbers: v.points}} }
	scene.Terms = v.termSheet
	scene.Trace = func() []table.Column {
		return append(runSheet(r, v.run.LogLikelihood), table.Column{Name: "μ", Numbers: v.run.Params})
	}
	return scene
}

func (v *boundView) survey() boundHills {
	hills := boundHills{curve: figure.Curve(boundAxis, v.model.LogLikelihood, figure.Ink.Solid()), top: math.Inf(-1)}
	for _, start := range figure.Span(boundReach, -boundReach, 9) {
		if run, err := v.model.Run(v.Context, start, landscape.Options{}); err == nil {
			if end, logL := run.Last(); logL > hills.top+1e-9 {
				hills.best, hills.top = end, logL
			}
		}
	}
	return hills
}

// touching returns μ₀, the value at which the last E-step up to a move was taken.
func (v *boundView) touching(move int) float64 { return v.run.Params[max(move-1, 0)/2] }

func (v *boundView) boundAt(move int) landscape.Bound {
	if move == 0 {
		return v.model.EvenBound()
	}
	return v.model.EStep(v.touching(move))
}

// mu returns the parameter after the move, and drawnMu where it is drawn on its way there.
func (v *boundView) mu() float64 { return v.run.Params[v.moment.To/2] }

func (v *boundView) drawnMu() float64 {
	return figure.Between(v.run.Params[v.moment.From/2], v.mu(), v.moment.Share)
}

// drawnQ and drawnBound blend two bounds while an E-step plays. The blend is a lower bound too.
func (v *boundView) drawnQ(mu float64) float64 {
	return figure.Between(v.from.Q(mu), v.to.Q(mu), v.moment.Share)
}

func (v *boundView) drawnBound(mu float64) float64 {
	return figure.Between(v.from.At(mu), v.to.At(mu), v.moment.Share)
}

func (v *boundView) report(scene *lab.Scene) {
	mu := v.mu()
	end, endLogL := v.run.Last()
	scene.Fact("current", v.touching(v.moment.To))
	scene.Fact("q", v.to.Q(mu))
	scene.Fact("entropy", v.to.Entropy())
	scene.Fact("slope", v.to.Slope(mu))
	scene.Fact("peak", v.to.Peak())
	scene.Fact("final_mu", end)
	scene.Fact("final_log_likelihood", endLogL)
	scene.Fact("best_mu", v.hills.best)
	scene.Fact("best_log_likelihood", v.hills.top)
	v.read(scene, scene.Fact("mu", mu), scene.Fact("bound", v.to.At(mu)), scene.Fact("kl", v.to.KL(mu)), scene.Fact("log_likelihood", v.model.LogLikelihood(mu)))
}

func (v *boundView) read(scene *lab.Scene, mu, bound, kl, logL float64) {
	scene.OldRead("μ", i18n.Fixed(mu, 6), figure.Guess)
	scene.OldRead(v.Say("em.bound.bound"), i18n.Fixed(bound, 6), figure.Guess)
	scene.OldRead(v.Say("em.kl_gap"), i18n.Fixed(kl, 6), figure.Third)
	scene.OldRead("log L", i18n.Fixed(logL, 6), figure.Data)
}

func (v *boundView) explain(scene *lab.Scene) {
	const aside = 0.01
	mu, move := v.mu(), v.moment.To
	logL := v.model.LogLikelihood(mu)
	switch {
	case move == 0:
		scene.Tell(v.Say("em.bound.at_start"))
	case move%2 == 1:
		scene.Tell(v.Say("em.bound.after_e"))
	case move < 2*v.run.Steps():
		before := v.run.LogLikelihood[move/2-1]
		scene.Tell(v.Say("em.bound.after_m", "bound", i18n.Fixed(v.to.At(mu)-before, 4), "gain", i18n.Fixed(logL-before, 4)))
	case v.run.Stop != stats.Converged:
		scene.Warn(v.Say("em.mixture.unfinished", "steps", v.run.Steps()))
	case max(v.model.LogLikelihood(mu-aside), v.model.LogLikelihood(mu+aside)) > logL:
		scene.Warn(v.Say("em.bound.valley"))
	case v.hills.top-logL > 1e-4:
		scene.Warn(v.Say("em.bound.lower", "best", i18n.Fixed(v.hills.best, 6), "top", i18n.Fixed(v.hills.top, 6)))
	default:
		scene.Tell(v.Say("em.bound.highest"))
	}
}

func (v *boundView) termSheet() []table.Column {
	terms, shares := make([]float64, len(v.points)), make([]float64, len(v.points))
	for i, x := range v.points {
		joint := v.model.Joint(v.mu(), x)
		terms[i], shares[i] = math.Log(joint[0]+joint[1]), v.to.Responsibility(i)
	}
	return pairSheet(v.Run, v.points, terms, shares)
}
