package squares

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	scatterFigure   = parts.Figure("scatter", "regression.part.scatter")
	landscapeFigure = parts.Figure("landscape", "regression.part.landscape")
	termsFigure     = parts.Figure("terms", "regression.squares.terms")

	pointsLayer    = parts.Layer("points", "regression.part.points", figure.Data)
	guessLayer     = parts.Layer("guess", "lab.guess", figure.Guess)
	residualsLayer = parts.Layer("residuals", "regression.squares.residuals", figure.Guess)
	squaresLayer   = parts.Layer("squares", "regression.part.squares", figure.Guess)
	densityLayer   = parts.Layer("density", "regression.squares.density", figure.Third)
	truthLayer     = parts.Layer("truth", "lab.truth", figure.Truth)
	bestLayer      = parts.Layer("best", "lab.best", figure.Fit)
	surfaceLayer   = parts.Layer("surface", "regression.part.surface", figure.Fit)

	costReadout              = parts.Readout("cost", "regression.part.cost", figure.Guess)
	logLikelihoodReadout     = parts.Readout("log_likelihood", "regression.part.log_likelihood", figure.Guess)
	bestReadout              = parts.WideReadout("best", "regression.part.best_equation", figure.Fit)
	bestLogLikelihoodReadout = parts.Readout(
		"best_log_likelihood", "regression.squares.best_log_likelihood", figure.Fit)

	rowsFact              = parts.Fact("rows", "regression.part.rows")
	guessSlopeFact        = parts.Fact("guess_slope", "regression.part.guess_slope")
	costFact              = parts.Fact("cost", "regression.part.cost")
	absoluteCostFact      = parts.Fact("absolute_cost", "regression.squares.sum_absolute")
	logLikelihoodFact     = parts.Fact("log_likelihood", "regression.part.log_likelihood")
	gapFact               = parts.Fact("gap", "regression.part.gap")
	bestInterceptFact     = parts.Fact("best_intercept", "regression.part.best_intercept")
	bestSlopeFact         = parts.Fact("best_slope", "regression.part.best_slope")
	bestSigmaFact         = parts.Fact("best_sigma", "regression.part.best_sigma")
	bestCostFact          = parts.Fact("best_cost", "regression.part.best_cost")
	bestLogLikelihoodFact = parts.Fact("best_log_likelihood", "regression.squares.best_log_likelihood")
)
