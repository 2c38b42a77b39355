package stats

import "math"

// Ellipse returns the one-standard-deviation ellipse of a 2×2 covariance matrix:
// its two half-axes, and the angle in radians from the x axis to the major one.
func Ellipse(varX, covXY, varY float64) (major, minor, angle float64) {
	large := (varX+varY)/2 + math.Hypot((varX-varY)/2, covXY)
	if large <= 0 {
		return 0, 0, 0
	}
	// The determinant over the larger eigenvalue: a difference would lose the smaller
	// one where the two axes have very different units.
	small := varX/large*varY - covXY/large*covXY
	return math.Sqrt(large), math.Sqrt(max(0, small)), math.Atan2(2*covXY, varX-varY) / 2
}
