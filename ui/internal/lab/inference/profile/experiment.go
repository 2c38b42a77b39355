// Package profile has two parameters, and shows why an interval for one must let the other move.
package profile

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	picker = sample.NewPicker(sample.Gamma, sample.Normal, sample.Weibull, sample.Beta)

	guesses = [2]lab.Slider{newGuess("first", 0), newGuess("second", 1)}
	swap    = &lab.Switch{Key: "swap", Label: "inference.profile.swap"}

	showEllipse = &lab.Switch{Key: "ellipse", Label: "inference.profile.ellipse"}
	showMoments = &lab.Switch{Key: "moments", Label: "inference.profile.moments"}

	fitButton   = &lab.Button{Name: "fit", Label: "lab.fit", Glide: true, Primary: true}
	ridgeButton = &lab.Button{Name: "ridge", Label: "inference.profile.to_ridge", Glide: true}
)

// The guess is dragged on the surface, or along its slice.
const (
	dragBoth     figure.Gesture = "guess"
	dragInterest figure.Gesture = "interest"
)

// Experiment is inference/profile.
var Experiment = &lab.Experiment{
	ID:    "inference/profile",
	Title: "inference.profile.title",
	Parts: parts,

	HasIntervals: true,
	Controls: slices.Concat(
		picker.DataControls(restart, sample.AirConditioning, sample.Cars, sample.Newcomb, sample.Shares),
		picker.ModelControls(),
		[]lab.Control{sample.NewSample, lab.Heading{Label: "lab.guess"}},
		picker.Named(0, guesses[0]), picker.Named(1, guesses[1]),
		[]lab.Control{
			lab.Buttons{fitButton, ridgeButton},
			lab.Heading{Label: "lab.show"}, swap, showEllipse, showMoments,
		},
	),
	Remedies: []*lab.Button{picker.Remedy},
	Gestures: picker.Gestures(sample.Gestures{
		dragBoth: func(s lab.State, at lab.Pointer) lab.State {
			return setGuess(setGuess(s, interest(s), at.X), 1-interest(s), at.Y)
		},
		dragInterest: func(s lab.State, at lab.Pointer) lab.State { return setGuess(s, interest(s), at.X) },
	}),
	Presets: []lab.Preset{
		{Label: "inference.profile.preset_narrow", Set: lab.Settings{"source": "simulated", "n": 30, "truth": 8}},
		{Label: "inference.profile.preset_few", Set: lab.Settings{
			"source": "simulated", "family": "normal", "n": 4, "seed": 3, "ellipse": true,
		}},
		{Label: "inference.profile.preset_many", Set: lab.Settings{"source": "simulated", "n": 500, "ellipse": true}},
		{Label: "inference.profile.preset_moments", Set: lab.Settings{
			"source": "cars", "family": "gamma", "first": 3, "second": 0.09, "moments": true,
		}},
	},
	Settle: picker.Settle(restart),
	Show:   show,
}

// interest returns the index of the parameter whose profile is shown.
func interest(s lab.State) int {
	if swap.Get(s) {
		return 1
	}
	return 0
}

func newGuess(key string, parameter int) lab.Slider {
	span := func(s lab.State) (low, high float64) {
		// A rough error takes the other parameter as known, so the track needs many of them.
		const reach = 10
		m := picker.Model(s)
		theta, stdErrors := m.Rough(s.Data.Drawn().Columns[0].Values)
		low, high = sample.Window(theta[parameter], reach/3*stdErrors[parameter], 3, m.Range(parameter))
		return sample.Inside(low, high, m.Range(parameter))
	}
	return lab.Slider{Key: key, Min: -lab.Huge, Max: lab.Huge, Default: 1, Role: figure.Guess, Span: span}
}

// setGuess ignores a value that the parameter cannot have.
func setGuess(s lab.State, parameter int, value float64) lab.State {
	if !picker.Model(s).Range(parameter).Contains(value) {
		return s
	}
	return guesses[parameter].Set(s, value)
}

func restart(s lab.State) lab.State {
	theta, stdErrors := picker.Model(s).Rough(sample.Values(s))
	for j, reach := range []float64{0.5, 2.5} {
		s = setGuess(s, j, figure.Tidy(theta[j]+reach*stdErrors[j], stdErrors[j]))
	}
	return s
}
