package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// maxWeights bounds the time and memory of a logistic fit.
const maxWeights = 256

// Weights give the log-odds of each class against class 0, as a linear function of
// the standardised features. For each class from 1 on they hold an intercept and
// then one weight a feature. With two classes and two features, the probability of
// class 1 is 1/(1 + exp(−w[0] − w[1]z₁ − w[2]z₂)).
type Weights []float64

// LogisticOptions are the settings of a [Logistic].
type LogisticOptions struct {
	// Ridge is λ in −log L + λΣw²/2, where the sum spares the intercepts. With more
	// than two classes it runs over the weights of every class, class 0 included, less
	// their mean over the classes, so that the order of the classes does not matter.
	Ridge float64
}

// Logistic is logistic or softmax regression on one set of data. It scores any
// weights, and finds the best ones. It never changes, so goroutines may share it.
// Its methods need as many weights as [Logistic.Zero] returns, and one value of each
// feature. On another number they return an error if they can, and otherwise panic.
type Logistic struct {
	features []standard.Column
	z        [][]float64
	class    []int
	counts   []int
	ridge    float64

	// solver is the same problem in the coordinates that suit a solver best. Mostly it
	// is this Logistic itself.
	solver *Logistic
}

// NewLogistic prepares the data, of which it keeps a copy. Every class up to the
// highest must have a point. The error is [stats.ErrOneClass] if only one has, and a
// [stats.ConstantError] for a feature that does not vary.
func NewLogistic(data Data, options LogisticOptions) (*Logistic, error) {
	if options.Ridge < 0 || !standard.Finite(options.Ridge) {
		return nil, &stats.DomainError{Name: "ridge", Value: options.Ridge, Domain: "[0, ∞)"}
	}
	if len(data.X) >= maxWeights {
		return nil, outside("features", len(data.X), 0, maxWeights-1)
	}
	counts, err := data.countForFit(1 + maxWeights/(len(data.X)+1))
	if err != nil {
		return nil, err
	}
	if slices.Contains(counts, 0) {
		return nil, outside("points of a class", 0, 1, len(data.Class))
	}
	features, err := describe(data.X)
	if err != nil {
		return nil, err
	}
	for j, feature := range features {
		if feature.SD == 0 {
			return nil, &stats.ConstantError{Column: j}
		}
	}
	l := &Logistic{
		features: features, z: standardise(data.X, features), class: slices.Clone(data.Class), counts: counts,
		ridge: options.Ridge,
	}
	l.solver = l.recentred(data.X)
	return l, nil
}

// recentred measures a feature from the bulk of its values where an outlier has dragged
// the mean far from them. Seen from the mean they would all look alike, and the
// feature would be hard to tell from the intercept.
func (l *Logistic) recentred(x [][]float64) *Logistic {
	features := slices.Clone(l.features)
	for j, values := range x {
		features[j] = features[j].Recentred(values)
	}
	if slices.Equal(features, l.features) {
		return l
	}
	moved := *l
	moved.features, moved.z = features, standardise(x, features)
	return &moved
}

// Classes returns the number of classes.
func (l *Logistic) Classes() int { return len(l.counts) }

// Feature describes feature j.
func (l *Logistic) Feature(j int) Feature { return Feature(l.features[j]) }

// Zero returns the weights that make all classes equally probable everywhere.
func (l *Logistic) Zero() Weights { return make(Weights, (l.Classes()-1)*l.width()) }

// width is the number of weights a class.
func (l *Logistic) width() int { return len(l.z) + 1 }

func (l *Logistic) mustHaveWeights(w []float64) {
	standard.MustHave("weights", len(w), (l.Classes()-1)*l.width())
}

// of returns the weights of a class from 1 on.
func (l *Logistic) of(class int, w []float64) []float64 {
	return w[(class-1)*l.width() : class*l.width()]
}

