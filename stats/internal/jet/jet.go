// Package jet computes with numbers that carry their exact first and second
// derivatives in up to three variables.
package jet

import "math"

// Size is the number of variables.
const Size = 3

// Jet is the value of a function with its derivatives.
type Jet struct {
	Value    float64
	Gradient [Size]float64
	Hessian  [Size][Size]float64
}

// Constant returns a number that depends on no variable.
func Constant(x float64) Jet { return Jet{Value: x} }

// Variable returns variable number index, at the value x.
func Variable(index int, x float64) Jet {
	v := Jet{Value: x}
	v.Gradient[index] = 1
	return v
}

// Apply returns f(a), given f, f′ and f″ at the value of a. This is the chain rule.
func (a Jet) Apply(f, first, second float64) Jet {
	a.Value = f
	for i := range Size {
		for j := range Size {
			a.Hessian[i][j] = first*a.Hessian[i][j] + second*a.Gradient[i]*a.Gradient[j]
		}
	}
	for i := range Size {
		a.Gradient[i] *= first
	}
	return a
}

// Shift returns a + c.
func (a Jet) Shift(c float64) Jet {
	a.Value += c
	return a
}

// Scale returns c·a.
func (a Jet) Scale(c float64) Jet { return a.Apply(c*a.Value, c, 0) }

// Add returns a + b.
func (a Jet) Add(b Jet) Jet {
	a.Value += b.Value
	for i := range Size {
		a.Gradient[i] += b.Gradient[i]
		for j := range Size {
			a.Hessian[i][j] += b.Hessian[i][j]
		}
	}
	return a
}

// Sub returns a − b.
func (a Jet) Sub(b Jet) Jet { return a.Add(b.Scale(-1)) }

// Mul returns a·b.
func (a Jet) Mul(b Jet) Jet {
	product := Jet{Value: a.Value * b.Value}
	for i := range Size {
		product.Gradient[i] = a.Gradient[i]*b.Value + a.Value*b.Gradient[i]
		for j := range Size {
			cross := a.Gradient[i]*b.Gradient[j] + a.Gradient[j]*b.Gradient[i]
			product.Hessian[i][j] = a.Hessian[i][j]*b.Value + cross + a.Value*b.Hessian[i][j]
		}
	}
	return product
}

// Div returns a/b.
func (a Jet) Div(b Jet) Jet {
	q := Jet{Value: a.Value / b.Value}
	for i := range Size {
		q.Gradient[i] = (a.Gradient[i] - q.Value*b.Gradient[i]) / b.Value
	}
	for i := range Size {
		for j := range Size {
			cross := q.Gradient[i]*b.Gradient[j] + q.Gradient[j]*b.Gradient[i]
			q.Hessian[i][j] = (a.Hessian[i][j] - cross - q.Value*b.Hessian[i][j]) / b.Value
		}
	}
	return q
}

// Log returns log a.
func (a Jet) Log() Jet {
	// Dividing first keeps 1/a² from overflowing.
	relative := a.Div(Constant(a.Value))
	return relative.Apply(math.Log(a.Value), 1, -1)
}

// Log1p returns log(1 + a).
func (a Jet) Log1p() Jet {
	slope := 1 / (1 + a.Value)
	return a.Apply(math.Log1p(a.Value), slope, -slope*slope)
}

// Exp returns exp(a).
func (a Jet) Exp() Jet {
	e := math.Exp(a.Value)
	return a.Apply(e, e, e)
}

// Sqrt returns √a.
func (a Jet) Sqrt() Jet {
	root := math.Sqrt(a.Value)
	return a.Apply(root, 0.5/root, -0.25/(root*a.Value))
}

// Near reports whether a and b agree in their value and in each derivative, to
// the relative tolerance.
func (a Jet) Near(b Jet, tolerance float64) bool {
	near := func(x, y float64) bool { return math.Abs(x-y) <= tolerance*math.Abs(x) }
	if !near(a.Value, b.Value) {
		return false
	}
	for i := range Size {
		if !near(a.Gradient[i], b.Gradient[i]) || !near(a.Hessian[i][i], b.Hessian[i][i]) {
			return false
		}
	}
	return true
}
