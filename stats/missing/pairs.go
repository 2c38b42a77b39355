package missing

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Pairs are bivariate normal, and y has gaps. Whether it is missing may depend on x, but not on y itself.
//
//	x ~ N(μx, σx²)    y | x ~ N(μy + β(x − μx), τ²)
//
// The parameters are μy, β, τ², μx and σx². The complete data are the mean of y, and the sums
// Σ(x − x̄)(y − ȳ) and Σ(y − ȳ)².
type Pairs struct {
	// seen are the rows with a y, gaps those without, and all both. Only seen has the sums of y.
	seen, gaps, all moments
}

// The places of the parameters of [Pairs].
const (
	MeanY = iota
	Slope
	Noise
	MeanX
	VarianceX
)

// moments are a count, the means, and the sums of squares and products about the means.
type moments struct{ n, x, y, xx, xy, yy float64 }

func momentsOf(x, y []float64) moments {
	if len(x) == 0 {
		return moments{}
	}
	m := moments{n: float64(len(x)), x: meanOf(x), y: meanOf(y)}
	for i := range x {
		dx, dy := x[i]-m.x, y[i]-m.y
		m.xx += dx * dx
		m.xy += dx * dy
		m.yy += dy * dy
	}
	return m
}

// meanOf is exact for equal values.
func meanOf(values []float64) float64 {
	rough, rest := stat.Mean(values, nil), 0.0
	for _, value := range values {
		rest += value - rough
	}
	return rough + rest/float64(len(values))
}

// with returns the moments of two sets of rows together.
func (m moments) with(other moments) moments {
	n := m.n + other.n
	dx, dy, weight := other.x-m.x, other.y-m.y, m.n*other.n/n
	return moments{
		n: n, x: m.x + dx*other.n/n, y: m.y + dy*other.n/n,
		xx: m.xx + other.xx + weight*dx*dx,
		xy: m.xy + other.xy + weight*dx*dy,
		yy: m.yy + other.yy + weight*dy*dy,
	}
}

// estimate returns the parameters that rows without gaps give.
func (m moments) estimate() []float64 {
	slope := m.xy / m.xx
	return []float64{m.y, slope, (m.yy - slope*m.xy) / m.n, m.x, m.xx / m.n}
}

// NewPairs returns the model with its data, in which a y that is missing is NaN.
func NewPairs(x, y []float64) (Pairs, error) {
	if err := cmp.Or(em.CheckLength("y", len(y), len(x)), em.CheckFinite(x...)); err != nil {
		return Pairs{}, err
	}
	var seenX, seenY, gapX []float64
	for i := range x {
		if math.IsNaN(y[i]) {
			gapX = append(gapX, x[i])
		} else {
			seenX, seenY = append(seenX, x[i]), append(seenY, y[i])
		}
	}
	const fewest, rounding = 3, 1e-12
	if len(seenX) < fewest {
		return Pairs{}, &stats.TooFewError{Have: len(seenX), Need: fewest}
	}
	p := Pairs{seen: momentsOf(seenX, seenY), gaps: momentsOf(gapX, make([]float64, len(gapX)))}
	p.all = p.seen.with(p.gaps)
	noise := p.seen.estimate()[Noise]
	switch {
	case em.CheckFinite(p.all.xx*p.all.xx, p.seen.yy*p.seen.yy) != nil:
		return Pairs{}, stats.ErrNotFinite
	case p.seen.xx == 0:
		return Pairs{}, &stats.ConstantError{Column: 0}
	case noise <= rounding*p.seen.yy/p.seen.n:
		return Pairs{}, ErrUnbounded
	}
	return p, em.CheckFinite(1/(noise*noise), 1/(p.all.xx*p.all.xx))
}

// Start returns parameters with the given mean of y, and no slope.
func (p Pairs) Start(mean float64) []float64 {
	return []float64{mean, 0, p.seen.yy / p.seen.n, p.all.x, p.all.xx / p.all.n}
}

// Predict returns the expected y at an x.
func (Pairs) Predict(theta []float64, x float64) float64 {
	return theta[MeanY] + theta[Slope]*(x-theta[MeanX])
}

