// Package overfitting shows that the likelihood of the training points always asks for more
// coefficients, and that ridge restrains them as a prior does.
package overfitting

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const highestDegree = 15

var (
	isWave     = lab.From("wave")
	wavePoints = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 1, Max: 100_000, Default: 20, Whole: true, Scale: lab.Count, When: isWave,
	}
	waveNoise = &lab.Slider{Key: "noise", Label: "regression.squares.sigma", Max: 1, Default: 0.3, When: isWave}
	input     = &lab.Input{
		Slots: []lab.Slot{{Label: "regression.x"}, {Label: "regression.y"}},
		Sources: []lab.Source{
			{
				ID: "wave", Label: "regression.overfitting.wave",
				Make: noisyWave, Random: true, Uses: []*lab.Slider{wavePoints, waveNoise},
			},
			lab.Motorcycle.Source("motorcycle", "regression.overfitting.motorcycle", "times", "accel"),
		},
	}
	holdOut = &lab.Switch{
		Key: "hold_out", Label: "regression.overfitting.hold_out", Default: true,
		When: func(s lab.State) bool { return !isWave(s) },
	}
	newSplit = &lab.Button{
		Name: "new_split", Label: "regression.overfitting.new_split", Do: lab.State.Reseeded, When: holdsOutRows,
	}

	degree = &lab.Slider{
		Key: "degree", Label: "regression.overfitting.degree", Max: highestDegree, Default: 12, Whole: true,
		Role: figure.Guess,
	}
	ridge = &lab.Slider{
		Key: "ridge", Label: "lab.ridge", Min: 1e-6, Max: 1000, Scale: lab.Log, Off: true, Role: figure.Third,
	}
	pickByHeldOut = &lab.Button{Name: "pick", Label: "regression.overfitting.pick", Primary: true, When: isTested}
	pickByAIC     = &lab.Button{
		Name: "pick_by_aic", Label: "regression.overfitting.pick_by_aic", Primary: true,
		When: func(s lab.State) bool { return !isTested(s) },
	}
	addRidge = &lab.Button{
		Name: "add_ridge", Label: "regression.overfitting.add_ridge",
		Do: func(s lab.State) lab.State { return ridge.Set(s, 0.1) },
	}

	showHeldOut = &lab.Switch{
		Key: "held_out", Label: "regression.overfitting.show_held_out", Default: true, When: isTested,
	}
)

// Experiment is regression/overfitting.
var Experiment = &lab.Experiment{
	ID:    "regression/overfitting",
	Title: "regression.overfitting.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, input, wavePoints, waveNoise, holdOut,
		lab.Buttons{lab.NewSample(isWave), newSplit},
		lab.Heading{Label: "lab.model"}, degree, ridge, lab.Buttons{pickByHeldOut, pickByAIC},
		lab.Heading{Label: "lab.show", When: isTested}, showHeldOut,
	},
	Remedies: []*lab.Button{addRidge},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"degree":  func(s lab.State, p lab.Pointer) lab.State { return degree.Set(s, p.X) },
		lab.Move:  lab.MovePoint,
		lab.Erase: lab.ErasePoints,
		lab.Paint: func(s lab.State, p lab.Pointer) lab.State { return s.WithData(s.Data.Added(0, p.X, p.Y)) },
	},
	Presets: []lab.Preset{
		{
			Label: "regression.overfitting.interpolate",
			Set:   lab.Settings{"source": "wave", "seed": 4, "n": 16, "degree": 15},
		},
		{
			Label: "regression.overfitting.tamed",
			Set:   lab.Settings{"source": "wave", "seed": 4, "n": 16, "degree": 15, "ridge": 1},
		},
		{Label: "regression.overfitting.more_data", Set: lab.Settings{"source": "wave", "n": 300, "degree": 15}},
	},
	Show: show,
}

// holdsOutRows reports whether some of the data's own rows are kept from the fit.
func holdsOutRows(s lab.State) bool { return !isWave(s) && holdOut.Get(s) }

// isTested reports whether the curves are tested on other points than they are fitted to.
func isTested(s lab.State) bool { return isWave(s) || holdOut.Get(s) }

func trueWave(x float64) float64 { return math.Sin(2 * math.Pi * x) }

func noisyWave(s lab.State) *lab.Data {
	x := figure.Span(0, 1, wavePoints.Int(s))
	y := regression.Normal.Simulate(trueWave, x, waveNoise.Get(s), s.Random(0))
	farthest := max(slices.Max(y), -slices.Min(y))
	reach := max(2, figure.RoundUp(1.05*farthest))
	return &lab.Data{Columns: []lab.Column{
		{Name: "x", Values: x, Low: -0.03, High: 1.03},
		{Name: "y", Values: y, Low: -reach, High: reach},
	}}
}
