package dist

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/jet"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// Event says what is known of an observation Y, given a recorded value y.
type Event int

// The events. For a continuous family Below equals AtMost and Above equals AtLeast.
const (
	Exactly Event = iota // Y = y: the density, or for a discrete family the probability
	AtMost               // Y ≤ y
	AtLeast              // Y ≥ y
	Below                // Y < y
	Above                // Y > y
)

// Derivatives is a log probability with its derivatives in the family's arguments.
// At a corner, such as y = location for [Laplace], the gradient is the mean of
// the two sides. Where the value is not finite, the derivatives are 0.
type Derivatives struct {
	Value    float64
	Gradient [3]float64
	Hessian  [3][3]float64
}

// Block is [Derivatives] for many rows, with one slice for each quantity. The
// caller makes the slices that it wants filled and leaves the others nil, which saves time.
type Block struct {
	Value    []float64
	Gradient [3][]float64
	Hessian  [3][3][]float64 // only [j][k] with j ≤ k is filled
}

// LogDensity returns the log of the density at y, or for a discrete family of the probability.
func (f Family) LogDensity(y float64, a Args) float64 { return f.Log(Exactly, y, a) }

// Log returns the log probability of the event. A tail is computed as a logarithm
// throughout, so it is accurate also where the probability is too small for a float64.
func (f Family) Log(event Event, y float64, a Args) float64 {
	r := row{y: y, a: a}
	f.evaluate(event, &r)
	return r.out.Value
}

// Derive is [Family.Log] with derivatives.
func (f Family) Derive(event Event, y float64, a Args) Derivatives {
	r := row{y: y, a: a, wants: [3]bool{true, true, true}, wantsAny: true}
	f.evaluate(event, &r)
	r.mirror()
	return Derivatives(r.out)
}

// DeriveBlock is [Family.Derive] for each value of y. args holds one slice for
// each argument: as long as y, or of length 1 for a value that all rows share.
func (f Family) DeriveBlock(dst *Block, event Event, y []float64, args ...[]float64) {
	done := 0
	if event == Exactly {
		done = f.deriveQuickly(dst, y, args)
	}
	if done == len(y) {
		return
	}
	var r row
	outputs := r.outputs(dst)
	for i := done; i < len(y); i++ {
		r.y = y[i]
		r.load(args, i)
		f.evaluate(event, &r)
		for _, o := range outputs {
			o.to[i] = *o.from
		}
	}
}

// Information returns the expected (Fisher) information of one observation. An
// entry is NaN if it does not exist, as for the ends of [Uniform].
func (f Family) Information(a Args) [3][3]float64 {
	r := row{a: a, wants: [3]bool{true, true, true}, wantsAny: true}
	f.inform(&r)
	r.mirror()
	return r.out.Hessian
}

// InformationBlock puts the information of each of n rows into dst.Hessian, and
// leaves the rest of dst alone. args is as for [Family.DeriveBlock].
func (f Family) InformationBlock(dst *Block, n int, args ...[]float64) {
	var r row
	outputs := r.outputs(&Block{Hessian: dst.Hessian})
	for i := range n {
		previous := r.a
		r.load(args, i)
		if i == 0 || r.a != previous {
			f.inform(&r)
		}
		for _, o := range outputs {
			o.to[i] = *o.from
		}
	}
}

func (f Family) inform(r *row) {
	if f.Valid(r.a) {
		r.out = jet.Jet{}
		definitions[f].information(r)
	} else {
		noInformation(r)
	}
}

func noInformation(r *row) {
	nan := math.NaN()
	r.out.Hessian = [3][3]float64{{nan, nan, nan}, {nan, nan, nan}, {nan, nan, nan}}
}

func (f Family) evaluate(event Event, r *row) {
	d := definitions[f]
	r.out = jet.Jet{}
	switch {
	case !f.Valid(r.a) || math.IsNaN(r.y):
		r.out.Value = math.NaN()
	case event != Exactly:
		r.out = f.tail(event, r.y, r.a)
	case d.values.spans(r.y) && (!d.values.Whole || r.y == math.Floor(r.y)):
		d.density(r)
	default:
		r.out.Value = math.Inf(-1)
	}
	if r.out.Value < -math.MaxFloat64 {
		r.out = jet.Constant(math.Inf(-1))
	}
}

