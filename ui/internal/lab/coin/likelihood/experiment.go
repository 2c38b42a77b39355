// Package likelihood sets the binomial distribution beside the likelihood function.
package likelihood

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

var (
	holdRatio = &lab.Switch{Key: "hold_ratio", Label: "coin.hold_ratio"}
	// heldRatio remembers k/n while n moves, so that rounding k does not make it drift.
	heldRatio = &lab.Slider{Key: "ratio", Max: 1, Default: 0.7, When: lab.Never}
	guess     = &lab.Slider{Key: "p", Label: "coin.p", Max: 1, Default: 0.5, Role: figure.Guess}
	useLog    = &lab.Switch{Key: "log", Label: "coin.likelihood.use_log"}
	zoomIn    = &lab.Switch{Key: "zoom", Label: "coin.likelihood.zoom"}
	fitButton = &lab.Button{Name: "fit", Label: "lab.fit", Glide: true, Primary: true}
)

// Experiment is coin/likelihood.
var Experiment = &lab.Experiment{
	ID:           "coin/likelihood",
	Title:        "coin.likelihood.title",
	HasIntervals: true,
	Parts:        parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"},
		outcomes, tosses.N, tosses.Heads, holdRatio, heldRatio, tosses.Presses, tosses.Buttons,
		lab.Heading{Label: "lab.guess"}, guess, lab.Buttons{fitButton},
		lab.Heading{Label: "lab.show"}, useLog, zoomIn, tosses.Reveal,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"p": func(s lab.State, p lab.Pointer) lab.State { return guess.Set(s, p.X) },
		"k": func(s lab.State, p lab.Pointer) lab.State { return tosses.Heads.Set(s, p.X) },
	},
	Presets: []lab.Preset{
		{Label: "coin.one_head", Set: lab.Settings{"n": 1, "k": 1}},
		{Label: "coin.likelihood.narrow", Set: lab.Settings{"n": 100, "k": 70, "p": 0.65, "hold_ratio": true}},
		{Label: "coin.likelihood.underflow", Set: lab.Settings{"n": 10000, "k": 7000, "p": 0.7, "zoom": true}},
	},
	Settle: settle,
	Show:   show,
}

// settle follows the data, and lets go of them once the sliders no longer show their counts.
func settle(before, after lab.State) lab.State {
	if before.Data != after.Data && tosses.Count(before) == tosses.Count(after) {
		after = adoptCount(after) // the table was edited
	}
	if before.Data != after.Data {
		before = after // new data bring their own k/n
	}
	after = settleRatio(before, after)
	if after.Data.Rows() > 0 && tosses.Count(after) != countOutcomes(after.Data) {
		return outcomes.Choose(after, outcomes.Sources[0])
	}
	return after
}

// settleRatio moves k with n while the ratio is held, and otherwise remembers the ratio.
func settleRatio(before, after lab.State) lab.State {
	changed := func(slider *lab.Slider) bool { return slider.Get(before) != slider.Get(after) }
	// The slider's own value tells whether k was set, for Count cuts k down to a smaller n.
	headsWereSet := changed(tosses.Heads) || changed(tosses.Presses)
	holding := holdRatio.Get(after) && !headsWereSet
	now := tosses.Count(after)
	heldHeads := math.Round(heldRatio.Get(after) * float64(now.Tosses))
	switch {
	case holding && changed(tosses.N):
		return tosses.Heads.Set(after, heldHeads)
	case now.Tosses > 0 && (!holding || heldHeads != float64(now.Heads)):
		return heldRatio.Set(after, float64(now.Heads)/float64(now.Tosses))
	}
	return after
}
