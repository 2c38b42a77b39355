package language

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	contextsFigure  = parts.Figure("contexts", "classification.part.contexts_table")
	barsFigure      = parts.Figure("bars", "classification.part.next_token")
	sentenceFigure  = parts.Figure("sentence", "classification.language.by_token")
	staircaseFigure = parts.Figure("staircase", "classification.language.staircase")
	lossFigure      = parts.Figure("loss", "classification.part.loss_by_step")
	writtenFigure   = parts.Figure("written", "classification.language.written")

	ratiosLayer   = parts.Layer("ratios", "classification.language.ratio", figure.Fit)
	smoothedLayer = parts.Layer("smoothed", "classification.language.smoothed", figure.Third)
	softmaxLayer  = parts.Layer("softmax", "classification.language.softmax", figure.Guess)
	markLayer     = parts.Layer("mark", "classification.part.marked_token", figure.Guess)
	playedLayer   = parts.Layer("played", "classification.part.played", figure.Guess)
	aheadLayer    = parts.Layer("ahead", "classification.part.ahead", figure.Guess)
	floorLayer    = parts.Layer("floor", "classification.language.counts_loss", figure.Fit)

	tokensReadout         = parts.Readout("tokens", "classification.language.tokens", figure.Data)
	vocabularyReadout     = parts.Readout("vocabulary", "classification.language.vocabulary", figure.Data)
	textLogLReadout       = parts.Readout("log_likelihood", "classification.language.best_log_likelihood", figure.Fit)
	textPerplexityReadout = parts.Readout("text_perplexity", "classification.language.text_perplexity", figure.Fit)
	probabilityReadout    = parts.Readout("probability", "classification.language.token_probability", figure.Guess)
	productReadout        = parts.Readout("product", "classification.language.product", figure.Fit)
	sentenceLogLReadout   = parts.Readout("sentence_log_likelihood", "classification.part.sentence_log_l", figure.Fit)
	perplexityReadout     = parts.Readout("perplexity", "classification.language.perplexity", figure.Fit)
	softmaxLossReadout    = parts.Readout("softmax_loss", "classification.language.softmax_loss", figure.Guess)
	countsLossReadout     = parts.Readout("counts_loss", "classification.language.counts_loss", figure.Fit)
	gapReadout            = parts.Readout("gap", "classification.language.gap", figure.Third)
	latestReadout         = parts.Readout("latest", "classification.language.latest", figure.Guess)

	tokensFact             = parts.Fact("tokens", "classification.language.tokens")
	vocabularyFact         = parts.Fact("vocabulary", "classification.language.vocabulary")
	contextsFact           = parts.Fact("contexts", "classification.part.contexts")
	logLikelihoodFact      = parts.Fact("log_likelihood", "classification.language.best_log_likelihood")
	perplexityFact         = parts.Fact("perplexity", "classification.language.text_perplexity")
	totalFact              = parts.Fact("total", "classification.language.total")
	countFact              = parts.Fact("count", "classification.language.count")
	probabilityFact        = parts.Fact("probability", "classification.part.token_probability")
	unseenProbabilityFact  = parts.Fact("unseen_probability", "classification.part.unseen_probability")
	sentenceLogLFact       = parts.Fact("sentence_log_likelihood", "classification.part.sentence_log_l")
	sentencePerplexityFact = parts.Fact("sentence_perplexity", "classification.part.sentence_perplexity")
	impossibleFact         = parts.Fact("impossible", "classification.part.impossible")
	crossEntropyFact       = parts.Fact("cross_entropy", "classification.language.softmax_loss")
	bestCrossEntropyFact   = parts.Fact("best_cross_entropy", "classification.language.counts_loss")
	gapFact                = parts.Fact("gap", "classification.language.gap")
	divergedFact           = parts.Fact("diverged", "classification.part.diverged")
	drawnFact              = parts.Fact("drawn", "classification.part.drawn")
)
