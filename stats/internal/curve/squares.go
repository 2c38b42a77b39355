package curve

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/graph"
)

// fit is one weighted least-squares problem.
type fit struct {
	*Guess
	*shape
	target, roots []float64 // roots are those of the weights
	// After solveLinear: an orthonormal basis of the linear parameters' columns, and what they leave.
	basis    [][]float64
	residual []float64
	jacobian [][]float64
}

func newFit(g *Guess, s *shape, target, weights []float64) *fit {
	rows := len(target)
	f := &fit{Guess: g, shape: s, target: target, roots: make([]float64, rows), residual: make([]float64, rows)}
	for row, weight := range weights {
		if finite(target[row]) {
			f.roots[row] = math.Sqrt(weight)
		}
	}
	f.basis, f.jacobian = matrix(len(s.linear), rows), matrix(len(s.curved), rows)
	return f
}

func matrix(columns, rows int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, columns*rows), rows))
}

// spread puts weighted slopes into one column for each of the parameters.
func (f *fit) spread(columns [][]float64, parameters []int, in []*graph.Node, slopes [][]float64) {
	for _, column := range columns {
		clear(column)
	}
	for k, n := range in {
		place, found := slices.BinarySearch(parameters, n.Index[0])
		for row, root := range f.roots {
			if n.Varies {
				place, found = slices.BinarySearch(parameters, n.Index[row])
			}
			if found && root != 0 {
				columns[place][row] += root * slopes[k][row]
			}
		}
	}
}

// solveLinear sets the linear parameters to their best, and returns the sum of squares, or +Inf.
func (f *fit) solveLinear() float64 {
	f.Passes++
	for _, j := range f.linear {
		f.Theta[j] = 0
	}
	values := f.linearMachine.Columns(f.Theta)
	for row, root := range f.roots {
		f.residual[row] = 0
		if root != 0 {
			f.residual[row] = root * (f.target[row] - values[0][row])
		}
	}
	f.spread(f.basis, f.linear, f.linearIn, values[1:])
	triangle := orthonormalise(f.basis)
	coefficients := backSubstitute(triangle, project(f.residual, f.basis))
	squares := floats.Dot(f.residual, f.residual)
	if !finite(squares + floats.Sum(coefficients)) {
		return math.Inf(1)
	}
	for k, j := range f.linear {
		f.Theta[j] = coefficients[k]
	}
	return squares
}

// orthonormalise is the modified Gram–Schmidt method. It returns the columns of the triangle R.
// A column that adds nothing new becomes zero, with a zero on the diagonal.
func orthonormalise(columns [][]float64) [][]float64 {
	triangle := make([][]float64, len(columns))
	for k, column := range columns {
		before := math.Sqrt(floats.Dot(column, column))
		triangle[k] = project(column, columns[:k])
		length := math.Sqrt(floats.Dot(column, column))
		if length <= 1e-12*before || length < 1e-140 {
			clear(column)
			length = 0
		} else {
			floats.Scale(1/length, column)
		}
		triangle[k] = append(triangle[k], length)
	}
	return triangle
}

// project takes out of a vector its parts along orthonormal columns, and returns their sizes.
func project(vector []float64, columns [][]float64) []float64 {
	sizes := make([]float64, len(columns), len(columns)+1)
	for k, column := range columns {
		sizes[k] = floats.Dot(vector, column)
		floats.AddScaled(vector, -sizes[k], column)
	}
	return sizes
}

// backSubstitute replaces b by R⁻¹·b, with 0 for a column that was dropped.
func backSubstitute(triangle [][]float64, b []float64) []float64 {
	for k, column := range slices.Backward(triangle) {
		if column[k] == 0 {
			b[k] = 0
			continue
		}
		b[k] /= column[k]
		floats.AddScaled(b[:k], -b[k], column[:k])
	}
	return b
}

// screen draws the curved parameters that have no hint several times, and keeps the best draw.
func (f *fit) screen(n *graph.Node) {
	hint := slices.Clone(f.Theta)
	if !slices.ContainsFunc(f.curved, func(j int) bool { return math.IsNaN(hint[j]) }) {
		return
	}
	// Many draws find a narrow valley; few keep the starts varied.
	draws := [...]int{24, 8, 2, 40}[f.attempt/2%4]
	var best []float64
	least := math.Inf(1)
	for draw := 0; draw < draws || math.IsInf(least, 1) && draw < 60; draw++ {
		copy(f.Theta, hint)
		for _, j := range f.linear {
			f.Theta[j] = 1
		}
		if len(f.linear) == 0 {
			row := f.rng.IntN(len(f.target))
			f.drawNear(n, f.target[row], row)
		} else {
			f.Draw(n)
		}
		if squares := f.solveLinear(); squares < least || best == nil {
			best, least = slices.Clone(f.Theta), squares
		}
	}
	copy(f.Theta, best)
}

// descend improves the curved parameters by Levenberg and Marquardt's method, with Kaufman's Jacobian.
func (f *fit) descend() {
	squares, damping := f.solveLinear(), 1e-2
	lengths := make([]float64, len(f.curved))
	for step := 0; step < 100 && finite(squares) && squares > 0; step++ {
		f.Passes++
		f.spread(f.jacobian, f.curved, f.curvedIn, f.curvedMachine.Columns(f.Theta)[1:])
		for k, column := range f.jacobian {
			whole := floats.Norm(column, 2)
			project(column, f.basis)
			length := floats.Norm(column, 2)
			if !(length > 1e-11*whole) {
				clear(column)
				length = 0
			}
			lengths[k] = max(length, lengths[k]/2)
		}
		triangle := orthonormalise(f.jacobian)
		explained := project(slices.Clone(f.residual), f.jacobian)
		if !(floats.Dot(explained, explained) > 1e-7*squares) {
			return
		}
		from, before := slices.Clone(f.Theta), squares
		for try := 1; !(squares < before); try++ {
			if try > 8 {
				copy(f.Theta, from)
				return
			}
			for k, change := range dampedStep(triangle, explained, lengths, damping) {
				j := f.curved[k]
				f.Theta[j] = shortOfBounds(from[j], change, f.parameters[j].Lower, f.parameters[j].Upper)
			}
			squares = f.solveLinear()
			if !(squares < before) {
				damping = max(damping, 1e-9) * float64(4*try)
			}
		}
		damping /= 6
		if step > 20 && squares > before*(1-1e-5) {
			return // creeping along a valley without end
		}
	}
}

// shortOfBounds returns x + change, but goes at most nine tenths of the way to a bound.
func shortOfBounds(x, change, lower, upper float64) float64 {
	return x + max(0.9*(lower-x), min(0.9*(upper-x), change))
}

// dampedStep minimises |R·x − b|² + damping·|lengths·x|².
func dampedStep(triangle [][]float64, b, lengths []float64, damping float64) []float64 {
	size := len(b)
	columns := matrix(size, 2*size)
	for k, column := range columns {
		copy(column, triangle[k])
		column[size+k] = math.Sqrt(damping) * lengths[k]
	}
	damped := orthonormalise(columns)
	return backSubstitute(damped, project(append(slices.Clone(b), make([]float64, size)...), columns))
}
