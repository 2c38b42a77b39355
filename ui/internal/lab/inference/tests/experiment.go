// Package tests shows the likelihood-ratio, Wald and score tests on one curve, and how often each rejects.
package tests

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	picker = sample.NewPicker(sample.Bernoulli, sample.Poisson, sample.Exponential, sample.Geometric,
		sample.NormalMean, sample.BoundedMean, sample.Uniform)

	null = &lab.Slider{
		Key: "null", Label: "inference.tests.null", Min: -lab.Huge, Max: lab.Huge, Default: 0.5,
		Role: figure.Guess, Span: picker.ThetaSpan,
	}
	scale = newScale()

	elsewhere   = &lab.Switch{Key: "elsewhere", Label: "inference.tests.elsewhere"}
	alternative = &lab.Slider{
		Key: "alternative", Label: "inference.tests.alternative", Min: -lab.Huge, Max: lab.Huge, Default: 0.8,
		Role: figure.Truth, Span: picker.ThetaSpan, When: elsewhere.Get,
	}
)

const (
	dragNull        figure.Gesture = "null"
	dragAlternative figure.Gesture = "alternative"
)

// Experiment is inference/tests.
var Experiment = &lab.Experiment{
	ID:    "inference/tests",
	Title: "inference.tests.title",
	Parts: parts,

	HasIntervals: true,
	Controls: slices.Concat(
		picker.DataControls(restart, sample.Tosses, sample.Waits, sample.HorseKicks, sample.AirConditioning,
			sample.Tanks, sample.Newcomb),
		[]lab.Control{sample.Heads},
		picker.ModelControls(),
		[]lab.Control{
			lab.Heading{Label: "inference.tests.hypothesis"}, null, scale,
			lab.Heading{Label: "repeats.heading"}, elsewhere, alternative,
			lab.Repeats, lab.DrawRepeats, lab.RestartRepeats,
		},
	),
	Remedies: []*lab.Button{picker.Remedy},
	Gestures: sample.Gestures{dragNull: lab.AsOffered, dragAlternative: lab.AsOffered},
	Presets: []lab.Preset{
		{Label: "inference.tests.preset_rare", Set: lab.Settings{"n": 20, "k": 5, "null": 0.1, "repeats": 10000}},
		{Label: "inference.tests.preset_scale", Set: lab.Settings{
			"source": "waits", "null": 0.9, "scale": "reciprocal", "repeats": 10000,
		}},
		{Label: "inference.tests.preset_cliff", Set: lab.Settings{"source": "tanks", "null": 290, "repeats": 10000}},
		{Label: "inference.tests.preset_bound", Set: lab.Settings{
			"source": "simulated", "family": "bounded_mean", "truth": 0.5, "null": 0, "repeats": 10000,
		}},
		{Label: "inference.tests.preset_agree", Set: lab.Settings{
			"source": "horse_kicks", "null": 0.7, "repeats": 10000,
		}},
		{Label: "inference.tests.preset_power", Set: lab.Settings{
			"n": 30, "k": 19, "elsewhere": true, "alternative": 0.7,
		}},
	},
	FirstStep: lab.End,
	Settle:    picker.Settle(restart),
	Show:      show,
}

// newScale returns the choice of the axis for Wald's test, which the uniform does not have.
func newScale() *lab.Choice[iid.Scale] {
	choice := picker.NewScale("inference.tests.scale")
	choice.When = hasScale
	return choice
}

func hasScale(s lab.State) bool {
	family := picker.Family.Get(s)
	return family.CanRescale() && family != sample.Uniform
}

// restart proposes a hypothesis that the data leave in doubt. For a coin it is that the coin is fair.
func restart(s lab.State) lab.State {
	s = alternative.Set(s, picker.Beside(s, 0.5))
	if s.Data.Source == sample.Tosses.Source.ID && picker.Family.Get(s) == sample.Bernoulli {
		return null.Set(s, 0.5)
	}
	return null.Set(s, picker.Beside(s, -1.5))
}

// truth returns the θ that the repeats are drawn with.
func truth(s lab.State) float64 {
	if elsewhere.Get(s) {
		return alternative.Get(s)
	}
	return null.Get(s)
}
