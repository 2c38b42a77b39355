package families

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	parts     = new(lab.Parts)
	dataParts = sample.NewLayers(parts)

	hillFigure = parts.Figure("likelihood", "inference.families.hill")

	densityLayer  = parts.Layer("density", "inference.families.density", figure.Guess)
	heightsLayer  = parts.Layer("heights", "inference.families.heights", figure.Guess)
	curveLayer    = parts.Layer("curve", "inference.curve", figure.Data)
	guessLayer    = parts.Layer("guess", "lab.guess", figure.Guess)
	tangentLayer  = parts.Layer("tangent", "inference.families.tangent", figure.Guess)
	newtonLayer   = parts.Layer("newton", "inference.families.newton", figure.Guess)
	parabolaLayer = parts.Layer("parabola", "inference.families.show_parabola", figure.Fit)
	intervalLayer = parts.Layer("interval", "inference.likelihood_interval", figure.Fit)
	waldLayer     = parts.Layer("wald", "inference.wald_interval", figure.Fit)
	carriedLayer  = parts.Layer("carried", "inference.families.carried_layer", figure.Fit)

	likelihoodReadout    = parts.Readout("likelihood", "inference.families.product", figure.Guess)
	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Guess)
	scoreReadout         = parts.Readout("score", "inference.score", figure.Guess)
	estimateReadout      = parts.Readout("estimate", "lab.estimate", figure.Fit)
	stdErrorReadout      = parts.Readout("std_error", "lab.std_error", figure.Fit)

	rowsFact          = parts.Fact("rows", "inference.size")
	totalFact         = parts.Fact("total", "inference.total")
	currentFact       = parts.Fact("current", "inference.families.current")
	logLikelihoodFact = parts.Fact("log_likelihood", "lab.log_likelihood")
	scoreFact         = parts.Fact("score", "inference.score")
	bestThetaFact     = parts.Fact("best_theta", "inference.families.best_theta")
	bestErrorFact     = parts.Fact("theta_error", "inference.families.theta_error")
	bestLogFact       = parts.Fact("best_log_likelihood", "inference.best_log_likelihood")
	estimateFact      = parts.Fact("estimate", "lab.estimate")
	stdErrorFact      = parts.Fact("std_error", "lab.std_error")
	informationFact   = parts.Fact("information", "inference.families.information")
	lowFact           = parts.Fact("interval_low", "inference.interval_low")
	highFact          = parts.Fact("interval_high", "inference.interval_high")
	waldLowFact       = parts.Fact("wald_low", "inference.wald_low")
	waldHighFact      = parts.Fact("wald_high", "inference.wald_high")
	peaksFact         = parts.Fact("peaks", "inference.families.peaks")
)
