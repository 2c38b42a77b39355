package em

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
)

// viReach is the number of standard deviations at which ellipses are outlined and stretched.
const viReach = 2

var (
	viData = &lab.OldChoice{Key: "data", Options: []lab.OldOption{
		{Value: "four", Label: "em.variational.four"}, {Value: "simulated", Label: "em.variational.simulated"},
	}}
	viSimulated = viData.Is("simulated")
	viTruth     = &lab.Slider{Key: "truth", Label: "em.variational.truth", Max: 2, Default: 1.5, When: viSimulated}
	viPoints    = &lab.Slider{Key: "n", Label: "lab.points", Min: 1, Max: 2000, Default: 50, Whole: true, Scale: lab.Count, When: viSimulated}

	viFamily = &lab.OldChoice{Key: "family", Options: []lab.OldOption{
		{Value: "mean_field", Label: "em.variational.mean_field"}, {Value: "full", Label: "em.variational.full"},
	}}
	viTheta = &lab.Slider{
		Key: "theta", Label: "em.variational.theta", Max: 10, Default: 2, Role: figure.Guess,
		Span: func(lab.State) (low, high float64) { return 0, 3 },
	}
	viMeans = [2]*lab.Slider{
		{Key: "mean1", Label: "em.variational.mean1", Min: -4, Max: 4, Default: 1.4, Role: figure.Guess},
		{Key: "mean2", Label: "em.variational.mean2", Min: -4, Max: 4, Default: 0.6, Role: figure.Guess},
	}
	viSigmas = [2]*lab.Slider{
		{Key: "sigma1", Label: "em.variational.sigma1", Min: 0.05, Max: 2, Default: 0.5, Scale: lab.Log, Role: figure.Guess},
		{Key: "sigma2", Label: "em.variational.sigma2", Min: 0.05, Max: 2, Default: 0.5, Scale: lab.Log, Role: figure.Guess},
	}
	viCorrelation = &lab.Slider{Key: "correlation", Label: "em.variational.correlation", Min: -0.995, Max: 0.995, Role: figure.Guess, When: viFamily.Is("full")}
	viBestQ       = &lab.Button{Label: "em.variational.best_q", Glide: true, Do: viTakeBestQ}
)

// Variational sets variational inference, with a free q and a mean-field one, beside exact EM.
var Variational = &lab.Experiment{
	ID:    "em/variational",
	Title: "em.variational.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, viData, viTruth, viPoints, lab.Buttons{lab.NewSample(viSimulated)},
		lab.Heading{Label: "em.variational.family"}, viFamily,
		lab.Heading{Label: "em.start"}, viTheta, viMeans[0], viMeans[1], viSigmas[0], viSigmas[1], viCorrelation, lab.Buttons{viBestQ},
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"theta": func(s lab.State, p lab.Pointer) lab.State { return viTheta.Set(viStartHere(s), p.X) },
		"centre": func(s lab.State, p lab.Pointer) lab.State {
			return viMeans[1].Set(viMeans[0].Set(viStartHere(s), p.X), p.Y)
		},
		"stretch": viStretch,
	},
	Presets: []lab.Preset{
		{Label: "em.variational.preset_mean_field", Set: lab.Settings{"step": "end"}},
		{Label: "em.variational.preset_full", Set: lab.Settings{"family": "full", "step": "end"}},
		{Label: "em.variational.preset_many", Set: lab.Settings{"data": "simulated", "n": 2000, "step": "end"}},
	},
	Show: showVariational,
}

// viProblem is the data and the family of q.
type viProblem struct {
	x []float64
	// shown is the observation whose q is drawn and dragged.
	shown  float64
	method variational.Method
}

func viProblemOf(s lab.State) viProblem {
	p := viProblem{x: []float64{3, 1, -1, -3}, method: variational.MeanField}
	if viSimulated(s) {
		p.x = variational.Sample(viTruth.Get(s), viPoints.Int(s), s.Random(0))
	}
	if viFamily.Get(s) == "full" {
		p.method = variational.Full
	}
	// One that is large enough to pull the posterior off centre, but no outlier.
	typical := 1.3 * floats.Norm(p.x, 2) / math.Sqrt(float64(len(p.x)))
	p.shown = slices.MinFunc(p.x, func(a, b float64) int { return cmp.Compare(math.Abs(a-typical), math.Abs(b-typical)) })
	return p
}

// climb runs a method from the learner's θ and q. It is too quick to need cancelling.
func (p viProblem) climb(s lab.State, method variational.Method) stats.Trace[variational.State] {
	q := variational.Gaussian{Correlation: viCorrelation.Get(s)}
	for i := range 2 {
		q.Mean[i], q.Sigma[i] = viMeans[i].Get(s), viSigmas[i].Get(s)
	}
	// The sliders keep the start valid.
	run, _ := variational.Run(context.Background(), p.x, viTheta.Get(s), variational.Options{Method: method, Q: q, Anchor: p.shown, Steps: mostIterations})
	return run
}

// viAfter returns θ and q after a move. An E-step changes only q, and an M-step only θ.
func viAfter(run stats.Trace[variational.State], move int) variational.State {
	state := run.Params[(move+1)/2]
	state.Theta = run.Params[move/2].Theta
	return state
}

func viSetQ(s lab.State, q variational.Gaussian) lab.State {
	for i := range 2 {
		s = viSigmas[i].Set(viMeans[i].Set(s, figure.Tidy(q.Mean[i], 1e-6)), figure.Tidy(q.Sigma[i], 1e-6))
	}
	return viCorrelation.Set(s, figure.Tidy(q.Correlation, 1e-6))
}

// viStartHere makes what the player shows the start, so that a drag takes hold of what is seen.
func viStartHere(s lab.State) lab.State {
	if s.Step == 0 {
		return s
	}
	p := viProblemOf(s)
	run := p.climb(s, p.method)
	here := viAfter(run, s.Moment(2*run.Steps()).To)
	return viTheta.Set(viSetQ(s, here.Q(p.shown)), figure.Tidy(here.Theta, 1e-6)).AtStep(0)
}

func viTakeBestQ(s lab.State) lab.State {
	s, p := viStartHere(s), viProblemOf(s)
	return viSetQ(s, p.method.BestQ(viTheta.Get(s), p.shown))
}

// viStretch moves the point of q's outline that lies furthest along one axis. It is ρ
// times as far out along the other, so moving it sideways tilts a q that may correlate.
func viStretch(s lab.State, p lab.Pointer) lab.State {
	s = viStartHere(s)
	at, own, other := [2]float64{p.X, p.Y}, p.Index, 1-p.Index
	s = viSigmas[own].Set(s, figure.Tidy(math.Abs(at[own]-viMeans[own].Get(s))/viReach, 0.01))
	if !viCorrelation.Shown(s) {
		return s
	}
	return viCorrelation.Set(s, figure.Tidy((at[other]-viMeans[other].Get(s))/viReach/viSigmas[other].Get(s), 0.01))
}
