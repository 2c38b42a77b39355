// Package variational sets variational inference, with a free q and a mean-field one, beside exact EM.
package variational

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/variational"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

// reach is the number of standard deviations at which ellipses are outlined and stretched.
const reach = 2

var (
	simulated = &lab.Choice[bool]{Key: "data", Options: []lab.Option[bool]{
		{Name: "four", Label: "em.variational.four", Value: false},
		{Name: "simulated", Label: "em.variational.simulated", Value: true},
	}}
	isSimulated = simulated.Is(true)
	trueTheta   = &lab.Slider{Key: "truth", Label: "em.variational.truth", Max: 2, Default: 1.5, When: isSimulated}
	points      = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 1, Max: 2000, Default: 50, Whole: true, Scale: lab.Count, When: isSimulated,
	}

	family = &lab.Choice[variational.Method]{Key: "family", Options: []lab.Option[variational.Method]{
		{Name: "mean_field", Label: "em.variational.mean_field", Value: variational.MeanField},
		{Name: "full", Label: "em.variational.full", Value: variational.Full},
	}}
	startTheta = &lab.Slider{
		Key: "theta", Label: "em.variational.theta", Max: 10, Default: 2, Role: figure.Guess,
		Span: func(lab.State) (low, high float64) { return 0, 3 },
	}
	means = [2]*lab.Slider{
		{Key: "mean1", Label: "em.variational.mean1", Min: -4, Max: 4, Default: 1.4, Role: figure.Guess},
		{Key: "mean2", Label: "em.variational.mean2", Min: -4, Max: 4, Default: 0.6, Role: figure.Guess},
	}
	sigmas = [2]*lab.Slider{
		sigmaSlider("sigma1", "em.variational.sigma1"),
		sigmaSlider("sigma2", "em.variational.sigma2"),
	}
	correlation = &lab.Slider{
		Key: "correlation", Label: "em.variational.correlation", Min: -0.995, Max: 0.995, Role: figure.Guess,
		When: family.Is(variational.Full),
	}
	bestQ = &lab.Button{Name: "best_q", Label: "em.variational.best_q", Glide: true, Do: takeBestQ}
)

func sigmaSlider(key, label string) *lab.Slider {
	return &lab.Slider{Key: key, Label: label, Min: 0.05, Max: 2, Default: 0.5, Scale: lab.Log, Role: figure.Guess}
}

// Experiment is em/variational.
var Experiment = &lab.Experiment{
	ID:    "em/variational",
	Title: "em.variational.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, simulated, trueTheta, points, lab.Buttons{lab.NewSample(isSimulated)},
		lab.Heading{Label: "em.variational.family"}, family,
		lab.Heading{Label: "em.start"}, startTheta, means[0], means[1], sigmas[0], sigmas[1], correlation,
		lab.Buttons{bestQ},
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"theta": func(s lab.State, p lab.Pointer) lab.State { return startTheta.Set(startHere(s), p.X) },
		"centre": func(s lab.State, p lab.Pointer) lab.State {
			s = means[0].Set(startHere(s), p.X)
			return means[1].Set(s, p.Y)
		},
		"stretch": stretch,
	},
	Presets: []lab.Preset{
		{Label: "em.variational.preset_mean_field", Set: lab.Settings{"step": "end"}},
		{Label: "em.variational.preset_full", Set: lab.Settings{"family": "full", "step": "end"}},
		{Label: "em.variational.preset_many", Set: lab.Settings{"data": "simulated", "n": 2000, "step": "end"}},
	},
	Show: show,
}

// problem is the data and the family of q.
type problem struct {
	x []float64
	// shown is the observation whose q is drawn and dragged.
	shown  float64
	method variational.Method
}

func problemOf(s lab.State) problem {
	p := problem{x: []float64{3, 1, -1, -3}, method: family.Get(s)}
	if isSimulated(s) {
		p.x = variational.Sample(trueTheta.Get(s), points.Int(s), s.Random(0))
	}
	// One that is large enough to pull the posterior off centre, but no outlier.
	typical := 1.3 * floats.Norm(p.x, 2) / math.Sqrt(float64(len(p.x)))
	p.shown = slices.MinFunc(p.x, func(a, b float64) int {
		return cmp.Compare(math.Abs(a-typical), math.Abs(b-typical))
	})
	return p
}

// climb runs a method from the learner's θ and q. It is too quick to need cancelling.
func (p problem) climb(s lab.State, method variational.Method) stats.Trace[variational.State] {
	q := variational.Gaussian{Correlation: correlation.Get(s)}
	for i := range 2 {
		q.Mean[i], q.Sigma[i] = means[i].Get(s), sigmas[i].Get(s)
	}
	options := variational.Options{Method: method, Q: q, Anchor: p.shown, Steps: moves.MostIterations}
	run, _ := variational.Run(context.Background(), p.x, startTheta.Get(s), options) // the sliders keep it valid
	return run
}

// after returns θ and q after a move. An E-step changes only q, and an M-step only θ.
func after(run stats.Trace[variational.State], move int) variational.State {
	state := run.Params[(move+1)/2]
	state.Theta = run.Params[move/2].Theta
	return state
}

func setQ(s lab.State, q variational.Gaussian) lab.State {
	for i := range 2 {
		s = means[i].Set(s, figure.Tidy(q.Mean[i], 1e-6))
		s = sigmas[i].Set(s, figure.Tidy(q.Sigma[i], 1e-6))
	}
	return correlation.Set(s, figure.Tidy(q.Correlation, 1e-6))
}

// startHere makes what the player shows the start, so that a drag takes hold of what is seen.
func startHere(s lab.State) lab.State {
	if s.Step == 0 {
		return s
	}
	p := problemOf(s)
	run := p.climb(s, p.method)
	here := after(run, s.Moment(2*run.Steps()).To)
	s = setQ(s, here.Q(p.shown))
	return startTheta.Set(s, figure.Tidy(here.Theta, 1e-6)).AtStep(0)
}

func takeBestQ(s lab.State) lab.State {
	s = startHere(s)
	p := problemOf(s)
	return setQ(s, p.method.BestQ(startTheta.Get(s), p.shown))
}

// stretch moves the point of q's outline that lies furthest along one axis. It is ρ
// times as far out along the other, so moving it sideways tilts a q that may correlate.
func stretch(s lab.State, p lab.Pointer) lab.State {
	s = startHere(s)
	at, own, other := [2]float64{p.X, p.Y}, p.Index, 1-p.Index
	s = sigmas[own].Set(s, figure.Tidy(math.Abs(at[own]-means[own].Get(s))/reach, 0.01))
	if !correlation.Shown(s) {
		return s
	}
	sideways := (at[other] - means[other].Get(s)) / reach / sigmas[other].Get(s)
	return correlation.Set(s, figure.Tidy(sideways, 0.01))
}
