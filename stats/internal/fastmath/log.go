package fastmath

import "math"

const logBits = 8

// logTable holds 1/c and log c for c = 1 + j/2^logBits.
var logTable = func() (table [1<<logBits + 1]struct{ inverse, log float64 }) {
	for j := range table {
		c := 1 + float64(j)/(1<<logBits)
		table[j].inverse, table[j].log = 1/c, math.Log(c)
	}
	return table
}()

// Log1p replaces every x[i] by log(1 + x[i]), with a relative error under 1e-15.
// It is fast for values that are not negative.
func Log1p(x []float64) {
	const fraction, dropped = 1<<52 - 1, 52 - logBits
	for i, v := range x {
		if !(v >= 0 && v < 1e300) {
			x[i] = math.Log1p(v)
			continue
		}
		// 1 + v = 2ᵏ·c·(1 + r), with the nearest c of the table.
		sum := 1 + v
		bits := math.Float64bits(sum)
		k := bits>>52 - 1023
		j := (bits&fraction + 1<<(dropped-1)) >> dropped
		near := math.Float64frombits(bits&^fraction + j<<dropped) // 2ᵏ·c
		entry := &logTable[j]
		lost := v - (sum - 1)
		r := (sum - near + lost) * entry.inverse * math.Float64frombits((1023-k)<<52)
		square := r * r
		series := r + square*(-1.0/2+r*(1.0/3)+square*(-1.0/4+r*(1.0/5)-square*(1.0/6)))
		x[i] = float64(int64(k))*math.Ln2 + entry.log + series
	}
}
