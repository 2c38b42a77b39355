package prior

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	densitiesFigure = parts.Figure("densities", "coin.prior.densities")
	pathFigure      = parts.Figure("path", "coin.prior.path")

	priorLayer      = parts.Layer("prior", "coin.prior.prior", figure.Third)
	likelihoodLayer = parts.Layer("likelihood", "coin.prior.likelihood", figure.Fit)
	estimateLayer   = parts.Layer("estimate", "coin.prior.estimate", figure.Fit)
	posteriorLayer  = parts.Layer("posterior", "coin.prior.posterior", figure.Second)
	modeLayer       = parts.Layer("mode", "coin.prior.mode", figure.Second)
	meanLayer       = parts.Layer("mean", "coin.prior.mean", figure.Second)
	intervalLayer   = parts.Layer("interval", "coin.part.credible_interval", figure.Second)
	outcomesLayer   = parts.Layer("outcomes", "coin.part.outcomes", figure.Data)
	truthLayer      = parts.Layer("truth", "coin.reveal", figure.Truth)

	estimateReadout = parts.Readout("estimate", "coin.prior.estimate", figure.Fit)
	modeReadout     = parts.Readout("mode", "coin.prior.mode", figure.Second)
	meanReadout     = parts.Readout("mean", "coin.prior.mean", figure.Second)
	intervalReadout = parts.WideReadout("interval", "coin.part.credible_interval", figure.Second)

	tossesFact       = parts.Fact("tosses", "coin.part.tosses_seen")
	headsFact        = parts.Fact("heads", "coin.part.heads_seen")
	priorMeanFact    = parts.Fact("prior_mean", "coin.part.prior_mean")
	priorWeightFact  = parts.Fact("prior_weight", "coin.part.prior_weight")
	estimateFact     = parts.Fact("estimate", "coin.prior.estimate")
	modeFact         = parts.Fact("mode", "coin.prior.mode")
	meanFact         = parts.Fact("mean", "coin.prior.mean")
	intervalLowFact  = parts.Fact("interval_low", "coin.part.interval_low")
	intervalHighFact = parts.Fact("interval_high", "coin.part.interval_high")
)
