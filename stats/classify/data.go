// Package classify predicts a class from numeric features by maximum likelihood,
// which is to say by least cross-entropy: logistic regression, its softmax form for
// more than two classes, and a small neural network.
package classify

import (
	"errors"
	"fmt"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// ErrSeparated means that a linear rule makes no mistake, or none but on its very
// boundary. The likelihood then rises for ever and has no maximum. Ridge restores one.
var ErrSeparated = errors.New("classify: the classes are separated")

// Data are labelled points.
type Data struct {
	X     [][]float64 // X[j][i] is feature j of point i
	Class []int       // from 0
}

// count checks the data's shape, and returns the number of points in each class up
// to the highest one present, which must be below limit.
func (d Data) count(limit int) ([]int, error) {
	for _, column := range d.X {
		if len(column) != len(d.Class) {
			return nil, stats.ErrShape
		}
	}
	counts, classes := make([]int, limit), 0
	for _, class := range d.Class {
		if class < 0 {
			return nil, outside("class", class, 0, limit-1)
		}
		if class < limit {
			counts[class]++
		}
		classes = max(classes, class+1)
	}
	if classes > limit {
		return nil, outside("classes", classes, 2, limit)
	}
	return counts[:classes], nil
}

// countForFit is count for data that must hold at least two classes.
func (d Data) countForFit(limit int) ([]int, error) {
	counts, err := d.count(limit)
	switch {
	case err != nil:
		return nil, err
	case len(d.Class) == 0:
		return nil, &stats.TooFewError{Have: 0, Need: 2}
	case counts[len(counts)-1] == len(d.Class):
		return nil, stats.ErrOneClass
	}
	return counts, nil
}

func outside(name string, value, low, high int) error {
	return &stats.DomainError{Name: name, Value: float64(value), Domain: fmt.Sprintf("[%d, %d]", low, high)}
}

func validateRate(rate float64) error {
	if rate > 0 && rate <= 1e6 {
		return nil
	}
	return &stats.DomainError{Name: "rate", Value: rate, Domain: "(0, 1e6]"}
}

// Feature describes one column of the data. The models see it standardised, as
// z = (x − Mean)/SD.
type Feature struct {
	Mean, SD float64 // the divisor is n
	Min, Max float64 // a prediction beyond these is an extrapolation
}

// describe measures each feature.
func describe(x [][]float64) ([]standard.Column, error) {
	features := make([]standard.Column, len(x))
	for j, values := range x {
		feature, err := standard.Describe(values)
		if err != nil {
			return nil, err
		}
		features[j] = feature
	}
	return features, nil
}

// standardise returns the columns of z.
func standardise(x [][]float64, features []standard.Column) [][]float64 {
	z := make([][]float64, len(x))
	for j, values := range x {
		column, mean, perSD := make([]float64, len(values)), features[j].Mean, 1/features[j].SD
		for i, v := range values {
			column[i] = (v - mean) * perSD
		}
		z[j] = column
	}
	return z
}

// softmax turns scores into probabilities in place, and returns −log of that of the
// given class. The result keeps its digits however close to 0 or 1 the probability is.
func softmax(scores []float64, class int) float64 {
	top := 0
	for k, score := range scores {
		if score > scores[top] {
			top = k
		}
	}
	highest, own, rest := scores[top], scores[class], 0.0
	for k, score := range scores {
		if k != top {
			scores[k] = math.Exp(score - highest)
			rest += scores[k]
		}
	}
	scores[top] = 1
	share := 1 / (1 + rest)
	for k := range scores {
		scores[k] *= share
	}
	return highest - own + math.Log1p(rest)
}

// split cuts values into count slices of equal length.
func split(values []float64, count int) [][]float64 {
	parts, length := make([][]float64, count), len(values)/count
	for j := range parts {
		parts[j] = values[j*length : (j+1)*length : (j+1)*length]
	}
	return parts
}
