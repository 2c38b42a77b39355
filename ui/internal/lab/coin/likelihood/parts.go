package likelihood

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	distributionFigure = parts.Figure("distribution", "coin.likelihood.bars")
	likelihoodFigure   = parts.Figure("likelihood", "coin.likelihood.curve")

	barsLayer     = parts.Layer("bars", "coin.part.bars", figure.Data)
	sumLayer      = parts.Layer("sum", "coin.part.sum", figure.Data)
	observedLayer = parts.Layer("observed", "coin.likelihood.observed", figure.Guess)
	curveLayer    = parts.Layer("curve", "coin.part.curve", figure.Fit)
	areaLayer     = parts.Layer("area", "coin.part.area", figure.Fit)
	bestLayer     = parts.Layer("best", "lab.best", figure.Fit)
	intervalLayer = parts.Layer("interval", "coin.part.likelihood_interval", figure.Fit)
	truthLayer    = parts.Layer("truth", "coin.reveal", figure.Truth)
	tangentLayer  = parts.Layer("tangent", "coin.likelihood.tangent", figure.Guess)
	guessLayer    = parts.Layer("guess", "lab.guess", figure.Guess)

	likelihoodReadout    = parts.Readout("likelihood", "coin.part.likelihood", figure.Guess)
	areaReadout          = parts.Readout("area", "coin.likelihood.area", figure.Data)
	logLikelihoodReadout = parts.Readout("log_likelihood", "coin.part.log_likelihood", figure.Guess)
	scoreReadout         = parts.Readout("score", "coin.likelihood.score", figure.Guess)
	estimateReadout      = parts.WideReadout("estimate", "coin.likelihood.estimate", figure.Fit)
	intervalReadout      = parts.WideReadout("interval", "coin.part.likelihood_interval", figure.Fit)

	likelihoodFact        = parts.Fact("likelihood", "coin.part.likelihood")
	logLikelihoodFact     = parts.Fact("log_likelihood", "coin.part.log_likelihood")
	scoreFact             = parts.Fact("score", "coin.likelihood.score")
	gapFact               = parts.Fact("gap", "coin.part.gap")
	estimateFact          = parts.Fact("estimate", "coin.sampling.estimate")
	stdErrorFact          = parts.Fact("std_error", "coin.part.std_error")
	intervalLowFact       = parts.Fact("interval_low", "coin.part.interval_low")
	intervalHighFact      = parts.Fact("interval_high", "coin.part.interval_high")
	bestLikelihoodFact    = parts.Fact("best_likelihood", "coin.part.best_likelihood")
	bestLogLikelihoodFact = parts.Fact("best_log_likelihood", "coin.part.best_log_likelihood")
	sumFact               = parts.Fact("sum", "coin.part.sum")
	areaFact              = parts.Fact("area", "coin.likelihood.area")
	exactAreaFact         = parts.Fact("exact_area", "coin.part.exact_area")
	logWaysFact           = parts.Fact("log_ways", "coin.part.log_ways")
	productFact           = parts.Fact("product", "coin.part.product")
	sequenceLogFact       = parts.Fact("sequence_log", "coin.part.sequence_log")
)
