package em

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const (
	boundReach      = 4 // of μ and of the data, either side of 0
	boundMostPoints = 24
)

// lopsided holds six values on the left and two on the right, so that a mixture with
// unequal weights fits one way round better than the other.
var lopsided = []float64{-3, -2.5, -2, -2, -1.5, -1, 1.5, 2.5}

var (
	boundPoints = &lab.Vector{Key: "points", Default: lopsided, MaxLength: boundMostPoints, Min: -boundReach, Max: boundReach}
	boundWeight = &lab.Slider{Key: "weight", Label: "em.bound.weight", Min: 0.05, Max: 0.95, Default: 0.25}
	boundStart  = &lab.Slider{Key: "start", Label: "em.bound.start", Min: -boundReach, Max: boundReach, Default: 0.3, Role: figure.Guess}
	boundShowQ  = &lab.Switch{Key: "q", Label: "em.bound.show_q"}
	boundPast   = &lab.Switch{Key: "earlier", Label: "em.bound.show_earlier", Default: true}
	boundRefill = &lab.Button{Label: "em.bound.refill", Do: func(s lab.State) lab.State { return boundPoints.Set(s, lopsided) }}
)

// Bound shows the lower bound on log L that an E-step builds and an M-step climbs.
var Bound = &lab.Experiment{
	ID:    "em/bound",
	Title: "em.bound.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.guess"}, boundStart,
		lab.Heading{Label: "lab.model"}, boundWeight,
		lab.Heading{Label: "lab.data"}, boundPoints, lab.Buttons{boundRefill},
		lab.Heading{Label: "lab.show"}, boundShowQ, boundPast,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"current": boundDragCurrent, lab.Move: boundMovePoint, lab.Erase: boundErase,
		"add": func(s lab.State, p lab.Pointer) lab.State {
			return boundPoints.Set(s, append(slices.Clip(boundPoints.Get(s)), p.X))
		},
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
	Show:      showBound,
}

// boundDragCurrent starts afresh from the pointer, at a move whose bound touches log L there.
func boundDragCurrent(s lab.State, p lab.Pointer) lab.State {
	if s.Step != 2 {
		s = s.AtStep(1)
	}
	return boundStart.Set(s, p.X)
}

func boundMovePoint(s lab.State, p lab.Pointer) lab.State {
	points := slices.Clone(boundPoints.Get(s))
	if p.Index < len(points) {
		points[p.Index] = p.X
	}
	return boundPoints.Set(s, points)
}

func boundErase(s lab.State, p lab.Pointer) lab.State {
	return boundPoints.Set(s, slices.DeleteFunc(slices.Clone(boundPoints.Get(s)), func(x float64) bool { return math.Abs(x-p.X) <= p.ReachX/2 }))
}
