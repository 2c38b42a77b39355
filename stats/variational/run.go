package variational

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// State is θ with a q for every observation.
type State struct {
	Theta float64
	// ELBO is summed over the observations. It never falls during a run.
	ELBO float64

	// Every update keeps q's covariance the same for all x, and its mean linear in x.
	base Gaussian
	gain [2]float64
}

// Q returns the q of an observation.
func (s State) Q(x float64) Gaussian {
	q := s.base
	q.Mean[0] += s.gain[0] * x
	q.Mean[1] += s.gain[1] * x
	return q
}

// Bound returns the ELBO of the observations at Theta, each with its q. Changing Theta
// first gives the curve that an M-step climbs.
func (s State) Bound(x ...float64) float64 { return summarise(x).elbo(s) }

// Gap returns Σ KL(q ‖ posterior) over the observations, which is log L − [State.Bound].
func (s State) Gap(x ...float64) float64 {
	sum := 0.0
	for _, v := range x {
		sum += KL(s.Q(v), Posterior(s.Theta, v))
	}
	return sum
}

// vector lists the numbers that make up q.
func (s State) vector() []float64 {
	q := s.base
	return []float64{s.gain[0], s.gain[1], q.Mean[0], q.Mean[1], q.Sigma[0], q.Sigma[1], q.Correlation}
}

// Options adjusts [Run]. The zero value runs exact EM to convergence.
type Options struct {
	Method Method
	// Q is where VI starts, for every observation. The zero value means the prior.
	// MeanField drops its correlation, and ExactEM does not use it.
	Q Gaussian
	// Anchor, unless 0, makes Q the start for an observation of this value. The mean of
	// any other's q is in proportion to its value, as that of its posterior is.
	Anchor float64
	// Steps is the most steps to take. Zero means 5,000.
	Steps int
	// ExactSteps takes just Steps steps, even 0, whether or not the run converges.
	ExactSteps bool
}

// Run raises the ELBO from the given θ, by improving q and θ in turn. Full VI takes half a
// natural-gradient step in q, and mean-field VI one sweep of coordinate ascent.
//
// The trace holds the true log L. Under VI that can fall, since what is climbed is
// [State.ELBO]. θ = 0 is a stationary point, which a run does not leave by itself.
func Run(ctx context.Context, x []float64, theta float64, options Options) (stats.Trace[State], error) {
	start := State{Theta: theta, base: cmp.Or(options.Q, Prior())}
	mean := start.base.Mean
	if options.Anchor != 0 {
		start.base.Mean, start.gain = [2]float64{}, [2]float64{mean[0] / options.Anchor, mean[1] / options.Anchor}
	}
	data, dataErr := check(x)
	rule, ruleErr := em.Limit(options.Steps, options.ExactSteps, 5000)
	if err := cmp.Or(dataErr, ruleErr, start.Q(options.Anchor).Validate()); err != nil {
		return stats.Trace[State]{}, err
	}
	if !(theta >= 0) {
		return stats.Trace[State]{}, &stats.DomainError{Name: "theta", Value: theta, Domain: "[0, ∞)"}
	}
	var step func(State) State
	switch options.Method {
	case ExactEM:
		start = start.exact()
		step = func(s State) State { return data.maximise(s).exact() }
	case Full:
		step = func(s State) State { return data.maximise(s.halfway()) }
	case MeanField:
		start.base.Correlation = 0
		step = func(s State) State { return data.maximise(s.sweep()) }
	default:
		return stats.Trace[State]{}, &stats.DomainError{
			Name: "method", Value: float64(options.Method), Domain: "[0, 2]",
		}
	}
	trace, err := em.Problem[State]{Rows: len(x), Step: func(s State) em.Update[State] {
		next := step(s)
		move := math.Sqrt(em.SquaredMove([]float64{s.Theta}, []float64{next.Theta})) +
			floats.Distance(s.vector(), next.vector(), 2)
		return em.Update[State]{LogLikelihood: data.elbo(s), Next: next, Move: move}
	}}.Run(ctx, start, rule)
	for t := range trace.Params {
		s := &trace.Params[t]
		s.ELBO, trace.LogLikelihood[t] = trace.LogLikelihood[t], data.logLikelihood(s.Theta)
	}
	return trace, err
}

