package peak

import (
	"math"
	"math/rand/v2"
	"slices"
)

// starter supplies the starts of one search.
type starter struct {
	*solver
	hint    []float64
	hinted  []bool
	propose Proposer
	least   int // starts that must agree
	rng     *rand.Rand
	blind   []float64 // the first start that was found without a proposer
}

func (s *solver) newStarter(settings Settings, rng *rand.Rand) *starter {
	st := &starter{solver: s, hint: settings.Hint, hinted: make([]bool, len(s.held)), rng: rng, least: 12}
	for j, x := range st.hint {
		st.hinted[j] = !math.IsNaN(x)
	}
	if s.NewProposer != nil {
		st.propose, st.least = s.NewProposer()
	}
	return st
}

// next returns a point where log L exists, or nil. The hint comes first: as it is, and then improved.
func (st *starter) next(attempt int) []float64 {
	hint, held := slices.Clone(st.hint), st.held
	if !slices.Equal(st.hinted, st.held) {
		attempt -= 2
	}
	if attempt == -2 {
		held = st.hinted
	}
	for j := range hint {
		if attempt >= 0 && !st.held[j] {
			hint[j] = math.NaN()
		}
	}
	if st.propose != nil {
		theta, passes := st.propose(hint, held, max(attempt, 0), st.rng)
		*st.passes += passes
		if theta != nil {
			theta = st.rescue(theta, 12)
		}
		if theta != nil {
			return theta
		}
	}
	return st.guessBlindly(hint, attempt)
}

// guessBlindly knows nothing of the model. It looks for the order of magnitude of each parameter.
func (st *starter) guessBlindly(hint []float64, attempt int) []float64 {
	var open []int
	for j, x := range hint {
		if math.IsNaN(x) {
			open = append(open, j)
		}
	}
	const tries = 60
	for try := range tries {
		theta := slices.Clone(hint)
		for _, j := range open {
			switch {
			case attempt <= 0 && try == 0:
				theta[j] = st.ofSize(j, 1)
			case st.blind != nil && attempt%2 == 0 && try < tries/2:
				theta[j] = st.vary(j, st.blind[j])
			default:
				decades := 1 + 12*float64(try)/tries
				theta[j] = st.ofSize(j, sides[st.rng.IntN(2)]*math.Pow(10, decades*st.rng.NormFloat64()))
			}
		}
		if !finite(st.value(theta)) {
			if len(open) == 0 {
				return st.rescue(theta, 30)
			}
			continue
		}
		if st.blind == nil || attempt%4 == 1 {
			theta = st.scanSizes(theta, open)
		}
		if st.blind == nil {
			st.blind = theta
		}
		return theta
	}
	return nil
}

// ofSize maps any number into the range of parameter j, keeping its order of magnitude.
func (s *solver) ofSize(j int, size float64) float64 {
	lower, upper := s.Parameters[j].Lower, s.Parameters[j].Upper
	switch {
	case finite(lower) && finite(upper):
		return lower + (upper-lower)/(1+1/math.Abs(size))
	case finite(lower):
		return lower + math.Abs(size)
	case finite(upper):
		return upper - math.Abs(size)
	}
	return size
}

// vary returns a random value of about the size of x.
func (st *starter) vary(j int, x float64) float64 {
	lower, upper := st.Parameters[j].Lower, st.Parameters[j].Upper
	varied := x * math.Exp(st.rng.NormFloat64())
	if st.rng.IntN(4) == 0 {
		varied = -varied
	}
	if varied > lower && varied < upper {
		return varied
	}
	return st.ofSize(j, varied)
}

// scanSizes gives each parameter in turn the power of ten that fits best.
func (s *solver) scanSizes(theta []float64, open []int) []float64 {
	value := s.value(theta)
	for range 2 {
		for _, j := range open {
			for step := range 50 {
				decade := (step/2 + 1) / 2 * (1 - 2*(step/2%2)) // 0, −1, 1, −2, …, each with both signs
				moved := with(theta, j, s.ofSize(j, sides[step%2]*math.Pow10(decade)))
				if higher := s.value(moved); higher > value+0.5 && finite(higher) {
					theta, value = moved, higher
				}
			}
		}
	}
	return theta
}

// NoStartError means that no point was found where log L exists.
type NoStartError struct {
	Row int // one that had no likelihood at any point tried, or −1
}

func (e *NoStartError) Error() string {
	return "mle: the likelihood is zero or undefined wherever it was tried"
}

// noStart looks for a row to blame.
func (s *solver) noStart(settings Settings) error {
	st := s.newStarter(settings, rand.New(rand.NewPCG(1, 1)))
	possible := make([]bool, s.Rows)
	for attempt := range 20 {
		theta := slices.Clone(settings.Hint)
		if st.propose != nil {
			proposed, _ := st.propose(theta, s.held, attempt, st.rng)
			copy(theta, proposed)
		}
		for _, j := range s.movable() {
			if attempt%2 == 1 || math.IsNaN(theta[j]) {
				theta[j] = st.vary(j, 1)
			}
		}
		for row, term := range s.Terms(theta) {
			possible[row] = possible[row] || finite(term) || s.Weight(row) == 0
		}
	}
	if !slices.Contains(possible, true) {
		return &NoStartError{Row: -1}
	}
	return &NoStartError{Row: slices.Index(possible, false)}
}
