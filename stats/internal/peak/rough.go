package peak

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/optimize"
)

// ascend is climb for any log L: with corners, jumps or walls too. Softness is where the
// softening begins; less of it keeps the climb nearer to the start.
func (s *solver) ascend(start []float64, steps int, softness float64) point {
	if s.Rough {
		steps = min(steps, 30)
	}
	best := s.climb(start, steps)
	needsHelp := best.ending == stalled || s.Rough && best.ending != endless
	if !needsHelp || !finite(best.value) || len(s.movable()) == 0 {
		return best
	}
	from := best.theta
	if s.Rough {
		from = start
	}
	theta := s.followSoftened(from, softness)
	if theta == nil && best.stationary() {
		return best
	}
	if theta == nil {
		theta = s.simplex(s.alongEachParameter(best.theta))
	}
	if end := s.climb(theta, min(steps, 5)); end.value > best.value {
		best = end
	}
	return best
}

// followSoftened climbs a softened log L, and follows its peak while the softness goes to zero.
// It returns nil if softening is of no use.
func (s *solver) followSoftened(start []float64, softness float64) []float64 {
	const shrink = 0.05
	if !s.objective.Soften(start, softness) {
		return nil
	}
	soft := s.holding()
	soft.softened = true
	defer s.objective.Soften(start, 0)
	theta := soft.rescue(start, 60)
	if theta == nil {
		return nil
	}
	var before []float64
	for {
		end := soft.climb(theta, 60)
		theta = end.theta
		softness *= shrink
		if softness < 1e-10 || end.ending == endless {
			break
		}
		s.objective.Soften(theta, softness)
		// Near the end the peak moves in proportion to the softness.
		if before != nil {
			if ahead := along(before, theta, 1+shrink); soft.value(ahead) > soft.value(theta) {
				theta = ahead
			}
		}
		before = end.theta
	}
	s.objective.Soften(start, 0)
	if before != nil {
		if limit := along(before, theta, 1/(1-shrink)); s.value(limit) > s.value(theta) {
			return limit
		}
	}
	return theta
}

// isRegularWhenSoftened reports whether a corner, once rounded off, is a regular maximum. Then it lies on no ridge.
func (s *solver) isRegularWhenSoftened(theta []float64) bool {
	if !s.objective.Soften(theta, 0.05) {
		return false
	}
	defer s.objective.Soften(theta, 0)
	soft := s.holding()
	soft.softened = true
	end := soft.climb(theta, 20)
	return end.ending == summit && len(soft.doubtfulDirections(end.local)) == 0
}

// rescue returns theta, or a point near it, where log L exists. It returns nil if it finds none.
func (s *solver) rescue(theta []float64, tries int) []float64 {
	if s.value(theta) > math.Inf(-1) {
		return theta
	}
	movable := s.movable()
	if len(movable) == 0 {
		return nil
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for try := range tries {
		radius := 1e-4 * math.Pow(1e6, float64(try)/float64(tries))
		step := make([]float64, len(theta))
		for _, j := range movable {
			if try%2 == 0 || j == movable[try/2%len(movable)] {
				step[j] = rng.NormFloat64() * sizeOf(theta[j])
			}
		}
		for _, side := range sides {
			if moved := s.move(theta, step, side*radius); finite(s.value(moved)) {
				return moved
			}
		}
	}
	return nil
}

// sizeOf returns |x|, or 1 for zero.
func sizeOf(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Abs(x)
}

// alongEachParameter climbs in one parameter at a time, without derivatives, and to the last digit.
func (s *solver) alongEachParameter(theta []float64) []float64 {
	value := s.value(theta)
	for _, j := range s.movable() {
		length := sizeOf(theta[j]) / 8
		for try := 0; try < 120 && length > epsilon*math.Abs(theta[j])/4; try++ {
			improved := false
			for _, side := range sides {
				moved := with(theta, j, clamp(theta[j]+side*length, s.Parameters[j].Lower, s.Parameters[j].Upper))
				if higher := s.value(moved); higher > value+1e-18 && finite(higher) {
					theta, value, improved = moved, higher, true
					break
				}
			}
			if !improved {
				length /= 3
			}
		}
	}
	return theta
}

// simplex climbs by Nelder and Mead's method, which can slide along a corner or a wall.
func (s *solver) simplex(theta []float64) []float64 {
	movable := s.movable()
	if len(movable) < 2 || len(movable) > 12 {
		return theta
	}
	value := s.value(theta)
	for range 4 {
		centre, units := theta, make([]float64, len(movable))
		for k, j := range movable {
			down, up := s.reach(centre, value, j, -1), s.reach(centre, value, j, 1)
			units[k] = max(down, up)
			if !finite(units[k]) || units[k] == 0 {
				units[k] = sizeOf(centre[j]) / 10
			}
		}
		gained := 0.0
		depth := func(u []float64) float64 {
			moved := slices.Clone(centre)
			for k, j := range movable {
				moved[j] += u[k] * units[k]
			}
			height := s.value(moved)
			if height > value && finite(height) {
				gained += height - value
				theta, value = moved, height
			}
			return -height
		}
		settings := &optimize.Settings{
			FuncEvaluations: 200 * len(movable),
			Converger:       &optimize.FunctionConverge{Absolute: 1e-12, Iterations: 15 * len(movable)},
		}
		// The best point is kept above, so the result and the reason for stopping are not needed.
		_, _ = optimize.Minimize(optimize.Problem{Func: depth}, make([]float64, len(movable)), settings,
			&optimize.NelderMead{SimplexSize: 1})
		if gained < 1e-9 {
			break
		}
	}
	return theta
}

// reach returns about how far parameter j can move to one side, the others held, before log L
// has fallen by a half or ends. It is +Inf if log L never does.
func (s *solver) reach(theta []float64, value float64, j int, side float64) float64 {
	falls := func(distance float64) bool { return s.value(with(theta, j, theta[j]+side*distance)) < value-0.5 }
	distance := sizeOf(theta[j]) / 16
	if falls(distance) {
		for range 30 {
			distance /= 4
			if theta[j]+distance == theta[j] {
				break
			}
			if !falls(distance) {
				return 2 * distance
			}
		}
		return 0
	}
	for range 40 {
		distance *= 4
		if falls(distance) {
			return distance / 2
		}
	}
	return math.Inf(1)
}

// snap rounds parameters to fewer digits where that does not lower log L. A corner or an edge
// often lies on a recorded value, which a climb only comes near.
func (s *solver) snap(p point) point {
	theta, value := p.theta, p.value
	for _, digits := range []int{13, 10, 7} {
		for _, j := range s.movable() {
			rounded, _ := strconv.ParseFloat(strconv.FormatFloat(theta[j], 'g', digits, 64), 64)
			if math.Abs(rounded) < math.Pow10(-digits) && digits == 7 {
				rounded = 0
			}
			moved := with(theta, j, rounded)
			if higher := s.value(moved); higher >= value && finite(higher) {
				theta, value = moved, higher
			}
		}
	}
	return point{theta: theta, value: value, ending: p.ending, local: s.expandAt(theta)}
}
