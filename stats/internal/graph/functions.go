package graph

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/fastmath"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/special"
)

// function is a function of one input, with its inverse if it has one. It needs no value if compute has a case for it.
type function struct{ value, inverse func(float64) float64 }

var functions = [...]function{
	Neg: {negate, negate},
	Exp: {math.Exp, math.Log},
	OneMinusExp: {
		func(u float64) float64 { return -math.Expm1(u) },
		func(f float64) float64 { return math.Log1p(-f) },
	},
	Log:           {math.Log, math.Exp},
	Log1p:         {math.Log1p, math.Expm1},
	Log1mExp:      {special.Log1mExp, special.Log1mExp},
	Sqrt:          {math.Sqrt, func(f float64) float64 { return f * f }},
	Sin:           {value: math.Sin},
	Cos:           {value: math.Cos},
	Tan:           {value: math.Tan},
	Atan:          {math.Atan, math.Tan},
	LogGamma:      {value: special.LogGamma},
	Digamma:       {value: func(u float64) float64 { first, _ := special.Polygamma(u); return first }},
	Trigamma:      {value: func(u float64) float64 { _, second := special.Polygamma(u); return second }},
	InvLogit:      {invLogit, logit},
	LogInvLogit:   {inverse: func(f float64) float64 { return f - special.Log1mExp(f) }},
	Logit:         {logit, invLogit},
	NormalCDF:     {func(u float64) float64 { return math.Erfc(-u/math.Sqrt2) / 2 }, normalQuantile},
	LogNormalCDF:  {value: func(u float64) float64 { value, _, _ := special.LogNormalCDF(u); return value }},
	Mills:         {value: func(u float64) float64 { _, first, _ := special.LogNormalCDF(u); return first }},
	IsPositive:    {value: func(u float64) float64 { return indicator(u > 0, u) }},
	IsNotNegative: {value: func(u float64) float64 { return indicator(u >= 0, u) }},
	IsZero:        {value: func(u float64) float64 { return indicator(u == 0, u) }},
}

func negate(u float64) float64 { return -u }

func invLogit(u float64) float64 { return 1 / (1 + math.Exp(-u)) }

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

func normalQuantile(p float64) float64 {
	if !(p >= 0 && p <= 1) {
		return math.NaN()
	}
	return special.NormalQuantile(p)
}

// indicator is 1 or 0, but NaN for a condition on a NaN.
func indicator(holds bool, u float64) float64 {
	switch {
	case holds:
		return 1
	case math.IsNaN(u):
		return u
	}
	return 0
}

// Solve returns the value of input i that gives a node the wanted value, given the other input of
// two. It is NaN if there is none, or if the operation has no inverse.
func (n *Node) Solve(i int, wanted, other float64) float64 {
	switch {
	case n.Op == Add:
		return wanted - other
	case n.Op == Sub && i == 0:
		return wanted + other
	case n.Op == Sub:
		return other - wanted
	case n.Op == Mul:
		return wanted / other
	case n.Op == Div && i == 0:
		return wanted * other
	case n.Op == Div:
		return other / wanted
	case n.Op == Pow && i == 0:
		return math.Pow(wanted, 1/other)
	case n.Op == Pow:
		return math.Log(wanted) / math.Log(other)
	case n.Op >= Neg && functions[n.Op].inverse != nil:
		return functions[n.Op].inverse(wanted)
	}
	return math.NaN()
}

