package profile

import (
	"context"
	"math"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

type view struct {
	sample.Study
	plane
	*terrain
	x, y figure.Axis
	// guess is in the model's order, and logL is there.
	guess []float64
	logL  float64
	// crest is the point of the profile at the guess, and ownSlice is log L along the guess's slice.
	// In a large sample they come later.
	crest    mle.Point
	ownSlice []float64
	// moments is nil if that method gives no answer.
	moments []float64
}

// mostQuickRows is the largest sample whose surface a frame waits for.
const mostQuickRows = 40

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Study: picker.Study(r, &scene), guess: []float64{guesses[0].Get(r.State), guesses[1].Get(r.State)}}
	scene.Record(rowsFact, float64(len(v.X)))
	if v.Fit != nil {
		v.survey(&scene)
	}
	if v.terrain == nil {
		scene.Add(surfaceFigure, v.Placeholder(surfaceCell, surfaceFigure.Label))
		scene.Add(profileFigure, v.Placeholder(profileCell, profileFigure.Label))
		dataParts.Draw(&scene, v.Plot(dataCell, dataParts.Figure.Label), nil)
		v.readNothing(&scene)
		return scene
	}
	v.follow()
	scene.Add(surfaceFigure, v.drawSurface())
	scene.Add(profileFigure, v.drawProfile())
	dataParts.Draw(&scene, v.dataPlot(), v.drawDensities)
	v.report(&scene)
	v.explain(&scene)
	v.offer(&scene)
	return scene
}

func (v *view) readNothing(scene *lab.Scene) {
	scene.Read(logLikelihoodReadout, i18n.Undefined)
	scene.ReadAs(estimateReadout, v.Name(interest(v.State)), i18n.Undefined)
	scene.Read(stdErrorReadout, i18n.Undefined)
	scene.ReadAs(otherReadout, v.Name(1-interest(v.State)), i18n.Undefined)
	scene.Read(correlationReadout, i18n.Undefined)
}

// survey finds the terrain, or tells the scene why there is none.
func (v *view) survey(scene *lab.Scene) {
	v.plane = plane{v.Fit, interest(v.State), v.Level()}
	v.Missing = v.Say("inference.no_estimate")
	if v.Fit.Status != mle.Regular {
		scene.Warn(strings.Join(explain.Diagnosis(v.Lang, v.Fit), " "))
		return
	}
	v.x, v.y = v.axes(v.Model)
	p, x, y, nodes := v.plane, v.x, v.y, 71
	if v.Data.Large() {
		nodes = 31
	}
	job := lab.Compute(v.Run, lab.Job[*terrain]{
		Name: "terrain", Key: p, Slow: len(v.X) > mostQuickRows,
		Do: func(ctx context.Context, _ func(*terrain)) (*terrain, error) { return p.survey(ctx, x, y, nodes) },
	})
	v.terrain = job.Value
	v.x.Label, v.y.Label = v.Name(p.interest), v.Name(1-p.interest)
	switch {
	case !job.Done:
		v.Missing, scene.Outdated = v.Say("lab.working"), true
		scene.Tell(v.Missing)
	case job.Err != nil:
		scene.Warn(v.Explain(job.Err, v.Data.Names(v.Lang)))
	}
}

// follow computes what depends on the guess.
func (v *view) follow() {
	p, xs, slow := v.plane, v.xs, v.Data.Large()
	across, up := v.guess[p.interest], v.guess[1-p.interest]
	v.logL = v.Value(v.guess...)
	v.ownSlice = lab.Compute(v.Run, lab.Job[[]float64]{
		Name: "slice", Key: [2]any{p, up}, Slow: slow,
		Do: func(ctx context.Context, _ func([]float64)) ([]float64, error) { return p.sliceAt(ctx, xs, up), nil },
	}).Value
	crest := lab.Compute(v.Run, lab.Job[[]mle.Point]{
		Name: "crest", Key: [2]any{p, across}, Slow: slow,
		Do: func(ctx context.Context, _ func([]mle.Point)) ([]mle.Point, error) {
			return p.fit.Profile(ctx, p.across().Name, []float64{across})
		},
	})
	if len(crest.Value) > 0 {
		v.crest = crest.Value[0]
	}
	v.moments = lab.Memo(v.Run, "moments", v.Fit, func() []float64 { return iid.Moments(v.Model.Family, v.X) })
}

func (v *view) correlation() float64 {
	return v.Fit.Covariance()[0][1] / v.across().StdError / v.up().StdError
}

