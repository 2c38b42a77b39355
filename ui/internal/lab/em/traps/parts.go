package traps

import (
	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var (
	parts  = new(lab.Parts)
	player = moves.NewPlayer(parts)

	planeFigure    = parts.Figure("plane", "em.traps.surface")
	dataFigure     = parts.Figure("data", "em.shares")
	progressFigure = parts.Figure("progress", "em.climb")

	surfaceLayer    = parts.Layer("surface", "em.part.surface", figure.Data)
	mapLayer        = parts.Layer("map", "em.traps.show_map", figure.Fit)
	landmarksLayer  = parts.Layer("landmarks", "em.part.landmarks", figure.Fit)
	startLayer      = parts.Layer("start", "em.mixture.your_start", figure.Guess)
	verdictLayer    = parts.Layer("verdict", "em.part.verdict", figure.Guess)
	remainderLayer  = parts.Layer("remainder", "em.part.remainder", figure.Fit)
	bestLayer       = parts.Layer("best", "em.best_found", figure.Fit)
	pointsLayer     = parts.Layer("points", "em.part.points", figure.Data)
	componentsLayer = parts.Layer("components", "em.part.components", figure.Guess)

	xReadout             = parts.Readout("x", "em.part.first_parameter", figure.Guess)
	yReadout             = parts.Readout("y", "em.part.second_parameter", figure.Guess)
	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Guess)
	slopeReadout         = parts.Readout("slope", "em.traps.slope", figure.Data)
	informationReadout   = parts.Readout("information", "em.traps.information", figure.Data)

	xFact                  = parts.Fact("x", "em.part.first_parameter")
	yFact                  = parts.Fact("y", "em.part.second_parameter")
	logLikelihoodFact      = parts.Fact("log_likelihood", "lab.log_likelihood")
	slopeFact              = parts.Fact("slope", "em.traps.slope")
	curvatureFact          = parts.Fact("curvature", "em.part.second_derivative")
	informationFact        = parts.Fact("information", "em.traps.information")
	responsibilityFacts    = parts.Family("responsibility", "em.part.responsibility_of")
	finalLogLikelihoodFact = parts.Fact("final_log_likelihood", "em.part.final_log_likelihood")
	bestLogLikelihoodFact  = parts.Fact("best_log_likelihood", "em.best_found")
	collapsedOntoFact      = parts.Fact("collapsed_onto", "em.part.collapsed_onto")
	gainLeftFact           = parts.Fact("gain_left", "em.part.gain_left")

	// verdictFacts say whether the run ends with each verdict.
	verdictFacts = map[landscape.Verdict]lab.Fact{
		landscape.NotStationary: parts.Fact("not_stationary", "em.part.ends_short"),
		landscape.GlobalMaximum: parts.Fact("global_maximum", "em.part.ends_highest"),
		landscape.LowerMaximum:  parts.Fact("lower_maximum", "em.part.ends_lower"),
		landscape.Saddle:        parts.Fact("saddle", "em.part.ends_saddle"),
		landscape.Collapse:      parts.Fact("collapse", "em.part.ends_collapse"),
	}
)
