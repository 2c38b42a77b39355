package tests

import (
	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	hillFigure  = parts.Figure("likelihood", "inference.tests.hill")
	tailsFigure = parts.Figure("tails", "inference.tests.tails")
	powerFigure = parts.Figure("power", "inference.tests.power")

	curveLayer     = parts.Layer("curve", "inference.curve", figure.Data)
	bestLayer      = parts.Layer("best", "lab.best", figure.Fit)
	nullLayer      = parts.Layer("null", "inference.tests.null", figure.Guess)
	intervalsLayer = parts.Layer("intervals", "inference.tests.intervals", figure.Fit)
	chiLayer       = parts.Layer("chi_squared", "inference.tests.chi_squared", figure.Data)
	truthLayer     = parts.Layer("truth", "lab.truth", figure.Truth)

	estimateReadout = parts.Readout("estimate", "lab.estimate", figure.Fit)

	rowsFact     = parts.Fact("rows", "inference.size")
	totalFact    = parts.Fact("total", "inference.total")
	estimateFact = parts.Fact("estimate", "lab.estimate")
	stdErrorFact = parts.Fact("std_error", "lab.std_error")
	bestLogFact  = parts.Fact("best_log_likelihood", "inference.best_log_likelihood")
	nullLogFact  = parts.Fact("null_log_likelihood", "inference.tests.null_log_likelihood")
	slopeFact    = parts.Fact("slope", "inference.tests.null_slope")
	criticalFact = parts.Fact("critical", "inference.tests.critical")
	drawnFact    = parts.Fact("drawn", "inference.tests.drawn")

	statisticFacts = parts.Family("statistic", "inference.tests.statistic")
	pFacts         = parts.Family("p", "inference.tests.p_value")
	lowFacts       = parts.Family("low", "inference.tests.low")
	highFacts      = parts.Family("high", "inference.tests.high")
	exactFacts     = parts.Family("exact", "inference.tests.exact")
	rejectedFacts  = parts.Family("rejected", "inference.tests.rejected")

	tests = [3]test{
		iid.Ratio: newTest("ratio", "inference.tests.ratio", "inference.tests.height", figure.Second, figure.Fit),
		iid.Wald:  newTest("wald", "inference.wald", "inference.tests.width", figure.Third, figure.Fit),
		iid.Score: newTest("score", "inference.score", "inference.tests.slope", figure.Guess, figure.Guess),
	}
)

// test is how one of the three is shown.
type test struct {
	// name is in the names of its facts. label and measure are the keys of its name, and of what it measures.
	name, label, measure string
	colour               figure.Role
	// layer holds its marks in all the figures.
	layer   lab.Layer
	readout lab.Readout
}

// newTest declares a test's parts. Their role, unlike their colour, says whether they give the best fit away.
func newTest(name, label, measure string, colour, role figure.Role) test {
	return test{name, label, measure, colour, parts.Layer(name, measure, role), parts.Readout(name, label, role)}
}
