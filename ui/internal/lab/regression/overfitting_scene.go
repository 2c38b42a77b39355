package regression

import (
	"context"
	"errors"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// curveProblem is everything that the fits depend on. The chosen degree is not among it.
type curveProblem struct {
	data    *lab.Data
	seed    uint32
	holdOut bool
	ridge   float64
}

type overfittingView struct {
	*lab.Run
	curveSplit
	degree int
	ridge  float64
	// fits is nil while large data are being fitted, and model is nil if this degree has no fit.
	fits  *curveFits
	model *regression.Model
}

func showOverfitting(r *lab.Run) (scene lab.Scene) {
	s := r.State
	v := overfittingView{Run: r, degree: curveDegree.Int(s), ridge: curveRidge.Get(s)}
	problem := curveProblem{data: s.Data, seed: s.Seed, holdOut: holdOut.Get(s)}
	split := lab.Memo(r, "split", problem, func() curveSplit { return splitPoints(s) })
	v.curveSplit = split
	problem.ridge = v.ridge
	v.fits, _ = lab.Sized(r, "fits", problem, func(ctx context.Context) *curveFits {
		return split.fitAll(ctx, curveRidge.Get(s))
	})
	if v.fits != nil {
		v.model, scene.Trace = v.fits.degrees[v.degree].Model, v.degreeSheet
	}
	if v.model != nil && !v.model.Exact {
		scene.Terms = v.termSheet
	}
	scene.Figures = []figure.Figure{v.curves(), v.scores(), v.coefficients()}
	v.report(&scene)
	v.explain(&scene)
	return scene
}

// priorScale returns τ = σ̂/√λ, if there is a prior.
func (v *overfittingView) priorScale() (tau float64, ok bool) {
	if v.model == nil || v.model.Exact || v.ridge == 0 {
		return 0, false
	}
	return regression.PriorScale(v.model.Scale, v.ridge), true
}

func (v *overfittingView) report(scene *lab.Scene) {
	scene.Fact("training_rows", float64(len(v.training.x)))
	scene.Fact("held_out_rows", float64(len(v.heldOut.x)))
	training, heldOut, aic, bic := math.NaN(), math.NaN(), math.NaN(), math.NaN()
	if m := v.model; m != nil {
		scene.Flag("exact", m.Exact)
		scene.Fact("sigma", m.Scale)
		scene.Fact("freedom", m.Freedom)
		scene.Fact("log_likelihood", m.LogLikelihood)
		training = scene.Fact("training", v.fits.scores[trainingScore][v.degree])
		if heldOut = v.fits.scores[heldOutScore][v.degree]; !math.IsNaN(heldOut) {
			scene.Fact("held_out", heldOut)
		}
		if !m.Exact {
			aic, bic = scene.Fact("aic", m.AIC()), scene.Fact("bic", m.BIC())
		}
	}
	if tau, ok := v.priorScale(); ok {
		scene.Fact("tau", tau)
	}
	scene.OldRead(v.Say("regression.overfitting.training_score"), i18n.Number(training), figure.Data)
	scene.OldRead(v.Say("regression.overfitting.held_out_score"), i18n.Number(heldOut), figure.Second)
	scene.OldRead("AIC", i18n.Digits(aic, 5), figure.Data)
	scene.OldRead("BIC", i18n.Digits(bic, 5), figure.Data)
	if v.fits == nil {
		return
	}
	for kind, name := range map[int]string{heldOutScore: "best_degree", aicScore: "aic_degree", bicScore: "bic_degree"} {
		if degree, ok := v.fits.best(kind); ok {
			scene.Fact(name, float64(degree))
		}
	}
	if degree, ok := v.fits.best(heldOutScore); ok {
		scene.Offer(bestDegree, func(s lab.State) lab.State { return curveDegree.Set(s, float64(degree)) })
	}
}

func (v *overfittingView) explain(scene *lab.Scene) {
	if v.fits == nil {
		scene.Tell(v.Say("lab.working"))
		return
	}
	n, err := len(v.training.x), v.fits.degrees[v.degree].Err
	_, constant := errors.AsType[*stats.ConstantError](v.fits.degrees[1].Err)
	switch {
	case n == 0:
		scene.Warn(v.Say("regression.squares.no_points"))
	case err != nil && (constant || n == 1):
		scene.Warn(v.Say("regression.overfitting.one_x"))
	case errors.Is(err, stats.ErrSingular):
		scene.Warn(v.Say("regression.overfitting.not_unique", "coefficients", v.degree+1, "distinct", len(v.distinctX())))
		scene.Remedy = addRidge
	case err != nil:
		scene.Warn(v.Lang.Explain(explain.Fit(err, nil)))
	case v.model.Exact && n == v.degree+1 && n > 1 && v.ridge == 0:
		scene.Warn(v.Say("regression.overfitting.exact", "n", n))
		scene.Remedy = addRidge
	case v.model.Exact:
		scene.Warn(v.Say("regression.squares.exact"))
	default:
		scene.Tell(v.verdict())
	}
}

// verdict says which degrees the scores choose or what ridge stands for, and what is held out.
func (v *overfittingView) verdict() string {
	heldOut := v.Say("regression.overfitting.split", "held", len(v.heldOut.x), "rows", v.Data.Rows())
	if isWave(v.State) {
		heldOut = v.Say("regression.overfitting.fresh", "held", len(v.heldOut.x))
	}
	aic, _ := v.fits.best(aicScore)
	bic, _ := v.fits.best(bicScore)
	if !isWave(v.State) && !holdOut.Get(v.State) {
		return v.Say("regression.overfitting.all_rows", "rows", v.Data.Rows(), "aic", aic, "bic", bic)
	}
	best, ok := v.fits.best(heldOutScore)
	if !ok {
		return v.Say("regression.overfitting.none_held")
	}
	if tau, ok := v.priorScale(); ok && v.degree > 0 {
		return v.Say("regression.overfitting.prior", "tau", tau, "freedom", i18n.Fixed(v.model.Freedom, 1), "coefficients", v.degree+1) + " " + heldOut
	}
	return v.Say("regression.overfitting.choices", "best", best, "aic", aic, "bic", bic) + " " + heldOut
}

func (v *overfittingView) scoreNames() [scoreKinds]string {
	return [...]string{v.Say("regression.overfitting.training"), v.Say("regression.overfitting.held_out"), "−AIC/2n", "−BIC/2n"}
}

func (v *overfittingView) degreeSheet() []table.Column {
	names := v.scoreNames()
	names[trainingScore], names[heldOutScore] = v.Say("regression.overfitting.training_score"), v.Say("regression.overfitting.held_out_score")
	sheet := []table.Column{{Name: v.Say("regression.overfitting.degree"), Numbers: figure.Span(0, highestDegree, highestDegree+1)}}
	for kind, name := range names {
		sheet = append(sheet, table.Column{Name: name, Numbers: v.fits.scores[kind][:]})
	}
	return sheet
}

// part names what a row of the data is used for.
func (v *overfittingView) part(row int) string {
	if v.isHeldOut[row] {
		return v.Say("regression.overfitting.held_out")
	}
	return v.Say("regression.overfitting.training")
}

func (v *overfittingView) termSheet() []table.Column {
	parts, residuals := make([]string, v.Data.Rows()), make([]float64, v.Data.Rows())
	for row := range parts {
		parts[row], residuals[row] = v.part(row), v.Data.Columns[1].Values[row]-v.model.Predict(v.Data.Columns[0].Values[row])
	}
	terms := figure.Apply(residuals, func(residual float64) float64 { return regression.Normal.LogProb(residual, v.model.Scale) })
	return append(v.Data.Sheet(v.Lang),
		table.Column{Name: v.Say("regression.overfitting.use"), Text: parts},
		table.Column{Name: v.Say("regression.squares.residual"), Numbers: residuals},
		table.Column{Name: v.Say("regression.squares.term"), Numbers: terms})
}
