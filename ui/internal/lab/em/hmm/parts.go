package hmm

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var (
	parts  = new(lab.Parts)
	player = moves.NewPlayer(parts)

	seriesFigure    = parts.Figure("series", "em.hmm.series")
	diagramFigure   = parts.Figure("diagram", "em.hmm.transitions")
	emissionsFigure = parts.Figure("emissions", "em.hmm.emissions")
	progressFigure  = parts.Figure("progress", "em.climb")
	bicFigure       = parts.Figure("bic", "em.mixture.bic")

	observationsLayer = parts.Layer("observations", "em.part.observations", figure.Data)
	posteriorLayer    = parts.Layer("posterior", "em.hmm.posterior", figure.Guess)
	pathLayer         = parts.Layer("path", "em.part.viterbi_path", figure.Guess)
	truthLayer        = parts.Layer("truth", "lab.truth", figure.Truth)
	transitionsLayer  = parts.Layer("transitions", "em.hmm.transitions", figure.Guess)
	emissionsLayer    = parts.Layer("emissions", "em.hmm.emissions", figure.Guess)
	startLayer        = parts.Layer("start", "em.mixture.your_start", figure.Guess)
	bicLayer          = parts.Layer("bic", "em.part.bic_of_states", figure.Data)
	bestSizeLayer     = parts.Layer("best_states", "em.part.best_states", figure.Fit)
	bestLayer         = parts.Layer("best", "em.best_found", figure.Fit)

	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Guess)
	gainReadout          = parts.Readout("gain", "em.gain", figure.Guess)
	bicReadout           = parts.Readout("bic", "em.part.bic", figure.Guess)
	bestReadout          = parts.Readout("best_log_likelihood", "em.best_found", figure.Fit)
	agreementReadout     = parts.Readout("agreement", "em.hmm.agreement", figure.Data)
	changesReadout       = parts.Readout("changes", "em.hmm.changes", figure.Data)

	rowsFact               = parts.Fact("rows", "em.part.rows")
	logLikelihoodFact      = parts.Fact("log_likelihood", "lab.log_likelihood")
	gainFact               = parts.Fact("gain", "em.gain")
	finalLogLikelihoodFact = parts.Fact("final_log_likelihood", "em.part.final_log_likelihood")
	bicFact                = parts.Fact("bic", "em.part.bic")
	bestStatesFact         = parts.Fact("best_states", "em.part.best_states")
	convergedFact          = parts.Fact("converged", "em.part.converged")
	bestLogLikelihoodFact  = parts.Fact("best_log_likelihood", "em.best_found")
	agreementFact          = parts.Fact("agreement", "em.hmm.agreement")
	changesFact            = parts.Fact("changes", "em.hmm.changes")
	firstChangeFact        = parts.Fact("first_change", "em.part.first_change")
	stayFacts              = parts.Family("stay", "em.part.stay_in")
	meanFacts              = parts.Family("mean", "em.part.mean_in")
	firstSymbolFacts       = parts.Family("first_symbol", "em.part.first_symbol_in")
)
