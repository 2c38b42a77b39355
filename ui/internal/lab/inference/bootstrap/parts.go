package bootstrap

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	parts     = new(lab.Parts)
	dataParts = sample.NewLayers(parts)

	pileFigure   = parts.Figure("pile", "inference.bootstrap.pile")
	errorsFigure = parts.Figure("errors", "inference.bootstrap.errors")

	// Every way to a standard error is centred on the best fit, and so gives it away.
	ways = [4]way{
		information: newWay("information", "inference.bootstrap.information", figure.Fit),
		parametric:  newWay("parametric", "inference.bootstrap.parametric", figure.Third),
		resampled:   newWay("resampled", "inference.bootstrap.resampled", figure.Second),
		sandwich:    newWay("sandwich", "inference.bootstrap.sandwich", figure.Data),
	}
	intervalsLayer = parts.Layer("intervals", "inference.bootstrap.intervals", figure.Fit)
	fencesLayer    = parts.Layer("fences", "inference.bootstrap.reach", figure.Fit)

	estimateReadout = parts.Readout("estimate", "lab.estimate", figure.Fit)

	rowsFact     = parts.Fact("rows", "inference.size")
	totalFact    = parts.Fact("total", "inference.total")
	varianceFact = parts.Fact("variance", "inference.bootstrap.variance")
	estimateFact = parts.Fact("estimate", "lab.estimate")
	waldLowFact  = parts.Fact("wald_low", "inference.wald_low")
	waldHighFact = parts.Fact("wald_high", "inference.wald_high")
	drawnFact    = parts.Fact("drawn", "inference.tests.drawn")
	failedFact   = parts.Fact("failed", "inference.bootstrap.failed_count")
	errorFacts   = parts.Family("error", "inference.bootstrap.error_of")
	outsideFacts = parts.Family("outside", "inference.bootstrap.outside_of")
	tiedFacts    = parts.Family("tied", "inference.bootstrap.tied_of")
	lowFacts     = parts.Family("low", "inference.bootstrap.low_of")
	highFacts    = parts.Family("high", "inference.bootstrap.high_of")
)

// The ways to a standard error. The first two believe the model.
const (
	information = iota
	parametric
	resampled
	sandwich
)

// way is how one of them is shown.
type way struct {
	// name is in the names of its facts.
	name, label string
	colour      figure.Role
	layer       lab.Layer
	readout     lab.Readout
}

func newWay(name, label string, colour figure.Role) way {
	return way{name, label, colour, parts.Layer(name, label, figure.Fit), parts.Readout(name, label, figure.Fit)}
}
