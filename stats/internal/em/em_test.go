package em

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// hill climbs −100 − (1 − x²)², which is level at 0 and peaks at ±1, in small steps.
// Beyond 5 lies a collapse, higher than the peaks.
var hill = Problem[float64]{Rows: 1, Step: func(x float64) Update[float64] {
	if x > 5 {
		return Update[float64]{LogLikelihood: 0, Next: x, Collapsed: true}
	}
	move := 0.01 * x * (1 - x*x)
	return Update[float64]{LogLikelihood: -100 - (1-x*x)*(1-x*x), Next: x + move, Move: math.Abs(move)}
}}

func TestAPlateauIsNotTheMaximum(t *testing.T) {
	for _, start := range []float64{1e-3, 1e-6, 1e-10} {
		careful := emtest.Must(hill.Run(t.Context(), start, Rule{Steps: 10_000}))
		if end, _ := careful.Last(); careful.Stop != stats.Converged || math.Abs(end-1) > 1e-5 {
			t.Errorf("from %v: %v at %v", start, careful.Stop, end)
		}
		naive := emtest.Must(hill.Run(t.Context(), start, Rule{Steps: 10_000, Tolerance: 1e-6}))
		if naive.Stop != stats.Converged || naive.Steps() != 1 {
			t.Errorf("naive from %v: %v after %d steps", start, naive.Stop, naive.Steps())
		}
	}
}

func TestExactSteps(t *testing.T) {
	for steps, want := range map[int]stats.Stop{0: stats.StepLimit, 1: stats.StepLimit, 5000: stats.Converged} {
		trace := emtest.Must(hill.Run(t.Context(), 0.5, emtest.Must(Limit(steps, true, 7))))
		if trace.Steps() != steps || len(trace.LogLikelihood) != steps+1 || trace.Stop != want {
			t.Errorf("%d steps: took %d, %v", steps, trace.Steps(), trace.Stop)
		}
	}
}

func TestCancellingStopsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	_, err := Problem[float64]{Rows: 1, Step: func(x float64) Update[float64] {
		calls++
		if calls == 3 {
			cancel()
		}
		return hill.Step(x)
	}}.Run(ctx, 0.1, Rule{Steps: 100})
	if !errors.Is(err, context.Canceled) || calls != 3 {
		t.Errorf("error %v after %d calls", err, calls)
	}
}

func TestSearchPrefersAnOrdinaryOptimum(t *testing.T) {
	hill := hill
	hill.KeepPath = true
	for want, starts := range map[stats.Stop][]float64{stats.Converged: {6, 0, 0.5, 7}, stats.Collapsed: {6, 7}} {
		runs := emtest.Must(hill.Scout(t.Context(), len(starts), func(i int) float64 { return starts[i] }, 20))
		best := emtest.Must(hill.Best(t.Context(), runs, Search[float64]{Finalists: 2}, Rule{Steps: 10_000}))
		if best.Stop != want || want == stats.Converged && best.Path[0] != 0.5 {
			t.Errorf("starts %v: %v from %v", starts, best.Stop, best.Path[0])
		}
		for i, x := range best.Path[1:] {
			if x != hill.Step(best.Path[i]).Next {
				t.Fatalf("the trace breaks at step %d", i)
			}
		}
	}
}

func TestPickSkipsZeros(t *testing.T) {
	for u, want := range map[float64]int{0: 1, 0.24: 1, 0.25: 3, math.Nextafter(1, 0): 3} {
		if got := Pick([]float64{0, 1, 0, 3, 0}, u); got != want {
			t.Errorf("Pick(%v) = %d, want %d", u, got, want)
		}
	}
}

func TestAFaultyRunIsNotDrawnOut(t *testing.T) {
	creeping := Problem[float64]{Rows: 1, Step: func(x float64) Update[float64] {
		return Update[float64]{LogLikelihood: x, Next: x + 1, Move: 1, Emptied: x >= 4}
	}}
	for want, rule := range map[int]Rule{
		5: {Steps: 999, Halt: true}, 5 + graceSteps: {Steps: 999}, 999: {Steps: 999, Exact: true},
	} {
		trace := emtest.Must(creeping.Run(t.Context(), 0, rule))
		if trace.Steps() != want || trace.Stop != stats.Emptied {
			t.Errorf("%+v: %v after %d steps", rule, trace.Stop, trace.Steps())
		}
	}
}
