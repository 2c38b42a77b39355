package em

import (
	"cmp"
	"context"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

const (
	// ScoutSteps is the number of steps within which a start must show its promise.
	ScoutSteps = 100
	// scoutTolerance is the gain a row below which it has done so.
	scoutTolerance = 1e-5
	// VariationBatch is the number of variations that are made from one best end.
	VariationBatch = 25
)

// Scout runs count starts for at most the given steps, to a loose tolerance, and
// returns the runs best first: ordinary before collapsed or emptied, then by log L.
func (p Problem[P]) Scout(ctx context.Context, count int, start func(i int) P, steps int) ([]Course[P], error) {
	rule := Rule{Steps: steps, Tolerance: scoutTolerance * float64(p.Rows), Halt: true}
	runs := make([]Course[P], count)
	for i := range runs {
		run, err := p.Climb(ctx, start(i), rule)
		if err != nil {
			return nil, err
		}
		runs[i] = run
		p.Tally.addEnd(run.Stop)
		p.Tally.addStart()
	}
	slices.SortStableFunc(runs, betterFirst)
	return runs, nil
}

// Search says how much more to do once the starts are scouted.
type Search[P any] struct {
	// Finalists is the number of runs to carry on to an ordinary end.
	Finalists int
	// Variations is the number of further starts, each made by Vary from the best end so
	// far. An optimum with many parts is seldom hit at once, but often lies one
	// misplaced part away from another.
	Variations int
	Vary       func(P) P
	// Sound says whether a variation may end there. So long a search would otherwise
	// turn up spurious optima, in which a part fits a few rows that happen to line up.
	Sound func(P) bool
}

// Best completes a search, and returns the best whole run. Only if no run ends as
// ordinary is that a collapsed, emptied or coincided one. With an exact rule the
// winner's start is run for just those steps.
func (p Problem[P]) Best(ctx context.Context, scouted []Course[P], search Search[P], rule Rule) (Course[P], error) {
	best, err := p.finish(ctx, scouted, search.Finalists, rule)
	if err != nil {
		return Course[P]{}, err
	}
	for range search.Variations / VariationBatch {
		best, err = p.improve(ctx, best, search, rule)
		if err != nil {
			return Course[P]{}, err
		}
	}
	if rule.Exact || !best.Stop.Ordinary() || best.Steps() > rule.Steps {
		return p.Climb(ctx, best.Start, rule)
	}
	return best, nil
}

// improve tries one batch of variations, and returns the best run so far.
func (p Problem[P]) improve(ctx context.Context, best Course[P], search Search[P], rule Rule) (Course[P], error) {
	runs, err := p.Scout(ctx, VariationBatch, func(int) P { return search.Vary(best.End) }, ScoutSteps)
	if err != nil {
		return best, err
	}
	// Most come back to the same optimum, which is no reason to give up its trace.
	toBeat := best.Height() + scoutTolerance*float64(p.Rows)
	runs = slices.DeleteFunc(runs, func(run Course[P]) bool {
		return !run.Stop.Ordinary() || !search.Sound(run.End) || best.Stop.Ordinary() && run.Height() < toBeat
	})
	if len(runs) == 0 {
		return best, nil
	}
	rival, err := p.finish(ctx, runs[:1], 1, rule)
	if err != nil || !rival.Stop.Ordinary() || !search.Sound(rival.End) {
		return best, err
	}
	return rival, nil
}

// finish carries on with scouted runs, in order, until the given number of them have
// ended as ordinary, and returns the best.
func (p Problem[P]) finish(ctx context.Context, scouted []Course[P], finalists int, rule Rule) (Course[P], error) {
	var best Course[P]
	for i, run := range scouted {
		if finalists == 0 {
			break
		}
		if run.Stop.Ordinary() {
			var err error
			run, err = p.resume(ctx, run, Rule{Steps: rule.Steps, Halt: true})
			if err != nil {
				return Course[P]{}, err
			}
			p.Tally.addEnd(run.Stop)
		}
		if run.Stop.Ordinary() {
			finalists--
		}
		if i == 0 || betterFirst(run, best) < 0 {
			best = run
		}
	}
	return best, nil
}

// resume lengthens a run, up to the rule's steps in all.
func (p Problem[P]) resume(ctx context.Context, run Course[P], rule Rule) (Course[P], error) {
	done := run.Steps()
	rule.Steps -= done
	rest, err := p.Climb(ctx, run.End, rule)
	rest.Start = run.Start
	rest.LogLikelihood = slices.Concat(run.LogLikelihood[:done], rest.LogLikelihood)
	if p.KeepPath {
		rest.Path = slices.Concat(run.Path[:done], rest.Path)
	}
	return rest, err
}

func betterFirst[P any](a, b Course[P]) int {
	if a.Stop.Ordinary() != b.Stop.Ordinary() {
		if a.Stop.Ordinary() {
			return -1
		}
		return 1
	}
	return cmp.Compare(b.Height(), a.Height())
}

// Ends returns the last parameters of the first few runs.
func Ends[P any](runs []Course[P], few int) []P {
	ends := make([]P, min(few, len(runs)))
	for i := range ends {
		ends[i] = runs[i].End
	}
	return ends
}

// Examples returns log L, with shift added, along a few of the ordinary runs that
// [Problem.Scout] returned, evenly spaced from the best to the worst.
func Examples[P any](scouted []Course[P], few int, shift float64) [][]float64 {
	count := 0
	for count < len(scouted) && scouted[count].Stop.Ordinary() {
		count++
	}
	examples := make([][]float64, min(few, count))
	for i := range examples {
		examples[i] = Shifted(scouted[i*count/len(examples)].LogLikelihood, shift)
	}
	return examples
}

// Afford returns how many things of the given cost a budget buys, kept within
// [least, most]. Costs are counts of operations, never times, so results repeat.
func Afford(budget, cost float64, least, most int) int {
	return int(max(float64(least), min(float64(most), budget/cost)))
}

// CheckSize returns an error unless a caller's number of components or states is allowed,
// and there are rows enough for it.
func CheckSize(name string, k, rows int) error {
	if need := max(k, 2); k >= 1 && rows < need {
		return &stats.TooFewError{Have: rows, Need: need}
	}
	if k < 1 || k > 100 {
		return &stats.DomainError{Name: name, Value: float64(k), Domain: "[1, 100]"}
	}
	return nil
}

// CheckRestarts returns an error unless a caller's number of starts is allowed.
func CheckRestarts(count int) error {
	if count < 0 || count > 10_000 {
		return &stats.DomainError{Name: "restarts", Value: float64(count), Domain: "[0, 10000]"}
	}
	return nil
}

// Order returns 0 to n−1 sorted by compare. It gives the parts of a model, which a
// search finds in any order, a fixed one.
func Order(n int, compare func(a, b int) int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, compare)
	return order
}
