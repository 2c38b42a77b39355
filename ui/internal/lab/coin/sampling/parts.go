package sampling

import (
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	histogramFigure = parts.Figure("histogram", "coin.sampling.histogram")
	curvatureFigure = parts.Figure("curvature", "coin.sampling.curvature")
	intervalsFigure = parts.Figure("intervals", "coin.part.intervals")

	simulatedLayer   = parts.Layer("simulated", "coin.part.simulated", figure.Fit)
	exactLayer       = parts.Layer("exact", "coin.part.exact", figure.Ink)
	normalLayer      = parts.Layer("normal", "coin.sampling.normal", figure.Third)
	spreadLayer      = parts.Layer("spread", "coin.part.spread_mark", figure.Third)
	recentLayer      = parts.Layer("recent", "coin.part.recent", figure.Fit)
	informationLayer = parts.Layer("information", "coin.part.information", figure.Third)
	intervalsLayer   = parts.Layer("intervals", "coin.part.intervals", figure.Fit)
	truthLayer       = parts.Layer("truth", "coin.sampling.p", figure.Truth)

	spreadReadout        = parts.Readout("spread", "coin.sampling.spread", figure.Fit)
	boundReadout         = parts.Readout("exact_spread", "coin.sampling.bound", figure.Third)
	coverageReadout      = parts.Readout("coverage", "coin.sampling.coverage", figure.Fit)
	exactCoverageReadout = parts.Readout("exact_coverage", "coin.sampling.exact_coverage", figure.Data)

	repeatsFact       = parts.Fact("repeats", "repeats.axis")
	meanFact          = parts.Fact("mean", "coin.part.mean_estimate")
	spreadFact        = parts.Fact("spread", "coin.sampling.spread")
	exactSpreadFact   = parts.Fact("exact_spread", "coin.sampling.bound")
	informationFact   = parts.Fact("information", "coin.part.information")
	coverageFact      = parts.Fact("coverage", "coin.sampling.coverage")
	exactCoverageFact = parts.Fact("exact_coverage", "coin.sampling.exact_coverage")
	coverageFacts     = map[coin.Method]lab.Fact{
		coin.Wald:            parts.Fact("wald_coverage", "coin.part.wald_coverage"),
		coin.Wilson:          parts.Fact("wilson_coverage", "coin.part.wilson_coverage"),
		coin.LikelihoodRatio: parts.Fact("likelihood_coverage", "coin.part.likelihood_coverage"),
	}
)
