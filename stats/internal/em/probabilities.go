package em

import (
	"fmt"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// sumSlack lets typed probabilities such as 0.33, 0.33, 0.33 pass.
const sumSlack = 0.0101

// CheckProbabilities returns an error unless p holds size probabilities that sum to
// about 1.
func CheckProbabilities(name string, p []float64, size int) error {
	if err := CheckLength(name, len(p), size); err != nil {
		return err
	}
	for i, v := range p {
		if !(v >= 0 && v <= 1) {
			return &stats.DomainError{Name: fmt.Sprintf("%s[%d]", name, i), Value: v, Domain: "[0, 1]"}
		}
	}
	if sum := Sum(p); math.Abs(sum-1) > sumSlack {
		return &stats.DomainError{Name: "Σ " + name, Value: sum, Domain: "{1}"}
	}
	return nil
}

// CheckLength returns an error that wraps [stats.ErrShape] unless have is want.
func CheckLength(name string, have, want int) error {
	if have != want {
		return fmt.Errorf("%w: %s has %d entries, need %d", stats.ErrShape, name, have, want)
	}
	return nil
}

// CheckFinite returns [stats.ErrNotFinite] if a value is NaN or infinite.
func CheckFinite(x ...float64) error {
	if !standard.Finite(x...) {
		return stats.ErrNotFinite
	}
	return nil
}

// Normalise writes p / Σp to dst.
func Normalise(dst, p []float64) {
	sum := Sum(p)
	for i, v := range p {
		dst[i] = v / sum
	}
}

// Pick returns the index at which the running total of the weights passes the
// fraction u, in [0, 1), of their sum. It never picks a weight of 0, unless all are.
func Pick(weights []float64, u float64) int {
	left, picked := u*Sum(weights), 0
	for i, w := range weights {
		if w > 0 {
			picked = i
			left -= w
			if left < 0 {
				break
			}
		}
	}
	return picked
}

// Rows cuts a flat matrix into rows of the given width, which share its memory.
func Rows(flat []float64, width int) [][]float64 {
	rows := make([][]float64, len(flat)/width)
	for i := range rows {
		rows[i] = flat[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}

// Sum adds from left to right. The order of gonum's depends on the slice's address,
// so its last digit can differ from run to run.
func Sum(x []float64) float64 {
	sum := 0.0
	for _, v := range x {
		sum += v
	}
	return sum
}
