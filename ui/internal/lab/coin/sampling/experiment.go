// Package sampling repeats an experiment, to show how the estimate and its intervals vary.
package sampling

import (
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/anchor"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

var (
	trueP    = &lab.Slider{Key: "p", Label: "coin.sampling.p", Max: 1, Default: 0.7, Role: figure.Truth}
	anchored = anchor.Sliders{trueP}
	method   = &lab.Choice[coin.Method]{Key: "method", Options: []lab.Option[coin.Method]{
		{Name: "wald", Label: "coin.sampling.wald", Value: coin.Wald},
		{Name: "wilson", Label: "coin.sampling.wilson", Value: coin.Wilson},
		{Name: "likelihood", Label: "coin.sampling.likelihood", Value: coin.LikelihoodRatio},
	}}
)

// Experiment is coin/sampling.
var Experiment = &lab.Experiment{
	ID:           "coin/sampling",
	Title:        "coin.sampling.title",
	HasIntervals: true,
	Parts:        parts,
	Controls: []lab.Control{
		lab.Heading{Label: "coin.sampling.experiment"}, trueP, tosses.N, anchor.Control,
		lab.Heading{Label: "repeats.heading"}, lab.Repeats, lab.DrawRepeats, lab.RestartRepeats,
		lab.Heading{Label: "coin.part.interval"}, method,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"p": func(s lab.State, p lab.Pointer) lab.State { return trueP.Set(anchored.Hold(s), p.X) },
	},
	Presets: []lab.Preset{
		{Label: "coin.sampling.wald_fails", Set: lab.Settings{"p": 0.1, "step": "end"}},
		{Label: "coin.sampling.wilson_holds", Set: lab.Settings{"p": 0.1, "method": "wilson", "step": "end"}},
		{Label: "coin.sampling.normal_limit", Set: lab.Settings{"n": 1000, "repeats": 10000, "step": "end"}},
	},
	FirstStep: 200,
	Settle:    anchor.Release,
	Show:      show,
}
