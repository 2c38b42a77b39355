// Package prior updates a belief about the coin, toss by toss.
package prior

import (
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/anchor"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

var (
	shapeA     = shapeSlider("a", "coin.prior.a")
	shapeB     = shapeSlider("b", "coin.prior.b")
	anchored   = anchor.Sliders{shapeA, shapeB}
	flatButton = &lab.Button{
		Name: "flat", Label: "coin.prior.flat", Glide: true,
		Do: func(s lab.State) lab.State { return setBelief(s, uniform) },
	}
)

// uniform is the flat belief. Updated by the tosses, it is their likelihood scaled to area 1.
var uniform = coin.Beta{A: 1, B: 1}

// Experiment is coin/prior.
var Experiment = &lab.Experiment{
	ID:           "coin/prior",
	Title:        "coin.prior.title",
	HasIntervals: true,
	Parts:        parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, tosses.N, tosses.Heads, tosses.Presses, history, tosses.Buttons,
		lab.Heading{Label: "coin.prior.belief"}, shapeA, shapeB, anchor.Control, lab.Buttons{flatButton},
		lab.Heading{Label: "lab.show"}, tosses.Reveal,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{"prior": dragPrior, "toss": tosses.GoTo},
	Presets: []lab.Preset{
		{Label: "coin.one_head", Set: lab.Settings{"n": 1, "k": 1, "a": 1, "b": 1}},
		{Label: "coin.prior.stubborn", Set: lab.Settings{"n": 10, "k": 9, "a": 50, "b": 50}},
		{Label: "coin.prior.outweighed", Set: lab.Settings{"n": 500, "k": 350, "a": 4, "b": 16}},
	},
	FirstStep: lab.End,
	Settle:    settle,
	Show:      show,
}

func shapeSlider(key, label string) *lab.Slider {
	return &lab.Slider{Key: key, Label: label, Min: 0.1, Max: 1000, Default: 6, Scale: lab.Log, Role: figure.Third}
}

func belief(s lab.State) coin.Beta { return coin.Beta{A: shapeA.Get(s), B: shapeB.Get(s)} }

func setBelief(s lab.State, b coin.Beta) lab.State { return shapeA.Set(shapeB.Set(s, b.B), b.A) }

// dragPrior gives the prior its mean at the pointer, and makes its curve pass through there.
func dragPrior(s lab.State, p lab.Pointer) lab.State {
	b := coin.BetaThrough(min(max(p.X, 0.01), 0.99), p.Y)
	// Both shapes are scaled alike to stay within the sliders, which keeps the mean.
	scale := max(1, shapeA.Min/min(b.A, b.B))
	scale = min(scale, shapeA.Max/max(b.A, b.B))
	tidy := func(shape float64) float64 { return figure.Tidy(scale*shape, scale*shape/100) }
	return setBelief(anchored.Hold(s), coin.Beta{A: tidy(b.A), B: tidy(b.B)})
}

// settle moves the player to the last toss when the tosses change, and keeps
// the order of the earlier ones if a button added to them.
func settle(before, after lab.State) lab.State {
	after = anchor.Release(before, after)
	if tosses.Count(after) == tosses.Count(before) {
		return after
	}
	var counts []float64
	if tosses.Presses.Get(after) > tosses.Presses.Get(before) {
		counts = historyUpTo(before)
	}
	return history.Set(after, counts).AtStep(lab.End)
}
