package mixture

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// recordComponents records each component's parameters, and the weighted sums from which an M-step gets them.
func (v *view) recordComponents(scene *lab.Scene) {
	model := v.model()
	across, _ := plotted(v.State)
	recordMeans(v.State, scene, model.Means)
	for k, mean := range model.Means {
		number := strconv.Itoa(k + 1)
		scene.Record(weightFacts.Member(number), model.Weights[k])
		scene.Record(varianceXFacts.Member(number), model.Covariances[k][across][across])
		if v.moment.To == 0 || v.data.Large() { // there are no shares, or only those of the drawn rows
			continue
		}
		var mass, total, squares float64
		for i, x := range v.data.Columns[across].Values {
			share, deviation := v.shares[i*v.components+k], x-mean[across]
			mass += share
			total += share * x
			squares += share * deviation * deviation
		}
		scene.Record(massFacts.Member(number), mass)
		scene.Record(totalFacts.Member(number), total)
		scene.Record(squaresFacts.Member(number), squares)
	}
}

// recordMeans records the means of the plotted columns.
func recordMeans(s lab.State, scene *lab.Scene, means [][]float64) {
	across, up := plotted(s)
	for k, mean := range means {
		number := strconv.Itoa(k + 1)
		scene.Record(meanXFacts.Member(number), mean[across])
		if hasPlane(s) {
			scene.Record(meanYFacts.Member(number), mean[up])
		}
	}
}

// leastGain returns the smallest change of log L in one iteration, or NaN before the first.
func leastGain(logL []float64) float64 {
	if len(logL) < 2 {
		return math.NaN()
	}
	gains := slices.Clone(logL[1:])
	floats.Sub(gains, logL[:len(gains)])
	return slices.Min(gains)
}
