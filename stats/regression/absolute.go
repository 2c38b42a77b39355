package regression

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
)

const (
	onCurve = 1e-12 // the relative size below which a residual is 0
	level   = 1e-9  // the slope of Σ|r| below which an edge is flat
	loose   = -1    // in place of a pin: this weight is still held at its start
)

// simplex minimises Σ|r| exactly. Some best curve passes through d of the points, its
// pins. Each step lets one pin go and moves the curve for as long as Σ|r| falls, which
// ends on a new pin at a weighted median (Barrodale and Roberts 1973).
//
// Where more than d points lie on the curve, steps of length 0 could go round in a
// circle. So each y has an infinitely small random jitter, which decides only ties.
type simplex struct {
	basis     basis
	x         [][]float64
	y, jitter []float64
	least     float64 // the smallest |y| but 0
	blur      float64 // the furthest that a y may have been moved onto the curve

	pins    []int
	weights []float64
	edges   [][]float64 // edges[j] lifts the curve by 1 at pin j, and by 0 at the others
	pull    []float64   // how fast the other points' Σ|r| falls along each edge

	residual []float64 // that of the jitter where tied; 0 at the pins
	tied     []bool    // on the curve
	rise     []float64 // of the curve along the current edge
	crossed  [2][]crossing
}

// fitAbsolute finds the fit of least absolute deviations.
func (m *Model) fitAbsolute(ctx context.Context, x [][]float64, y []float64) error {
	// An outlier drags the mean so far off that the other values would lose digits.
	low, high := middle(y)
	m.offset, m.weights, m.Tied = low+(high-low)/2, make([]float64, m.basis.size()), low != high
	if m.basis.size() > 1 {
		m.offset = low
		if err := m.runSimplex(ctx, x, y); err != nil {
			return err
		}
	}
	residuals, err := m.Residuals(x, y)
	m.Scale = floats.Norm(residuals, 1) / float64(len(y))
	return err
}