func (f Family) tail(event Event, y float64, a Args) jet.Jet {
	d := definitions[f]
	upper := event == AtLeast || event == Above
	// Every event is turned into Y ≤ y or Y > y.
	step := event == AtLeast || event == Below
	switch {
	case d.values.Whole && step:
		y = math.Ceil(y) - 1
	case d.values.Whole:
		y = math.Floor(y)
	case f == Point && step:
		y = math.Nextafter(y, math.Inf(-1))
	}
	low, high := d.values.Min, d.values.Max
	if d.support != nil {
		low, high = d.support(a)
	}
	noneBelow := y < low || y == low && !f.Discrete()
	if !noneBelow && y < high {
		return d.tail(y, a, upper)
	}
	if noneBelow == upper {
		return jet.Constant(0)
	}
	return jet.Constant(math.Inf(-1))
}

// row is the work space for one observation. It remembers costly functions of
// the arguments, since the next row often has the same.
type row struct {
	y        float64
	a        Args
	wants    [3]bool // derivatives in that argument
	wantsAny bool
	out      jet.Jet

	logOf, logValue float64
	shapeAt         [2]float64
	shapeTerms      [6]float64
}

// output says where one quantity of a row goes.
type output struct {
	from *float64
	to   []float64
}

// outputs lists what dst asks for, and notes it in r.
func (r *row) outputs(dst *Block) []output {
	outputs := make([]output, 0, 10)
	if dst.Value != nil {
		outputs = append(outputs, output{&r.out.Value, dst.Value})
	}
	for j := range dst.Gradient {
		if dst.Gradient[j] != nil {
			outputs = append(outputs, output{&r.out.Gradient[j], dst.Gradient[j]})
			r.wants[j] = true
		}
		for k := j; k < len(dst.Hessian); k++ {
			if dst.Hessian[j][k] != nil {
				outputs = append(outputs, output{&r.out.Hessian[j][k], dst.Hessian[j][k]})
				r.wants[j], r.wants[k] = true, true
			}
		}
	}
	r.wantsAny = r.wants != [3]bool{}
	return outputs
}

func (r *row) load(args [][]float64, i int) {
	for j, column := range args {
		if len(column) == 1 {
			r.a[j] = column[0]
		} else {
			r.a[j] = column[i]
		}
	}
}

func (r *row) mirror() {
	h := &r.out.Hessian
	h[1][0], h[2][0], h[2][1] = h[0][1], h[0][2], h[1][2]
}

// log returns log x for a positive argument x.
func (r *row) log(x float64) float64 {
	if x != r.logOf {
		r.logOf, r.logValue = x, math.Log(x)
	}
	return r.logValue
}

// ofShape returns terms(a, b) for a positive argument a. A family must always pass the same function.
func (r *row) ofShape(a, b float64, terms func(a, b float64) [6]float64) *[6]float64 {
	if r.shapeAt != [2]float64{a, b} {
		r.shapeAt, r.shapeTerms = [2]float64{a, b}, terms(a, b)
	}
	return &r.shapeTerms
}

// setLocationScale sets the log density g(z) − log scale, with z = (y − location)/scale,
// from g and its derivatives. Argument number at is the location, and the next is the scale.
func (r *row) setLocationScale(at int, z, g, first, second float64) {
	scale := r.a[at+1]
	r.out.Value = g - r.log(scale)
	if !r.wantsAny {
		return
	}
	inverse := 1 / scale
	r.out.Gradient[at] = -first * inverse
	r.out.Gradient[at+1] = -(1 + z*first) * inverse
	r.out.Hessian[at][at] = second * inverse * inverse
	r.out.Hessian[at][at+1] = (first + z*second) * inverse * inverse
	r.out.Hessian[at+1][at+1] = (1 + z*(2*first+z*second)) * inverse * inverse
}

// standardise returns (y − location)/scale. Argument number at is the location, and the next is the scale.
func standardise(y float64, a Args, at int) jet.Jet {
	inverse := 1 / a[at+1]
	z := jet.Constant((y - a[at]) / a[at+1])
	z.Gradient[at], z.Gradient[at+1] = -inverse, -z.Value*inverse
	z.Hessian[at][at+1], z.Hessian[at+1][at] = inverse*inverse, inverse*inverse
	z.Hessian[at+1][at+1] = 2 * z.Value * inverse * inverse
	return z
}

// hazardTail returns the log of exp(−H) if survives, and of 1 − exp(−H) otherwise.
func hazardTail(logH jet.Jet, survives bool) jet.Jet {
	if survives {
		minusH := -math.Exp(logH.Value)
		return logH.Apply(minusH, minusH, minusH)
	}
	return logH.Apply(special.LogCLogLog(logH.Value))
}
