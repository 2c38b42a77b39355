package mixture

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/information"
)

// StdErrors returns the standard error of each number of a model, in that number's
// place, from the observed information. The model must be a maximum for these data and
// this kind, such as the end of a run that converged. It may have up to 256 free
// parameters, and each costs as much as two steps of EM.
//
// The error is [stats.ErrSingular] if log L does not fall away in every direction, or a
// component is collapsed or has no weight.
func StdErrors(ctx context.Context, x [][]float64, m Model, kind Covariance) (Model, error) {
	s, p, err := prepare(x, m, kind)
	if err := cmp.Or(err, information.CheckSize(m.freeParameters(kind))); err != nil {
		return Model{}, err
	}
	update := s.problem(p.k).Step(p)
	if update.Collapsed || update.Emptied {
		return Model{}, stats.ErrSingular
	}
	for c := range p.k {
		for a, mean := range p.mean(c) {
			if err := information.CheckSpread(mean, math.Sqrt(p.covariance(c)[a*p.d+a])); err != nil {
				return Model{}, err
			}
		}
	}
	maximum := information.Maximum{Values: p.values(), Directions: p.directions(kind), Gradient: s.gradient(p.k)}
	values, err := maximum.StdErrors(ctx)
	if err != nil {
		return Model{}, err
	}
	uncentred := units{centre: make([]float64, p.d), scale: s.scale}
	return uncentred.model(paramsOf(values, p.k, p.d), nil), nil
}

// values returns the weights, means and covariances as one list.
func (p *params) values() []float64 { return slices.Concat(p.weights, p.means, p.covariances) }

// paramsOf is the inverse of values. The whiteners are left unset.
func paramsOf(values []float64, k, d int) *params {
	p := newParams(k, d)
	copy(p.weights, values)
	copy(p.means, values[k:])
	copy(p.covariances, values[k+k*d:])
	return p
}

// directions returns the ways in which a model of this kind can move. They follow each
// component's own axes, the columns l of L in Σ = LLᵀ, so that they suit a thin one too.
func (p *params) directions(kind Covariance) [][]float64 {
	k, d := p.k, p.d
	directions := information.Shares(len(p.values()), 0, p.weights, func(int) bool { return true })
	for c := range k {
		var axes mat.Dense
		axes.Mul(mat.NewDense(d, d, p.covariance(c)), mat.NewDense(d, d, p.whitener(c)).T()) // L = ΣWᵀ
		for a := range d {
			shift := newParams(k, d)
			mat.Col(shift.mean(c), a, &axes)
			directions = append(directions, shift.values())
		}
		if kind == Tied && c > 0 {
			continue
		}
		for _, change := range covarianceChanges(&axes, kind) {
			stretch := newParams(k, d)
			for other := range k {
				if other == c || kind == Tied {
					copy(stretch.covariance(other), change.RawMatrix().Data)
				}
			}
			directions = append(directions, stretch.values())
		}
	}
	return directions
}

// covarianceChanges returns the matrices lₐl_bᵀ + l_b lₐᵀ that keep a covariance of its kind.
func covarianceChanges(axes *mat.Dense, kind Covariance) []*mat.Dense {
	if kind == Spherical {
		var whole mat.Dense
		whole.Mul(axes, axes.T())
		return []*mat.Dense{&whole}
	}
	var changes []*mat.Dense
	d, _ := axes.Dims()
	for a := range d {
		for b := range a + 1 {
			if kind == Diagonal && a != b {
				continue
			}
			var outer, change mat.Dense
			outer.Outer(1, axes.ColView(a), axes.ColView(b))
			change.Add(&outer, outer.T())
			changes = append(changes, &change)
		}
	}
	return changes
}

// gradient returns the function that gives the slope of log L in each value. By Fisher's
// identity it follows from one free step of EM. If that gives a component N rows, moves
// its mean by δ and finds the covariance S, then
//
//	∂/∂π = N/π,   ∂/∂μ = N Σ⁻¹δ,   ∂/∂Σ = N/2 · Σ⁻¹(S + δδᵀ − Σ)Σ⁻¹.
func (s *data) gradient(k int) func(values []float64) []float64 {
	free := *s
	free.kind = Full
	step, d := free.problem(k).Step, len(s.columns)
	return func(values []float64) []float64 {
		p, slope := paramsOf(values, k, d), newParams(k, d)
		for c := range k {
			p.constrain(c)
		}
		next := step(p).Next
		for c := range k {
			rows := float64(s.n) * next.weights[c]
			slope.weights[c] = rows / max(p.weights[c], em.LostMass)

			var precision, excess mat.Dense
			whitener := mat.NewDense(d, d, p.whitener(c))
			precision.Mul(whitener.T(), whitener)
			shift := mat.NewVecDense(d, floats.SubTo(make([]float64, d), next.mean(c), p.mean(c)))
			mat.NewVecDense(d, slope.mean(c)).MulVec(&precision, shift)
			floats.Scale(rows, slope.mean(c))

			excess.Sub(mat.NewDense(d, d, next.covariance(c)), mat.NewDense(d, d, p.covariance(c)))
			excess.RankOne(&excess, 1, shift, shift)
			mat.NewDense(d, d, slope.covariance(c)).Product(&precision, &excess, &precision)
			floats.Scale(rows/2, slope.covariance(c))
		}
		return slope.values()
	}
}
