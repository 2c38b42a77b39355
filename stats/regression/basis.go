package regression

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// basis spans the model: a constant, then the polynomials of each predictor.
//
// Plain powers are nearly parallel, the more so for skewed data. The fit uses
// Newton's form instead, φ(k+1) = φ(k)·(x − node[k])·gain[k], where each node is the
// data point at which φ(k) is largest (Leja's order) and the gain makes that largest
// value 1. These columns are well conditioned, have no cancellation, and vanish
// exactly when x has too few distinct values.
type basis struct {
	degree     int
	predictors []predictor
}

type predictor struct {
	standard.Column
	node, gain []float64
	exhausted  bool // the degree is at least the number of distinct values
}

func newBasis(x [][]float64, degree int) (basis, error) {
	b := basis{degree: degree}
	if degree == 0 {
		return b, nil
	}
	for j, values := range x {
		column, err := standard.Describe(values)
		if err != nil {
			return b, err
		}
		if column.SD == 0 {
			return b, &stats.ConstantError{Column: j}
		}
		b.predictors = append(b.predictors, newPredictor(values, column, degree))
	}
	return b, nil
}

func newPredictor(x []float64, column standard.Column, degree int) predictor {
	p := predictor{Column: column}
	node, distance := x[0], math.Inf(1)
	for _, v := range x {
		if d := math.Abs(v - column.Mean); d < distance {
			node, distance = v, d
		}
	}
	type peak struct{ at, height float64 }
	peaks := make([]peak, chunk.Count(len(x)))
	phi := make([]float64, len(x))
	floats.AddConst(1, phi)
	gain := 1.0 // of the previous column, which phi does not yet include
	for range degree {
		chunk.Each(len(x), func(piece, lo, hi int) {
			peaks[piece].at, peaks[piece].height = raise(phi[lo:hi], x[lo:hi], node, gain)
		})
		top := peak{at: column.Mean}
		for _, candidate := range peaks {
			if candidate.height > top.height {
				top = candidate
			}
		}
		gain = 1 / top.height
		if top.height == 0 {
			gain, p.exhausted = 1/column.SD, true
		}
		p.node, p.gain = append(p.node, node), append(p.gain, gain)
		node = top.at
	}
	return p
}

// raise multiplies phi by gain·(x − node), and finds where it is then largest.
func raise(phi, x []float64, node, gain float64) (at, height float64) {
	for i, v := range x[:len(phi)] {
		f := phi[i] * gain * (v - node)
		phi[i] = f
		if f := math.Abs(f); f > height {
			at, height = v, f
		}
	}
	return at, height
}

// size returns the number of columns.
func (b basis) size() int { return 1 + len(b.predictors)*b.degree }

// fill writes the columns' values for the rows from lo on, as many as they hold.
func (b basis) fill(columns, x [][]float64, lo int) {
	ones := columns[0]
	for i := range ones {
		ones[i] = 1
	}
	for j, p := range b.predictors {
		values, previous := x[j][lo:lo+len(ones)], ones
		for k, node := range p.node {
			next, gain := columns[1+j*b.degree+k][:len(values)], p.gain[k]
			previous = previous[:len(values)]
			for i, v := range values {
				next[i] = previous[i] * ((v - node) * gain)
			}
			previous = next
		}
	}
}

// row returns the columns' values in row i.
func (b basis) row(x [][]float64, i int) []float64 {
	row := make([]float64, b.size())
	b.fill(split(row, len(row)), x, i)
	return row
}

// term returns predictor j's part of Σ c·φ at the value v.
func (b basis) term(c []float64, j int, v float64) float64 {
	p, sum := &b.predictors[j], 0.0
	for k := b.degree - 1; k >= 0; k-- {
		sum = (sum + c[1+j*b.degree+k]) * ((v - p.node[k]) * p.gain[k])
	}
	return sum
}

// at returns Σ c·φ in row i.
func (b basis) at(c []float64, x [][]float64, i int) float64 {
	sum := c[0]
	for j := range b.predictors {
		sum += b.term(c, j, x[j][i])
	}
	return sum
}

// powers rewrites Σ c·φ in powers of (x − mean)/sd if centred, and of x/sd if not.
func (b basis) powers(c []float64, centred bool) []float64 {
	result := make([]float64, len(c))
	result[0] = c[0]
	polynomial := make([]float64, b.degree+1)
	for j, p := range b.predictors {
		clear(polynomial)
		for k := b.degree - 1; k >= 0; k-- {
			root, gain := p.node[k]/p.SD, p.gain[k]*p.SD
			if centred {
				root = p.Z(p.node[k])
			}
			polynomial[0] += c[1+j*b.degree+k]
			for power := b.degree; power > 0; power-- {
				polynomial[power] = (polynomial[power-1] - root*polynomial[power]) * gain
			}
			polynomial[0] *= -root * gain
		}
		result[0] += polynomial[0]
		copy(result[1+j*b.degree:], polynomial[1:])
	}
	return result
}

// toUnits turns coefficients of the powers of x/sd, for a response in units of
// unit, into those of the powers of x. It fails if one is out of range.
func (b basis) toUnits(c []float64, unit float64) error {
	for i, value := range c {
		c[i] *= unit
		if i > 0 {
			for range (i-1)%b.degree + 1 {
				c[i] /= b.predictors[(i-1)/b.degree].SD
			}
		}
		if !standard.Finite(c[i]) || value != 0 && c[i] == 0 {
			return stats.ErrNotFinite
		}
	}
	return nil
}

// split cuts values into count slices of equal length.
func split(values []float64, count int) [][]float64 {
	parts, length := make([][]float64, count), len(values)/count
	for j := range parts {
		parts[j] = values[j*length : (j+1)*length : (j+1)*length]
	}
	return parts
}

// blockRows is the number of rows whose columns fit the fastest cache together.
const blockRows = 256

// eachBlock calls work with the columns' values for successive blocks of the rows
// [lo, hi). After them comes one spare column.
func (b basis) eachBlock(x [][]float64, lo, hi int, work func(columns [][]float64, lo int)) {
	count := b.size() + 1
	columns := split(make([]float64, count*min(blockRows, hi-lo)), count)
	for ; lo < hi; lo += blockRows {
		for j := range columns {
			columns[j] = columns[j][:min(blockRows, hi-lo)]
		}
		b.fill(columns, x, lo)
		work(columns, lo)
	}
}
