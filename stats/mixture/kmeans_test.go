package mixture

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

// The expected values are from R's kmeans.
func TestKMeansOnOldFaithful(t *testing.T) {
	run := emtest.Must(FitKMeans(t.Context(), faithful(), 2, Options{}))
	end, _ := run.Last()
	emtest.Near(t, "sum of squares", end.SumOfSquares, 8901.76872095, 1e-11)
	slices.SortFunc(end.Means, slices.Compare)
	emtest.AllNear(t, "means", slices.Concat(end.Means...), []float64{2.09433, 54.75, 4.297930233, 80.28488372}, 1e-9)
	labels, squares, err := Assign(faithful(), end.Means)
	sizes := [2]int{}
	for _, k := range labels {
		sizes[k]++
	}
	if sizes != [2]int{100, 172} || run.Stop != stats.Converged || err != nil {
		t.Errorf("sizes %v, %v, %v", sizes, run.Stop, err)
	}
	emtest.Near(t, "the rows' squares", floats.Sum(squares), end.SumOfSquares, 1e-12)
}

// The expected values are from R's kmeans: Lloyd's algorithm from the first three rows, and the best of 50 starts.
func TestKMeansOnIris(t *testing.T) {
	x := sample("data/iris.csv", "sepal_length", "sepal_width", "petal_length", "petal_width")
	start := [][]float64{{5.1, 3.5, 1.4, 0.2}, {4.9, 3, 1.4, 0.2}, {4.7, 3.2, 1.3, 0.2}}
	run := emtest.Must(RunKMeans(t.Context(), x, start, Options{}))
	want := []float64{6.58461538462, 2.99076923077, 5.36, 1.90307692308}
	emtest.AllNear(t, "the first mean after three steps", run.Params[3].Means[0], want, 1e-10)
	end, _ := run.Last()
	emtest.Near(t, "a local minimum", end.SumOfSquares, 78.855665826, 1e-10)
	best, _ := emtest.Must(FitKMeans(t.Context(), x, 3, Options{})).Last()
	emtest.Near(t, "the least", best.SumOfSquares, 78.8514414261, 1e-10)
}

// As the shared variance shrinks, a step of EM becomes a step of k-means.
func TestKMeansIsTheLimitOfEM(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 40 {
		k, d := 1+rng.IntN(4), 1+rng.IntN(10)
		x, tight := make([][]float64, d), make([][]float64, d)
		for j := range x {
			for range 30 {
				x[j] = append(x[j], 100+rng.NormFloat64())
			}
			tight[j] = make([]float64, d)
			tight[j][j] = 1e-8
		}
		start := emtest.Must(Start(x, k, Spherical, rng.Uint64()))
		start.Covariances = slices.Repeat([][][]float64{tight}, k)
		resp, _, _ := EStep(x, start)
		soft := emtest.Must(MStep(x, resp, start, Spherical))
		run := emtest.Must(RunKMeans(t.Context(), x, start.Means, Options{}))
		emtest.AllNear(t, "means", slices.Concat(run.Params[1].Means...), slices.Concat(soft.Means...), 1e-10)
		emtest.NeverFalls(t, run.LogLikelihood)
	}
}

func TestKMeansEdges(t *testing.T) {
	x := [][]float64{{1, 2, 3, 6}}
	run := emtest.Must(RunKMeans(t.Context(), x, [][]float64{{0}, {1e6}}, Options{}))
	end, _ := run.Last()
	if run.Stop != stats.Emptied || end.Means[0][0] != 3 || end.Means[1][0] != 1e6 || end.SumOfSquares != 14 {
		t.Errorf("with a far mean: %v at %+v", run.Stop, end)
	}
	if same := emtest.Must(FitKMeans(t.Context(), [][]float64{{7, 7, 7}}, 2, Options{})); same.Stop != stats.Emptied {
		t.Errorf("one place gives two clusters: %v", same.Stop)
	}
	for want, means := range map[error][][]float64{stats.ErrShape: {{1, 2}}, stats.ErrNotFinite: {{math.NaN()}}} {
		if _, err := RunKMeans(t.Context(), x, means, Options{}); !errors.Is(err, want) {
			t.Errorf("the means %v give %v", means, err)
		}
	}
	_, err := FitKMeans(t.Context(), x, 5, Options{})
	if _, ok := errors.AsType[*stats.TooFewError](err); !ok {
		t.Errorf("more clusters than rows give %v", err)
	}
}

// With hard labels and a spread of 1, a row's term is minus half its squared distance from the nearer mean.
func TestKMeansEndsAtTheDirectMaximum(t *testing.T) {
	x := faithful()
	const source = "loglik = -min((x - x1)^2 + (y - y1)^2, (x - x2)^2 + (y - y2)^2)/2"
	typed := emtest.Must(model.New(source, model.Numbers("x", x[0]...), model.Numbers("y", x[1]...)))
	start := map[string]float64{"x1": 3, "y1": 50, "x2": 3, "y2": 90}
	direct := emtest.Must(typed.Fit(t.Context(), mle.Options{Start: start, Local: true}))

	end, _ := emtest.Must(RunKMeans(t.Context(), x, [][]float64{{3, 50}, {3, 90}}, Options{})).Last()
	emtest.Near(t, "sum of squares", end.SumOfSquares, -2*direct.LogLikelihood, 1e-9)
	for k, name := range []string{"x1", "y1", "x2", "y2"} {
		emtest.Near(t, name, end.Means[k/2][k%2], direct.Estimate(name).Value, 1e-6)
	}
}
