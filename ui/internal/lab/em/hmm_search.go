package em

import (
	"context"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// hmmProblem is everything but the start that a run depends on.
type hmmProblem struct {
	data *lab.Data
	// symbols is 0 if numbers are observed.
	states, symbols int
	restarts        int
}

func hmmProblemOf(s lab.State) hmmProblem {
	return hmmProblem{data: s.Data, states: hmmStates.Int(s), symbols: hmmSymbols(s)}
}

func (p hmmProblem) sequence() hmm.Sequence {
	if p.symbols > 0 {
		return hmm.Sequence{Symbols: p.data.Labels}
	}
	return hmm.Sequence{Values: p.data.Columns[0].Values}
}

// emissionsOf returns those of a start, as in [hmmEmissions]. Every symbol gets some
// chance, even one that the sequence lacks.
func (p hmmProblem) emissionsOf(start hmm.Model) []float64 {
	return slices.Concat(start.Emissions(p.symbols, 0.01)...)
}

// hmmStart is where a run begins. With the seed 0 every state stays with the given
// probability and is as wide as the data; with any other seed those numbers are random.
type hmmStart struct {
	emissions [hmmMostStates * hmmMostSymbols]float64
	stay      float64
	seed      int
	// best is set while the emissions are those from which the search found its fit.
	// The run then begins at the whole of that start.
	best *hmm.Result
}

func (p hmmProblem) startOf(s lab.State, found *hmm.Result) hmmStart {
	start := hmmStart{stay: hmmStay.Get(s), seed: hmmRestart.Int(s)}
	copy(start.emissions[:], hmmEmissions.Get(s))
	if found != nil && start.seed > 0 && sameNumbers(hmmEmissions.Get(s), p.emissionsOf(found.Start)) {
		start.best = found
	}
	return start
}

func (p hmmProblem) modelAt(start hmmStart) (hmm.Model, error) {
	if start.best != nil {
		return start.best.Start.WithEmissions(start.best.Start.Emissions(p.symbols, 0))
	}
	width := max(p.symbols, 1)
	emissions := slices.Collect(slices.Chunk(start.emissions[:p.states*width], width))
	if start.seed == 0 {
		return hmm.StartAt(p.sequence(), emissions, start.stay)
	}
	model, err := hmm.Start(p.sequence(), p.states, uint64(start.seed))
	if err != nil {
		return model, err
	}
	return model.WithEmissions(emissions)
}

type hmmRun struct {
	stats.Trace[hmm.Model]
	err error
}

// climb runs Baum–Welch for at most the given number of steps.
func (p hmmProblem) climb(ctx context.Context, from hmmStart, steps int) (run hmmRun) {
	if from.best != nil && steps == mostIterations {
		steps += len(from.best.Trace) // enough to follow the search to its end
	}
	var start hmm.Model
	if start, run.err = p.modelAt(from); run.err == nil {
		run.Trace, run.err = hmm.Run(ctx, p.sequence(), start, hmm.Options{Steps: steps, ExactSteps: steps == 0})
	}
	return run
}

// ordinary reports whether the run ended with all its states visited and spread out.
func (r hmmRun) ordinary() bool {
	return r.err == nil && r.Steps() > 0 && r.Stop.Ordinary()
}

// search returns the fit that the console's "fit hmm" finds with its default seed, or
// nil if that is not an ordinary one.
func (p hmmProblem) search(ctx context.Context, _ func(*hmm.Result)) *hmm.Result {
	found, err := hmm.Search(ctx, p.sequence(), p.states, hmm.Options{Restarts: p.restarts}, nil)
	if err != nil || !found.Stop.Ordinary() {
		return nil
	}
	return found
}

// hmmReading is what one model makes of the sequence.
type hmmReading struct {
	// posterior[k][t] is P(state k at t | the whole sequence), and path is Viterbi's.
	posterior [][]float64
	path      []int
	// changes counts the path's changes of state, of which the first is at firstChange.
	changes, firstChange int
}

func (p hmmProblem) read(model hmm.Model) (r hmmReading) {
	// Baum–Welch has found the sequence possible under each of its models.
	r.posterior, _, _ = hmm.Posterior(p.sequence(), model)
	r.path, _, _ = hmm.Viterbi(p.sequence(), model)
	for t := len(r.path) - 1; t > 0; t-- {
		if r.path[t] != r.path[t-1] {
			r.changes, r.firstChange = r.changes+1, t
		}
	}
	return r
}
