// Package families takes maximum likelihood beyond the coin, to other families with one parameter.
package families

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	picker = sample.NewPicker(
		sample.Exponential, sample.Poisson, sample.Geometric, sample.NormalMean, sample.CauchyCentre, sample.Uniform)

	guess = lab.Slider{
		Key: "theta", Min: -lab.Huge, Max: lab.Huge, Default: 1, Role: figure.Guess, Span: picker.ThetaSpan,
	}
	scale = picker.NewScale("inference.families.scale")

	showParabola = &lab.Switch{Key: "parabola", Label: "inference.families.show_parabola", Default: true}
	fitButton    = &lab.Button{Name: "fit", Label: "lab.fit", Glide: true, Primary: true}
)

const dragTheta figure.Gesture = "theta"

// Experiment is inference/families.
var Experiment = &lab.Experiment{
	ID:    "inference/families",
	Title: "inference.families.title",
	Parts: parts,

	HasIntervals: true,
	Controls: slices.Concat(
		picker.DataControls(restart, sample.Waits, sample.Counts, sample.HorseKicks, sample.AirConditioning,
			sample.Tanks, sample.Newcomb, sample.Apart),
		picker.ModelControls(),
		[]lab.Control{sample.NewSample, lab.Heading{Label: "lab.guess"}},
		picker.Named(0, guess),
		[]lab.Control{lab.Buttons{fitButton}, lab.Heading{Label: "lab.show"}, scale, showParabola},
	),
	Remedies: []*lab.Button{picker.Remedy},
	Gestures: picker.Gestures(sample.Gestures{dragTheta: lab.AsOffered}),
	Presets: []lab.Preset{
		{Label: "inference.families.preset_kicks", Set: lab.Settings{"source": "horse_kicks"}},
		{Label: "inference.families.preset_scale", Set: lab.Settings{"source": "aircondit", "scale": "reciprocal"}},
		{Label: "inference.families.preset_cliff", Set: lab.Settings{"source": "tanks", "theta": 260}},
		{Label: "inference.families.preset_peaks", Set: lab.Settings{
			"source": "apart", "spread": 0.7, "theta": -3.6, "step": "end", "parabola": false,
		}},
		{Label: "inference.families.preset_newton", Set: lab.Settings{"theta": 0.9, "step": 1, "parabola": false}},
	},
	Settle: settle,
	Show:   show,
}

func restart(s lab.State) lab.State { return startAt(s, picker.Beside(s, 1.4)) }

// startAt sets the guess, from which Newton's steps begin again.
func startAt(s lab.State, theta float64) lab.State { return guess.Set(s, theta).AtStep(0) }

func settle(before, after lab.State) lab.State {
	if guess.Get(before) != guess.Get(after) {
		after = after.AtStep(0)
	}
	return picker.Settle(restart)(before, after)
}
