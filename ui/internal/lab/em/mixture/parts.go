package mixture

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var (
	parts  = new(lab.Parts)
	player = moves.NewPlayer(parts)

	clustersFigure = parts.Figure("clusters", "em.mixture.clusters")
	progressFigure = parts.Figure("progress", "em.climb")
	bicFigure      = parts.Figure("bic", "em.mixture.bic")
	elbowFigure    = parts.Figure("elbow", "em.kmeans.elbow")

	pointsLayer     = parts.Layer("points", "em.part.points", figure.Data)
	histogramLayer  = parts.Layer("histogram", "em.part.histogram", figure.Data)
	startLayer      = parts.Layer("start", "em.mixture.starts", figure.Guess)
	componentsLayer = parts.Layer("components", "em.part.components", figure.Guess)
	trailsLayer     = parts.Layer("trails", "em.mixture.show_trails", figure.Guess)
	bestLayer       = parts.Layer("best", "em.mixture.show_best", figure.Fit)
	truthLayer      = parts.Layer("truth", "lab.truth", figure.Truth)
	restartsLayer   = parts.Layer("restarts", "em.mixture.restarts", figure.Fit)
	bicLayer        = parts.Layer("bic", "em.part.bic_of_each", figure.Data)
	bestSizeLayer   = parts.Layer("best_components", "em.part.best_components", figure.Fit)
	elbowLayer      = parts.Layer("elbow", "em.kmeans.elbow", figure.Data)

	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Guess)
	gainReadout          = parts.Readout("gain", "em.gain", figure.Guess)
	bicReadout           = parts.Readout("bic", "em.part.bic", figure.Guess)
	bestReadout          = parts.Readout("best_log_likelihood", "em.best_found", figure.Fit)
	sumOfSquaresReadout  = parts.Readout("sum_of_squares", "em.kmeans.squares", figure.Guess)
	fallReadout          = parts.Readout("fall", "em.kmeans.fall", figure.Guess)
	leastSquaresReadout  = parts.Readout("least_sum_of_squares", "em.kmeans.least", figure.Fit)

	rowsFact               = parts.Fact("rows", "em.part.rows")
	logLikelihoodFact      = parts.Fact("log_likelihood", "lab.log_likelihood")
	gainFact               = parts.Fact("gain", "em.gain")
	leastGainFact          = parts.Fact("least_gain", "em.part.least_gain")
	bicFact                = parts.Fact("bic", "em.part.bic")
	finalLogLikelihoodFact = parts.Fact("final_log_likelihood", "em.part.final_log_likelihood")
	convergedFact          = parts.Fact("converged", "em.part.converged")
	bestLogLikelihoodFact  = parts.Fact("best_log_likelihood", "em.best_found")
	bestComponentsFact     = parts.Fact("best_components", "em.part.best_components")
	sumOfSquaresFact       = parts.Fact("sum_of_squares", "em.kmeans.squares")
	leastSquaresFact       = parts.Fact("least_sum_of_squares", "em.kmeans.least")

	weightFacts    = parts.Family("weight", "em.part.weight_of")
	meanXFacts     = parts.Family("mean_x", "em.part.mean_x_of")
	meanYFacts     = parts.Family("mean_y", "em.part.mean_y_of")
	varianceXFacts = parts.Family("variance_x", "em.part.variance_x_of")
	massFacts      = parts.Family("mass", "em.part.mass_of")
	totalFacts     = parts.Family("total", "em.part.total_of")
	squaresFacts   = parts.Family("squares", "em.part.squares_of")
)
