package overfitting

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	curvesFigure       = parts.Figure("curves", "regression.part.curves")
	scoresFigure       = parts.Figure("scores", "regression.part.scores")
	coefficientsFigure = parts.Figure("coefficients", "regression.overfitting.coefficients")

	trainingPointsLayer = parts.Layer("training_points", "regression.part.training_points", figure.Data)
	heldOutPointsLayer  = parts.Layer("held_out_points", "regression.overfitting.show_held_out", figure.Second)
	truthLayer          = parts.Layer("truth", "lab.truth", figure.Truth)
	guessLayer          = parts.Layer("guess", "regression.part.your_degree", figure.Guess)
	bestLayer           = parts.Layer("best", "regression.part.best_degrees", figure.Fit)
	trainingScoresLayer = parts.Layer("training_scores", "regression.part.training_scores", figure.Data)
	heldOutScoresLayer  = parts.Layer("held_out_scores", "regression.part.held_out_scores", figure.Fit)
	aicScoresLayer      = parts.Layer("aic_scores", "regression.part.aic_scores", figure.Fit)
	bicScoresLayer      = parts.Layer("bic_scores", "regression.part.bic_scores", figure.Fit)
	coefficientsLayer   = parts.Layer("coefficients", "regression.part.coefficient_bars", figure.Guess)
	priorLayer          = parts.Layer("prior", "regression.part.prior", figure.Third)

	trainingReadout = parts.Readout("training", "regression.overfitting.training_score", figure.Data)
	heldOutReadout  = parts.Readout("held_out", "regression.overfitting.held_out_score", figure.Second)
	aicReadout      = parts.Readout("aic", "regression.part.aic", figure.Data)
	bicReadout      = parts.Readout("bic", "regression.part.bic", figure.Data)

	trainingRowsFact  = parts.Fact("training_rows", "regression.part.training_rows")
	heldOutRowsFact   = parts.Fact("held_out_rows", "regression.part.held_out_rows")
	exactFact         = parts.Fact("exact", "regression.part.exact")
	sigmaFact         = parts.Fact("sigma", "regression.part.best_sigma")
	freedomFact       = parts.Fact("freedom", "regression.part.freedom")
	tauFact           = parts.Fact("tau", "regression.part.tau")
	logLikelihoodFact = parts.Fact("log_likelihood", "regression.part.training_log_likelihood")
	trainingFact      = parts.Fact("training", "regression.overfitting.training_score")
	heldOutFact       = parts.Fact("held_out", "regression.overfitting.held_out_score")
	flatHeldOutFact   = parts.Fact("flat_held_out", "regression.part.flat_held_out")
	aicFact           = parts.Fact("aic", "regression.part.aic")
	bicFact           = parts.Fact("bic", "regression.part.bic")
	bestDegreeFact    = parts.Fact("best_degree", "regression.overfitting.pick")
	aicDegreeFact     = parts.Fact("aic_degree", "regression.overfitting.pick_by_aic")
	bicDegreeFact     = parts.Fact("bic_degree", "regression.part.bic_degree")
)
