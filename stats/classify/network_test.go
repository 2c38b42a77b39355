package classify

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestBackpropagationMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	for _, c := range []struct{ n, hidden, classes int }{{300, 0, 3}, {40, 1, 2}, {300, 16, 5}, {4200, 3, 2}} {
		data := Spirals(c.n, c.classes, 0.1, random)
		l := emtest.Must(newLayout(data, TrainOptions{Hidden: c.hidden, Rate: 1}))
		points := emtest.Must(l.newBatch(data))
		network := Network{l, randomWeights(l.start(0).Size(), 1, random)}
		gradient := make([]float64, network.Size())
		loss, plain := points.crossEntropy(network.weights, gradient), 0.0
		for i, class := range data.Class {
			plain -= math.Log(network.Probabilities(nil, data.X[0][i], data.X[1][i])[class]) / float64(c.n)
		}
		check.Close(t, "cross-entropy", loss, plain, 1e-12)
		emtest.AllNear(t, "gradient", gradient,
			fd.Gradient(nil, func(w []float64) float64 { return points.crossEntropy(w, nil) },
				network.weights, central), 1e-8)
	}
}

func TestNoHiddenLayerReachesTheSoftmaxMaximum(t *testing.T) {
	for _, units := range []float64{1, 1e150} {
		training := emtest.Must(Train(t.Context(), moved(species(), units, 0), TrainOptions{Epochs: 1000}))
		_, logLikelihood := training.Last()
		check.Close(t, "log L", logLikelihood, -39.06410158163419, 1e-9) // statsmodels
		if training.Stop != stats.Converged {
			t.Errorf("stop = %v", training.Stop)
		}
	}
}

func TestHiddenLayerSolvesTheToys(t *testing.T) {
	for name, c := range map[string]struct {
		hidden int
		draw   func(rand.Source) Data
	}{
		"blobs":        {3, func(src rand.Source) Data { return Blobs(200, 5, 0.12, src) }},
		"moons":        {6, func(src rand.Source) Data { return Moons(200, 0.07, src) }},
		"XOR":          {6, func(src rand.Source) Data { return XOR(200, 0.03, src) }},
		"two spirals":  {16, func(src rand.Source) Data { return Spirals(300, 2, 0.03, src) }},
		"four spirals": {16, func(src rand.Source) Data { return Spirals(300, 4, 0.03, src) }},
	} {
		for seed := range uint64(5) {
			src := rand.NewPCG(seed, 15)
			data, heldOut := c.draw(src), c.draw(src)
			training := emtest.Must(Train(t.Context(), data,
				TrainOptions{Hidden: c.hidden, Epochs: 400, Seed: seed, HeldOut: heldOut}))
			network, _ := training.Last()
			if accuracy := emtest.Must(network.Accuracy(heldOut)); accuracy < 0.95 {
				t.Errorf("%s, seed %d: held-out accuracy %v", name, seed, accuracy)
			}
			check.Close(t, "held out", training.HeldOut[training.Steps()],
				emtest.Must(network.CrossEntropy(heldOut)), 0)
		}
	}
}

func TestHowTrainingEnds(t *testing.T) {
	src := rand.NewPCG(16, 17)
	xor := XOR(400, 0.03, src)
	for name, c := range map[string]struct {
		data    Data
		options TrainOptions
		want    stats.Stop
	}{
		"XOR with a line":        {xor, TrainOptions{Epochs: 1000}, stats.Converged},
		"huge rate":              {xor, TrainOptions{Hidden: 4, Rate: 1e6, Epochs: 50}, stats.Diverged},
		"apart":                  {Blobs(30, 3, 0.1, src), TrainOptions{Epochs: 50}, stats.Separated},
		"a class with no points": {xor, TrainOptions{Classes: 3, Epochs: 50}, stats.Separated},
		"a constant feature": {
			Data{[][]float64{xor.X[0], make([]float64, 400)}, xor.Class}, TrainOptions{Hidden: 2, Epochs: 50},
			stats.StepLimit,
		},
	} {
		training := emtest.Must(Train(t.Context(), c.data, c.options))
		if sum := floats.Sum(training.LogLikelihood); training.Stop != c.want || !(sum > -math.MaxFloat64) {
			t.Errorf("%s: %v, with log L adding up to %v", name, training.Stop, sum)
		}
	}
	check.Refused(t, "hidden", check.Err(Train(t.Context(), xor, TrainOptions{Hidden: 17})),
		outside("hidden", 17, 0, 16))
	check.Refused(t, "classes", check.Err(Train(t.Context(), Blobs(12, 6, 1, src), TrainOptions{})),
		outside("classes", 6, 2, 5))
	check.Refused(t, "one class", check.Err(Train(t.Context(), Blobs(12, 1, 1, src), TrainOptions{})),
		stats.ErrOneClass)
}

func TestProgressReplaysAndCancels(t *testing.T) {
	data := Moons(50, 0.1, rand.NewPCG(18, 19))
	options := TrainOptions{Hidden: 4, Epochs: 20, Seed: 3}
	whole := emtest.Must(Train(t.Context(), data, options))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var seen Training
	options.Progress = func(soFar Training) {
		seen = soFar
		if soFar.Steps() == 7 {
			cancel()
		}
	}
	check.Refused(t, "cancelled", check.Err(Train(ctx, data, options)), context.Canceled)
	check.AllClose(t, "trace so far", seen.CrossEntropy, whole.CrossEntropy[:8], 0)
	check.Close(t, "an earlier network", emtest.Must(whole.Params[3].CrossEntropy(data)), whole.CrossEntropy[3], 0)
}

func TestPredictionDoesNotAllocate(t *testing.T) {
	data, q := species(), make([]float64, 3)
	network, _ := emtest.Must(Train(t.Context(), data, TrainOptions{Hidden: MaxHidden})).Last()
	l := logistic(data, 0)
	w := l.Zero()
	count := testing.AllocsPerRun(10, func() { network.Probabilities(q, 40, 200); l.Probabilities(q, w, 40, 200) })
	if count > 0 {
		t.Errorf("%v allocations", count)
	}
}

func BenchmarkNetwork(b *testing.B) {
	data, options := Spirals(300, 3, 0.03, rand.NewPCG(1, 2)), TrainOptions{Hidden: 16, Epochs: 1000}
	network, _ := emtest.Must(Train(b.Context(), data, options)).Last()
	b.Run("1000-epochs", func(b *testing.B) {
		for b.Loop() {
			emtest.Must(Train(b.Context(), data, options))
		}
	})
	b.Run("predict", func(b *testing.B) {
		q := make([]float64, 3)
		for b.Loop() {
			network.Probabilities(q, 0.3, -0.2)
		}
	})
}
