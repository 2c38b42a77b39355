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
)

// Scout runs count starts for at most the given steps, to a loose tolerance, and
// returns the runs best first: ordinary before collapsed or emptied, then by log L.
func (p Problem[P]) Scout(ctx context.Context, count int, start func(i int) P, steps int) ([]stats.Trace[P], error) {
	runs := make([]stats.Trace[P], count)
	for i := range runs {
		var err error
		runs[i], err = p.Run(ctx, start(i), Rule{Steps: steps, Tolerance: scoutTolerance * float64(p.Rows), Halt: true})
		if err != nil {
			return nil, err
		}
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

// Best completes a search, and returns the best whole trace. Only if no run ends as
// ordinary is that a collapsed, emptied or coincided one. With an exact rule the
// winner's start is run for just those steps.
func (p Problem[P]) Best(ctx context.Context, scouted []stats.Trace[P], search Search[P], rule Rule) (stats.Trace[P], error) {
	const batch = 25
	best, err := p.finish(ctx, scouted, search.Finalists, rule)
	if err != nil {
		return best, err
	}
	for range search.Variations / batch {
		end, height := best.Last()
		runs, err := p.Scout(ctx, batch, func(int) P { return search.Vary(end) }, ScoutSteps)
		if err != nil {
			return stats.Trace[P]{}, err
		}
		// Most come back to the same optimum, which is no reason to give up its trace.
		runs = slices.DeleteFunc(runs, func(run stats.Trace[P]) bool {
			at, reached := run.Last()
			return !ordinary(run.Stop) || !search.Sound(at) || ordinary(best.Stop) && reached < height+scoutTolerance*float64(p.Rows)
		})
		if len(runs) == 0 {
			continue
		}
		rival, err := p.finish(ctx, runs[:1], 1, rule)
		if err != nil {
			return rival, err
		}
		if at, _ := rival.Last(); ordinary(rival.Stop) && search.Sound(at) {
			best = rival
		}
	}
	if rule.Exact || !ordinary(best.Stop) || best.Steps() > rule.Steps {
		return p.Run(ctx, best.Params[0], rule)
	}
	return best, nil
}

// finish carries on with scouted runs, in order, until the given number of them have
// ended as ordinary, and returns the best.
func (p Problem[P]) finish(ctx context.Context, scouted []stats.Trace[P], finalists int, rule Rule) (stats.Trace[P], error) {
	var finished []stats.Trace[P]
	for _, run := range scouted {
		if finalists == 0 {
			break
		}
		if ordinary(run.Stop) {
			var err error
			if run, err = p.resume(ctx, run, Rule{Steps: rule.Steps, Halt: true}); err != nil {
				return run, err
			}
		}
		if ordinary(run.Stop) {
			finalists--
		}
		finished = append(finished, run)
	}
	return slices.MinFunc(finished, betterFirst), nil
}

// resume lengthens a run, up to the rule's steps in all.
func (p Problem[P]) resume(ctx context.Context, run stats.Trace[P], rule Rule) (stats.Trace[P], error) {
	done := run.Steps()
	rule.Steps -= done
	rest, err := p.Run(ctx, run.Params[done], rule)
	rest.Params = slices.Concat(run.Params[:done], rest.Params)
	rest.LogLikelihood = slices.Concat(run.LogLikelihood[:done], rest.LogLikelihood)
	return rest, err
}

func betterFirst[P any](a, b stats.Trace[P]) int {
	if ordinary(a.Stop) != ordinary(b.Stop) {
		if ordinary(a.Stop) {
			return -1
		}
		return 1
	}
	return cmp.Compare(b.LogLikelihood[b.Steps()], a.LogLikelihood[a.Steps()])
}

// Ends returns the last parameters of the first few runs.
func Ends[P any](runs []stats.Trace[P], few int) []P {
	ends := make([]P, min(few, len(runs)))
	for i := range ends {
		ends[i], _ = runs[i].Last()
	}
	return ends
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
