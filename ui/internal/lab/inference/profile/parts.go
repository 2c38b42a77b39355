package profile

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	parts     = new(lab.Parts)
	dataParts = sample.NewLayers(parts)

	surfaceFigure = parts.Figure("surface", "inference.profile.surface")
	profileFigure = parts.Figure("profile", "inference.profile.curves")

	surfaceLayer       = parts.Layer("surface", "inference.profile.surface", figure.Data)
	guessLayer         = parts.Layer("guess", "lab.guess", figure.Guess)
	ownSliceLayer      = parts.Layer("own_slice", "inference.profile.own_slice", figure.Guess)
	ridgeLayer         = parts.Layer("ridge", "inference.profile.ridge", figure.Fit)
	profileLayer       = parts.Layer("profile", "inference.profile.profile", figure.Fit)
	intervalLayer      = parts.Layer("interval", "inference.likelihood_interval", figure.Fit)
	sliceLayer         = parts.Layer("slice", "inference.profile.best_slice", figure.Fit)
	sliceIntervalLayer = parts.Layer("slice_interval", "inference.profile.slice_interval", figure.Fit)
	regionLayer        = parts.Layer("region", "inference.profile.region", figure.Fit)
	ellipseLayer       = parts.Layer("ellipse", "inference.profile.ellipse", figure.Fit)
	momentsLayer       = parts.Layer("moments", "inference.profile.moments", figure.Alert)

	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Guess)
	estimateReadout      = parts.Readout("estimate", "lab.estimate", figure.Fit)
	stdErrorReadout      = parts.Readout("std_error", "lab.std_error", figure.Fit)
	otherReadout         = parts.Readout("other_estimate", "inference.profile.other_estimate", figure.Fit)
	correlationReadout   = parts.Readout("correlation", "inference.profile.correlation", figure.Fit)

	rowsFact          = parts.Fact("rows", "inference.size")
	totalFact         = parts.Fact("total", "inference.total")
	logLikelihoodFact = parts.Fact("log_likelihood", "lab.log_likelihood")
	bestLogFact       = parts.Fact("best_log_likelihood", "inference.best_log_likelihood")
	estimateFact      = parts.Fact("estimate", "lab.estimate")
	stdErrorFact      = parts.Fact("std_error", "lab.std_error")
	otherFact         = parts.Fact("other_estimate", "inference.profile.other_estimate")
	correlationFact   = parts.Fact("correlation", "inference.profile.correlation")
	lowFact           = parts.Fact("interval_low", "inference.interval_low")
	highFact          = parts.Fact("interval_high", "inference.interval_high")
	waldLowFact       = parts.Fact("wald_low", "inference.wald_low")
	waldHighFact      = parts.Fact("wald_high", "inference.wald_high")
	sliceLowFact      = parts.Fact("slice_low", "inference.profile.slice_low")
	sliceHighFact     = parts.Fact("slice_high", "inference.profile.slice_high")
	profileFact       = parts.Fact("profile", "inference.profile.height")
	ridgeFact         = parts.Fact("ridge", "inference.profile.ridge_value")
	momentsFact       = parts.Fact("moments_estimate", "inference.profile.moments_estimate")
	momentsLogFact    = parts.Fact("moments_log_likelihood", "inference.profile.moments_log_likelihood")
)