func (m *Model) runSimplex(ctx context.Context, x [][]float64, y []float64) (err error) {
	n := len(y)
	s := simplex{
		basis: m.basis, x: x, y: make([]float64, n), jitter: make([]float64, n), least: math.Inf(1),
		pins: slices.Repeat([]int{loose}, len(m.weights)), weights: m.weights,
		residual: make([]float64, n), tied: make([]bool, n), rise: make([]float64, n),
		crossed: [2][]crossing{nil, make([]crossing, 0, n)},
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i, v := range y {
		s.jitter[i] = random.Float64()
		if size := math.Abs(v-m.offset) / m.unit; size > 0 && size < s.least {
			s.least = size
		}
	}
	// A passing visit to a far outlier blurs the other points. If so, take them afresh
	// and go on from the pins reached.
	for range 4 {
		for i, v := range y {
			s.y[i] = (v - m.offset) / m.unit
		}
		s.blur = 0
		if err := s.minimise(ctx); err != nil {
			return err
		}
		if s.blur <= 1000*s.zero() {
			break
		}
	}
	m.weights = s.weights
	m.Tied, err = s.canSlide(ctx)
	return err
}

// zero returns the residual below which a point is on the present curve.
func (s *simplex) zero() float64 { return onCurve * (s.least + floats.Norm(s.weights, 1)) }

func (s *simplex) minimise(ctx context.Context) error {
	// The limit is far above the steps needed. Only pins that rounding cannot tell
	// apart reach it.
	for range 1000 + 200*len(s.pins) {
		if err := ctx.Err(); err != nil {
			return err
		}
		jitterWeights, ok := s.pinCurve()
		if !ok {
			break
		}
		s.measure(jitterWeights)
		j, gain := s.steepest()
		if held := slices.Index(s.pins, loose); held >= 0 {
			j, gain = held, math.Abs(s.pull[held])
		} else if gain <= level {
			return nil
		}
		if !s.move(j, gain) {
			break
		}
	}
	return stats.ErrSingular
}

// pinCurve finds the curve through the pins and its edges, and returns the curve
// through the pins' jitter.
func (s *simplex) pinCurve() (jitterWeights []float64, ok bool) {
	d := len(s.pins)
	rows, targets := mat.NewDense(d, d, nil), mat.NewDense(d, d+2, nil)
	for j, i := range s.pins {
		targets.Set(j, j, 1)
		if i == loose {
			rows.Set(j, j, 1)
			targets.Set(j, d, s.weights[j])
			continue
		}
		rows.SetRow(j, s.basis.row(s.x, i))
		targets.Set(j, d, s.y[i])
		targets.Set(j, d+1, s.jitter[i])
	}
	var solved mat.Dense
	if solved.Solve(rows, targets) != nil {
		return nil, false
	}
	columns := split(mat.DenseCopyOf(solved.T()).RawMatrix().Data, d+2)
	s.edges, s.weights = columns[:d], columns[d]
	return columns[d+1], true
}

// measure finds the residuals and their pull on each pin.
func (s *simplex) measure(jitterWeights []float64) {
	d, pieces := len(s.pins), chunk.Count(len(s.y))
	parts := split(make([]float64, pieces*d), pieces)
	zero := s.zero()
	s.blur = max(s.blur, zero)
	chunk.Each(len(s.y), func(piece, lo, hi int) {
		s.basis.eachBlock(s.x, lo, hi, func(columns [][]float64, lo int) {
			sign := columns[d]
			combine(sign, columns, s.weights)
			for k, fitted := range sign {
				i := lo + k
				r := s.y[i] - fitted
				s.tied[i] = math.Abs(r) <= zero
				if s.tied[i] {
					s.y[i] = fitted // a tie once, a tie exactly
					r = s.jitter[i] - s.basis.at(jitterWeights, s.x, i)
				}
				s.residual[i], sign[k] = r, math.Copysign(1, r)
			}
			for _, i := range s.pins {
				if i >= lo && i < lo+len(sign) {
					s.residual[i], sign[i-lo] = 0, 0
				}
			}
			for j := range d {
				parts[piece][j] += floats.Dot(columns[j], sign)
			}
		})
	})
	for _, part := range parts[1:] {
		floats.Add(parts[0], part)
	}
	s.pull = s.pull[:0]
	for _, edge := range s.edges {
		s.pull = append(s.pull, floats.Dot(edge, parts[0]))
	}
}

// combine sets sum to Σ weights·columns.
func combine(sum []float64, columns [][]float64, weights []float64) {
	clear(sum)
	for j, w := range weights {
		floats.AddScaled(sum, w, columns[j])
	}
}

// steepest returns the pin whose release lowers Σ|r| fastest, and that rate. The
// released point's own residual grows at the rate 1.
func (s *simplex) steepest() (pin int, gain float64) {
	for j, pull := range s.pull {
		if math.Abs(pull) > math.Abs(s.pull[pin]) {
			pin = j
		}
	}
	return pin, math.Abs(s.pull[pin]) - 1
}

// move follows edge j until the points crossed have used up the gain, and pins the
// last of them. It reports whether there was one.
func (s *simplex) move(j int, gain float64) bool {
	edge := s.edges[j]
	floats.Scale(math.Copysign(1, s.pull[j]), edge)
	chunk.Each(len(s.y), func(_, lo, hi int) {
		s.basis.eachBlock(s.x, lo, hi, func(columns [][]float64, lo int) {
			combine(s.rise[lo:lo+len(columns[0])], columns, edge)
		})
	})
	// Tied points are crossed at once, before all others.
	still := onCurve * floats.Norm(edge, 1)
	atOnce, later := s.crossed[0][:0], s.crossed[1][:0]
	gainLater := gain
	for i, rise := range s.rise {
		if rise*s.residual[i] <= 0 || math.Abs(rise) <= still {
			continue
		}
		c := crossing{at: s.residual[i] / rise, weight: 2 * math.Abs(rise), row: i}
		if s.tied[i] {
			atOnce = append(atOnce, c)
			gainLater -= c.weight
		} else {
			later = append(later, c)
		}
	}
	s.crossed = [2][]crossing{atOnce, later}
	switch {
	case len(atOnce) > 0 && (gainLater <= level/2 || len(later) == 0):
		s.pins[j] = weightedQuantile(atOnce, gain-level/2).row
	case len(later) > 0:
		s.pins[j] = weightedQuantile(later, gainLater-level/2).row
	default:
		return false
	}
	return true
}
