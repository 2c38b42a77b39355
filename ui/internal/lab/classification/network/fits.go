package network

import (
	"context"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// sample is the data and the percentage of them that is held out.
type sample struct {
	data    *lab.Data
	percent int
}

// split is the points as the network sees them.
type split struct {
	training, heldOut classify.Data
	// labels are those of the classes that have points, in the order of the network's outputs.
	labels    []int
	isHeldOut []bool
}

// divide holds out rows evenly within each class, never its first. So every class is
// trained on, and a new point leaves the others where they were.
func (s sample) divide() split {
	result := split{
		training:  classify.Data{X: make([][]float64, 2)},
		heldOut:   classify.Data{X: make([][]float64, 2)},
		labels:    slices.Compact(slices.Sorted(slices.Values(s.data.Labels))),
		isHeldOut: stats.HoldOutByClass(s.data.Labels, s.percent),
	}
	outputs := make([]int, s.data.Rows())
	for row, label := range s.data.Labels {
		outputs[row] = slices.Index(result.labels, label)
	}
	result.training.Class, result.heldOut.Class = stats.Split(outputs, result.isHeldOut)
	for j, column := range s.data.Columns {
		result.training.X[j], result.heldOut.X[j] = stats.Split(column.Values, result.isHeldOut)
	}
	return result
}

// problem is everything that the training depends on.
type problem struct {
	sample
	hidden, epochs int
	rate           float64
	seed           uint32
}

func problemOf(s lab.State) problem {
	return problem{
		sample: sample{s.Data, heldOutPercent.Int(s)},
		hidden: hiddenUnits.Int(s), epochs: epochs.Int(s), rate: learningRate.Get(s), seed: s.Seed,
	}
}

// train trains the network. A small one is waited for, so that its map follows a painted
// point without a flicker, and a large one shows each epoch as it comes.
func (p problem) train(r *lab.Run, points split) lab.Outcome[classify.Training] {
	const quickWork = 3e6 // points × units × epochs
	work := float64(p.data.Rows()) * float64((p.hidden+len(points.labels))*p.epochs)
	return lab.Compute(r, lab.Job[classify.Training]{
		Name: "training", Key: p, Slow: work > quickWork,
		Do: func(ctx context.Context, publish func(classify.Training)) (classify.Training, error) {
			return classify.Train(ctx, points.training, classify.TrainOptions{
				Hidden: p.hidden, Rate: p.rate, Epochs: p.epochs, Seed: uint64(p.seed),
				HeldOut: points.heldOut, Progress: publish,
			})
		},
	})
}

// fitLinear finds the best fit without a hidden layer.
func (s sample) fitLinear(r *lab.Run, points split) lab.Outcome[*classify.Estimate] {
	return lab.Compute(r, lab.Job[*classify.Estimate]{
		Name: "linear", Key: s, Slow: s.data.Large(),
		Do: func(ctx context.Context, _ func(*classify.Estimate)) (*classify.Estimate, error) {
			model, err := classify.NewLogistic(points.training, classify.LogisticOptions{})
			if err != nil {
				return nil, err
			}
			return model.Fit(ctx)
		},
	})
}
