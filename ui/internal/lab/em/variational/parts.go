package variational

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var (
	parts  = new(lab.Parts)
	player = moves.NewPlayer(parts)

	planeFigure  = parts.Figure("plane", "em.part.q_and_posterior")
	curvesFigure = parts.Figure("curves", "em.variational.curves")
	raceFigure   = parts.Figure("race", "em.part.race")

	guessLayer         = parts.Layer("guess", "em.variational.your_q", figure.Guess)
	posteriorLayer     = parts.Layer("posterior", "em.variational.posterior", figure.Fit)
	priorLayer         = parts.Layer("prior", "em.variational.prior", figure.Data)
	logLikelihoodLayer = parts.Layer("log_likelihood", "em.part.log_likelihood_curve", figure.Data)
	elboLayer          = parts.Layer("elbo", "em.variational.your_elbo", figure.Guess)
	bestELBOLayer      = parts.Layer("best_elbo", "em.variational.best_elbo", figure.Fit)
	gapLayer           = parts.Layer("gap", "em.kl_gap", figure.Third)
	mleLayer           = parts.Layer("mle", "em.variational.mle", figure.Fit)
	exactLayer         = parts.Layer("exact", "em.variational.exact", figure.Fit)
	truthLayer         = parts.Layer("truth", "em.variational.truth", figure.Truth)

	thetaReadout         = parts.Readout("theta", "em.part.theta", figure.Guess)
	elboReadout          = parts.Readout("elbo", "em.part.elbo", figure.Guess)
	klReadout            = parts.Readout("kl", "em.kl_gap", figure.Third)
	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Data)
	mleReadout           = parts.Readout("mle", "em.variational.mle", figure.Fit)

	rowsFact          = parts.Fact("rows", "em.part.rows")
	thetaFact         = parts.Fact("theta", "em.part.theta")
	elboFact          = parts.Fact("elbo", "em.part.elbo")
	klFact            = parts.Fact("kl", "em.kl_gap")
	leastKLFact       = parts.Fact("least_kl", "em.divergence.least")
	logLikelihoodFact = parts.Fact("log_likelihood", "lab.log_likelihood")
	mleFact           = parts.Fact("mle", "em.variational.mle")
	estimateFact      = parts.Fact("estimate", "em.part.elbo_peak")
	finalThetaFact    = parts.Fact("final_theta", "em.variational.vi")
	emThetaFact       = parts.Fact("em_theta", "em.variational.exact")
)
