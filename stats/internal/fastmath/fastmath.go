// Package fastmath does the exponentials and logarithms of a pass over many rows
// faster than one call of package math a row, to the same accuracy.
package fastmath

import "math"

const (
	tableBits = 10
	tableSize = 1 << tableBits

	// Adding this rounds to a whole number, which lands in the low bits.
	rounder = 3 << 51

	// ln 2 / tableSize in two parts. The first is short, so its multiples are exact.
	stepHigh = 0x1.62e42feep-1 / tableSize
	stepLow  = math.Ln2/tableSize - stepHigh

	// The cubic for e^r on |r| ≤ reach. Its r² term also stands in for r⁴/24.
	reach     = math.Ln2 / tableSize / 2
	quadratic = 1.0/2 + (2*math.Sqrt2-2)*reach*reach/24
	cubic     = 1.0 / 6
)

// powers holds the bits of 2^(j/tableSize), less what Exp adds to them along with
// the exponent.
var powers = func() (table [tableSize]uint64) {
	for j := range table {
		table[j] = math.Float64bits(math.Exp2(float64(j)/tableSize)) - uint64(j)<<(52-tableBits)
	}
	return table
}()

// Exp replaces every x[i] by e^x[i], with a relative error under 1e-15. It treats
// NaN, infinities, overflow and underflow as [math.Exp] does.
func Exp(x []float64) {
	for {
		x = x[expOrdinary(x):]
		if len(x) == 0 {
			return
		}
		x[0] = math.Exp(x[0])
		x = x[1:]
	}
}

// expOrdinary works up to the first value whose result is neither a normal number
// nor zero, and returns its index. With no call in the loop, all stays in registers.
func expOrdinary(x []float64) int {
	for i, v := range x {
		if !(v > -700 && v < 700) {
			if v < -746 {
				x[i] = 0
				continue
			}
			return i
		}
		// e^v = 2^(k/tableSize) · e^r
		k := v*(tableSize/math.Ln2) + rounder
		bits := math.Float64bits(k)
		k -= rounder
		r := v - k*stepHigh - k*stepLow
		power := math.Float64frombits(powers[bits%tableSize] + bits<<(52-tableBits))
		x[i] = power + power*(r+r*r*(quadratic+r*cubic))
	}
	return len(x)
}

// SumLog returns Σ log x[i]. It multiplies the values, and takes one logarithm
// whenever the product nears the end of the floating-point range.
func SumLog(x []float64) float64 {
	sum, product := 0.0, 1.0
	for _, v := range x {
		next := product * v
		if !(next > 1e-300 && next < 1e300) {
			sum += math.Log(product) + math.Log(v)
			next = 1
		}
		product = next
	}
	return sum + math.Log(product)
}
