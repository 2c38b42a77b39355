package hmm

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func twoStates(transition ...float64) Model {
	return Model{
		Initial: []float64{0.5, 0.5}, Transition: [][]float64{transition[:2], transition[2:]},
		Means: []float64{0, 3}, Variances: []float64{1, 1},
	}
}

func TestANeverVisitedStateKeepsItsRow(t *testing.T) {
	values := Sequence{Values: []float64{0, 1, -1, 2, 0.5}}
	far, unreachable := twoStates(0.5, 0.5, 0.3, 0.7), twoStates(1, 0, 0.3, 0.7)
	far.Means[1], unreachable.Initial = 1e4, []float64{1, 0}
	mute := Model{Initial: far.Initial, Transition: far.Transition, Emission: [][]float64{{0.5, 0.5, 0}, {0, 0, 1}}}
	for name, start := range map[string]Model{"far": far, "unreachable": unreachable, "mute": mute} {
		s := values
		if start.categorical() {
			s = Sequence{Symbols: []int{0, 1, 1, 0}}
		}
		run := emtest.Must(Run(t.Context(), s, start, Options{}))
		end, _ := run.Last()
		if err := end.Validate(); err != nil || run.Stop != stats.Emptied {
			t.Errorf("%s: %v, error %v", name, run.Stop, err)
		}
		emtest.AllNear(t, name, slices.Concat(end.Transition...), []float64{1, 0, 0.3, 0.7}, 1e-15)
	}
}

// With equal emissions the states do not matter, so log L is a plain sum.
func TestAMillionValuesDoNotUnderflow(t *testing.T) {
	m := twoStates(0.9, 0.1, 0.2, 0.8)
	s, states, _ := m.Sample(1_000_000, rand.NewPCG(1, 1))
	alike, want := m.clone(), 0.0
	alike.Means[1] = 0
	for _, v := range s.Values {
		want += stats.Normal{Sigma: 1}.LogProb(v)
	}
	posterior, logL, _ := Posterior(s, alike)
	emtest.Near(t, "log L", logL, want, 1e-11)
	emtest.Near(t, "the stationary share", posterior[0][999_999], 2./3, 1e-9)

	run := emtest.Must(Run(t.Context(), s, m, Options{Steps: 2}))
	emtest.NeverFalls(t, run.LogLikelihood)
	end, _ := run.Last()
	emtest.AllNear(t, "parameters", numbers(end)[2:], numbers(m)[2:], 0.01)
	path, logProb, _ := Viterbi(s, m)
	emtest.Near(t, "Viterbi", logProb, logJoint(s, m, path), 1e-10)
	emtest.NeverFalls(t, []float64{logJoint(s, m, states), logProb})
}

func TestAFarOutlierLeavesTheRestIntact(t *testing.T) {
	m := twoStates(0.9, 0.1, 0.1, 0.9)
	for _, outlier := range []float64{1e3, 1e6, 1e12} {
		s := Sequence{Values: []float64{0, -1, 0, outlier, 0, -1, 0, 3, 4, 3}}
		posterior, logL, _ := Posterior(s, m)
		want, _, _ := Posterior(Sequence{Values: slices.Concat(s.Values[:3], []float64{30}, s.Values[4:])}, m)
		emtest.AllNear(t, "posterior", posterior[1], want[1], 1e-12)
		emtest.Near(t, "log L", logL, -(outlier-3)*(outlier-3)/2, 1e-4)
		if path, _, _ := Viterbi(s, m); !slices.Equal(path, []int{0, 0, 0, 1, 0, 0, 0, 1, 1, 1}) {
			t.Errorf("path %v", path)
		}
	}
}

// The chain cannot switch. Two outliers each favour state 1 by more than floating point
// can hold, but the many values between them outweigh both.
func TestOutliersWithZeroTransitions(t *testing.T) {
	m := twoStates(1, 0, 0, 1)
	s := Sequence{Values: slices.Concat([]float64{400}, make([]float64, 1000), []float64{400})}
	posterior, logL, _ := Posterior(s, m)
	emtest.Near(t, "log L", logL, logJoint(s, m, make([]int, s.Len())), 1e-13)
	emtest.AllNear(t, "posterior", posterior[0], slices.Repeat([]float64{1}, s.Len()), 1e-13)
}

