package landscape

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Point holds the parameters of a [Surface]. X and Y are the two that are drawn.
type Point struct {
	X, Y float64
	// Rest holds any others. Only [TwoNormals] has them.
	Rest [3]float64
}

func (p Point) vector() [5]float64 { return [5]float64{p.X, p.Y, p.Rest[0], p.Rest[1], p.Rest[2]} }

func pointOf(v [5]float64) Point { return Point{v[0], v[1], [3]float64(v[2:])} }

// Surface is the log-likelihood of a mixture of two components, over two of its
// parameters. It is safe for concurrent use.
type Surface struct {
	x        []float64
	constant float64 // the part of log L that no parameter changes
	tosses   float64 // in a round of [TwoCoins], whose x is the share of heads
	// terms returns log p(x, component) for the two components at a point.
	terms func(p Point) [2]term
	// maximise is the M-step, from each component's weighted summary of the data.
	maximise func(parts [2]summary) em.Update[Point]

	free      int        // the number of parameters
	least     [5]float64 // their domain
	most      [5]float64
	unit      func(p Point) [5]float64 // for each, a change that is neither small nor large
	low, high Point                    // the corners of the interesting part

	search func() summit
}

// term is the log of a component's weight and density, as a function of x:
// offset − ½((x − centre)/width)² + slope·x.
type term struct {
	offset, centre, width, slope float64
}

func normalTerm(weight, mean, sigma float64) term {
	return term{offset: math.Log(weight/sigma) + logNormal(0), centre: mean, width: sigma}
}

func (t term) at(x float64) float64 {
	z := (x - t.centre) / t.width
	return t.offset - z*z/2 + t.slope*x
}

// summary is a total weight, with a weighted mean and sum of squares about it.
type summary struct {
	mass, mean, squares float64
}

// add is Welford's update.
func (s *summary) add(x, weight float64) {
	if weight > 0 {
		before, gap := s.mass, x-s.mean
		s.mass += weight
		share := weight / s.mass
		s.mean += gap * share
		s.squares += before * share * gap * gap
	}
}

func newSurface(x []float64, free int) *Surface {
	s := &Surface{x: slices.Clone(x), free: free}
	for i := range s.least {
		s.least[i], s.most[i] = math.Inf(-1), math.Inf(1)
	}
	s.search = sync.OnceValue(s.climbFromGrid)
	return s
}

func moveToMeans(parts [2]summary) em.Update[Point] {
	return em.Update[Point]{Next: Point{X: parts[0].mean, Y: parts[1].mean}}
}

// TwoMeans returns the surface of w·N(X, 1) + (1−w)·N(Y, 1), for a known w in (0, 1).
// Unless w is ½, swapping the means gives a second, lower maximum.
func TwoMeans(x []float64, w float64) (*Surface, error) {
	if !(w > 0 && w < 1) {
		return nil, &stats.DomainError{Name: "weight", Value: w, Domain: "(0, 1)"}
	}
	if err := checkData(x, 1); err != nil {
		return nil, err
	}
	s := newSurface(x, 2)
	s.terms = func(p Point) [2]term { return [2]term{normalTerm(w, p.X, 1), normalTerm(1-w, p.Y, 1)} }
	s.maximise = moveToMeans
	s.unit = func(Point) [5]float64 { return [5]float64{1, 1} }
	low, high := slices.Min(x)-1, slices.Max(x)+1
	s.low, s.high = Point{X: low, Y: low}, Point{X: high, Y: high}
	return s, nil
}

// TwoCoins returns the surface of rounds of tosses, each with one of two coins picked
// with equal chance. X and Y are the coins' chances of heads, kept 1e-12 from 0 and 1.
// The line X = Y leads to a saddle, if the counts vary more than one coin's would.
func TwoCoins(heads []int, tosses int) (*Surface, error) {
	if tosses < 1 {
		return nil, &stats.DomainError{Name: "tosses", Value: float64(tosses), Domain: "[1, ∞)"}
	}
	x, n, constant := make([]float64, len(heads)), float64(tosses), 0.0
	for i, h := range heads {
		if h < 0 || h > tosses {
			return nil, &stats.DomainError{Name: "heads", Value: float64(h), Domain: "[0, tosses]"}
		}
		x[i] = float64(h) / n
		constant += combin.LogGeneralizedBinomial(n, float64(h)) - math.Ln2
	}
	if err := checkData(x, 1); err != nil {
		return nil, err
	}
	s := newSurface(x, 2)
	s.constant, s.tosses = constant, n
	coin := func(p float64) term {
		tails := math.Log1p(-p)
		return term{offset: n * tails, width: math.Inf(1), slope: n * (math.Log(p) - tails)}
	}
	s.terms = func(p Point) [2]term { return [2]term{coin(p.X), coin(p.Y)} }
	s.maximise = moveToMeans
	s.unit = func(Point) [5]float64 { return [5]float64{0.5 / math.Sqrt(n), 0.5 / math.Sqrt(n)} }
	const edge = 1e-12
	s.least[0], s.least[1], s.most[0], s.most[1] = edge, edge, 1-edge, 1-edge
	s.high = Point{X: 1, Y: 1}
	return s, nil
}

