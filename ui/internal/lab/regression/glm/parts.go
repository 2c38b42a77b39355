package glm

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	parts = new(lab.Parts)

	fitFigure          = parts.Figure("fit", "regression.glm.part.fit")
	forestFigure       = parts.Figure("forest", "regression.glm.part.forest")
	residualsFigure    = parts.Figure("residuals", "regression.glm.part.residuals")
	qqFigure           = parts.Figure("qq", "regression.glm.part.qq")
	coefficientsFigure = parts.Figure("coefficients", "regression.glm.part.coefficients")
	comparisonFigure   = parts.Figure("comparison", "regression.glm.part.comparison")

	pointsLayer    = parts.Layer("points", "regression.part.points", figure.Data)
	averagesLayer  = parts.Layer("averages", "regression.glm.averages", figure.Data)
	bestLayer      = parts.Layer("best", "lab.best", figure.Fit)
	bandLayer      = parts.Layer("band", "regression.glm.part.band", figure.Fit)
	probeLayer     = parts.Layer("probe", "regression.glm.part.probe", figure.Fit)
	keptLayer      = parts.Layer("kept", "regression.glm.kept", figure.Second)
	estimatesLayer = parts.Layer("estimates", "regression.glm.part.estimates", figure.Fit)
	stdErrorsLayer = parts.Layer("std_errors", "regression.glm.part.std_errors", figure.Fit)
	intervalsLayer = parts.Layer("intervals", "regression.glm.part.intervals", figure.Fit)
	pValuesLayer   = parts.Layer("p_values", "regression.glm.part.p_values", figure.Fit)
	ratiosLayer    = parts.Layer("ratios", "regression.glm.part.ratios", figure.Fit)
	residualsLayer = parts.Layer("residuals", "regression.glm.part.residual_points", figure.Fit)
	guidesLayer    = parts.Layer("guides", "regression.glm.part.guides", figure.Faint)
	scoresLayer    = parts.Layer("scores", "regression.glm.part.scores", figure.Fit)

	predictionReadout    = parts.WideReadout("prediction", "regression.glm.part.prediction", figure.Fit)
	logLikelihoodReadout = parts.Readout("log_likelihood", "lab.log_likelihood", figure.Fit)
	devianceReadout      = parts.Readout("deviance", "glm.label.deviance", figure.Fit)
	aicReadout           = parts.Readout("aic", "cli.label.aic", figure.Fit)
	bicReadout           = parts.Readout("bic", "cli.label.bic", figure.Fit)
	aicChangeReadout     = parts.Readout("aic_change", "regression.glm.aic_change", figure.Second)
	testReadout          = parts.Readout("test_p", "regression.glm.test_p", figure.Second)

	rowsFact          = parts.Fact("rows", "regression.part.rows")
	parametersFact    = parts.Fact("parameters", "regression.glm.parameters")
	logLikelihoodFact = parts.Fact("log_likelihood", "lab.log_likelihood")
	devianceFact      = parts.Fact("deviance", "glm.label.deviance")
	nullDevianceFact  = parts.Fact("null_deviance", "glm.label.null_deviance")
	dispersionFact    = parts.Fact("dispersion", "regression.glm.part.dispersion")
	aicFact           = parts.Fact("aic", "cli.label.aic")
	bicFact           = parts.Fact("bic", "cli.label.bic")
	separatedFact     = parts.Fact("separated", "regression.glm.part.separated")

	probeFact          = parts.Fact("prediction_at", "regression.glm.part.prediction_at")
	predictionFact     = parts.Fact("prediction", "regression.glm.part.prediction")
	predictionLowFact  = parts.Fact("prediction_low", "regression.glm.part.prediction_low")
	predictionHighFact = parts.Fact("prediction_high", "regression.glm.part.prediction_high")

	keptLogLikelihoodFact = parts.Fact("kept_log_likelihood", "regression.glm.part.kept_log_likelihood")
	aicChangeFact         = parts.Fact("aic_change", "regression.glm.aic_change")
	bicChangeFact         = parts.Fact("bic_change", "regression.glm.part.bic_change")
	testStatisticFact     = parts.Fact("test_statistic", "regression.glm.part.test_statistic")
	testFreedomFact       = parts.Fact("test_df", "regression.glm.part.test_df")
	testPFact             = parts.Fact("test_p", "regression.glm.test_p")

	// The members of these are named after the terms: intercept, lwt, race_2.
	coefficientFacts = parts.Family("coefficient", "regression.glm.part.coefficient_of")
	stdErrorFacts    = parts.Family("std_error", "regression.glm.part.std_error_of")
	pValueFacts      = parts.Family("p_value", "regression.glm.part.p_value_of")
	lowFacts         = parts.Family("low", "regression.glm.part.low_of")
	highFacts        = parts.Family("high", "regression.glm.part.high_of")
)
