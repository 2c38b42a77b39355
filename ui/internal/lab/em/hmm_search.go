package em

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// hmmProblem is everything but the start that a run depends on.
type hmmProblem struct {
	data *lab.Data
	// symbols is 0 if numbers are observed.
	states, symbols int
}

func hmmProblemOf(s lab.State) hmmProblem { return hmmProblem{s.Data, hmmStates.Int(s), hmmSymbols(s)} }

func (p hmmProblem) sequence() hmm.Sequence {
	if p.symbols > 0 {
		return hmm.Sequence{Symbols: p.data.Labels}
	}
	return hmm.Sequence{Values: p.data.Columns[0].Values}
}

// randomEmissions returns those of the random start with the given seed, as in [hmmEmissions].
func (p hmmProblem) randomEmissions(seed int) ([]float64, error) {
	model, err := hmm.Start(p.sequence(), p.states, uint64(seed))
	emissions := model.Means
	for _, row := range model.Emission {
		// Every symbol gets some chance, even one that the sequence lacks.
		all := make([]float64, p.symbols)
		copy(all, row)
		floats.AddConst(0.01/float64(p.symbols), all)
		floats.Scale(1/floats.Sum(all), all)
		emissions = append(emissions, all...)
	}
	return emissions, err
}

// hmmStart is where a run begins. With the seed 0 every state stays with the given
// probability and is as wide as the data; with any other seed those numbers are random.
type hmmStart struct {
	emissions [hmmMostStates * hmmMostSymbols]float64
	stay      float64
	seed      int
}

func newHMMStart(emissions []float64, stay float64, seed int) hmmStart {
	start := hmmStart{stay: stay, seed: seed}
	copy(start.emissions[:], emissions)
	return start
}

func (p hmmProblem) modelAt(start hmmStart) (hmm.Model, error) {
	emissions, stay, seed := start.emissions[:p.states*max(p.symbols, 1)], start.stay, start.seed
	model, err := hmm.Start(p.sequence(), p.states, uint64(seed))
	if err != nil {
		return model, err
	}
	if p.symbols > 0 {
		model.Emission = slices.Collect(slices.Chunk(emissions, p.symbols))
		for _, row := range model.Emission {
			floats.Scale(1/floats.Sum(row), row)
		}
	} else if model.Means = emissions; seed == 0 {
		model.Variances = slices.Repeat([]float64{stat.PopVariance(p.sequence().Values, nil)}, p.states)
	}
	if seed == 0 {
		for k := range model.Transition {
			model.Transition[k] = slices.Repeat([]float64{(1 - stay) / float64(p.states-1)}, p.states)
			model.Transition[k][k] = stay
		}
	}
	return model, nil
}

type hmmRun struct {
	stats.Trace[hmm.Model]
	err error
}

// climb runs Baum–Welch for at most the given number of steps.
func (p hmmProblem) climb(ctx context.Context, from hmmStart, steps int) (run hmmRun) {
	var start hmm.Model
	if start, run.err = p.modelAt(from); run.err == nil {
		run.Trace, run.err = hmm.Run(ctx, p.sequence(), start, hmm.Options{Steps: steps, ExactSteps: steps == 0})
	}
	return run
}

// ordinary reports whether the run ended with all its states visited and spread out.
func (r hmmRun) ordinary() bool {
	return r.err == nil && r.Steps() > 0 && (r.Stop == stats.Converged || r.Stop == stats.StepLimit)
}

// hmmSearch is the best of the runs from random starts. Its seed is 0 while there is none.
type hmmSearch struct {
	seed int
	logL float64
}

func (p hmmProblem) search(ctx context.Context, publish func(hmmSearch)) hmmSearch {
	starts, best := 24, hmmSearch{logL: math.Inf(-1)}
	if p.data.Rows() > 10*lab.MaxDrawn {
		starts = 4
	}
	for seed := 1; seed <= starts && ctx.Err() == nil; seed++ {
		emissions, err := p.randomEmissions(seed)
		if err != nil {
			break
		}
		if run := p.climb(ctx, newHMMStart(emissions, 0, seed), mostIterations); run.ordinary() && run.LogLikelihood[run.Steps()] > best.logL+1e-6 {
			best = hmmSearch{seed, run.LogLikelihood[run.Steps()]}
			publish(best)
		}
	}
	return best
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