// TwoNormals returns the surface of w·N(X, Y²) + (1−w)·N(μ, σ²) with all five
// parameters free; Rest is μ, σ and w. It has no maximum: log L grows without bound as
// a component shrinks onto one value. Standard deviations stop at a millionth of the data's.
//
// EM moves all five. To draw the slice that a step of its path lies on, vary X and Y
// of that step's point.
func TwoNormals(x []float64) (*Surface, error) {
	if err := checkData(x, 2); err != nil {
		return nil, err
	}
	mean, spread := stat.PopMeanStdDev(x, nil)
	if slices.Min(x) == slices.Max(x) || spread == 0 {
		return nil, &stats.ConstantError{}
	}
	s, floor := newSurface(x, 5), 1e-6*spread
	s.terms = func(p Point) [2]term {
		return [2]term{normalTerm(p.Rest[2], p.X, p.Y), normalTerm(1-p.Rest[2], p.Rest[0], p.Rest[1])}
	}
	s.maximise = func(parts [2]summary) em.Update[Point] {
		a, b := parts[0], parts[1]
		next := Point{
			a.mean, math.Sqrt(a.squares / a.mass),
			[3]float64{b.mean, math.Sqrt(b.squares / b.mass), a.mass / (a.mass + b.mass)},
		}
		return em.Update[Point]{
			Next: next, Collapsed: min(next.Y, next.Rest[1]) <= floor, Emptied: min(a.mass, b.mass) < em.EmptyMass,
		}
	}
	s.unit = func(p Point) [5]float64 { return [5]float64{p.Y, p.Y, p.Rest[1], p.Rest[1], 0.25} }
	s.least[1], s.least[3], s.least[4], s.most[4] = floor, floor, 1e-12, 1-1e-12
	rest := [3]float64{mean, spread, 0.5}
	s.low, s.high = Point{slices.Min(x) - spread/2, 0, rest}, Point{slices.Max(x) + spread/2, 1.5 * spread, rest}
	return s, nil
}

// At returns the point (x, y), moved inside the parameters' domain. For [TwoNormals],
// the other component is the best single normal, with half the weight.
func (s *Surface) At(x, y float64) Point { return s.inside(Point{x, y, s.low.Rest}) }

func (s *Surface) inside(p Point) Point {
	v := p.vector()
	for i := range s.free {
		v[i] = min(max(v[i], s.least[i]), s.most[i])
	}
	return pointOf(v)
}

// LogLikelihood returns log L at the nearest point of the domain.
func (s *Surface) LogLikelihood(p Point) float64 {
	terms, sum := s.terms(s.inside(p)), s.constant
	for _, x := range s.x {
		logProb, _ := split(terms[0].at(x), terms[1].at(x))
		sum += logProb
	}
	return sum
}

// Joint returns each component's weight times its density at x, and the share of each in
// their sum: its responsibility. For [TwoCoins], x is a number of heads in a round.
func (s *Surface) Joint(p Point, x float64) (joint, responsibilities [2]float64) {
	terms, constant := s.terms(s.inside(p)), 0.0
	if s.tosses > 0 {
		if !(x >= 0 && x <= s.tosses) {
			return joint, responsibilities
		}
		x, constant = x/s.tosses, combin.LogGeneralizedBinomial(s.tosses, x)-math.Ln2
	}
	a, b := terms[0].at(x), terms[1].at(x)
	_, responsibilities = split(a, b)
	return [2]float64{math.Exp(a + constant), math.Exp(b + constant)}, responsibilities
}

// Run climbs by EM from the given start.
func (s *Surface) Run(ctx context.Context, start Point, options Options) (stats.Trace[Point], error) {
	return run(ctx, em.Problem[Point]{Rows: len(s.x), Step: s.step}, s.inside(start), options)
}

func (s *Surface) step(p Point) em.Update[Point] {
	terms, logLikelihood := s.terms(p), s.constant
	var parts [2]summary
	for _, x := range s.x {
		logProb, shares := split(terms[0].at(x), terms[1].at(x))
		logLikelihood += logProb
		parts[0].add(x, shares[0])
		parts[1].add(x, shares[1])
	}
	update := s.maximise(parts)
	update.LogLikelihood = logLikelihood
	from, to := p.vector(), update.Next.vector()
	for c, part := range parts {
		if part.mass == 0 { // with no data at all, a component stays where it is
			own := s.free / 2
			copy(to[c*own:][:own], from[c*own:])
			update.Emptied = true
		}
	}
	update.Next = s.inside(pointOf(to))
	to, unit := update.Next.vector(), s.unit(p)
	for i := range s.free {
		change := (to[i] - from[i]) / unit[i]
		update.Move += change * change
	}
	update.Move = math.Sqrt(update.Move)
	return update
}
