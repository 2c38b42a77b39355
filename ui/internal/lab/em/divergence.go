package em

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const (
	// divergenceNarrowest keeps every entropy above 0, so that its bar points the same way.
	divergenceNarrowest  = 0.25
	divergenceMostPoints = 10_000
)

var (
	divergenceMean    = &lab.Slider{Key: "mean", Label: "em.divergence.mean", Min: -5, Max: 5, Default: 1.2, Role: figure.Guess}
	divergenceSigma   = &lab.Slider{Key: "sigma", Label: "em.divergence.sigma", Min: divergenceNarrowest, Max: 5, Default: 1.8, Scale: lab.Log, Role: figure.Guess}
	divergenceFit     = &lab.Button{Label: "lab.fit", Glide: true, Primary: true}
	divergenceReverse = &lab.Switch{Key: "reverse", Label: "em.divergence.reverse"}

	divergenceWeight = &lab.Slider{Key: "weight", Label: "em.divergence.weight", Min: 0.05, Max: 0.95, Default: 0.5}
	divergenceMeans  = [2]*lab.Slider{
		{Key: "mean1", Label: "em.divergence.mean1", Min: -4, Max: 4, Default: -2},
		{Key: "mean2", Label: "em.divergence.mean2", Min: -4, Max: 4, Default: 2},
	}
	divergenceSigmas = [2]*lab.Slider{
		{Key: "sigma1", Label: "em.divergence.sigma1", Min: divergenceNarrowest, Max: 2, Default: 0.5, Scale: lab.Log},
		{Key: "sigma2", Label: "em.divergence.sigma2", Min: divergenceNarrowest, Max: 2, Default: 0.5, Scale: lab.Log},
	}
	divergencePoints = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 1, Max: divergenceMostPoints, Default: 1000, Whole: true, Scale: lab.Count, When: divergenceForward,
	}
)

// Divergence shows that maximum likelihood minimises KL(p ‖ q), and what KL(q ‖ p) does instead.
var Divergence = &lab.Experiment{
	ID:    "em/divergence",
	Title: "em.divergence.title",
	Controls: []lab.Control{
		lab.Heading{Label: "em.divergence.model"}, divergenceMean, divergenceSigma, divergenceReverse,
		lab.Buttons{divergenceFit, lab.NewSample(divergenceForward)}, divergencePoints,
		lab.Heading{Label: "em.divergence.truth"}, divergenceWeight,
		divergenceMeans[0], divergenceSigmas[0], divergenceMeans[1], divergenceSigmas[1],
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"mean": func(s lab.State, p lab.Pointer) lab.State { return divergenceMean.Set(s, p.X) },
		"sigma": func(s lab.State, p lab.Pointer) lab.State {
			return divergenceSigma.Set(s, figure.Tidy(math.Abs(p.X-divergenceMean.Get(s)), 0.01))
		},
		"hump": divergenceDragHump,
	},
	Presets: []lab.Preset{
		{Label: "em.divergence.preset_one_hump", Set: lab.Settings{"mean": 2, "sigma": 0.8}},
		{Label: "em.divergence.preset_reverse", Set: lab.Settings{"reverse": true, "mean": 0.6, "sigma": 0.6}},
		{Label: "em.divergence.preset_normal", Set: lab.Settings{"mean1": 0, "mean2": 0, "sigma1": 1, "sigma2": 1}},
	},
	Show: showDivergence,
}

func divergenceForward(s lab.State) bool { return !divergenceReverse.Get(s) }

// divergenceShape is the true density's two humps.
type divergenceShape struct {
	weights [2]float64
	humps   [2]stats.Normal
}

func divergenceShapeOf(s lab.State) (shape divergenceShape) {
	shape.weights = [2]float64{divergenceWeight.Get(s), 1 - divergenceWeight.Get(s)}
	for k := range shape.humps {
		shape.humps[k] = stats.Normal{Mu: divergenceMeans[k].Get(s), Sigma: divergenceSigmas[k].Get(s)}
	}
	return shape
}

// height returns that of a hump by itself.
func (shape divergenceShape) height(k int) float64 {
	return shape.weights[k] * math.Exp(shape.humps[k].LogProb(shape.humps[k].Mu))
}

// divergenceDragHump moves the top of a hump. Its area stays, so a higher one is narrower.
func divergenceDragHump(s lab.State, p lab.Pointer) lab.State {
	shape := divergenceShapeOf(s)
	sigma := shape.humps[p.Index].Sigma * shape.height(p.Index) / max(p.Y, 1e-3)
	return divergenceSigmas[p.Index].Set(divergenceMeans[p.Index].Set(s, p.X), figure.Tidy(sigma, 0.01))
}
