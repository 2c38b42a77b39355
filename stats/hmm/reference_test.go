package hmm

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func sample(path, column string) Sequence {
	return Sequence{Values: emtest.Columns(os.DirFS("../../assets"), path, column)[0]}
}

func numbers(m Model) []float64 {
	return slices.Concat(m.Initial, slices.Concat(m.Transition...), m.Means, m.Variances, slices.Concat(m.Emission...))
}

func codes(text, alphabet string) (symbols []int) {
	for _, letter := range text {
		symbols = append(symbols, strings.IndexRune(alphabet, letter))
	}
	return symbols
}

// The runs in testdata are hmmlearn's, without priors.
func TestRunsMatchHmmlearn(t *testing.T) {
	var cases []struct {
		Name, Sample, Tosses, Path string
		Columns                    []string
		Start, End                 Model
		Trace                      []float64
	}
	if err := json.Unmarshal(emtest.Must(os.ReadFile("testdata/runs.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			s := Sequence{Symbols: codes(c.Tosses, "HT")}
			if c.Sample != "" {
				s = sample(c.Sample, c.Columns[0])
			}
			run := emtest.Must(Run(t.Context(), s, c.Start, Options{Steps: len(c.Trace) - 1, ExactSteps: true}))
			end, _ := run.Last()
			emtest.AllNear(t, "trace", run.LogLikelihood, c.Trace, 1e-11)
			emtest.AllNear(t, "parameters", numbers(end), numbers(c.End), 1e-9)
			if path, _, err := Viterbi(s, end); err != nil || !slices.Equal(path, codes(c.Path, "01")) {
				t.Errorf("path %v, error %v", path, err)
			}
		})
	}
}

// The bounds are hmmlearn's best of 10 starts, less 0.01.
func TestFitFindsTheBestOptimumFromAnySeed(t *testing.T) {
	for least, s := range map[float64]Sequence{
		-629.8144563906259: sample("data/nile.csv", "flow"),
		-1092.409468084947: sample("data/geyser.csv", "waiting"),
	} {
		for seed := range uint64(3) {
			run := emtest.Must(Fit(t.Context(), s, 2, Options{Seed: seed}))
			emtest.NeverFalls(t, run.LogLikelihood)
			if _, logL := run.Last(); logL < least || run.Stop != stats.Converged {
				t.Errorf("seed %d: %v at %v, want at least %v", seed, run.Stop, logL, least)
			}
		}
	}
}

func TestTheNileChangesIn1899(t *testing.T) {
	flow := sample("data/nile.csv", "flow")
	m, logL := emtest.Must(Fit(t.Context(), flow, 2, Options{})).Last()
	emtest.Near(t, "log L", logL, -629.80, 1e-5)
	path, _, _ := Viterbi(flow, m)
	for i, year := range sample("data/nile.csv", "year").Values {
		if high := path[i] == 1; high != (year < 1899) {
			t.Errorf("%v is in state %d", year, path[i])
		}
	}
}

// Between two certain states, 0 then 1 and 1 then 0 are the same product in another order.
func TestRoundingDoesNotDecideATie(t *testing.T) {
	for i := range 100 {
		stay, p := 0.1+0.002*float64(i), 0.45+0.001*float64(i)
		m := Model{
			Initial:    []float64{0.5, 0.5},
			Transition: [][]float64{{stay, 1 - stay}, {0.97, 0.03}},
			Emission:   [][]float64{{p, 1 - p}, {0, 1}},
		}
		path, _, err := Viterbi(Sequence{Symbols: []int{0, 1, 1, 0}}, m)
		if err != nil || !slices.Equal(path, []int{0, 0, 1, 0}) {
			t.Fatalf("model %d: path %v, error %v", i, path, err)
		}
	}
}
