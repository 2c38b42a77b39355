// Package divergence shows that maximum likelihood minimises KL(p ‖ q), and what KL(q ‖ p) does instead.
package divergence

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const (
	// narrowest keeps every entropy above 0, so that its bar points the same way.
	narrowest  = 0.25
	mostPoints = 10_000
)

var (
	mean  = &lab.Slider{Key: "mean", Label: "em.divergence.mean", Min: -5, Max: 5, Default: 1.2, Role: figure.Guess}
	sigma = &lab.Slider{
		Key: "sigma", Label: "em.divergence.sigma", Min: narrowest, Max: 5, Default: 1.8, Scale: lab.Log,
		Role: figure.Guess,
	}
	fit     = &lab.Button{Name: "fit", Label: "lab.fit", Glide: true, Primary: true}
	reverse = &lab.Switch{Key: "reverse", Label: "em.divergence.reverse"}

	weight    = &lab.Slider{Key: "weight", Label: "em.divergence.weight", Min: 0.05, Max: 0.95, Default: 0.5}
	humpMeans = [2]*lab.Slider{
		{Key: "mean1", Label: "em.divergence.mean1", Min: -4, Max: 4, Default: -2},
		{Key: "mean2", Label: "em.divergence.mean2", Min: -4, Max: 4, Default: 2},
	}
	humpSigmas = [2]*lab.Slider{
		{Key: "sigma1", Label: "em.divergence.sigma1", Min: narrowest, Max: 2, Default: 0.5, Scale: lab.Log},
		{Key: "sigma2", Label: "em.divergence.sigma2", Min: narrowest, Max: 2, Default: 0.5, Scale: lab.Log},
	}
	points = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 1, Max: mostPoints, Default: 1000, Whole: true, Scale: lab.Count,
		When: isForward,
	}
)

// Experiment is em/divergence.
var Experiment = &lab.Experiment{
	ID:    "em/divergence",
	Title: "em.divergence.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "em.divergence.model"}, mean, sigma, reverse,
		lab.Buttons{fit, lab.NewSample(isForward)}, points,
		lab.Heading{Label: "em.divergence.truth"}, weight,
		humpMeans[0], humpSigmas[0], humpMeans[1], humpSigmas[1],
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"mean": func(s lab.State, p lab.Pointer) lab.State { return mean.Set(s, p.X) },
		"sigma": func(s lab.State, p lab.Pointer) lab.State {
			return sigma.Set(s, figure.Tidy(math.Abs(p.X-mean.Get(s)), 0.01))
		},
		"hump": dragHump,
	},
	Presets: []lab.Preset{
		{Label: "em.divergence.preset_one_hump", Set: lab.Settings{"mean": 2, "sigma": 0.8}},
		{Label: "em.divergence.preset_reverse", Set: lab.Settings{"reverse": true, "mean": 0.6, "sigma": 0.6}},
		{Label: "em.divergence.preset_normal", Set: lab.Settings{"mean1": 0, "mean2": 0, "sigma1": 1, "sigma2": 1}},
	},
	Show: show,
}

func isForward(s lab.State) bool { return !reverse.Get(s) }

// shape is the true density's two humps.
type shape struct {
	weights [2]float64
	humps   [2]stats.Normal
}

func shapeOf(s lab.State) shape {
	truth := shape{weights: [2]float64{weight.Get(s), 1 - weight.Get(s)}}
	for k := range truth.humps {
		truth.humps[k] = stats.Normal{Mu: humpMeans[k].Get(s), Sigma: humpSigmas[k].Get(s)}
	}
	return truth
}

// height returns that of a hump by itself.
func (s shape) height(k int) float64 {
	return s.weights[k] * math.Exp(s.humps[k].LogProb(s.humps[k].Mu))
}

// dragHump moves the top of a hump. Its area stays, so a higher one is narrower.
func dragHump(s lab.State, p lab.Pointer) lab.State {
	truth := shapeOf(s)
	width := truth.humps[p.Index].Sigma * truth.height(p.Index) / max(p.Y, 1e-3)
	s = humpMeans[p.Index].Set(s, p.X)
	return humpSigmas[p.Index].Set(s, figure.Tidy(width, 0.01))
}