// compute fills out with the values of a node. Each input is as long as out. A Family node
// also fills the derivatives that parts asks for, unless that is nil.
func compute(n *Node, out []float64, in [][]float64, parts *dist.Block) {
	a := in[0][:len(out)]
	switch n.Op {
	case Add:
		floats.AddTo(out, a, in[1])
	case Sub:
		floats.SubTo(out, a, in[1])
	case Mul, Chain:
		switch {
		case !n.In[0].Varies:
			scale(n.Op, out, a, in[1])
		case !n.In[1].Varies:
			scale(n.Op, out, in[1], a)
		default:
			multiply(n.Op, out, a, in[1])
		}
	case Div:
		floats.DivTo(out, a, in[1])
	case Neg:
		floats.ScaleTo(out, -1, a)
	case Exp:
		copy(out, a)
		fastmath.Exp(out)
	case Abs:
		for i, u := range a {
			out[i] = math.Abs(u)
		}
	case LogInvLogit: // min(u, 0) − log(1 + exp(−|u|))
		for i, u := range a {
			out[i] = -math.Abs(u)
		}
		fastmath.Exp(out)
		fastmath.Log1p(out)
		for i, u := range a {
			out[i] = min(u, 0) - out[i]
		}
	case InvLogit:
		fastmath.Exp(floats.ScaleTo(out, -1, a))
		for i, odds := range out {
			out[i] = 1 / (1 + odds)
		}
	case If:
		for i, condition := range a {
			switch condition {
			case 0:
				out[i] = in[2][i]
			case 1:
				out[i] = in[1][i]
			default:
				out[i] = math.NaN()
			}
		}
	case Mix:
		for i, w := range a {
			out[i] = mix(w, in[1][i], in[2][i])
		}
	case Family:
		computeFamily(n, out, in, parts)
	case Pow, Min, Max, SoftAbs, SoftStep:
		f := functionsOfTwo[n.Op]
		for i, x := range a {
			out[i] = f(x, in[1][i])
		}
	default:
		f := functions[n.Op].value
		for i, u := range a {
			out[i] = f(u)
		}
	}
}

var functionsOfTwo = [...]func(a, b float64) float64{
	Pow: math.Pow, Min: math.Min, Max: math.Max, SoftAbs: math.Hypot,
	SoftStep: func(u, knob float64) float64 { return invLogit(u / max(knob, 1e-300)) },
}

func multiply(op Op, out, a, b []float64) {
	a, b = a[:len(out)], b[:len(out)]
	i := 0
	for ; i+4 <= len(out); i += 4 {
		p, x, y := (*[4]float64)(out[i:]), (*[4]float64)(a[i:]), (*[4]float64)(b[i:])
		p[0], p[1], p[2], p[3] = x[0]*y[0], x[1]*y[1], x[2]*y[2], x[3]*y[3]
	}
	for ; i < len(out); i++ {
		out[i] = a[i] * b[i]
	}
	keepZeros(op, out, a, b)
}

// scale is multiply where all of a is one value.
func scale(op Op, out, a, b []float64) {
	floats.ScaleTo(out, a[0], b)
	keepZeros(op, out, a, b)
}

// keepZeros mends the products of 0 that came out as NaN.
func keepZeros(op Op, out, a, b []float64) {
	if !math.IsNaN(floats.Sum(out)) {
		return
	}
	for i := range out {
		if (a[i] == 0 || b[i] == 0) && (op == Chain || !math.IsNaN(a[i]+b[i])) {
			out[i] = 0
		}
	}
}

func mix(w, a, b float64) float64 {
	switch {
	case !(w >= 0 && w <= 1) || math.IsNaN(a) || math.IsNaN(b):
		return math.NaN()
	case w == 0:
		return b
	case w == 1 || math.IsInf(a, -1) && a == b:
		return a
	case a > b:
		return a + math.Log(w+(1-w)*math.Exp(b-a))
	}
	return b + math.Log(1-w+w*math.Exp(a-b))
}

func computeFamily(n *Node, out []float64, in [][]float64, parts *dist.Block) {
	var block dist.Block
	if parts != nil {
		block = *parts
	}
	block.Value = out
	var args [3][]float64
	for k, input := range n.In[1:] {
		args[k] = in[k+1]
		if !input.Varies {
			args[k] = args[k][:1]
		}
	}
	n.detail.family.DeriveBlock(&block, n.detail.event, in[0], args[:len(in)-1]...)
}

func fill(values []float64, x float64) {
	values[0] = x
	for done := 1; done < len(values); done *= 2 {
		copy(values[done:], values[:done])
	}
}