// VarianceY returns τ² + β²σx².
func (Pairs) VarianceY(theta []float64) float64 {
	return theta[Noise] + theta[Slope]*theta[Slope]*theta[VarianceX]
}

// LogLikelihood implements [Model].
func (p Pairs) LogLikelihood(theta []float64) float64 {
	normal := func(n, squares, variance float64) float64 {
		return -(n*math.Log(2*math.Pi*variance) + squares/variance) / 2
	}
	seen, slope := p.seen, theta[Slope]
	offX, offY := p.all.x-theta[MeanX], seen.y-p.Predict(theta, seen.x)
	squaresX := p.all.xx + p.all.n*offX*offX
	squaresY := seen.yy - 2*slope*seen.xy + slope*slope*seen.xx + seen.n*offY*offY
	return normal(p.all.n, squaresX, theta[VarianceX]) + normal(seen.n, squaresY, theta[Noise])
}

// EStep implements [Model]. A missing y is expected on the line, but its square is larger by τ².
func (p Pairs) EStep(theta []float64) []float64 {
	gaps, slope := p.gaps, theta[Slope]
	gaps.y = p.Predict(theta, gaps.x)
	gaps.xy = slope * gaps.xx
	gaps.yy = slope*gaps.xy + gaps.n*theta[Noise]
	complete := p.seen.with(gaps)
	return []float64{complete.y, complete.xy, complete.yy}
}

// MStep implements [Model].
func (p Pairs) MStep(complete []float64) []float64 {
	all := p.all
	all.y, all.xy, all.yy = complete[0], complete[1], complete[2]
	return all.estimate()
}

// Shortcuts implements [Model]. They drop the rows with a gap, and fill each gap with the mean of y.
func (p Pairs) Shortcuts() (dropped, filled []float64) {
	return p.seen.estimate(), p.MStep([]float64{p.seen.y, p.seen.xy, p.seen.yy})
}

func (p Pairs) observations() float64 { return p.all.n }

func (Pairs) check(theta []float64) error {
	if err := cmp.Or(em.CheckLength("theta", len(theta), VarianceX+1), em.CheckFinite(theta...)); err != nil {
		return err
	}
	return cmp.Or(checkPositive("noise", theta[Noise]), checkPositive("variance", theta[VarianceX]))
}

// nearMaximum takes the line from the rows with a y, and x's parameters from all (Anderson 1957).
func (p Pairs) nearMaximum() []float64 {
	line := p.seen.estimate()
	return []float64{p.Predict(line, p.all.x), line[Slope], line[Noise], p.all.x, p.all.xx / p.all.n}
}

func (Pairs) distance(from, to []float64) float64 {
	mean, slope := to[MeanY]-from[MeanY], to[Slope]-from[Slope]
	line := math.Sqrt((mean*mean + slope*slope*to[VarianceX]) / to[Noise])
	return math.Hypot(line, (to[Noise]-from[Noise])/to[Noise])
}

func (p Pairs) information(theta []float64) (observed, complete *mat.SymDense) {
	return p.informationWith(p.seen, theta), p.informationWith(p.all, theta)
}

// informationWith returns the information at the maximum if y is known in the given rows.
func (p Pairs) informationWith(rows moments, theta []float64) *mat.SymDense {
	sum, noise, varianceX := mat.NewSymDense(len(theta), nil), theta[Noise], theta[VarianceX]
	sum.SetSym(Slope, Slope, rows.xx/noise)
	sum.SetSym(Noise, Noise, rows.n/(2*noise*noise))
	sum.SetSym(MeanX, MeanX, p.all.n/varianceX)
	sum.SetSym(VarianceX, VarianceX, p.all.n/(2*varianceX*varianceX))
	// The gradient of the line's height at the rows' mean x.
	gradient := []float64{MeanY: 1, Slope: rows.x - theta[MeanX], MeanX: -theta[Slope], VarianceX: 0}
	sum.SymRankOne(sum, rows.n/noise, mat.NewVecDense(len(theta), gradient))
	return sum
}
