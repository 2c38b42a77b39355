package peak

import "math"

// findStraightRidges pins each parameter that the earlier ones can make up for along a straight line, as with
// nested factors. That takes two values of log L for each ridge, where walking its profile would take many climbs.
func (e *examination) findStraightRidges() {
	q := e.top.local
	if q == nil || e.Numeric || e.Rough {
		return
	}
	count := len(q.theta)
	information := func(k, l int) float64 { return -q.Hessian[q.free[k]*count+q.free[l]] / q.scale[k] / q.scale[l] }
	// The Cholesky factor of the independent parameters, grown by a row for each.
	var independent []int
	var factor [][]float64
	for k, j := range q.free {
		row := make([]float64, len(independent), len(independent)+1)
		for i, l := range independent {
			row[i] = (information(k, l) - dot(row[:i], factor[i])) / factor[i][i]
		}
		if pivot := information(k, k) - dot(row, row); pivot > 1e-10 {
			independent, factor = append(independent, k), append(factor, append(row, math.Sqrt(pivot)))
			continue
		}
		direction := make([]float64, count)
		direction[j] = 1 / q.scale[k]
		for i := len(row) - 1; i >= 0; i-- {
			row[i] /= factor[i][i]
			for before := range i {
				row[before] -= factor[i][before] * row[i]
			}
			direction[q.free[independent[i]]] = -row[i] / q.scale[independent[i]]
		}
		const widths = 1000
		ahead, behind := shifted(q.theta, direction, widths), shifted(q.theta, direction, -widths)
		if max(math.Abs(e.value(ahead)-q.Value), math.Abs(e.value(behind)-q.Value)) < e.top.tolerance() {
			e.equals, e.pinned = append(e.equals, ahead, behind), append(e.pinned, j)
			e.ridges++
		}
	}
}
