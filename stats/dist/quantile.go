package dist

import "math"

// Quantile returns the smallest y with P(Y ≤ y) ≥ p. At p = 0 and p = 1 it returns the ends of the support.
func (f Family) Quantile(p float64, a Args) float64 {
	low, high := f.Support(a)
	switch {
	case !f.Valid(a) || !probability.spans(p):
		return math.NaN()
	case p == 0:
		return low
	case p == 1:
		return high
	case definitions[f].quantile != nil:
		return definitions[f].quantile(p, a)
	case f.Discrete():
		return f.searchCount(p, a)
	case f == Student:
		// The search runs over positive numbers, where relative steps make sense.
		if p == 0.5 {
			return a[1]
		}
		distance := f.searchPositive(Above, min(p, 1-p), Args{a[0], 0, 1}, 1)
		return a[1] + a[2]*math.Copysign(distance, p-0.5)
	}
	mean := a[0] / a[1]
	if f == Beta {
		mean = a[0] / (a[0] + a[1])
	}
	if p > 0.5 {
		return f.searchPositive(Above, 1-p, a, mean)
	}
	return f.searchPositive(AtMost, p, a, mean)
}

// roughCount returns the normal approximation to the quantile of a binomial or a Poisson, and otherwise 0.
func (f Family) roughCount(p float64, a Args) float64 {
	var mean, variance float64
	switch f {
	case Binomial:
		mean, variance = a[0]*a[1], a[0]*a[1]*(1-a[1])
	case Poisson:
		mean, variance = a[0], a[0]
	}
	count := math.Round(mean + math.Sqrt(2*variance)*math.Erfinv(2*p-1))
	if !(count > 0 && count < 1e15) {
		return 0
	}
	return count
}

// searchCount finds the quantile of a count by doubling its steps away from a rough one, and then halving.
func (f Family) searchCount(p float64, a Args) float64 {
	// The slack keeps rounding from passing over a count whose probability is exactly p.
	const slack = 1e-13
	reaches := func(y float64) bool {
		if p > 0.5 {
			return f.Log(Above, y, a) <= math.Log1p(-p)+slack
		}
		return f.Log(AtMost, y, a) >= math.Log(p)-slack
	}
	high := f.roughCount(p, a)
	low := high - 1
	if reaches(high) {
		for low >= 0 && reaches(low) {
			low, high = max(low-2*(high-low), -1), low
		}
	} else {
		low, high = high, high+1
		for !reaches(high) && !math.IsInf(high, 1) {
			low, high = high, high+2*(high-low)
		}
	}
	for {
		middle := math.Floor(low/2 + high/2)
		switch {
		case middle <= low || middle >= high:
			return high
		case reaches(middle):
			high = middle
		default:
			low = middle
		}
	}
}

// searchPositive finds the y > 0 at which the tail has probability p. It takes Newton's
// steps in log y, and halves the bracket where such a step would leave it.
func (f Family) searchPositive(tail Event, p float64, a Args, y float64) float64 {
	low, high := 0.0, f.Values().Max
	direction := 1.0
	if tail == Above {
		direction = -1
	}
	for step := range 200 {
		logTail := f.Log(tail, y, a)
		excess := direction * (logTail - math.Log(p))
		if excess >= 0 {
			high = y
		} else {
			low = y
		}
		slope := math.Exp(f.LogDensity(y, a) - logTail + math.Log(y))
		next := y * math.Exp(-excess/slope)
		if math.Abs(excess) < 1e-14 && next > low && next < high {
			return next
		}
		if next == y && slope < math.Inf(1) {
			return y
		}
		if !(next > low && next < high) || step > 30 {
			// Positive numbers are in the same order as their bits.
			next = math.Float64frombits(math.Float64bits(low)/2 + math.Float64bits(high)/2)
		}
		if next <= low || next >= high {
			break
		}
		y = next
	}
	return high
}
