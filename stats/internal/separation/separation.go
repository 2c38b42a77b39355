// Package separation decides whether a linear classifier has no finite maximum of its
// likelihood. That is so exactly when some weights score every point's own class at least
// as high as any other, and higher at least once (Albert and Anderson 1984).
package separation

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/cone"
)

// Points are the standardised features and the classes of at least one point.
type Points struct {
	Z       [][]float64 // Z[j][i] is feature j of point i
	Class   []int
	Classes int
	// Rounding is the error that the features of a point may carry.
	Rounding float64
}

// Direction returns weights of length 1 that separate the points, or nil if there are none.
// For each class from 1 on they hold an intercept, and then one weight for each feature.
func (p *Points) Direction(ctx context.Context) ([]float64, error) {
	// Each pair of a point and a rival class is one inequality a·w ≥ 0. Their sum is
	// −K times the gradient of −log L at 0.
	classes, n := p.Classes, len(p.Class)
	sum, counts := p.zero(), make([]int, classes)
	for _, class := range p.Class {
		counts[class]++
	}
	for class := 1; class < classes; class++ {
		p.of(class, sum)[0] = float64(classes*counts[class] - n)
	}
	for j, z := range p.Z {
		totals := p.classTotals(z)
		for class := 1; class < classes; class++ {
			p.of(class, sum)[j+1] = float64(classes)*totals[class] - floats.Sum(totals)
		}
	}
	size := float64(n*(classes-1)) * math.Sqrt(float64(p.width()))
	direction, err := cone.Direction(ctx, sum, size, p.violated)
	if direction == nil {
		return nil, err
	}
	// Where features are collinear, rounding alone can leave a direction that moves no score.
	if floats.Dot(sum, direction) > float64(n)*p.Rounding || p.hasMargin(direction) {
		return direction, nil
	}
	return nil, nil
}

// classTotals adds up z by class.
func (p *Points) classTotals(z []float64) []float64 {
	const blockRows = 256
	totals, part := make([]float64, p.Classes), make([]float64, p.Classes)
	for lo := 0; lo < len(z); lo += blockRows { // short sums round less
		clear(part)
		for i := lo; i < min(len(z), lo+blockRows); i++ {
			part[p.Class[i]] += z[i]
		}
		floats.Add(totals, part)
	}
	return totals
}

// onBoundary is the margin, under unit weights, that counts as 0.
func (p *Points) onBoundary() float64 { return 1e-13 + 4*p.Rounding }

// hasMargin reports whether unit weights put some point clearly off the boundary.
func (p *Points) hasMargin(w []float64) bool {
	against := make([]float64, len(w))
	floats.ScaleTo(against, -1, w)
	return p.violated(against) != nil
}

// lead is by how much a rival class outscores a point's own.
type lead struct {
	point, rival int
	by           float64
}

// violated returns an inequality that the unit weights break, or nil.
func (p *Points) violated(w []float64) []float64 {
	// Where classes overlap, a few points spread over the data are enough to show it.
	const glance = 256
	n := len(p.Class)
	worst := p.worst(w, 0, n, max(1, n/glance))
	if worst.by < 1e-3 && n >= 2*glance {
		leads := make([]lead, chunk.Count(n))
		chunk.Each(n, func(piece, lo, hi int) { leads[piece] = p.worst(w, lo, hi, 1) })
		for _, candidate := range leads {
			if candidate.by > worst.by {
				worst = candidate
			}
		}
	}
	if worst.by <= p.onBoundary() {
		return nil
	}
	row := p.zero()
	for class, sign := range map[int]float64{p.Class[worst.point]: 1, worst.rival: -1} {
		if class > 0 {
			a := p.of(class, row)
			a[0] = sign
			for j, z := range p.Z {
				a[j+1] = sign * z[worst.point]
			}
		}
	}
	return row
}

// worst returns the largest lead among every step-th point of [lo, hi).
func (p *Points) worst(w []float64, lo, hi, step int) (worst lead) {
	scores := make([]float64, p.Classes)
	for i := lo; i < hi; i += step {
		p.scores(scores, w, i)
		own := scores[p.Class[i]]
		for rival, score := range scores {
			if score-own > worst.by {
				worst = lead{i, rival, score - own}
			}
		}
	}
	return worst
}

// width is the number of weights for each class.
func (p *Points) width() int { return len(p.Z) + 1 }

func (p *Points) zero() []float64 { return make([]float64, (p.Classes-1)*p.width()) }

// of returns the weights of a class from 1 on.
func (p *Points) of(class int, w []float64) []float64 {
	return w[(class-1)*p.width() : class*p.width()]
}

// scores sets the score of each class from 1 on for point i. That of class 0 is always 0.
func (p *Points) scores(dst, w []float64, i int) {
	for class := 1; class < p.Classes; class++ {
		own := p.of(class, w)
		dst[class] = own[0]
		for j, z := range p.Z {
			dst[class] += own[j+1] * z[i]
		}
	}
}