// exact sets q to the posterior.
func (s State) exact() State {
	s.base, s.gain = Posterior(s.Theta, 0), Posterior(s.Theta, 1).Mean
	return s
}

// halfway averages the natural parameters of q, Σ⁻¹ and Σ⁻¹μ, with the best ones, which
// can be read off log p(x, z): I + θ²11ᵀ and θx·1.
func (s State) halfway() State {
	old, u := s.base.covariance().inverse(), s.Theta*s.Theta
	c := symmetric{(old.a + 1 + u) / 2, (old.b + u) / 2, (old.d + 1 + u) / 2}.inverse()
	average := func(mean [2]float64, best float64) [2]float64 {
		v := old.times(mean)
		return c.times([2]float64{(v[0] + best) / 2, (v[1] + best) / 2})
	}
	s.base = Gaussian{average(s.base.Mean, 0), [2]float64{math.Sqrt(c.a), math.Sqrt(c.d)}, c.b / math.Sqrt(c.a*c.d)}
	s.gain = average(s.gain, s.Theta)
	return s
}

// sweep makes each factor of q the best given the other: mean θ(x − θ·other)/(1 + θ²).
func (s State) sweep() State {
	u := s.Theta * s.Theta
	for i := range 2 {
		s.gain[i] = (s.Theta - u*s.gain[1-i]) / (1 + u)
		s.base.Mean[i] = -u * s.base.Mean[1-i] / (1 + u)
		s.base.Sigma[i] = 1 / math.Sqrt(1+u)
	}
	return s
}

// summary holds all that matters of the data: their number, and the means of x and x².
type summary struct {
	n, mean, square float64
}

func summarise(x []float64) summary {
	s := summary{n: float64(len(x))}
	for _, v := range x {
		s.mean += v / s.n
		s.square += v * v / s.n
	}
	return s
}

func check(x []float64) (summary, error) {
	if len(x) == 0 {
		return summary{}, &stats.TooFewError{Need: 1}
	}
	s := summarise(x)
	return s, em.CheckFinite(s.square)
}

func (d summary) logLikelihood(theta float64) float64 {
	variance := 1 + 2*theta*theta
	return -d.n / 2 * (math.Log(2*math.Pi*variance) + d.square/variance)
}

// meanSquare returns the mean of (a + b·x)² over the data.
func (d summary) meanSquare(a, b float64) float64 { return a*a + 2*a*b*d.mean + b*b*d.square }

// total returns z₁ + z₂ under q: its mean is a + b·x.
func (s State) total() (a, b, variance float64) {
	c := s.base.covariance()
	return s.base.Mean[0] + s.base.Mean[1], s.gain[0] + s.gain[1], c.a + 2*c.b + c.d
}

func (d summary) elbo(s State) float64 {
	a, b, variance := s.total()
	squares := d.meanSquare(-s.Theta*a, 1-s.Theta*b) + s.Theta*s.Theta*variance // E(x − θ(z₁+z₂))²
	for i, sigma := range s.base.Sigma {
		squares += d.meanSquare(s.base.Mean[i], s.gain[i]) + sigma*sigma // E zᵢ²
	}
	return d.n * (s.base.Entropy() - (squares+3*math.Log(2*math.Pi))/2)
}

// maximise is the M-step: the regression of x on z₁ + z₂ under q.
func (d summary) maximise(s State) State {
	a, b, variance := s.total()
	// Where q is so poor that it asks for a negative θ, wait for a better q. At 0, the
	// nearest θ allowed, the run would be stuck.
	if best := (a*d.mean + b*d.square) / (d.meanSquare(a, b) + variance); best >= 0 {
		s.Theta = best
	}
	return s
}
