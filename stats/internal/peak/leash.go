package peak

import (
	"math"
	"slices"
)

// When many parameters run off together, as under separation, the profile of each alone is level, because the
// others make up for it. A leash tells that from a ridge. It pulls the parameters towards 0, ever more weakly.
// On a ridge they come to rest. If there is no maximum, they go on by as much at each slackening.

// leash is log L − strength·Σ (θⱼ/sizeⱼ)²/2.
type leash struct {
	Objective
	inverseSizes []float64 // 0 for a parameter that is not pulled
	strength     float64
}

func (l *leash) length(theta []float64) float64 {
	length := 0.0
	for j, x := range theta {
		length = math.Hypot(length, x*l.inverseSizes[j])
	}
	return length
}

func (l *leash) cost(theta []float64) float64 {
	length := l.length(theta)
	return l.strength * length * length / 2
}

func (l *leash) Value(theta []float64) float64 { return l.Objective.Value(theta) - l.cost(theta) }

func (l *leash) Slopes(theta []float64, directions [][]float64) Slopes {
	sum := l.Objective.Slopes(theta, directions)
	if !finite(sum.Value) {
		return sum
	}
	sum.Value -= l.cost(theta)
	size := len(sum.Gradient)
	for j, x := range theta {
		stiffness := l.strength * l.inverseSizes[j] * l.inverseSizes[j]
		if directions == nil {
			sum.Gradient[j] -= stiffness * x
			sum.Hessian[j*size+j] -= stiffness
		}
		for k, first := range directions {
			sum.Gradient[k] -= stiffness * x * first[j]
			for i, second := range directions {
				sum.Hessian[k*size+i] -= stiffness * first[j] * second[j]
			}
		}
	}
	return sum
}

// slackenLeash changes the finding of those parameters on a ridge that in truth run off.
func (e *examination) slackenLeash() {
	pull := &leash{Objective: e.objective, inverseSizes: make([]float64, len(e.findings))}
	for j, finding := range e.findings {
		parameter := e.Parameters[j]
		if finding == OnRidge && !finite(parameter.Upper-parameter.Lower) {
			pull.inverseSizes[j] = 1 / sizeOf(e.top.theta[j])
		}
	}
	if slices.Max(pull.inverseSizes) == 0 {
		return
	}
	pulled := e.holding()
	pulled.objective = pull
	var rests [3][]float64
	theta, weakest := e.top.theta, max(1e-6, 10*e.top.tolerance())
	for k := range rests {
		pull.strength = weakest * math.Pow(30, float64(2-k))
		end := pulled.polish(pulled.climb(theta, 200))
		if !end.stationary() {
			return
		}
		theta, rests[k] = end.theta, end.theta
	}
	growth := 1.02
	if e.runsOff() {
		growth = 1.5 // what follows a parameter that runs off may near its own limit very slowly
	}
	goesOn := func(first, second, third float64) bool {
		return second > first && third-second > (second-first)/2 && third > growth*second
	}
	if !goesOn(pull.length(rests[0]), pull.length(rests[1]), pull.length(rests[2])) {
		return
	}
	for j, last := range rests[2] {
		side := math.Copysign(1, last)
		if pull.inverseSizes[j] != 0 && side*e.top.theta[j] > 0 &&
			goesOn(side*rests[0][j], side*rests[1][j], side*last) {
			e.findings[j] = runsTo(last)
		}
	}
}
