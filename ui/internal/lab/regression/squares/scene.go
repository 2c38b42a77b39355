package squares

import (
	"context"
	"errors"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression/internal/fitted"
)

// problem is everything that the best line depends on.
type problem struct {
	data    *lab.Data
	options regression.Options
}

// solution is what does not change while the guess is dragged.
type solution struct {
	// surface is nil without points. absolute scores lines by Σ|residual|, and is nil for
	// a line under normal noise too, which need not pass over every point at each move.
	surface, absolute *regression.Surface
	// model is nil if there is no best line, for the reason err.
	model *regression.Model
	err   error
	best  regression.Line
}

type view struct {
	*lab.Run
	problem
	solution
	x, y  lab.Column
	guess regression.Line
	scale float64
}

func show(r *lab.Run) (scene lab.Scene) {
	s := r.State
	v := view{Run: r, x: xColumn(s.Data), y: yColumn(s.Data), guess: guessLine(s), scale: sigma.Get(s)}
	v.problem = problem{data: s.Data, options: regression.Options{Degree: degree.Get(s), Noise: noise.Get(s)}}
	v.solution = lab.Compute(r, lab.Job[solution]{Name: "fit", Key: v.problem, Do: v.problem.solve}).Value
	scene.Add(scatterFigure, v.scatter())
	scene.Add(landscapeFigure, v.landscape())
	scene.Add(termsFigure, v.terms())
	v.reportGuess(&scene)
	v.reportBest(&scene)
	v.explain(&scene)
	scene.PerRow = v.perRow
	if r.WantsEstimates && v.model != nil {
		scene.Estimates = v.estimates()
	}
	return scene
}

// solve fails only when it is cancelled: a guess can be scored even where there is no best line.
func (p problem) solve(ctx context.Context, _ func(solution)) (solution, error) {
	x, y := xValues(p.data), yColumn(p.data).Values
	var s solution
	s.surface, _ = regression.NewSurface(x, y, p.options.Noise)
	if p.options.Noise == regression.Laplace || p.options.Degree == constant {
		s.absolute, _ = regression.NewSurface(x, y, regression.Laplace)
	}
	s.model, s.err = regression.Fit(ctx, [][]float64{x}, y, p.options)
	if s.err == nil {
		s.best.Intercept = s.model.Coefficients[0]
		if p.options.Degree == line {
			s.best.Slope = s.model.Coefficients[1]
		}
	}
	return s, ctx.Err()
}

func (v *view) isLine() bool   { return v.options.Degree == line }
func (v *view) isNormal() bool { return v.options.Noise == regression.Normal }

// byNoise picks the key for the kind of noise.
func (v *view) byNoise(normal, laplace string) string {
	if v.isNormal() {
		return normal
	}
	return laplace
}

// logLikelihood returns that of the guess, or NaN without points.
func (v *view) logLikelihood() float64 {
	if v.surface == nil {
		return math.NaN()
	}
	return v.surface.LogLikelihood(v.guess, v.scale)
}

func (v *view) reportGuess(scene *lab.Scene) {
	cost, logL := math.NaN(), v.logLikelihood()
	if v.surface != nil {
		cost = v.surface.Cost(v.guess)
	}
	if v.absolute != nil {
		scene.Record(absoluteCostFact, v.absolute.Cost(v.guess))
	}
	scene.Record(rowsFact, float64(v.Data.Rows()))
	scene.Record(guessSlopeFact, v.guess.Slope)
	scene.Record(costFact, cost)
	scene.Record(logLikelihoodFact, logL)
	costName := v.Say(v.byNoise("regression.squares.sum_squares", "regression.squares.sum_absolute"))
	scene.ReadAs(costReadout, costName, readOutCost(cost))
	scene.ReadAs(logLikelihoodReadout, "log L", i18n.LogLikelihood(logL))
}

// readOutCost writes a sum of residuals to five digits, or to fewer where those would be many decimals.
func readOutCost(cost float64) string {
	if cost < 1 {
		return i18n.Compact(cost)
	}
	return i18n.Digits(cost, 5)
}

func (v *view) reportBest(scene *lab.Scene) {
	equation, bestLogL := i18n.Undefined, math.NaN()
	if v.model != nil {
		equation, bestLogL = v.equation(v.best), v.model.LogLikelihood
		scene.Record(bestLogLikelihoodFact, bestLogL)
		scene.Record(bestInterceptFact, v.best.Intercept)
		scene.Record(bestSlopeFact, v.best.Slope)
		scene.Record(bestSigmaFact, v.model.Scale)
		scene.Record(bestCostFact, v.surface.Cost(v.best))
		scene.Record(gapFact, bestLogL-v.logLikelihood())
		scene.Offer(fitButton, v.adoptBest)
	}
	name := v.Say("regression.squares.best_line")
	switch {
	case !v.isLine():
		name = v.Say(v.byNoise("regression.squares.best_mean", "regression.squares.best_median"))
	case v.usesOrigin():
		name += ", " + v.origin()
	}
	scene.ReadAs(bestReadout, name, equation)
	scene.Read(bestLogLikelihoodReadout, i18n.LogLikelihood(bestLogL))
}

func (v *view) adoptBest(s lab.State) lab.State {
	s = intercept.Set(s, v.best.Intercept)
	if v.isLine() {
		s = slope.Set(s, v.best.Slope)
	}
	if v.model.Exact {
		return s
	}
	return sigma.Set(s, v.model.Scale)
}

func (v *view) explain(scene *lab.Scene) {
	_, constantX := errors.AsType[*stats.ConstantError](v.err)
	switch {
	case v.Data.Rows() == 0:
		scene.Warn(v.Say("regression.squares.no_points"))
	case v.err != nil && (constantX || v.Data.Rows() == 1):
		scene.Warn(v.Say("regression.squares.not_unique"))
	case v.err != nil:
		names := []string{xAxis(v.Data, v.Lang).Label, v.Data.Term(v.Lang, v.y.Name)}
		scene.Warn(v.Explain(v.err, names))
	case v.model.Exact:
		scene.Warn(v.Say("regression.squares.exact"))
	case !v.Shows(bestLayer):
		scene.Tell(v.Say("regression.squares.higher"))
	default:
		best := v.Say(v.byNoise("regression.squares.best_normal", "regression.squares.best_laplace"),
			"cost", readOutCost(v.surface.Cost(v.best)), "scale", v.model.Scale)
		scene.Tell(best + " " + v.verdict())
	}
}

// verdict says how the guess compares with the best fit.
func (v *view) verdict() string {
	gap := v.model.LogLikelihood - v.logLikelihood()
	switch {
	case v.model.Tied:
		return v.Say("regression.squares.tied")
	case gap < 5e-4:
		return v.Say("regression.squares.reached")
	}
	return v.Say("regression.squares.short", "gap", i18n.Compact(gap))
}

func (v *view) estimates() *lab.Estimates {
	estimates := fitted.Estimates(v.Lang, v.model, xAxis(v.Data, v.Lang).Label, 0)
	if v.usesOrigin() {
		far := v.Say("regression.estimates.far", "line", v.equation(v.best), "origin", v.origin())
		estimates.Note += " " + far
	}
	return estimates
}
