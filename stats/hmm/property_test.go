package hmm

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// randomModel returns a model in which the given share of transitions is 0.
func randomModel(rng *rand.Rand, k, alphabet int, zeros float64) Model {
	m := newModel(k, alphabet)
	for i, row := range slices.Concat(m.Transition, m.Emission, [][]float64{m.Initial}) {
		for j := range row {
			if i >= k || i == j || rng.Float64() >= zeros {
				row[j] = rng.ExpFloat64()
			}
		}
		em.Normalise(row, row)
	}
	for i := range m.Means {
		m.Means[i], m.Variances[i] = 3*rng.NormFloat64(), math.Exp(rng.NormFloat64())
	}
	return m
}

// logJoint is log P(path, sequence), term by term.
func logJoint(s Sequence, m Model, path []int) (sum float64) {
	chances := m.Initial
	for t, state := range path {
		sum += math.Log(chances[state])
		if m.categorical() {
			sum += math.Log(m.Emission[state][s.Symbols[t]])
		} else {
			sum += stats.Normal{Mu: m.Means[state], Sigma: math.Sqrt(m.Variances[state])}.LogProb(s.Values[t])
		}
		chances = m.Transition[state]
	}
	return sum
}

func TestAgainstAllPaths(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 300 {
		k, n := 1+rng.IntN(4), 1+rng.IntN(6)
		m := randomModel(rng, k, i%2*3, float64(i%3)/3)
		s, _, _ := m.Sample(n, rng)
		for at := range s.Values {
			if i%5 < 2 && rng.IntN(3) == 0 {
				s.Values[at] = 100 * rng.NormFloat64()
			}
		}
		var paths [][]int
		var logs []float64
		for code := range int(math.Pow(float64(k), float64(n))) {
			path := make([]int, n)
			for at := range path {
				path[at], code = code%k, code/k
			}
			paths, logs = append(paths, path), append(logs, logJoint(s, m, path))
		}
		total, want := floats.LogSumExp(logs), make([]float64, k*n)
		for p, path := range paths {
			for at, state := range path {
				want[state*n+at] += math.Exp(logs[p] - total)
			}
		}
		posterior, logL, _ := Posterior(s, m)
		emtest.Near(t, "log L", logL, total, 1e-12)
		emtest.AllNear(t, "posterior", slices.Concat(posterior...), want, 1e-10)
		path, logProb, _ := Viterbi(s, m)
		emtest.AllNear(t, "Viterbi", []float64{logProb, logJoint(s, m, path)},
			[]float64{slices.Max(logs), slices.Max(logs)}, 1e-12)
	}
}

func TestScaledSmoothingMatchesLogs(t *testing.T) {
	rng, fast := rand.New(rand.NewPCG(2, 2)), 0
	for i := range 60 {
		k, n := 1+i%5, []int{2, 256, 257, 4096, 4097, 9000}[rng.IntN(6)]
		m := randomModel(rng, k, i%2*3, float64(i%3)/4)
		s, _, _ := m.Sample(n, rng)
		if i%4 == 0 {
			s.Values[n/2] = 500
		}
		w, plain := newSmoother(s, k), newSmoother(s, k)
		w.smooth(randomModel(rng, k, i%2*3, 0.5)) // leaves the memory dirty
		logL, ok := w.smoothScaled(m)
		if !ok {
			continue
		}
		fast++
		emtest.Near(t, "log L", logL, smoothInLogs(plain.posterior, plain.transitions, s, m), 1e-11)
		emtest.AllNear(t, "posterior", slices.Concat(w.posterior...), slices.Concat(plain.posterior...), 1e-10)
		emtest.AllNear(t, "transitions", slices.Concat(w.transitions...), slices.Concat(plain.transitions...), 1e-10)
	}
	if fast < 45 {
		t.Errorf("only %d of 60 cases took the fast path", fast)
	}
}

func TestBaumWelchNeverFallsAndStepsCompose(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 400 {
		k, alphabet := 1+rng.IntN(4), i%2*3
		s, _, _ := randomModel(rng, 3, alphabet, 0.2).Sample(5+rng.IntN(100), rng)
		for at, v := range s.Values {
			switch i % 8 {
			case 2:
				s.Values[at] = math.Round(v) + float64(at%2)
			case 4:
				s.Values[0], s.Values[3] = 1e9, 1e9
			}
		}
		start := randomModel(rng, k, alphabet, float64(i%3)/3)
		run := emtest.Must(Run(t.Context(), s, start, Options{Steps: 50, ExactSteps: true}))
		emtest.NeverFalls(t, run.LogLikelihood)
		if end, _ := run.Last(); end.Validate() != nil {
			t.Fatalf("case %d: %v", i, end.Validate())
		}
		for range 2 {
			start, _ = emtest.Must(Run(t.Context(), s, start, Options{Steps: 1})).Last()
		}
		emtest.AllNear(t, "two single steps", numbers(start), numbers(run.Params[2]), 1e-6)
	}
}

func TestNothingNearbyBeatsAMaximum(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(4, 4)), sample("data/geyser.csv", "waiting")
	m, best := emtest.Must(Fit(t.Context(), s, 3, Options{Restarts: 10})).Last()
	for range 100 {
		near := m.clone()
		for _, row := range slices.Concat(near.Transition, [][]float64{near.Initial, near.Means, near.Variances}) {
			for j := range row {
				row[j] = max(0, row[j]+1e-3*rng.NormFloat64())
			}
		}
		for _, row := range append(near.Transition, near.Initial) {
			em.Normalise(row, row)
		}
		if _, logL, err := Posterior(s, near); err != nil || logL >= best {
			t.Fatalf("%v beats %v, error %v", logL, best, err)
		}
	}
}

func TestRescalingTheDataRescalesTheFit(t *testing.T) {
	s := sample("data/geyser.csv", "waiting")
	want, wantLogL := emtest.Must(Fit(t.Context(), s, 2, Options{Restarts: 20})).Last()
	for _, scale := range []float64{1e-40, 1e40} {
		moved := slices.Clone(s.Values)
		floats.AddConst(1e8, moved)
		floats.Scale(scale, moved)
		got, logL := emtest.Must(Fit(t.Context(), Sequence{Values: moved}, 2, Options{Restarts: 20})).Last()
		emtest.AllNear(t, "parameters", numbers(data{centre: -1e8, scale: 1 / scale}.original(got)),
			numbers(want), 1e-4)
		emtest.Near(t, "log L", logL+float64(s.Len())*math.Log(scale), wantLogL, 1e-8)
	}
}

func TestFitRecoversTheTruthOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	chain := [][]float64{{0.95, 0.05}, {0.1, 0.9}}
	for _, truth := range []Model{
		{Initial: []float64{1, 0}, Transition: chain, Means: []float64{0, 3}, Variances: []float64{1, 2}},
		{Initial: []float64{1, 0}, Transition: chain, Emission: [][]float64{{0.1, 0.1, 0.8}, {0.6, 0.3, 0.1}}},
	} {
		s, _, _ := truth.Sample(20_000, rand.NewPCG(5, 5))
		runtime.GOMAXPROCS(1)
		one := emtest.Must(Fit(t.Context(), s, 2, Options{Restarts: 6}))
		runtime.GOMAXPROCS(5)
		if many := emtest.Must(Fit(t.Context(), s, 2, Options{Restarts: 6})); !reflect.DeepEqual(one, many) {
			t.Error("the fit depends on the number of cores")
		}
		got, _ := one.Last()
		// One sequence says little about Initial.
		emtest.AllNear(t, "parameters", numbers(got)[2:], numbers(truth)[2:], 0.04)
	}
}
