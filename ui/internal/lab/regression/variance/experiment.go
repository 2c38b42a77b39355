// Package variance shows that the maximum likelihood estimate of σ² is too small on average.
package variance

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	pointCount = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 2, Max: 100, Default: 10, Whole: true, Scale: lab.Count,
	}
	coefficientCount = &lab.Slider{Key: "d", Label: "regression.variance.d", Min: 1, Max: 10, Default: 4, Whole: true}
	trueVariance     = &lab.Slider{
		Key: "variance", Label: "regression.variance.truth", Min: 0.25, Max: 2, Default: 1, Role: figure.Truth,
	}
)

// Experiment is regression/variance.
var Experiment = &lab.Experiment{
	ID:    "regression/variance",
	Title: "regression.variance.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, pointCount, trueVariance,
		lab.Heading{Label: "lab.model"}, coefficientCount,
		lab.Heading{Label: "repeats.heading"}, lab.Repeats, lab.DrawRepeats, lab.RestartRepeats,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{"variance": dragVariance},
	Presets: []lab.Preset{
		{Label: "regression.variance.familiar", Set: lab.Settings{"d": 1, "repeats": 10000, "step": "end"}},
		{Label: "regression.variance.greedy", Set: lab.Settings{"d": 8, "repeats": 10000, "step": "end"}},
		{Label: "regression.variance.fades", Set: lab.Settings{"n": 100, "d": 2, "step": "end"}},
	},
	FirstStep: 500,
	Show:      show,
}

func dragVariance(s lab.State, p lab.Pointer) lab.State {
	return trueVariance.Set(s, figure.Tidy(p.X, 0.01))
}
