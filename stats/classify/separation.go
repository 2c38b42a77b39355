package classify

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/cone"
)

// Separated reports whether no finite maximum of the likelihood exists, whatever the
// ridge. That is so exactly when some weights score every point's own class at least
// as high as any other, and higher at least once (Albert and Anderson 1984). It covers
// classes that only touch, and one class of several that stands apart. The test solves
// these inequalities, and so does not depend on how far any fit has got.
func (l *Logistic) Separated(ctx context.Context) (bool, error) { return l.solver.separated(ctx) }

func (l *Logistic) separated(ctx context.Context) (bool, error) {
	// Each pair of a point and a rival class is one inequality a·w ≥ 0. Their sum is
	// −K times the gradient of −log L at 0.
	classes, n := l.Classes(), len(l.class)
	sum := l.Zero()
	for class := 1; class < classes; class++ {
		l.of(class, sum)[0] = float64(classes*l.counts[class] - n)
	}
	for j, z := range l.z {
		totals := l.classTotals(z)
		for class := 1; class < classes; class++ {
			l.of(class, sum)[j+1] = float64(classes)*totals[class] - floats.Sum(totals)
		}
	}
	size := float64(n*(classes-1)) * math.Sqrt(float64(l.width()))
	direction, err := cone.Direction(ctx, sum, size, l.violated)
	if direction == nil {
		return false, err
	}
	// Where features are collinear, rounding alone can leave a direction that moves no score.
	return floats.Dot(sum, direction) > float64(n)*l.rounding() || l.hasMargin(direction), nil
}

// classTotals adds up z by class.
func (l *Logistic) classTotals(z []float64) []float64 {
	totals, part := make([]float64, l.Classes()), make([]float64, l.Classes())
	for lo := 0; lo < len(z); lo += blockRows { // short sums round less
		clear(part)
		for i := lo; i < min(len(z), lo+blockRows); i++ {
			part[l.class[i]] += z[i]
		}
		floats.Add(totals, part)
	}
	return totals
}

// onBoundary is the margin, under unit weights, that counts as 0.
func (l *Logistic) onBoundary() float64 { return 1e-13 + 4*l.rounding() }

// hasMargin reports whether unit weights put some point clearly off the boundary.
func (l *Logistic) hasMargin(w []float64) bool {
	against := make([]float64, len(w))
	floats.ScaleTo(against, -1, w)
	return l.violated(against) != nil
}

// lead is by how much a rival class outscores a point's own.
type lead struct {
	point, rival int
	by           float64
}

// violated returns an inequality that the unit weights break, or nil.
func (l *Logistic) violated(w []float64) []float64 {
	// Where classes overlap, a few points spread over the data are enough to show it.
	const glance = 256
	n := len(l.class)
	worst := l.worst(w, 0, n, max(1, n/glance))
	if worst.by < 1e-3 && n >= 2*glance {
		leads := make([]lead, chunk.Count(n))
		chunk.Each(n, func(piece, lo, hi int) { leads[piece] = l.worst(w, lo, hi, 1) })
		for _, candidate := range leads {
			if candidate.by > worst.by {
				worst = candidate
			}
		}
	}
	if worst.by <= l.onBoundary() {
		return nil
	}
	row := l.Zero()
	for class, sign := range map[int]float64{l.class[worst.point]: 1, worst.rival: -1} {
		if class > 0 {
			a := l.of(class, row)
			a[0] = sign
			for j, z := range l.z {
				a[j+1] = sign * z[worst.point]
			}
		}
	}
	return row
}

// worst returns the largest lead among every step-th point of [lo, hi).
func (l *Logistic) worst(w []float64, lo, hi, step int) (worst lead) {
	scores := make([]float64, l.Classes())
	for i := lo; i < hi; i += step {
		l.scores(scores, w, i)
		own := scores[l.class[i]]
		for rival, score := range scores {
			if score-own > worst.by {
				worst = lead{i, rival, score - own}
			}
		}
	}
	return worst
}
