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

// onLeash returns a leash for the parameters with some findings, sized at theta, and a solver that obeys it.
func (e *examination) onLeash(theta []float64, findings ...Finding) (*leash, *solver) {
	pull := &leash{Objective: e.objective, inverseSizes: make([]float64, len(theta))}
	for j, parameter := range e.Parameters {
		if slices.Contains(findings, e.findings[j]) && !finite(parameter.Upper-parameter.Lower) {
			pull.inverseSizes[j] = 1 / sizeOf(theta[j])
		}
	}
	pulled := e.holding()
	pulled.objective = pull
	if e.Numeric { // on a level log L, only the leash can tell how long a step should be
		pulled.objective = NewDifferences(e.Problem, pull.Value, e.N)
	}
	return pull, pulled
}

// pullBack returns a point that is as high as the top and far nearer to 0, or nil. A blind start
// may lie so far along a ridge or a ramp that its shape cannot be seen from there.
func (e *examination) pullBack() *point {
	theta := e.top.theta
	for range 40 {
		pull, pulled := e.onLeash(theta, OnRidge, RunsUp, RunsDown)
		pull.strength = 0.01
		rest := pulled.climb(theta, 50).theta
		if pull.length(rest) >= pull.length(theta)/2 || e.value(rest) < e.top.value-0.01 {
			break
		}
		theta = rest
	}
	end := e.ascend(theta, finalSteps, 0.01)
	nearer := func(x, top float64) bool { return math.Abs(top) > 3*math.Abs(x) }
	for j, x := range end.theta {
		if nearer(x, e.top.theta[j]) && end.value > e.top.value-10*e.top.tolerance() {
			return &end
		}
	}
	return nil
}

// slackenLeash changes the finding of those parameters on a ridge that in truth run off.
func (e *examination) slackenLeash() {
	pull, pulled := e.onLeash(e.top.theta, OnRidge)
	if slices.Max(pull.inverseSizes) == 0 {
		return
	}
	var rests [3][]float64
	theta, weakest := e.top.theta, max(1e-6, 10*e.top.tolerance())
	for k := range rests {
		pull.strength = weakest * math.Pow(30, float64(2-k))
		end := pulled.polish(pulled.climb(theta, 200))
		if !finite(end.value) || end.ending == endless {
			return
		}
		theta, rests[k] = end.theta, end.theta
	}
	// On a ridge the fall in log L goes as the square of the strength, and else about as the strength.
	fall := func(k int) float64 { return e.value(rests[2]) - e.value(rests[k]) }
	if !(fall(1) > fall(0)/200 && fall(1) > e.top.tolerance()/10) {
		return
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
