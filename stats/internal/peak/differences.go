package peak

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// differences is an objective whose derivatives are finite differences. Each step is sized by what it
// does to the function, not by the parameter's value, so that units and offsets do not matter.
type differences struct {
	problem  *Problem
	function func([]float64) float64
	size     float64   // with the value, it tells how large rounding errors are
	steps    []float64 // the last good step in each parameter, or 0
}

// NewDifferences returns the objective of a function that is a sum of about size terms.
func NewDifferences(problem *Problem, function func([]float64) float64, size float64) Objective {
	return &differences{problem, function, size, make([]float64, len(problem.Parameters))}
}

func (d *differences) Value(theta []float64) float64 {
	if !d.problem.InRange(theta) {
		return math.NaN()
	}
	return d.function(theta)
}

func (d *differences) Soften([]float64, float64) bool { return false }

// stencil holds the rise of the function at two points along one direction: a step
// ahead, and either a step behind or, beside a wall, two steps ahead.
type stencil struct {
	step         float64
	ahead, other float64
	central      bool
}

func (s stencil) firstDifference() float64 {
	if s.central {
		return (s.ahead - s.other) / 2
	}
	return 2*s.ahead - s.other/2
}

func (s stencil) secondDifference() float64 {
	if s.central {
		return s.ahead + s.other
	}
	return s.other - 2*s.ahead
}

func (d *differences) Slopes(theta []float64, directions [][]float64) Slopes {
	value := d.Value(theta)
	if !finite(value) {
		return Slopes{Value: value}
	}
	steps := slices.Repeat([]float64{1e-3}, len(directions))
	if directions == nil {
		steps = d.steps
		for j, x := range theta {
			directions = append(directions, with(make([]float64, len(theta)), j, 1))
			if steps[j] < 64*epsilon*math.Abs(x) || steps[j] == 0 {
				steps[j] = 1e-4 * sizeOf(x)
			}
		}
	}
	size := len(directions)
	slopes := Slopes{Value: value, Gradient: make([]float64, size), Hessian: make([]float64, size*size)}
	stencils := make([]stencil, size)
	for k, direction := range directions {
		s, settled := d.findStencil(theta, value, direction, steps[k])
		stencils[k], steps[k] = s, 0
		if settled {
			steps[k] = math.Abs(s.step)
		}
		slopes.Gradient[k] = s.firstDifference() / s.step
		slopes.Hessian[k*size+k] = s.secondDifference() / s.step / s.step
		for l, t := range stencils[:k] {
			corner := func(side float64) float64 {
				return d.Value(shifted(shifted(theta, direction, side*s.step), directions[l], side*t.step)) - value
			}
			mixed := corner(1) - s.ahead - t.ahead
			if s.central && t.central {
				mixed = meanOfFinite(mixed, corner(-1)-s.other-t.other)
			}
			slopes.Hessian[k*size+l] = mixed / s.step / t.step
			slopes.Hessian[l*size+k] = slopes.Hessian[k*size+l]
		}
	}
	return slopes
}

func meanOfFinite(a, b float64) float64 {
	switch {
	case !finite(a):
		return b
	case !finite(b):
		return a
	}
	return (a + b) / 2
}

// findStencil looks for a step whose second difference is about 10⁸ times the rounding error.
func (d *differences) findStencil(theta []float64, value float64, direction []float64, step float64) (stencil, bool) {
	size := math.Abs(value) + d.size
	wanted := 1e8 * epsilon * size
	tooShort, tooLong := 0.0, math.Inf(1)
	var s stencil
	for range 12 {
		s = d.stencilAt(theta, value, direction, step)
		bend, factor := math.Abs(s.secondDifference()), 1e-3
		if finite(bend) {
			factor = clamp(math.Sqrt(wanted/bend), 1e-3, 30)
		}
		straight := factor > 1 && math.Abs(s.firstDifference()) > 1e-2*size
		if factor > 0.2 && factor < 5 || straight || size == 0 && finite(bend) {
			return s, true
		}
		if factor > 1 {
			tooShort = step
		} else {
			tooLong = step
		}
		step *= factor
		if !(step > tooShort && step < tooLong) {
			step = math.Sqrt(tooShort * tooLong)
		}
	}
	if tooShort > 0 && finite(tooLong) {
		s = d.stencilAt(theta, value, direction, tooShort)
	}
	return s, false
}

func (d *differences) stencilAt(theta []float64, value float64, direction []float64, step float64) stencil {
	// Along one parameter, take a step that floating point can hold exactly.
	if j := slices.Index(direction, 1); j >= 0 && theta[j]+step != theta[j] {
		step = (theta[j] + step) - theta[j]
	}
	rise := func(length float64) float64 { return d.Value(shifted(theta, direction, length)) - value }
	ahead, behind := rise(step), rise(-step)
	switch {
	case finite(ahead) == finite(behind):
		return stencil{step, ahead, behind, true}
	case finite(ahead):
		return stencil{step, ahead, rise(2 * step), false}
	}
	return stencil{-step, behind, rise(-2 * step), false}
}

func shifted(theta, direction []float64, length float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(theta)), theta, length, direction)
}

// ScoresByDifferences can serve as Scores, for directions that are about one standard error long.
func (p *Problem) ScoresByDifferences(theta []float64, directions [][]float64, visit func(int, []float64)) {
	const step = 1e-3
	slopes := make([][]float64, len(directions))
	for k, direction := range directions {
		slopes[k] = p.Terms(shifted(theta, direction, step))
		floats.Sub(slopes[k], p.Terms(shifted(theta, direction, -step)))
	}
	score := make([]float64, len(directions))
	for row := range p.Rows {
		for k := range score {
			score[k] = slopes[k][row] / (2 * step)
		}
		visit(row, score)
	}
}
