// Package glm is the experiment with many predictors: generalised linear models of any table.
package glm

import (
	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// plot is what stands above the table.
type plot int

const (
	fitPlot plot = iota
	forestPlot
	residualPlots
)

var (
	input = &lab.Input{Whole: true, Sources: sources(), Adopt: adopt}

	// These hold the names of columns. Of the predictors, factors lists those whose numbers are categories.
	response   = &lab.Names{Key: "response"}
	predictors = &lab.Names{Key: "predictors"}
	factors    = &lab.Names{Key: "factors"}
	trials     = &lab.Names{Key: "trials"}
	exposure   = &lab.Names{Key: "exposure"}
	weights    = &lab.Names{Key: "weights"}

	family = &lab.Choice[glm.Family]{Key: "family", Options: []lab.Option[glm.Family]{
		{Name: "normal", Label: "regression.glm.normal", Value: glm.Normal},
		{Name: "binomial", Label: "regression.glm.binomial", Value: glm.Binomial},
		{Name: "poisson", Label: "regression.glm.poisson", Value: glm.Poisson},
	}}
	links = []lab.Option[glm.Link]{
		{Name: "logit", Label: "regression.glm.logit", Value: glm.Logit},
		{Name: "probit", Label: "regression.glm.probit", Value: glm.Probit},
		{Name: "cloglog", Label: "regression.glm.cloglog", Value: glm.CLogLog},
	}
	link = &lab.Choice[glm.Link]{Key: "link", Options: links, When: family.Is(glm.Binomial)}

	// The kept model shares the response, the family, the trials and the weights with the current one.
	kept           = &lab.Switch{Key: "kept", When: lab.Never}
	keptPredictors = &lab.Names{Key: "kept_predictors"}
	keptFactors    = &lab.Names{Key: "kept_factors"}
	keptExposure   = &lab.Names{Key: "kept_exposure"}
	keptLink       = &lab.Choice[glm.Link]{Key: "kept_link", Options: links, When: lab.Never}

	shownPlot = &lab.Choice[plot]{Key: "plot", Options: []lab.Option[plot]{
		{Name: "fit", Label: "regression.glm.fit_plot", Value: fitPlot},
		{Name: "forest", Label: "regression.glm.forest_plot", Value: forestPlot},
		{Name: "residuals", Label: "regression.glm.residual_plots", Value: residualPlots},
	}}
	comparing = &lab.Choice[bool]{Key: "table", When: kept.Get, Options: []lab.Option[bool]{
		{Name: "coefficients", Label: "regression.glm.coefficients", Value: false},
		{Name: "comparison", Label: "regression.glm.comparison", Value: true},
	}}
	asRatios = &lab.Switch{Key: "ratios", Label: "regression.glm.as_ratios", When: offersRatios}
	// along names the predictor on the horizontal axis. If it names none, the first stands there.
	along = &lab.Names{Key: "along"}
	// probe holds the value of that predictor at which the fit is read.
	probe = &lab.Slider{Key: "at", Min: unplaced, Max: -unplaced, Default: unplaced, When: lab.Never}

	keepButton   = &lab.Button{Name: "keep", Label: "regression.glm.keep", Primary: true}
	forgetButton = &lab.Button{Name: "forget", Label: "regression.glm.forget", Do: forget, When: kept.Get}
	typedButton  = &lab.Button{Name: "open_typed", Label: "regression.glm.open_typed", Opens: "model/fit"}
	factorButton = &lab.Button{Name: "as_factor", Label: "regression.glm.as_factor"}
)

// unplaced leaves the probe at the mean of its predictor, or at the baseline.
const unplaced = -1e300

const dragProbe figure.Gesture = "at"

// Experiment is regression/glm.
var Experiment = &lab.Experiment{
	ID:           "regression/glm",
	Title:        "regression.glm.title",
	HasIntervals: true,
	Parts:        parts,
	Controls: []lab.Control{
		lab.Heading{Label: "regression.glm.data_and_model"}, input,
		lab.Derived(responseList), family, link, lab.Derived(sizeList), lab.Derived(weightList),
		lab.Derived(predictorTicks), shownPlot, lab.Derived(alongList), asRatios,
		lab.Buttons{keepButton, forgetButton}, comparing, lab.Buttons{typedButton},
		response, predictors, factors, trials, exposure, weights, along, probe,
		kept, keptPredictors, keptFactors, keptExposure, keptLink,
	},
	Remedies: []*lab.Button{factorButton},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		dragProbe: func(s lab.State, p lab.Pointer) lab.State { return probe.Set(s, p.X) },
		lab.Move:  movePoint,
	},
	Presets: []lab.Preset{
		{Label: "regression.glm.preset.drop", Set: lab.Settings{
			"predictors": "lwt\nsmoke", "table": "comparison",
			"kept": true, "kept_predictors": "lwt\nrace\nsmoke", "kept_factors": "race",
		}},
		{Label: "regression.glm.preset.links", Set: lab.Settings{
			"source": "beetles", "link": "cloglog", "table": "comparison", "kept": true, "kept_predictors": "dose",
		}},
		{Label: "regression.glm.preset.rates", Set: lab.Settings{"source": "ships", "plot": "forest", "ratios": true}},
		{Label: "regression.glm.preset.spread", Set: lab.Settings{"source": "absences", "plot": "residuals"}},
	},
	Settle: settle,
	Show:   show,
}

func keep(s lab.State) lab.State {
	s = keptPredictors.Set(s, predictors.Get(s)...)
	s = keptFactors.Set(s, factors.Get(s)...)
	s = keptExposure.Set(s, exposure.Get(s)...)
	s = keptLink.Set(s, link.Get(s))
	return comparing.Set(kept.Set(s, true), true)
}

func forget(s lab.State) lab.State {
	s = without(s, keptPredictors, keptFactors, keptExposure)
	s = keptLink.Set(s, glm.Logit)
	return comparing.Set(kept.Set(s, false), false)
}

func without(s lab.State, lists ...*lab.Names) lab.State {
	for _, names := range lists {
		s = names.Set(s)
	}
	return s
}

// settle follows a renamed column, and drops what a change has robbed of its meaning.
func settle(before, after lab.State) lab.State {
	after = followRenaming(before, after)
	old, now := currentSpec(before), currentSpec(after)
	sameOutcome := old.Response == now.Response && old.Family == now.Family
	if !sameOutcome || old.Trials != now.Trials || old.Weights != now.Weights {
		after = forget(after)
	}
	oldColumn, column := alongColumn(before), alongColumn(after)
	if oldColumn != column || old.isNamedFactor(oldColumn) != now.isNamedFactor(column) {
		after = probe.Set(after, unplaced)
	}
	return after
}
