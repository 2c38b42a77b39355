package logistic

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	planeFigure   = parts.Figure("plane", "classification.part.plane")
	surfaceFigure = parts.Figure("surface", "classification.logistic.surface")
	lossFigure    = parts.Figure("loss", "classification.part.loss_by_step")

	pointsLayer     = parts.Layer("points", "classification.part.points", figure.Data)
	unseenLayer     = parts.Layer("unseen", "classification.part.unseen_range", figure.Data)
	missesLayer     = parts.Layer("misses", "classification.part.misses", figure.Guess)
	mapLayer        = parts.Layer("map", "classification.network.plane", figure.Guess)
	guessLayer      = parts.Layer("guess", "lab.guess", figure.Guess)
	playedLayer     = parts.Layer("played", "classification.part.played", figure.Third)
	aheadLayer      = parts.Layer("ahead", "classification.part.ahead", figure.Fit)
	surfaceLayer    = parts.Layer("surface", "classification.logistic.surface", figure.Data)
	bestLayer       = parts.Layer("best", "lab.best", figure.Fit)
	predictionLayer = parts.Layer("prediction", "classification.part.prediction", figure.Fit)

	crossEntropyReadout      = parts.Readout("cross_entropy", "classification.cross_entropy", figure.Guess)
	meanLossReadout          = parts.Readout("mean_loss", "classification.part.mean_loss", figure.Guess)
	bestCrossEntropyReadout  = parts.Readout("best_cross_entropy", "classification.logistic.best_entropy", figure.Fit)
	bestLogLikelihoodReadout = parts.Readout(
		"best_log_likelihood", "classification.logistic.best_log_likelihood", figure.Fit)
	predictedReadout = parts.Readout("predicted", "classification.part.prediction", figure.Fit)

	rowsFact              = parts.Fact("rows", "classification.part.rows")
	separatedFact         = parts.Fact("separated", "classification.part.separated")
	divergedFact          = parts.Fact("diverged", "classification.part.diverged")
	crossEntropyFact      = parts.Fact("cross_entropy", "classification.cross_entropy")
	logLikelihoodFact     = parts.Fact("log_likelihood", "lab.log_likelihood")
	stepsFact             = parts.Fact("steps", "classification.part.steps")
	finalLossFact         = parts.Fact("final_loss", "classification.part.final_loss")
	bestCrossEntropyFact  = parts.Fact("best_cross_entropy", "classification.logistic.best_entropy")
	bestLogLikelihoodFact = parts.Fact("best_log_likelihood", "classification.logistic.best_log_likelihood")
	gapFact               = parts.Fact("gap", "classification.part.gap")
	predictedFact         = parts.Fact("predicted", "classification.part.prediction")
	bestWeightFacts       = [3]lab.Fact{
		parts.Fact("best_w0", "classification.part.best_w0"),
		parts.Fact("best_w1", "classification.part.best_w1"),
		parts.Fact("best_w2", "classification.part.best_w2"),
	}
)