// Coefficients returns the weights in the data's own units, in the same order.
func (l *Logistic) Coefficients(w Weights) []float64 {
	l.mustHaveWeights(w)
	coefficients := slices.Clone(w)
	for c := range slices.Chunk(coefficients, l.width()) {
		for j, feature := range l.features {
			c[0] -= c[j+1] * (feature.Mean / feature.SD)
			c[j+1] /= feature.SD
		}
	}
	return coefficients
}

// Weights is the inverse of [Logistic.Coefficients].
func (l *Logistic) Weights(coefficients []float64) Weights {
	l.mustHaveWeights(coefficients)
	weights := slices.Clone(coefficients)
	for w := range slices.Chunk(weights, l.width()) {
		for j, feature := range l.features {
			w[0] += w[j+1] * feature.Mean
			w[j+1] *= feature.SD
		}
	}
	return weights
}

// Probabilities returns the probability of each class at the point x, in the data's
// units. It writes them into dst, and allocates only if dst is too small.
func (l *Logistic) Probabilities(dst []float64, w Weights, x ...float64) []float64 {
	l.mustHaveWeights(w)
	standard.MustHave("features", len(x), len(l.features))
	dst = append(dst[:0], 0)
	for class := 1; class < l.Classes(); class++ {
		w := l.of(class, w)
		score := w[0]
		for j, feature := range l.features {
			score += w[j+1] * feature.Z(x[j])
		}
		dst = append(dst, score)
	}
	softmax(dst, 0)
	return dst
}

// scores writes the log-odds of each class at point i into dst.
func (l *Logistic) scores(dst, w []float64, i int) {
	dst[0] = 0
	for class := 1; class < len(dst); class++ {
		w := l.of(class, w)
		score := w[0]
		for j, z := range l.z {
			score += w[j+1] * z[i]
		}
		dst[class] = score
	}
}

// Terms returns −log q for each point, where q is the probability of its own class.
func (l *Logistic) Terms(w Weights) []float64 {
	l.mustHaveWeights(w)
	terms, scores := make([]float64, len(l.class)), make([]float64, l.Classes())
	for i, class := range l.class {
		l.scores(scores, w, i)
		terms[i] = softmax(scores, class)
	}
	return terms
}

// LogLikelihood returns Σ log q.
func (l *Logistic) LogLikelihood(w Weights) float64 { return l.evaluate(w, false).logLikelihood }

// CrossEntropy returns the mean of −log q, which is −log L / n.
func (l *Logistic) CrossEntropy(w Weights) float64 {
	return -l.LogLikelihood(w) / float64(len(l.class))
}

// Penalty returns what ridge adds to the cross-entropy: λΣw²/2n.
func (l *Logistic) Penalty(w Weights) float64 {
	l.mustHaveWeights(w)
	return floats.Dot(w, l.shrink(w)) / float64(2*len(l.class))
}

// Loss returns the cross-entropy plus the penalty, which is what a fit minimises.
func (l *Logistic) Loss(w Weights) float64 { return l.evaluate(w, false).cost / float64(len(l.class)) }

// Gradient returns the gradient of the loss.
func (l *Logistic) Gradient(w Weights) []float64 {
	gradient := l.evaluate(w, true).gradient
	floats.Scale(1/float64(len(l.class)), gradient)
	return gradient
}

// shrink returns the gradient of λΣw²/2, which is linear in w.
func (l *Logistic) shrink(w Weights) []float64 {
	gradient := make([]float64, len(w))
	for j := 1; j < l.width(); j++ {
		mean := 0.0
		for k := j; k < len(w) && l.Classes() > 2; k += l.width() {
			mean += w[k] / float64(l.Classes())
		}
		for k := j; k < len(w); k += l.width() {
			gradient[k] = l.ridge * (w[k] - mean)
		}
	}
	return gradient
}

// rounding returns the error that a standardised point may carry.
func (l *Logistic) rounding() float64 {
	sum := 0.0
	for _, feature := range l.features {
		sum = math.Hypot(sum, feature.Rounding())
	}
	return sum
}
