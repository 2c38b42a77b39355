package regression

import (
	"errors"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// lineProblem is everything that the best line depends on.
type lineProblem struct {
	data    *lab.Data
	options regression.Options
}

// lineFit is what does not change while the guess is dragged.
type lineFit struct {
	drawn *lab.Data
	// surface is nil without points, and model is nil if there is no best line, for the reason err.
	surface *regression.Surface
	model   *regression.Model
	err     error
	best    regression.Line
}

type squaresView struct {
	*lab.Run
	lineProblem
	lineFit
	guess regression.Line
	scale float64
}

func showSquares(r *lab.Run) (scene lab.Scene) {
	v := squaresView{Run: r, guess: guessLine(r.State), scale: sigma.Get(r.State)}
	v.lineProblem = lineProblem{r.Data, regression.Options{Degree: 1 - shape.Index(r.State), Noise: regression.Noise(noise.Index(r.State))}}
	v.lineFit = lab.Memo(r, "fit", v.lineProblem, v.solve)
	scene.Figures = []figure.Figure{v.scatter(), v.landscape(), v.terms()}
	v.report(&scene)
	scene.Terms = v.termSheet
	return scene
}

func (v *squaresView) solve() (fit lineFit) {
	x, y := v.data.Columns[0].Values, v.data.Columns[1].Values
	fit.drawn = v.data.Drawn()
	fit.surface, _ = regression.NewSurface(x, y, v.options.Noise)
	if fit.model, fit.err = regression.Fit(v.Context, [][]float64{x}, y, v.options); fit.err == nil {
		fit.best.Intercept = fit.model.Coefficients[0]
		if v.isLine() {
			fit.best.Slope = fit.model.Coefficients[1]
		}
	}
	return fit
}

func (v *squaresView) isLine() bool   { return v.options.Degree == 1 }
func (v *squaresView) isNormal() bool { return v.options.Noise == regression.Normal }

// either picks the key for the kind of noise.
func (v *squaresView) either(normal, laplace string) string {
	if v.isNormal() {
		return normal
	}
	return laplace
}

func (v *squaresView) report(scene *lab.Scene) {
	cost, logL, bestLine, bestLogL := math.NaN(), math.NaN(), i18n.Undefined, math.NaN()
	if v.surface != nil {
		cost = scene.Fact("cost", v.surface.Cost(v.guess))
		logL = scene.Fact("log_likelihood", v.surface.LogLikelihood(v.guess, v.scale))
	}
	if v.model != nil {
		bestLine, bestLogL = i18n.Linear(v.model.Coefficients, "x"), scene.Fact("best_log_likelihood", v.model.LogLikelihood)
		scene.Fact("best_intercept", v.best.Intercept)
		scene.Fact("best_slope", v.best.Slope)
		scene.Fact("best_sigma", v.model.Scale)
		scene.Fact("best_cost", v.surface.Cost(v.best))
		scene.Fact("gap", bestLogL-logL)
		scene.Offer(fitLine, v.adoptBest)
	}
	scene.Fact("rows", float64(v.data.Rows()))
	name := v.Say("regression.squares.best_line")
	if !v.isLine() {
		name = v.Say(v.either("regression.squares.best_mean", "regression.squares.best_median"))
	}
	scene.OldRead(v.Say(v.either("regression.squares.sum_squares", "regression.squares.sum_absolute")), i18n.Digits(cost, 5), figure.Guess)
	scene.OldRead("log L", i18n.Precise(logL), figure.Guess)
	scene.OldReadWide(name, bestLine, figure.Fit)
	scene.OldRead(v.Say("regression.squares.best_log_likelihood"), i18n.Precise(bestLogL), figure.Fit)
	v.explain(scene, bestLogL-logL)
}

func (v *squaresView) adoptBest(s lab.State) lab.State {
	if s = intercept.Set(s, v.best.Intercept); v.isLine() {
		s = slope.Set(s, v.best.Slope)
	}
	if v.model.Exact {
		return s
	}
	return sigma.Set(s, v.model.Scale)
}

func (v *squaresView) explain(scene *lab.Scene, gap float64) {
	switch {
	case v.data.Rows() == 0:
		scene.Warn(v.Say("regression.squares.no_points"))
	case errors.Is(v.err, stats.ErrNotFinite):
		scene.Warn(v.Say("lab.not_finite"))
	case v.err != nil:
		scene.Warn(v.Say("regression.squares.not_unique"))
	case v.model.Exact:
		scene.Warn(v.Say("regression.squares.exact"))
	default:
		best := v.Say(v.either("regression.squares.best_normal", "regression.squares.best_laplace"),
			"cost", i18n.Digits(v.surface.Cost(v.best), 5), "scale", v.model.Scale)
		switch {
		case v.model.Tied:
			scene.Tell(best + " " + v.Say("regression.squares.tied"))
		case gap < 5e-4:
			scene.Tell(best + " " + v.Say("regression.squares.reached"))
		default:
			scene.Tell(best + " " + v.Say("regression.squares.short", "gap", gap))
		}
	}
}

// term returns a row's residual from the guess and its term of log L.
func (v *squaresView) term(row int) (residual, logDensity float64) {
	residual = v.data.Columns[1].Values[row] - v.guess.At(v.data.Columns[0].Values[row])
	return residual, v.options.Noise.LogProb(residual, v.scale)
}

func (v *squaresView) terms() figure.Figure {
	total := 0.0
	if v.surface != nil {
		total = v.surface.LogLikelihood(v.guess, v.scale)
	}
	return figure.Figure{
		Cell: figure.Column(0.58, 1).Rows(0.62, 1), Title: v.Say("regression.squares.terms"),
		Table: &figure.Table{
			Header: []string{"x", "y", v.Say("regression.squares.residual"), v.Say("regression.squares.term")},
			Footer: []string{v.Say("regression.squares.total"), "", "", i18n.Digits(total, 5)},
			Rows:   v.data.Rows(),
			Cell: func(row, column int) string {
				residual, logDensity := v.term(row)
				return i18n.Number(append(v.data.Row(row), residual, logDensity)[column])
			},
		},
	}
}

func (v *squaresView) termSheet() []table.Column {
	residuals, terms := make([]float64, v.data.Rows()), make([]float64, v.data.Rows())
	for row := range terms {
		residuals[row], terms[row] = v.term(row)
	}
	return append(v.data.Sheet(v.Lang),
		table.Column{Name: v.Say("regression.squares.residual"), Numbers: residuals},
		table.Column{Name: v.Say("regression.squares.term"), Numbers: terms})
}
