package graph

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// adder adds up the derivatives of a block of rows. Of each product it adds a half whose
// sum with its own transpose is the whole.
type adder struct {
	*Machine
	scaled []float64
	turned [][][]float64 // by space, direction and row
}

func (a *adder) addGradient(total []float64, gradient []Partial, low int) {
	for _, partial := range gradient {
		slopes := a.of(partial.Slope)
		if !partial.In.Varies {
			total[partial.In.Index[0]] += floats.Sum(slopes)
			continue
		}
		for i, slope := range slopes {
			total[partial.In.Index[low+i]] += slope
		}
	}
}

func (a *adder) addProduct(total []float64, size int, p product, low int) {
	for k, first := range p.u {
		scaled := a.of(p.weight)
		if !first.Slope.is(1) {
			scaled = a.scaled[:a.length]
			multiply(Chain, scaled, a.of(p.weight), a.of(first.Slope))
		}
		for l, second := range p.v {
			share := 1.0
			if p.square && l > k {
				break
			} else if p.square && l == k {
				share = 0.5
			}
			slopes, rows, columns := a.of(second.Slope), first.In.Index, second.In.Index
			if !first.In.Varies && !second.In.Varies {
				total[rows[0]*size+columns[0]] += share * chainDot(scaled, slopes)
				continue
			}
			for i, x := range scaled {
				if x != 0 && slopes[i] != 0 {
					total[indexAt(rows, low+i)*size+indexAt(columns, low+i)] += share * x * slopes[i]
				}
			}
		}
	}
}

func (a *adder) addTurnedProduct(total []float64, directions [][]float64, p product, low int) {
	u := a.turn(0, directions, p.u, low)
	v, size := u, len(directions)
	if !p.square {
		v = a.turn(1, directions, p.v, low)
	}
	scaled := a.scaled[:a.length]
	for k := range u {
		multiply(Chain, scaled, a.of(p.weight), u[k])
		for l := range v {
			switch {
			case !p.square || l < k:
				total[k*size+l] += chainDot(scaled, v[l])
			case l == k:
				total[k*size+l] += chainDot(scaled, v[l]) / 2
			}
		}
	}
}

// turn returns each row's derivative along each direction, in one of the spaces.
func (a *adder) turn(space int, directions [][]float64, gradient []Partial, low int) [][]float64 {
	for len(a.turned[space]) < len(directions) {
		a.turned[space] = append(a.turned[space], make([]float64, a.block))
	}
	turned := a.turned[space][:len(directions)]
	for k, direction := range directions {
		turned[k] = turned[k][:a.length]
		clear(turned[k])
		for _, partial := range gradient {
			addAlong(turned[k], direction, partial.In, a.of(partial.Slope), low)
		}
	}
	return turned
}

// addAlong adds to each row of a block its slope in a parameter times that parameter's share of a direction.
func addAlong(sums, direction []float64, parameter *Node, slopes []float64, first int) {
	if !parameter.Varies {
		if share := direction[parameter.Index[0]]; share != 0 {
			floats.AddScaled(sums, share, slopes)
		}
		return
	}
	for i, slope := range slopes {
		if share := direction[parameter.Index[first+i]]; share != 0 {
			sums[i] += share * slope
		}
	}
}

func indexAt(index []int, row int) int { return index[min(row, len(index)-1)] }

// chainDot is the inner product in which 0 times anything is 0.
func chainDot(a, b []float64) float64 {
	if sum := floats.Dot(a, b); !math.IsNaN(sum) {
		return sum
	}
	return sparseDot(a, b)
}

func sparseDot(a, b []float64) float64 {
	sum := 0.0
	for i, x := range a {
		if x != 0 && b[i] != 0 {
			sum += x * b[i]
		}
	}
	return sum
}
