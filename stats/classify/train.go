package classify

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// DefaultRate is a learning rate that suits a [Network] on most data.
const DefaultRate = 0.1

// TrainOptions are the settings of [Train].
type TrainOptions struct {
	Hidden  int     // the number of tanh units, from 0 to MaxHidden
	Classes int     // up to MaxClasses; 0 means as many as the data show
	Rate    float64 // about how far a weight moves in an epoch; 0 means DefaultRate
	Epochs  int     // the most steps to take
	Seed    uint64  // of the starting weights

	// HeldOut, if it has points, is scored after each epoch and never trained on.
	HeldOut Data
	// Progress, if not nil, is called at the start and after each epoch with the
	// training so far, which it may keep or hand to another goroutine.
	Progress func(Training)
}

// Training is the history of a network. Entry t of each list is after t epochs.
type Training struct {
	stats.Trace[Network]
	CrossEntropy []float64 // of the training points
	HeldOut      []float64 // the cross-entropy of the held-out points; nil if there are none

	points int
}

// Summary implements [stats.Fitted] for the last epoch. The weights of one class do not
// count, since a softmax depends only on the differences between the classes.
func (t Training) Summary() stats.Summary {
	network, logLikelihood := t.Last()
	_, output := network.layers(network.weights)
	free := network.Size() - len(output)/network.classes
	return stats.Summary{LogLikelihood: logLikelihood, Parameters: free, N: float64(t.points)}
}

// Train lowers the cross-entropy by Adam (Kingma and Ba 2015), with one step for each
// pass over all the points. It stops with [stats.Converged] where the gradient
// vanishes, with [stats.Separated] if there is no hidden layer and no maximum, and with
// [stats.Diverged] if the loss ends above its start. A constant feature is ignored.
func Train(ctx context.Context, data Data, options TrainOptions) (Training, error) {
	if options.Rate == 0 {
		options.Rate = DefaultRate
	}
	l, err := newLayout(data, options)
	if err != nil {
		return Training{}, err
	}
	points, err := l.newBatch(data)
	if err != nil {
		return Training{}, err
	}
	var heldOut *batch
	if len(options.HeldOut.Class) > 0 {
		heldOut, err = l.newBatch(options.HeldOut)
		if err != nil {
			return Training{}, err
		}
	}
	t := Training{points: len(data.Class)}
	network := l.start(options.Seed)
	gradient, optimiser := make([]float64, network.Size()), newAdam(network.Size(), options.Rate)
	for {
		if err := ctx.Err(); err != nil {
			return Training{}, err
		}
		loss := points.crossEntropy(network.weights, gradient)
		t.Params, t.CrossEntropy = append(t.Params, network), append(t.CrossEntropy, loss)
		t.LogLikelihood = append(t.LogLikelihood, -loss*float64(len(data.Class)))
		if heldOut != nil {
			t.HeldOut = append(t.HeldOut, heldOut.crossEntropy(network.weights, nil))
		}
		if options.Progress != nil {
			options.Progress(t)
		}
		if floats.Norm(gradient, 2) <= 1e-7*loss && (t.Steps() > 0 || l.hidden == 0) {
			t.Stop = stats.Converged
			break
		}
		if t.Steps() == options.Epochs {
			break
		}
		network.weights = optimiser.step(network.weights, gradient)
	}
	if t.CrossEntropy[t.Steps()] > t.CrossEntropy[0]*(1+1e-3) {
		t.Stop = stats.Diverged
	} else if l.hidden == 0 {
		err = points.markSeparated(ctx, &t)
	}
	return t, err
}

// markSeparated sets the stop if the points leave a linear softmax without a maximum.
func (b *batch) markSeparated(ctx context.Context, t *Training) error {
	linear := Logistic{features: b.features, z: b.z, class: b.class, counts: make([]int, b.classes)}
	for _, class := range b.class {
		linear.counts[class]++
	}
	separated, err := linear.separated(ctx)
	if separated {
		t.Stop = stats.Separated
	}
	return err
}

func newLayout(data Data, options TrainOptions) (*layout, error) {
	switch {
	case options.Hidden < 0 || options.Hidden > MaxHidden:
		return nil, outside("hidden", options.Hidden, 0, MaxHidden)
	case options.Classes < 0 || options.Classes > MaxClasses:
		return nil, outside("classes", options.Classes, 2, MaxClasses)
	case options.Epochs < 0:
		return nil, &stats.DomainError{Name: "epochs", Value: float64(options.Epochs), Domain: "[0, ∞)"}
	}
	if err := validateRate(options.Rate); err != nil {
		return nil, err
	}
	counts, err := data.countForFit(MaxClasses)
	if err != nil {
		return nil, err
	}
	l := &layout{hidden: options.Hidden, classes: options.Classes}
	if l.classes == 0 {
		l.classes = len(counts)
		if len(options.HeldOut.Class) > 0 {
			l.classes = min(MaxClasses, max(l.classes, slices.Max(options.HeldOut.Class)+1))
		}
	}
	l.features, err = describe(data.X)
	for j := range l.features {
		if l.features[j].SD == 0 {
			l.features[j].SD = math.Inf(1) // z is 0 everywhere
		}
	}
	return l, err
}

// adam divides a running mean of the gradient by its running root mean square.
type adam struct {
	rate          float64
	mean, squares []float64
	steps         float64
}

func newAdam(size int, rate float64) *adam {
	return &adam{rate: rate, mean: make([]float64, size), squares: make([]float64, size)}
}

// step returns new weights.
func (a *adam) step(weights, gradient []float64) []float64 {
	// Full batches have no sampling noise to average out, so the memory of the squares
	// is short. The high floor calms the steps near a minimum, where Adam would jump.
	const meanMemory, squaresMemory, floor = 0.9, 0.99, 1e-3
	a.steps++
	meanShare, squaresShare := 1-math.Pow(meanMemory, a.steps), 1-math.Pow(squaresMemory, a.steps)
	next := make([]float64, len(weights))
	for k, g := range gradient {
		a.mean[k] += (1 - meanMemory) * (g - a.mean[k])
		a.squares[k] += (1 - squaresMemory) * (g*g - a.squares[k])
		next[k] = weights[k] - a.rate*(a.mean[k]/meanShare)/(math.Sqrt(a.squares[k]/squaresShare)+floor)
	}
	return next
}
