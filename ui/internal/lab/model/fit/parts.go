package fit

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	dataFigure      = parts.Figure("data", "own.part.data")
	profileFigure   = parts.Figure("profile", "own.detail.profile")
	surfaceFigure   = parts.Figure("surface", "own.detail.surface")
	residualsFigure = parts.Figure("residuals", "own.detail.residuals")
	estimatesFigure = parts.Figure("estimates", "own.detail.estimates")
	compareFigure   = parts.Figure("compare", "own.detail.compare")
	testFigure      = parts.Figure("test", "own.detail.test")
	bootstrapFigure = parts.Figure("bootstrap", "own.detail.bootstrap")

	dataLayer       = parts.Layer("data", "lab.data", figure.Data)
	guessLayer      = parts.Layer("guess", "lab.guess", figure.Guess)
	bestLayer       = parts.Layer("best", "lab.best", figure.Fit)
	likelihoodLayer = parts.Layer("likelihood", "own.part.likelihood", figure.Fit)
	intervalLayer   = parts.Layer("interval", "own.part.interval", figure.Fit)
	checkLayer      = parts.Layer("check", "own.part.check", figure.Fit)

	logLikelihoodReadout     = parts.Readout("log_likelihood", "own.your_log_likelihood", figure.Guess)
	bestLogLikelihoodReadout = parts.Readout("best_log_likelihood", "own.best_log_likelihood", figure.Fit)
	estimateReadout          = parts.WideReadout("estimate", "own.part.estimate", figure.Fit)
	intervalReadout          = parts.WideReadout("interval", "own.part.interval", figure.Fit)

	observationsFact      = parts.Fact("n", "own.part.observations")
	skippedFact           = parts.Fact("skipped", "own.part.skipped")
	parametersFact        = parts.Fact("parameters", "model.label.parameters")
	logLikelihoodFact     = parts.Fact("log_likelihood", "own.your_log_likelihood")
	bestLogLikelihoodFact = parts.Fact("best_log_likelihood", "own.best_log_likelihood")
	gapFact               = parts.Fact("gap", "own.part.gap")
	aicFact               = parts.Fact("aic", "own.aic")
	bicFact               = parts.Fact("bic", "own.bic")
	discreteFact          = parts.Fact("discrete", "own.part.discrete")
	rankFact              = parts.Fact("rank", "own.part.rank")
	bootstrapErrorFact    = parts.Fact("bootstrap_error", "own.part.bootstrap_error")

	statusFacts    = parts.Family("status", "own.part.status_of")
	guessFacts     = parts.Family("guess", "own.part.guess_of")
	estimateFacts  = parts.Family("estimate", "own.part.estimate_of")
	stdErrorFacts  = parts.Family("std_error", "own.part.std_error_of")
	lowFacts       = parts.Family("low", "own.part.low_of")
	highFacts      = parts.Family("high", "own.part.high_of")
	statisticFacts = parts.Family("statistic", "own.part.statistic_of")
	pValueFacts    = parts.Family("p", "own.part.p_of")
)
