package hmm

import (
	"context"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

type trace = stats.Trace[hmm.Model]

// problem is everything but the start that a run depends on.
type problem struct {
	data *lab.Data
	// symbols is 0 if numbers are observed.
	states, symbols int
	// counts says that the numbers have Poisson emissions.
	counts   bool
	restarts int
}

func problemOf(s lab.State) problem {
	return problem{data: s.Data, states: states.Int(s), symbols: symbolCount(s), counts: observesCounts(s)}
}

func (p problem) sequence() hmm.Sequence {
	if p.symbols > 0 {
		return hmm.Sequence{Symbols: p.data.Labels}
	}
	if p.counts {
		return hmm.Sequence{Counts: p.data.Columns[0].Values}
	}
	return hmm.Sequence{Values: p.data.Columns[0].Values}
}

// emissionsOf returns those of a start, as in [startEmissions]. Every symbol gets some
// chance, even one that the sequence lacks.
func (p problem) emissionsOf(start hmm.Model) []float64 {
	return slices.Concat(start.Emissions(p.symbols, 0.01)...)
}

// search returns the fit that the console's "fit hmm" finds with its default seed, or
// nil if that is not an ordinary one.
func (p problem) search(ctx context.Context, _ func(*hmm.Result)) (*hmm.Result, error) {
	found, err := hmm.Search(ctx, p.sequence(), p.states, hmm.Options{Restarts: p.restarts}, nil)
	if err != nil || !found.Stop.Ordinary() {
		return nil, err
	}
	return found, nil
}

// bestBIC returns the BIC of the best ordinary fit with some number of states, or NaN if there is none.
func (p problem) bestBIC(ctx context.Context, states int) float64 {
	p.states = states
	found, _ := p.search(ctx, nil)
	if found == nil {
		return math.NaN()
	}
	return found.Summary().BIC()
}

// fitSingle returns the greatest log L of a model with one state.
func (p problem) fitSingle(ctx context.Context, _ func(float64)) (float64, error) {
	fit, err := hmm.Search(ctx, p.sequence(), 1, hmm.Options{Steps: 2}, nil)
	if err != nil {
		return 0, err
	}
	return fit.LogLikelihood, nil
}

// attempt is a problem with a start. With the seed 0 every state stays with the given
// probability and is as wide as the data; with any other seed those numbers are random.
type attempt struct {
	problem
	emissions [mostStates * mostSymbols]float64
	stay      float64
	seed      int
	// best is set while the emissions are those from which the search found its fit.
	// The run then begins at the whole of that start.
	best *hmm.Result
}

func (p problem) attemptOf(s lab.State, found *hmm.Result) attempt {
	a := attempt{problem: p, stay: startStay.Get(s), seed: restartSeed.Int(s)}
	copy(a.emissions[:], startEmissions.Get(s))
	if found != nil && a.seed > 0 && moves.SameStart(startEmissions.Get(s), p.emissionsOf(found.Start)) {
		a.best = found
	}
	return a
}

func (a attempt) start() (hmm.Model, error) {
	if a.counts {
		if err := checkCounts(a.data); err != nil {
			return hmm.Model{}, err
		}
		for k := range a.states {
			a.emissions[k] = max(a.emissions[k], leastRate)
		}
	}
	if a.best != nil {
		return a.best.Start.WithEmissions(a.best.Start.Emissions(a.symbols, 0))
	}
	width := max(a.symbols, 1)
	emissions := slices.Collect(slices.Chunk(a.emissions[:a.states*width], width))
	if a.seed == 0 {
		return hmm.StartAt(a.sequence(), emissions, a.stay)
	}
	model, err := hmm.Start(a.sequence(), a.states, uint64(a.seed))
	if err != nil {
		return model, err
	}
	return model.WithEmissions(emissions)
}

// climb runs Baum–Welch for at most the given number of steps.
func (a attempt) climb(ctx context.Context, steps int) (trace, error) {
	start, err := a.start()
	if err != nil {
		return trace{}, err
	}
	if a.best != nil && steps == moves.MostIterations {
		steps += len(a.best.Trace) // enough to follow the search to its end
	}
	return hmm.Run(ctx, a.sequence(), start, hmm.Options{Steps: steps, ExactSteps: steps == 0})
}

// reading is what one model makes of the sequence.
type reading struct {
	// posterior[k][t] is P(state k at t | the whole sequence), and path is Viterbi's.
	posterior [][]float64
	path      []int
	// changes counts the path's changes of state, of which the first is at firstChange.
	changes, firstChange int
}

func (p problem) read(model hmm.Model) (r reading) {
	// Baum–Welch has found the sequence possible under each of its models.
	r.posterior, _, _ = hmm.Posterior(p.sequence(), model)
	r.path, _, _ = hmm.Viterbi(p.sequence(), model)
	for t := len(r.path) - 1; t > 0; t-- {
		if r.path[t] != r.path[t-1] {
			r.changes++
			r.firstChange = t
		}
	}
	return r
}
