// Package bound shows the lower bound on log L that an E-step builds and an M-step climbs.
package bound

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/pair"
)

const (
	reach      = 4 // of μ and of the data, either side of 0
	mostPoints = 24
)

var (
	values = &lab.Vector{Key: "points", Default: pair.Lopsided, MaxLength: mostPoints, Min: -reach, Max: reach}
	weight = &lab.Slider{Key: "weight", Label: "em.bound.weight", Min: 0.05, Max: 0.95, Default: 0.25}
	start  = &lab.Slider{
		Key: "start", Label: "em.bound.start", Min: -reach, Max: reach, Default: 0.3, Role: figure.Guess,
	}
	showQ       = &lab.Switch{Key: "q", Label: "em.bound.show_q"}
	showEarlier = &lab.Switch{Key: "earlier", Label: "em.bound.show_earlier", Default: true}
	refill      = &lab.Button{
		Name: "refill", Label: "em.bound.refill",
		Do: func(s lab.State) lab.State { return values.Set(s, pair.Lopsided) },
	}
)

// Experiment is em/bound.
var Experiment = &lab.Experiment{
	ID:    "em/bound",
	Title: "em.bound.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.guess"}, start,
		lab.Heading{Label: "lab.model"}, weight,
		lab.Heading{Label: "lab.data"}, values, lab.Buttons{refill},
		lab.Heading{Label: "lab.show"}, showQ, showEarlier,
	},
	Remedies: []*lab.Button{refill},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"current": dragCurrent, "add": addPoint, lab.Move: movePoint, lab.Erase: erasePoints,
	},
	Presets: []lab.Preset{
		{Label: "em.bound.preset_q", Set: lab.Settings{"q": true, "step": 2}},
		{Label: "em.bound.preset_highest", Set: lab.Settings{"start": 1, "step": "end"}},
		{Label: "em.bound.preset_lower", Set: lab.Settings{"start": -1, "step": "end"}},
		{Label: "em.bound.preset_slow", Set: lab.Settings{
			"points": []float64{-2, -1.4, -0.9, -0.4, 0.3, 0.8, 1.5, 2.1}, "weight": 0.5, "start": 0.1, "step": 9,
		}},
	},
	FirstStep: 1,
	Show:      show,
}

// dragCurrent starts afresh from the pointer, at a move whose bound touches log L there.
func dragCurrent(s lab.State, p lab.Pointer) lab.State {
	if s.Step != 2 {
		s = s.AtStep(1)
	}
	return start.Set(s, p.X)
}

func addPoint(s lab.State, p lab.Pointer) lab.State {
	return values.Set(s, append(slices.Clip(values.Get(s)), p.X))
}

func movePoint(s lab.State, p lab.Pointer) lab.State {
	points := slices.Clone(values.Get(s))
	if p.Index < len(points) {
		points[p.Index] = p.X
	}
	return values.Set(s, points)
}

func erasePoints(s lab.State, p lab.Pointer) lab.State {
	isNear := func(x float64) bool { return math.Abs(x-p.X) <= p.ReachX/2 }
	return values.Set(s, slices.DeleteFunc(slices.Clone(values.Get(s)), isNear))
}
