package network

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	planeFigure   = parts.Figure("plane", "classification.network.plane")
	diagramFigure = parts.Figure("diagram", "classification.network.diagram")
	lossFigure    = parts.Figure("loss", "classification.part.loss_by_step")

	trainingPointsLayer = parts.Layer("training_points", "classification.part.training_points", figure.Data)
	heldOutPointsLayer  = parts.Layer("held_out_points", "classification.part.held_out_points", figure.Second)
	mapLayer            = parts.Layer("map", "classification.network.plane", figure.Guess)
	probeLayer          = parts.Layer("probe", "classification.network.diagram", figure.Guess)
	weightsLayer        = parts.Layer("weights", "classification.part.units", figure.Guess)
	trainingLossLayer   = parts.Layer("training_loss", "classification.network.training_loss", figure.Guess)
	heldOutLossLayer    = parts.Layer("held_out_loss", "classification.network.held_out_loss", figure.Second)
	aheadLayer          = parts.Layer("ahead", "classification.part.ahead", figure.Guess)
	linearLayer         = parts.Layer("linear", "classification.part.linear_loss", figure.Fit)

	logLikelihoodReadout = parts.Readout("log_likelihood", "classification.network.log_likelihood", figure.Guess)
	trainingLossReadout  = parts.Readout("training_loss", "classification.network.training_loss", figure.Guess)
	heldOutLossReadout   = parts.Readout("held_out_loss", "classification.network.held_out_loss", figure.Second)
	accuracyReadout      = parts.Readout("accuracy", "classification.part.accuracy", figure.Guess)

	rowsFact                = parts.Fact("rows", "classification.part.rows")
	heldOutRowsFact         = parts.Fact("held_out_rows", "classification.part.held_out_rows")
	classesFact             = parts.Fact("classes", "classification.network.classes")
	divergedFact            = parts.Fact("diverged", "classification.part.diverged")
	separatedFact           = parts.Fact("separated", "classification.part.separated")
	epochFact               = parts.Fact("epoch", "classification.network.epoch")
	weightsFact             = parts.Fact("weights", "classification.part.weights")
	crossEntropyFact        = parts.Fact("cross_entropy", "classification.network.training_loss")
	logLikelihoodFact       = parts.Fact("log_likelihood", "classification.network.log_likelihood")
	heldOutCrossEntropyFact = parts.Fact("held_out_cross_entropy", "classification.network.held_out_loss")
	bestEpochFact           = parts.Fact("best_epoch", "classification.part.best_epoch")
	accuracyFact            = parts.Fact("accuracy", "classification.part.accuracy")
	linearLogLikelihoodFact = parts.Fact("linear_log_likelihood", "classification.part.linear_log_likelihood")

	scoreFacts       = parts.Family("score", "classification.part.probe_score")
	probabilityFacts = parts.Family("probability", "classification.part.probe_probability")
)
