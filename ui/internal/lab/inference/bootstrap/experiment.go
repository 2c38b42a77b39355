// Package bootstrap refits a model to new data, to see how far its standard error can be trusted.
package bootstrap

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	picker = sample.NewPicker(sample.Poisson, sample.Exponential, sample.NegBinomial, sample.Geometric,
		sample.Bernoulli, sample.Normal, sample.Gamma, sample.Weibull, sample.Beta, sample.Cauchy, sample.Uniform)

	// quantity is the name of what is estimated. A model without it shows its first parameter.
	quantity     = &lab.Names{Key: "quantity", Default: []string{"mean"}}
	quantityList = lab.FromScene("quantity")

	reach = &lab.Slider{
		Key: "reach", Label: "inference.bootstrap.reach", Min: 0.1, Max: 10, Default: 1.96, Role: figure.Guess,
		When: func(s lab.State) bool { return picker.Family.Get(s) != sample.Uniform },
	}
)

const dragReach figure.Gesture = "reach"

// Experiment is inference/bootstrap.
var Experiment = &lab.Experiment{
	ID:    "inference/bootstrap",
	Title: "inference.bootstrap.title",
	Parts: parts,

	HasIntervals: true,
	Controls: slices.Concat(
		picker.DataControls(restart, sample.Absences, sample.AirConditioning, sample.HorseKicks, sample.Newcomb,
			sample.Tanks, sample.Cars, sample.Waits),
		picker.ModelControls(),
		[]lab.Control{
			lab.Heading{Label: "lab.show"}, quantity, quantityList, reach,
			lab.Heading{Label: "repeats.heading"}, lab.Repeats, lab.DrawRepeats, lab.RestartRepeats,
		},
	),
	Remedies: []*lab.Button{picker.Remedy},
	Gestures: picker.Gestures(sample.Gestures{dragReach: lab.AsOffered}),
	Presets: []lab.Preset{
		{Label: "inference.bootstrap.preset_wrong", Set: lab.Settings{"source": "absences"}},
		{Label: "inference.bootstrap.preset_mended", Set: lab.Settings{"source": "absences", "family": "negbinomial"}},
		{Label: "inference.bootstrap.preset_right", Set: lab.Settings{"source": "horse_kicks"}},
		{Label: "inference.bootstrap.preset_small", Set: lab.Settings{"source": "aircondit"}},
		{Label: "inference.bootstrap.preset_outliers", Set: lab.Settings{"source": "newcomb", "quantity": "sd"}},
		{Label: "inference.bootstrap.preset_cliff", Set: lab.Settings{"source": "tanks"}},
	},
	FirstStep: lab.End,
	Settle:    picker.Settle(restart),
	Show:      show,
}

// restart has nothing to do, since no value is in the data's units.
func restart(s lab.State) lab.State { return s }
