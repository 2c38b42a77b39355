package glm

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var bandStyle = figure.Fit.Tint(0.16)

func (v view) addFit(cell figure.Cell) {
	type key struct {
		models *models
		column int
		lang   i18n.Language
		level  float64
	}
	column := alongColumn(v.State)
	wanted := key{v.models, column, v.Lang, v.Level()}
	s := lab.Memo(v.Run, "slice", wanted, func() *slice { return v.sliceAlong(column) })
	f := figure.Figure{Cell: cell, X: s.x, Y: s.y}
	if len(v.current.averages) > 1 {
		f.X.Label = v.Say("regression.glm.others_average", "column", s.x.Label)
	}
	if !s.isFactor() {
		band := figure.Area{X: s.at, Y: s.high, Low: s.low, Style: bandStyle}
		f.AddIf(v.Shows(bandLayer), band)
	}
	v.drawData(&f, s)
	v.drawFits(&f, s)
	v.drawProbe(&f, s)
	v.scene.Add(fitFigure, f)
}

func (v view) drawData(f *figure.Figure, s *slice) {
	points, d := s.points, v.current.design
	// Labels and dates cannot be set to the number under the pointer.
	if v.cells.Kind(v.current.spec.Response) == table.Number && (d.Success == "" || d.Failure+d.Success == "01") {
		points.Drag = lab.Move
	}
	f.AddIf(v.Shows(pointsLayer), points)
	if s.averages.X != nil && v.Shows(averagesLayer) {
		f.Add(s.averages)
		f.Legend = append(f.Legend, figure.MarkerKey(v.Say("regression.glm.averages"), figure.Ink, figure.Diamond))
	}
}

func (v view) drawFits(f *figure.Figure, s *slice) {
	const halfWidth = 0.3
	means := func(y []float64, style figure.Style) figure.Layer {
		if !s.isFactor() {
			return figure.Line{X: s.at, Y: y, Style: style}
		}
		left := figure.Apply(s.at, func(x float64) float64 { return x - halfWidth })
		right := figure.Apply(s.at, func(x float64) float64 { return x + halfWidth })
		return figure.Segments{X0: left, X1: right, Y0: y, Y1: y, Style: style}
	}
	for i := range s.predictor.Levels {
		x := s.at[i]
		box := figure.Box{X0: x - halfWidth, X1: x + halfWidth, Y0: s.low[i], Y1: s.high[i], Style: bandStyle}
		f.AddIf(v.Shows(bandLayer) && !math.IsNaN(box.Y0), box)
	}
	f.AddKeyIf(v.Shows(bestLayer), figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()))
	f.AddKeyIf(v.Shows(bandLayer), figure.FillKey(v.SayAtLevel("regression.glm.band"), bandStyle))
	if s.keptMean != nil && v.Shows(keptLayer) {
		style := figure.Style{Role: figure.Second, Dashed: true}
		f.Add(means(s.keptMean, style))
		f.Legend = append(f.Legend, figure.LineKey(v.Say("regression.glm.kept"), style))
	}
	f.AddIf(v.Shows(bestLayer), means(s.mean, figure.Fit.Solid()))
}

// drawProbe adds the ring at which the fit is read, with its read-out.
func (v view) drawProbe(f *figure.Figure, s *slice) {
	x := s.start
	if probe.Get(v.State) != unplaced {
		x = s.x.Clamp(probe.Get(v.State))
	}
	place := lab.Column{Low: s.x.Min, High: s.x.Max, Date: s.x.Date}.Format(x)
	handle := figure.Handle{Gesture: dragProbe, Role: figure.Fit, Moves: figure.AlongX, Name: v.Say(probeLayer.Label)}
	if s.isFactor() {
		x = min(max(math.Round(x), 0), float64(len(s.predictor.Levels)-1))
		place, handle.Step = s.predictor.Levels[int(x)], 1
	}
	prediction := v.current.predict(v.Level(), s.column, x)[0]
	label := v.Say("regression.glm.part.prediction")
	if s.column != design.None {
		label = v.SayAtLevel("regression.glm.prediction_at", "value", shortened(place, 16))
	}
	v.scene.ReadAs(predictionReadout, label, predictionText(prediction, s.y))
	v.scene.Record(probeFact, x)
	v.scene.Record(predictionFact, prediction.Mean)
	v.scene.Record(predictionLowFact, prediction.Low)
	v.scene.Record(predictionHighFact, prediction.High)
	if s.column == design.None || !v.Shows(probeLayer) {
		return
	}
	handle.X, handle.Y = x, s.y.At(0.5)
	if !math.IsNaN(prediction.Mean) {
		handle.Y = s.y.Clamp(prediction.Mean)
	}
	f.Handles, f.Hint = append(f.Handles, handle), v.Say("regression.glm.hint")
}

// predictionText writes a mean and its interval, with more than three digits only where the axis needs them.
func predictionText(p glm.Prediction, axis figure.Axis) string {
	format := func(y float64) string { return i18n.Digits(y, 3) }
	if axis.Date || math.Abs(p.Mean) > 2*(axis.Max-axis.Min) {
		format = axis.Format
	}
	switch {
	case math.IsNaN(p.Mean):
		return i18n.Undefined
	case math.IsNaN(p.Low):
		return format(p.Mean)
	}
	return format(p.Mean) + " (" + format(p.Low) + ", " + format(p.High) + ")"
}
