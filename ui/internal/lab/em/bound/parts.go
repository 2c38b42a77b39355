package bound

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var (
	parts  = new(lab.Parts)
	player = moves.NewPlayer(parts)

	climbFigure  = parts.Figure("climb", "em.bound.climb")
	dataFigure   = parts.Figure("data", "em.shares")
	ledgerFigure = parts.Figure("ledger", "em.part.ledger")

	logLikelihoodLayer = parts.Layer("log_likelihood", "em.part.log_likelihood_curve", figure.Data)
	bestLayer          = parts.Layer("best", "em.traps.global_maximum", figure.Fit)
	boundLayer         = parts.Layer("bound", "em.bound.bound", figure.Guess)
	earlierLayer       = parts.Layer("earlier", "em.bound.show_earlier", figure.Guess)
	gapLayer           = parts.Layer("gap", "em.kl_gap", figure.Third)
	qLayer             = parts.Layer("q", "em.bound.show_q", figure.Second)
	currentLayer       = parts.Layer("current", "em.bound.current", figure.Guess)
	pointsLayer        = parts.Layer("points", "em.part.points", figure.Data)
	componentsLayer    = parts.Layer("components", "em.part.components", figure.Guess)
	ledgerLayer        = parts.Layer("ledger", "em.part.ledger", figure.Data)

	muReadout            = parts.Readout("mu", "em.part.mu", figure.Guess)
	boundReadout         = parts.Readout("bound", "em.bound.bound", figure.Guess)
	klReadout            = parts.Readout("kl", "em.kl_gap", figure.Third)
	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Data)

	rowsFact               = parts.Fact("rows", "em.part.rows")
	currentFact            = parts.Fact("current", "em.bound.current")
	currentHeightFact      = parts.Fact("current_log_likelihood", "em.part.current_log_likelihood")
	peaksFact              = parts.Fact("peaks", "em.part.peaks")
	responsibilityFact     = parts.Fact("responsibility", "em.part.first_responsibility")
	jointFacts             = parts.Family("joint", "em.part.first_joint")
	muFact                 = parts.Fact("mu", "em.part.mu")
	boundFact              = parts.Fact("bound", "em.bound.bound")
	klFact                 = parts.Fact("kl", "em.kl_gap")
	logLikelihoodFact      = parts.Fact("log_likelihood", "lab.log_likelihood")
	qFact                  = parts.Fact("q", "em.part.q")
	entropyFact            = parts.Fact("entropy", "em.part.entropy_of_shares")
	slopeFact              = parts.Fact("slope", "em.part.bound_slope")
	peakFact               = parts.Fact("peak", "em.part.bound_peak")
	finalMuFact            = parts.Fact("final_mu", "em.part.final_mu")
	finalLogLikelihoodFact = parts.Fact("final_log_likelihood", "em.part.final_log_likelihood")
	bestMuFact             = parts.Fact("best_mu", "em.part.best_mu")
	bestLogLikelihoodFact  = parts.Fact("best_log_likelihood", "em.best_found")
)
