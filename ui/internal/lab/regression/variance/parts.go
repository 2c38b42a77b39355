package variance

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	histogramsFigure = parts.Figure("histograms", "regression.variance.histograms")
	sampleFigure     = parts.Figure("sample", "regression.part.latest_sample")
	runningFigure    = parts.Figure("running", "regression.variance.running")

	pointsLayer    = parts.Layer("points", "regression.part.points", figure.Data)
	curveLayer     = parts.Layer("best", "lab.best", figure.Fit)
	residualsLayer = parts.Layer("residuals", "regression.squares.residuals", figure.Fit)
	truthLayer     = parts.Layer("truth", "regression.part.true_curve_and_variance", figure.Truth)
	densityLayer   = parts.Layer("density", "regression.part.exact_density", figure.Data)
	meansLayer     = parts.Layer("means", "regression.part.mean_marks", figure.Data)
	expectedLayer  = parts.Layer("expected", "regression.part.expected_mle", figure.Fit)

	mleParts = estimatorParts{
		name:            "RSS/n",
		layer:           parts.Layer("mle", "regression.part.mle", figure.Fit),
		meanReadout:     parts.Readout("mean_mle", "regression.part.mean_mle", figure.Fit),
		expectedReadout: parts.Readout("expected_mle", "regression.part.expected_mle", figure.Fit),
		meanFact:        parts.Fact("mean_mle", "regression.part.mean_mle"),
		expectedFact:    parts.Fact("expected_mle", "regression.part.expected_mle"),
		latestFact:      parts.Fact("latest_mle", "regression.part.latest_mle"),
	}
	unbiasedParts = estimatorParts{
		name:            "RSS/(n−d)",
		layer:           parts.Layer("unbiased", "regression.part.unbiased", figure.Second),
		meanReadout:     parts.Readout("mean_unbiased", "regression.part.mean_unbiased", figure.Second),
		expectedReadout: parts.Readout("expected_unbiased", "regression.part.expected_unbiased", figure.Second),
		meanFact:        parts.Fact("mean_unbiased", "regression.part.mean_unbiased"),
		expectedFact:    parts.Fact("expected_unbiased", "regression.part.expected_unbiased"),
		latestFact:      parts.Fact("latest_unbiased", "regression.part.latest_unbiased"),
	}

	repeatsFact = parts.Fact("repeats", "regression.part.repeats")
	biasFact    = parts.Fact("bias", "regression.part.bias")
)

// estimatorParts are the parts that each of the two estimators has.
type estimatorParts struct {
	name                               string
	layer                              lab.Layer
	meanReadout, expectedReadout       lab.Readout
	meanFact, expectedFact, latestFact lab.Fact
}
