package coin

import "math"

// The binomial probability is computed as its peak less a drop, after Loader,
// "Fast and accurate computation of binomial probabilities" (2000). Differences of
// log Γ would lose one digit for every digit of n. Counts need not be whole.

// logPeak returns log L at its maximum.
func logPeak(heads, tails float64) float64 {
	if heads == 0 || tails == 0 {
		return 0
	}
	n := heads + tails
	return stirlingError(n) - stirlingError(heads) - stirlingError(tails) -
		math.Log(2*math.Pi*(heads/n)*tails)/2
}

// stirlingError returns log n! − log[√(2πn) (n/e)ⁿ].
func stirlingError(n float64) float64 {
	if n < 16 {
		logFactorial, _ := math.Lgamma(n + 1)
		return logFactorial - n*math.Log(n) + n - math.Log(2*math.Pi*n)/2
	}
	s := 1 / (n * n)
	return (1./12 - s*(1./360-s*(1./1260-s*(1./1680-s/1188)))) / n
}

// drop returns how far log L(p) lies below its maximum: n KL(k/n ‖ p).
func drop(heads, tails, p float64) float64 {
	n := heads + tails
	excess := math.FMA(-n, p, heads)
	if p > 0.5 {
		excess = math.FMA(n, 1-p, -tails)
	}
	return deviance(heads, n*p, excess) + deviance(tails, n*(1-p), -excess)
}

// deviance returns x log(x/mean) − excess, where excess = x − mean.
func deviance(x, mean, excess float64) float64 {
	if x == 0 {
		return mean
	}
	v := excess / (x + mean)
	if math.Abs(v) > 0.1 {
		return x*logQuotient(x, mean) - excess
	}
	// log(x/mean) = 2 atanh v, whose first term cancels against the excess.
	series := 0.0
	for odd := 19.0; odd > 1; odd -= 2 {
		series = (series + 1/odd) * v * v
	}
	return v * (excess + 2*x*series)
}

// logQuotient returns log(a/b), also where the quotient is out of range.
func logQuotient(a, b float64) float64 {
	if q := a / b; q > 1e-300 && q < 1e300 {
		return math.Log(q)
	}
	return (math.Log2(a) - math.Log2(b)) * math.Ln2
}

// times returns count·x, where a count of 0 outweighs an infinite x.
func times(count, x float64) float64 {
	if count == 0 {
		return 0
	}
	return count * x
}

// over returns count/x, where a count of 0 outweighs an x of 0.
func over(count, x float64) float64 { return times(count, 1/x) }

// boundary returns the last number, going from inside to outside, at which holds
// is true. Both are non-negative, so that their bit patterns are in order and
// bisecting those reaches neighbouring numbers within 64 steps at any magnitude.
func boundary(inside, outside float64, holds func(float64) bool) float64 {
	if holds(outside) {
		return outside
	}
	in, out := math.Float64bits(inside), math.Float64bits(outside)
	for middle := (in + out) / 2; middle != in && middle != out; middle = (in + out) / 2 {
		if holds(math.Float64frombits(middle)) {
			in = middle
		} else {
			out = middle
		}
	}
	return math.Float64frombits(in)
}