func TestCollapseIsReported(t *testing.T) {
	for _, odd := range []float64{7, 1e12} {
		s := Sequence{Values: []float64{0, 1, -1, odd, odd, odd, 0.5, -0.5, 2, -2}}
		for _, run := range []stats.Trace[Model]{
			emtest.Must(Run(t.Context(), s, twoStates(0.5, 0.5, 0.5, 0.5), Options{})),
			emtest.Must(Run(t.Context(), s, twoStates(0.5, 0.5, 0.5, 0.5), Options{Steps: 99, ExactSteps: true})),
		} {
			emtest.NeverFalls(t, run.LogLikelihood)
			end, _ := run.Last()
			emtest.AllNear(t, "the other state and the spike", []float64{end.Means[0], end.Variances[0], end.Means[1]},
				[]float64{0, 1.5, odd}, 1e-6)
			if run.Stop != stats.Collapsed {
				t.Errorf("at %v: %v", odd, run.Stop)
			}
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	values, symbols := Sequence{Values: []float64{1, 2, 4}}, Sequence{Symbols: []int{0, 1, 1}}
	run := func(s Sequence, spoil func(m *Model)) error {
		m := emtest.Must(Start(s, 2, 0))
		spoil(&m)
		_, err := Run(t.Context(), s, m, Options{})
		return err
	}
	fit := func(s Sequence, states int) error {
		_, err := Fit(t.Context(), s, states, Options{})
		return err
	}
	for want, err := range map[string]error{
		"states":          fit(values, 0),
		"symbol":          run(symbols, func(m *Model) { m.Emission = [][]float64{{1}, {1}} }),
		"P(sequence)":     run(symbols, func(m *Model) { m.Emission = [][]float64{{1, 0}, {1, 0}} }),
		"emission[1][0]":  run(symbols, func(m *Model) { m.Emission[1][0] = math.NaN() }),
		"Σ initial":       run(values, func(m *Model) { m.Initial[0] = 1 }),
		"Σ transition[1]": run(values, func(m *Model) { clear(m.Transition[1]) }),
		"variances[1]":    run(values, func(m *Model) { m.Variances[1] = 0 }),
	} {
		if e, ok := errors.AsType[*stats.DomainError](err); !ok || e.Name != want {
			t.Errorf("%s: %v", want, err)
		}
	}
	for i, err := range []error{
		fit(Sequence{Values: values.Values, Symbols: symbols.Symbols}, 2),
		run(values, func(m *Model) { *m = Model{} }),
		run(values, func(m *Model) { m.Means = nil }),
		run(values, func(m *Model) { m.Transition = m.Transition[:1] }),
		run(values, func(m *Model) { *m = emtest.Must(Start(symbols, 2, 0)) }),
	} {
		if !errors.Is(err, stats.ErrShape) {
			t.Errorf("case %d: %v", i, err)
		}
	}
	if err := fit(Sequence{Values: []float64{1, math.Inf(1)}}, 2); !errors.Is(err, stats.ErrNotFinite) {
		t.Errorf("an infinite value: %v", err)
	}
	if e, ok := errors.AsType[*stats.TooFewError](fit(values, 4)); !ok || e.Have != 3 || e.Need != 4 {
		t.Errorf("4 states on 3 values: %v", e)
	}
	if _, ok := errors.AsType[*stats.ConstantError](fit(Sequence{Values: []float64{2, 2}}, 2)); !ok {
		t.Error("constant values passed")
	}
}

func TestTwinsAreNoOrdinaryOptimum(t *testing.T) {
	values := Sequence{Values: []float64{0, 5, 5, 0, 0, 5, 5, 0}}
	if run := emtest.Must(Fit(t.Context(), values, 2, Options{})); run.Stop != stats.Collapsed {
		t.Errorf("on two distinct values: %v", run.Stop)
	}
	even := []float64{0.5, 0.5}
	sticky := [][]float64{{0.9, 0.1}, {0.1, 0.9}}
	for _, c := range []struct {
		s     Sequence
		start Model
	}{
		{values, Model{Initial: even, Transition: sticky, Means: []float64{1, 1}, Variances: []float64{2, 2}}},
		{
			Sequence{Symbols: []int{0, 0, 0, 1, 1, 1}},
			Model{Initial: even, Transition: sticky, Emission: [][]float64{even, even}},
		},
	} {
		if run := emtest.Must(Run(t.Context(), c.s, c.start, Options{})); run.Stop != stats.Coincided {
			t.Errorf("from %v: %v", c.start, run.Stop)
		}
	}
}

// The cycle 0, 0, 1 needs two states that both emit 0, and then has probability 1.
func TestStatesThatOnlyEmitAlikeAreNoTwins(t *testing.T) {
	run := emtest.Must(Fit(t.Context(), Sequence{Symbols: []int{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}}, 3, Options{}))
	if _, logL := run.Last(); run.Stop != stats.Converged || logL < -1e-6 {
		t.Errorf("%v at log L %v", run.Stop, logL)
	}
}
