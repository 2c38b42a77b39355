package classify

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// unbounded reports whether the loss has no minimum.
func (l *Logistic) unbounded(ctx context.Context) (bool, error) {
	if l.ridge > 0 {
		return false, nil
	}
	return l.Separated(ctx)
}

// collinear reports whether some feature is a linear function of the others.
func (l *Logistic) collinear() bool {
	if len(l.z) < 2 {
		return false
	}
	correlation := mat.NewSymDense(len(l.z), nil)
	for j, z := range l.z {
		for k := range j + 1 {
			correlation.SetSym(k, j, floats.Dot(z, l.z[k])/float64(len(z)))
		}
	}
	var spectrum mat.EigenSym
	return !spectrum.Factorize(correlation, false) || spectrum.Values(nil)[0] <= 1e-13+l.rounding()*l.rounding()
}

// warmStart returns weights near the best. For many points they are the fit to a
// sample, which saves half of the full passes.
func (l *Logistic) warmStart(ctx context.Context) (Weights, error) {
	const step, enough = 17, 100 // a prime, not to fall in with a pattern in the rows
	start := l.Zero()
	for class := 1; class < l.Classes(); class++ {
		l.of(class, start)[0] = math.Log(float64(l.counts[class]) / float64(l.counts[0]))
	}
	n := len(l.class) / step
	if n < enough*len(start) {
		return start, nil
	}
	sample := *l // a little ridge keeps the weights finite if the sample is separated
	sample.z, sample.class, sample.ridge = make([][]float64, len(l.z)), make([]int, n), l.ridge/step+0.01
	for j, z := range l.z {
		sample.z[j] = make([]float64, n)
		for i := range n {
			sample.z[j][i] = z[i*step]
		}
	}
	for i := range n {
		sample.class[i] = l.class[i*step]
	}
	rough, _, err := sample.newton(ctx, start, 12, 0.5, func(evaluation) {})
	return rough.weights, err
}

// inverseRoot returns the columns of a matrix R with RRᵀ = H⁻¹, or nil if H is singular.
func (e evaluation) inverseRoot() [][]float64 {
	d := len(e.weights)
	factor, ok := lapack64.Potrf(mat.NewSymDense(d, slices.Clone(e.hessian)).RawSymmetric())
	if !ok || !lapack64.Trtri(factor) {
		return nil
	}
	root := mat.NewTriDense(d, mat.Upper, factor.Data)
	columns := make([][]float64, d)
	for k := range columns {
		columns[k] = mat.Col(nil, k, root)
	}
	return columns
}

// newton takes steps until log L has at most tolerance left to gain, or nothing that
// rounding lets it find. It shows each point of the path to visit, and returns the end.
func (l *Logistic) newton(
	ctx context.Context, start Weights, steps int, tolerance float64, visit func(evaluation),
) (evaluation, stats.Stop, error) {
	here, before := l.evaluate(start, true), math.Inf(1)
	for taken := 0; ; taken++ {
		if err := ctx.Err(); err != nil {
			return here, stats.StepLimit, err
		}
		visit(here)
		step, gain := here.newtonStep()
		stalled := gain <= 1e-10*here.cost && gain >= 0.9*before &&
			floats.Norm(step, 2) <= 1e-3*(1+floats.Norm(here.weights, 2))
		if gain <= max(tolerance, 1e-20*here.cost) || stalled {
			// The last step changes the cost by next to nothing, but sharpens the weights.
			here.weights = floats.AddTo(step, here.weights, step)
			return here, stats.Converged, nil
		}
		if taken == steps {
			return here, stats.StepLimit, nil
		}
		next, ok := l.backtrack(here, step, gain)
		switch {
		case ok:
			here, before = next, gain
		case gain <= 1e-10*here.cost:
			return here, stats.Converged, nil
		default:
			return here, stats.StepLimit, nil
		}
	}
}

// newtonStep returns −H⁻¹g, and the fall in cost that it promises. Far from the minimum
// the cost is nearly flat in H and the step absurdly long, so H is stiffened until
// the step is within reach (Levenberg).
func (e evaluation) newtonStep() (step []float64, gain float64) {
	d := len(e.weights)
	step = make([]float64, d)
	reach := 10 + floats.Norm(e.weights, 2)
	// At this stiffness the step cannot be out of reach.
	enough := floats.Norm(e.gradient, 2) / reach
	stiff := mat.NewSymDense(d, nil)
	for stiffness := 0.0; enough > 0 && standard.Finite(stiffness); stiffness = max(10*stiffness, 1e-3*enough, 1e-300) {
		copy(stiff.RawSymmetric().Data, e.hessian)
		for k := range d {
			stiff.SetSym(k, k, stiff.At(k, k)+stiffness)
		}
		factor, ok := lapack64.Potrf(stiff.RawSymmetric())
		if !ok {
			continue
		}
		floats.ScaleTo(step, -1, e.gradient)
		lapack64.Potrs(factor, blas64.General{Rows: d, Cols: 1, Stride: 1, Data: step})
		if floats.Norm(step, 2) <= reach {
			break
		}
	}
	return step, -floats.Dot(step, e.gradient) / 2
}

// backtrack halves the step until the cost falls by a fair share of the promised gain.
func (l *Logistic) backtrack(here evaluation, step []float64, gain float64) (evaluation, bool) {
	for length := 1.0; length > 1e-12; length /= 2 {
		next := l.evaluate(floats.AddScaledTo(l.Zero(), here.weights, length, step), true)
		if next.cost <= here.cost-1e-4*length*gain+here.noise() {
			return next, true
		}
	}
	return here, false
}

// noise returns the change in cost that may be only rounding.
func (e evaluation) noise() float64 { return 1e-13 * e.cost }
