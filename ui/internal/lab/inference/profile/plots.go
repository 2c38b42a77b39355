package profile

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	surfaceCell = figure.Column(0, 0.5)
	profileCell = figure.Column(surfaceCell.Right, 1).Rows(0, 0.61)
	dataCell    = profileCell.Rows(profileCell.Bottom, 1)

	regionStyle  = figure.Style{Role: figure.Fit, Width: 1.75}
	ellipseStyle = figure.Style{Role: figure.Third, Width: 1.6, Dashed: true}
	ridgeStyle   = figure.Style{Role: figure.Ink, Width: 1.75}
	sliceStyle   = figure.Style{Role: figure.Second, Width: 1.75}
	ownStyle     = figure.Style{Role: figure.Guess, Width: 1.5}
)

func (v *view) showsMoments() bool {
	return v.moments != nil && showMoments.Get(v.State) && v.Shows(momentsLayer)
}

// dot marks a point, given in the model's order.
func (v *view) dot(theta []float64, role figure.Role, shape figure.Shape) figure.Points {
	return figure.Dot(theta[v.interest], theta[1-v.interest], role, shape)
}

func (v *view) drawSurface() figure.Figure {
	f := figure.Figure{Cell: surfaceCell, Title: v.Say(surfaceFigure.Label), X: v.x, Y: v.y}
	f.Hover = func(x, y float64) string { return f.X.Reading(x) + f.Y.Reading(y) }
	f.Backdrop = v.backdrop()
	f.AddKeyIf(v.Shows(ridgeLayer), figure.LineKey(v.Say("inference.profile.ridge"), ridgeStyle))
	f.AddKeyIf(v.Shows(regionLayer), figure.LineKey(v.SayAtLevel("inference.profile.region_key"), regionStyle))
	f.AddKeyIf(v.showsEllipse(), figure.LineKey(v.Say("inference.profile.ellipse"), ellipseStyle))
	if v.Truth != nil && v.Shows(dataParts.Truth) {
		f.Add(v.dot(v.Truth, figure.Truth, figure.Plus))
		f.Legend = append(f.Legend, figure.MarkerKey(v.Say("lab.truth"), figure.Truth, figure.Plus))
	}
	across, up := v.guess[v.interest], v.guess[1-v.interest]
	f.AddIf(v.Shows(ownSliceLayer), figure.HorizontalRule{Y: up, Style: ownStyle})
	f.AddIf(v.Shows(dataParts.Best), v.dot(v.Fit.Theta, figure.Fit, figure.Star))
	if v.showsMoments() {
		f.Add(v.dot(v.moments, figure.Alert, figure.Diamond))
		f.Legend = append(f.Legend, figure.MarkerKey(v.Say("inference.profile.moments"), figure.Alert, figure.Diamond))
	}
	if v.Shows(guessLayer) {
		f.Hint, f.Tap, f.Paint = v.Say("inference.profile.hint"), dragBoth, dragBoth
		f.Handles = []figure.Handle{{
			Gesture: dragBoth, X: f.X.Clamp(across), Y: f.Y.Clamp(up), Role: figure.Guess,
			Name: "log L = " + i18n.LogLikelihood(v.logL),
		}}
	}
	return f
}

func (v *view) showsEllipse() bool { return showEllipse.Get(v.State) && v.Shows(ellipseLayer) }

// backdrop holds what stays on the surface while the guess moves.
func (v *view) backdrop() *figure.Backdrop {
	type contents struct {
		terrain                               *terrain
		relief, slice, ridge, region, ellipse bool
	}
	shown := contents{
		v.terrain, v.Shows(surfaceLayer), v.Shows(sliceLayer), v.Shows(ridgeLayer), v.Shows(regionLayer),
		v.showsEllipse(),
	}
	return lab.Memo(v.Run, "backdrop", shown, func() *figure.Backdrop {
		covariance, i, j := v.Fit.Covariance(), v.interest, 1-v.interest
		ellipse := figure.Ellipse(v.across().Value, v.up().Value,
			covariance[i][i], covariance[i][j], covariance[j][j], math.Sqrt(regionCutoff(v.level)), ellipseStyle)
		var f figure.Figure
		f.AddIf(shown.relief, v.relief...)
		f.AddIf(shown.slice, figure.HorizontalRule{Y: v.up().Value, Style: sliceStyle})
		f.AddIf(shown.ridge, figure.Line{X: v.xs, Y: v.ridge, Style: ridgeStyle})
		f.AddIf(shown.ellipse, ellipse)
		f.AddIf(shown.region, v.region)
		return &figure.Backdrop{Layers: f.Layers}
	})
}

// drawProfile looks at the surface from the side.
func (v *view) drawProfile() figure.Figure {
	depth := max(8, math.Ceil(2.5*(v.Fit.LogLikelihood-v.CutHeight()))) // the bars lie under the cut
	top := math.Ceil(v.Fit.LogLikelihood + 0.4)
	f := figure.Figure{
		Cell: profileCell, Title: v.Say(profileFigure.Label),
		X: v.x, Y: figure.Axis{Label: "log L", Min: top - depth, Max: top},
	}
	curve := func(layer lab.Layer, name string, ys []float64, style figure.Style) {
		f.AddIf(v.Shows(layer) && ys != nil, figure.Line{X: v.xs, Y: ys, Style: style})
		f.AddKeyIf(v.Shows(layer), figure.LineKey(v.Say(name), style))
	}
	curve(profileLayer, "inference.profile.profile", v.profile, figure.Ink.Solid())
	curve(sliceLayer, "inference.profile.slice", v.slice, sliceStyle)
	curve(ownSliceLayer, "inference.profile.own_slice", v.ownSlice, ownStyle)

	if v.Shows(intervalLayer) {
		low, high := v.across().Low, v.across().High
		v.AddCut(&f, low, high)
		sample.AddBar(&f, 0, "", low, high, figure.Fit.Solid())
	}
	if v.Shows(sliceIntervalLayer) {
		cut := v.CutHeight()
		f.Add(figure.Segment(f.X.Clamp(v.sliced.Low), cut, f.X.Clamp(v.sliced.High), cut, sliceStyle))
		sample.AddBar(&f, 1.8, "", v.sliced.Low, v.sliced.High, sliceStyle)
	}
	f.AddIf(v.Shows(dataParts.Best), figure.Dot(v.across().Value, v.Fit.LogLikelihood, figure.Fit, figure.Star))
	if v.Shows(guessLayer) {
		f.Handles = []figure.Handle{{
			Gesture: dragInterest, X: f.X.Clamp(v.guess[v.interest]), Y: f.Y.Clamp(v.logL), Role: figure.Guess,
			Moves: figure.AlongX, Name: "log L = " + i18n.LogLikelihood(v.logL),
		}}
	}
	return f
}

func (v *view) dataPlot() *sample.Plot {
	p := v.Plot(dataCell, dataParts.Figure.Label)
	p.Compact()
	return p
}

func (v *view) drawDensities(p *sample.Plot) {
	if v.showsMoments() {
		p.AddDensity(v.Say("inference.profile.moments"), v.moments, figure.Alert.Thin())
	}
	if v.Shows(guessLayer) {
		p.AddDensity(v.Say("lab.guess"), v.guess, figure.Guess.Solid())
	}
}
