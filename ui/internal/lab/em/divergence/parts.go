package divergence

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	densitiesFigure = parts.Figure("densities", "em.divergence.densities")
	averageFigure   = parts.Figure("average", "em.divergence.closes_in")
	valleysFigure   = parts.Figure("valleys", "em.divergence.valleys")
	barsFigure      = parts.Figure("bars", "em.part.entropy_bars")

	truthLayer   = parts.Layer("truth", "em.divergence.truth", figure.Truth)
	humpsLayer   = parts.Layer("humps", "em.part.humps", figure.Truth)
	sampleLayer  = parts.Layer("sample", "em.part.histogram", figure.Data)
	guessLayer   = parts.Layer("guess", "em.divergence.model", figure.Guess)
	valleysLayer = parts.Layer("valleys", "em.divergence.valleys", figure.Guess)
	bestLayer    = parts.Layer("best", "lab.best", figure.Fit)

	klReadout       = parts.Readout("kl", "em.part.divergence", figure.Third)
	entropyReadout  = parts.Readout("entropy", "em.part.entropy", figure.Data)
	expectedReadout = parts.Readout("expected", "em.part.expected", figure.Guess)
	averageReadout  = parts.Readout("average", "em.divergence.average", figure.Guess)
	bestKLReadout   = parts.Readout("best_kl", "em.divergence.least", figure.Fit)

	klFact        = parts.Fact("kl", "em.part.divergence")
	entropyFact   = parts.Fact("entropy", "em.part.entropy")
	expectedFact  = parts.Fact("expected", "em.part.expected")
	averageFact   = parts.Fact("average", "em.divergence.average")
	bestKLFact    = parts.Fact("best_kl", "em.divergence.least")
	bestMeanFact  = parts.Fact("best_mean", "em.part.best_mean")
	bestSigmaFact = parts.Fact("best_sigma", "em.part.best_sigma")
	atBestFact    = parts.Fact("at_best", "em.part.at_best")
)
