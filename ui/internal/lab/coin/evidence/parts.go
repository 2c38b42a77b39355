package evidence

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	heightsFigure = parts.Figure("heights", "coin.evidence.heights")
	oddsFigure    = parts.Figure("odds", "coin.part.odds")
	walksFigure   = parts.Figure("walks", "coin.evidence.walks")

	curveLayer      = parts.Layer("curve", "coin.part.curve", figure.Fit)
	hypothesesLayer = parts.Layer("hypotheses", "coin.evidence.hypotheses", figure.Guess)
	priorLayer      = parts.Layer("prior", "coin.evidence.prior_odds", figure.Data)
	posteriorLayer  = parts.Layer("posterior", "coin.evidence.posterior_odds", figure.Data)
	sidesLayer      = parts.Layer("sides", "coin.part.sides", figure.Faint)
	runsLayer       = parts.Layer("runs", "coin.evidence.simulated", figure.Data)
	averageLayer    = parts.Layer("average", "coin.part.average", figure.Fit)
	expectedLayer   = parts.Layer("expected", "coin.part.expected", figure.Truth)

	ratioReadout         = parts.Readout("ratio", "coin.evidence.ratio", figure.Guess)
	weightReadout        = parts.Readout("weight", "coin.part.weight", figure.Guess)
	posteriorOddsReadout = parts.Readout("posterior_odds", "coin.evidence.posterior_odds", figure.Data)
	klReadout            = parts.Readout("kl", "coin.evidence.kl", figure.Data)

	ratioFact          = parts.Fact("ratio", "coin.evidence.ratio")
	weightFact         = parts.Fact("weight", "coin.part.weight")
	posteriorOddsFact  = parts.Fact("posterior_odds", "coin.evidence.posterior_odds")
	posteriorFact      = parts.Fact("posterior", "coin.part.posterior")
	klFact             = parts.Fact("kl", "coin.evidence.kl")
	slopeFact          = parts.Fact("slope", "coin.part.slope")
	simulatedSlopeFact = parts.Fact("simulated_slope", "coin.part.simulated_slope")
	misledRunsFact     = parts.Fact("misled_runs", "coin.part.misled_runs")
)