func (v *view) momentsLogL() float64 {
	return lab.Memo(v.Run, "log L of the moments", v.Fit, func() float64 { return v.Value(v.moments...) })
}

func (v *view) report(scene *lab.Scene) {
	across, up := v.across(), v.up()
	waldLow, waldHigh := iid.WaldInterval(across, v.Level())
	scene.Record(totalFact, v.Total())
	scene.Record(logLikelihoodFact, v.logL)
	scene.Record(bestLogFact, v.Fit.LogLikelihood)
	scene.Record(estimateFact, across.Value)
	scene.Record(stdErrorFact, across.StdError)
	scene.Record(otherFact, up.Value)
	scene.Record(correlationFact, v.correlation())
	scene.Record(lowFact, across.Low)
	scene.Record(highFact, across.High)
	scene.Record(waldLowFact, waldLow)
	scene.Record(waldHighFact, waldHigh)
	scene.Record(sliceLowFact, v.sliced.Low)
	scene.Record(sliceHighFact, v.sliced.High)
	if v.crest.Theta != nil {
		scene.Record(profileFact, v.crest.LogLikelihood)
		scene.Record(ridgeFact, v.upOf(v.crest))
	}
	if v.moments != nil {
		scene.Record(momentsFact, v.moments[v.interest])
		scene.Record(momentsLogFact, v.momentsLogL())
	}
	scene.Read(logLikelihoodReadout, i18n.LogLikelihood(v.logL))
	scene.ReadAs(estimateReadout, v.x.Label, i18n.Resolved(across.Value, across.StdError/5))
	scene.Read(stdErrorReadout, i18n.Compact(across.StdError))
	scene.ReadAs(otherReadout, v.y.Label, i18n.Resolved(up.Value, up.StdError/5))
	scene.Read(correlationReadout, i18n.Fixed(v.correlation(), 2))
}

func (v *view) explain(scene *lab.Scene) {
	// A slice whose interval has at least this share of the profile's length is not called narrow.
	const nearlyAll = 0.9
	share := (v.sliced.High - v.sliced.Low) / (v.across().High - v.across().Low)
	for j, value := range v.guess {
		if !v.Model.Range(j).Contains(value) {
			scene.Warn(v.Say("inference.outside", "value", i18n.Short(value)))
			return
		}
	}
	switch {
	case showMoments.Get(v.State) && v.moments == nil:
		scene.Warn(v.Say("inference.profile.no_moments"))
	case showMoments.Get(v.State) && v.Family == sample.Normal:
		scene.Tell(v.Say("inference.profile.moments_agree"))
	case showMoments.Get(v.State):
		scene.Tell(v.Say("inference.profile.moments_lose", "loss", i18n.Fixed(v.Fit.LogLikelihood-v.momentsLogL(), 3)))
	case showEllipse.Get(v.State) && v.waldIsClose():
		scene.Tell(v.SayAtLevel("inference.profile.near_ellipse"))
	case showEllipse.Get(v.State):
		scene.Tell(v.SayAtLevel("inference.profile.far_from_ellipse"))
	case share < nearlyAll:
		scene.Tell(v.Say("inference.profile.too_narrow", "share", i18n.Percent(share)))
	default:
		scene.Tell(v.Say("inference.profile.unrelated"))
	}
}

// waldIsClose reports whether Wald's interval for each parameter nearly has the ends of the profile's.
func (v *view) waldIsClose() bool {
	const slack = 0.05 // of the length
	for _, e := range []mle.Estimate{v.across(), v.up()} {
		low, high := iid.WaldInterval(e, v.Level())
		if max(math.Abs(low-e.Low), math.Abs(high-e.High)) > slack*(high-low) {
			return false
		}
	}
	return true
}

func (v *view) offer(scene *lab.Scene) {
	moveTo := func(theta []float64) func(lab.State) lab.State {
		return func(s lab.State) lab.State { return setGuess(setGuess(s, 0, theta[0]), 1, theta[1]) }
	}
	scene.Offer(fitButton, moveTo(v.Fit.Theta))
	if v.crest.Theta != nil {
		scene.Offer(ridgeButton, moveTo(v.crest.Theta))
	}
	scene.PerRow = v.PerRow("inference.term_guess", v.guess...)
	if !v.WantsEstimates {
		return
	}
	scene.Estimates = v.Estimates()
	if v.moments != nil {
		scene.Estimates.More = []table.Column{{Name: v.Say("inference.profile.moments"), Numbers: v.moments}}
	}
}
