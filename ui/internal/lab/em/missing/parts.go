package missing

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var (
	parts  = new(lab.Parts)
	player = moves.NewPlayer(parts)

	dataFigure       = parts.Figure("data", "em.missing.data")
	pathFigure       = parts.Figure("path", "em.missing.path")
	errorFigure      = parts.Figure("error", "em.missing.error")
	iterationsFigure = parts.Figure("iterations", "em.missing.iterations")
	shortcutsFigure  = parts.Figure("shortcuts", "em.missing.shortcuts")

	seenLayer      = parts.Layer("seen", "em.missing.seen", figure.Data)
	expectedLayer  = parts.Layer("expected", "em.missing.expected", figure.Guess)
	modelLayer     = parts.Layer("model", "em.missing.model", figure.Guess)
	startLayer     = parts.Layer("start", "em.start", figure.Guess)
	bestLayer      = parts.Layer("best", "em.missing.maximum", figure.Fit)
	shortcutsLayer = parts.Layer("shortcuts", "em.missing.shortcuts", figure.Second)
	speedLayer     = parts.Layer("speed", "em.missing.predicted", figure.Third)
	hiddenLayer    = parts.Layer("hidden", "em.missing.hidden", figure.Truth)

	firstReadout         = parts.Readout("first", "em.part.first_parameter", figure.Guess)
	secondReadout        = parts.Readout("second", "em.part.second_parameter", figure.Guess)
	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Guess)
	bestReadout          = parts.Readout("best", "em.missing.maximum", figure.Fit)
	missingReadout       = parts.Readout("missing_information", "em.missing.information", figure.Third)

	rowsFact              = parts.Fact("rows", "em.part.rows")
	incompleteFact        = parts.Fact("incomplete", "em.missing.part.incomplete")
	expectedFact          = parts.Fact("expected", "em.missing.part.expected")
	logLikelihoodFact     = parts.Fact("log_likelihood", "lab.log_likelihood")
	bestLogLikelihoodFact = parts.Fact("best_log_likelihood", "em.best_found")
	missingFact           = parts.Fact("missing_information", "em.missing.information")
	errorRatioFact        = parts.Fact("error_ratio", "em.missing.ratio")

	// The members of these are theta; p and q; mean; or mean and variance.
	estimateFacts = parts.Family("estimate", "em.missing.part.estimate_of")
	nextFacts     = parts.Family("next", "em.missing.part.next_of")
	bestFacts     = parts.Family("best", "em.missing.part.best_of")
	droppedFacts  = parts.Family("dropped", "em.missing.part.dropped_of")
	filledFacts   = parts.Family("filled", "em.missing.part.filled_of")
	unhiddenFacts = parts.Family("unhidden", "em.missing.part.unhidden_of")
)
