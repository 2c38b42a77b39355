package mixture

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

var kinds = []Covariance{Full, Diagonal, Spherical, Tied}

func sample(path string, columns ...string) [][]float64 {
	return emtest.Columns(os.DirFS("../../assets"), path, columns...)
}

func faithful() [][]float64 { return sample("data/faithful.csv", "eruptions", "waiting") }

func numbers(m Model) []float64 {
	return slices.Concat(m.Weights, slices.Concat(m.Means...), slices.Concat(slices.Concat(m.Covariances...)...))
}

// The runs in testdata are scikit-learn's, with reg_covar=0.
func TestRunsMatchScikitLearn(t *testing.T) {
	var cases []struct {
		Name, Sample string
		Columns      []string
		Kind         Covariance
		Start, End   Model
		Trace        []float64
		BIC          float64
	}
	if err := json.Unmarshal(emtest.Must(os.ReadFile("testdata/runs.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			x := sample(c.Sample, c.Columns...)
			run := emtest.Must(Run(t.Context(), x, c.Start,
				Options{Covariance: c.Kind, Steps: len(c.Trace) - 1, ExactSteps: true}))
			end, logL := run.Last()
			emtest.AllNear(t, "trace", run.LogLikelihood, c.Trace, 1e-11)
			emtest.AllNear(t, "parameters", numbers(end), numbers(c.End), 1e-9)
			emtest.Near(t, "BIC", end.BIC(c.Kind, logL, len(x[0])), c.BIC, 1e-11)
		})
	}
}

// The bounds are scikit-learn's best of 10 starts, less 0.001.
func TestFitFindsTheBestOptimumFromAnySeed(t *testing.T) {
	for name, c := range map[string]struct {
		x     [][]float64
		k     int
		least float64
	}{
		"faithful 2":      {faithful(), 2, -1130.2649601847454},
		"faithful 3":      {faithful(), 3, -1119.2149706091047},
		"faithful tiny 2": {transform(faithful(), []float64{1e-6, 1e-6}, 0), 2, 6385.372783347819},
		"galaxies 3":      {sample("data/galaxies.csv", "velocity"), 3, -769.6161608416614},
		"penguins 3":      {sample("data/penguins.csv", "bill_length_mm", "flipper_length_mm"), 3, -2244.22027588372},
	} {
		for seed := range uint64(4) {
			run := emtest.Must(Fit(t.Context(), c.x, c.k, Options{Seed: seed}))
			emtest.NeverFalls(t, run.LogLikelihood)
			if _, logL := run.Last(); logL < c.least || run.Stop != stats.Converged {
				t.Errorf("%s, seed %d: %v at %v, want at least %v", name, seed, run.Stop, logL, c.least)
			}
		}
	}
}

// The best of this seed's fresh starts ends at −1151.12. The bound is scikit-learn's best of 10.
func TestVariationsLeaveALowerOptimum(t *testing.T) {
	run := emtest.Must(Fit(t.Context(), sample("data/geyser.csv", "waiting"), 4, Options{Seed: 1}))
	emtest.NeverFalls(t, run.LogLikelihood)
	if _, logL := run.Last(); logL < -1149.858 || run.Stop != stats.Converged {
		t.Errorf("%v at %v", run.Stop, logL)
	}
}

func transform(x [][]float64, scale []float64, offset float64) [][]float64 {
	out := make([][]float64, len(x))
	for j, column := range x {
		for _, v := range column {
			out[j] = append(out[j], (v+offset)*scale[j])
		}
	}
	return out
}
