package missing

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

var (
	droppedStyle = figure.Second.Dashes()
	filledStyle  = figure.Second.Thin()
)

func (v *view) addFigures() {
	const across, down = 0.6, 0.66
	data := v.draw(v)
	data.Cell, data.Title = figure.Column(0, across).Rows(0, down), v.Say("em.missing.data")
	own := data.Legend
	data.Legend = nil
	data.AddKeyIf(v.Shows(seenLayer), figure.FillKey(v.Say("em.missing.seen"), figure.Data.Tint(0.5)))
	data.AddKeyIf(v.Shows(expectedLayer), figure.FillKey(v.Say("em.missing.expected"), figure.Guess.Tint(0.65)))
	data.Legend = append(data.Legend, own...)
	v.scene.Add(dataFigure, data)

	right, below := figure.Column(across, 1).Rows(0, down), figure.Column(0, 1).Rows(down, 1)
	if showsError.Get(v.State) {
		v.scene.Add(errorFigure, v.errorPlot(right))
	} else {
		v.scene.Add(pathFigure, v.pathPlot(right))
	}
	if showsShortcuts.Get(v.State) {
		v.scene.Add(shortcutsFigure, figure.Figure{Cell: below, Table: v.shortcutsTable()})
	} else {
		v.scene.Add(iterationsFigure, figure.Figure{Cell: below, Table: v.iterationsTable()})
	}
}

// drawnHint says how many rows are drawn, unless they all are.
func (v *view) drawnHint(drawn int) string {
	if drawn == int(v.observations) {
		return ""
	}
	return v.Say("lab.drawn", "count", drawn)
}

func hiddenPoints() figure.Points {
	return figure.Points{Hollow: true, Radius: 2.5, Style: figure.Ink.Thin().Fade(0.6)}
}

// addHidden draws the values that the learner has hidden from EM, if there are any.
func (v *view) addHidden(f *figure.Figure, points figure.Points) {
	if points.X == nil || !v.Shows(hiddenLayer) {
		return
	}
	f.Add(points)
	key := figure.Key{Name: v.Say(hiddenLayer.Label), Style: points.Style, Swatch: figure.HollowSwatch}
	f.Legend = append(f.Legend, key)
}

// firstAxis is that of the first parameter. It does not depend on the start.
func (v *view) firstAxis() figure.Axis {
	axis := figure.Axis{Label: v.Say(v.quantities[0].label), Max: 1}
	switch chosenKind.Get(v.State) {
	case linkageKind:
		return axis
	case bloodKind:
		axis.Max = 0.5
	default:
		span := lab.Memo(v.Run, "span", rowsKeyOf(v.State), func() (span [2]float64) {
			span[0], span[1] = meanSpan(v.State)
			return span
		})
		axis.Min, axis.Max = span[0], span[1]
	}
	if chosenKind.Get(v.State) == lifetimesKind {
		axis.Min = 0
	}
	return axis.Holding(v.fit.Theta[0])
}

// iterationAxis leaves room for the ring at the start, and for the part of the run that can be seen to move.
func (v *view) iterationAxis(iterations int) figure.Axis {
	axis := figure.Axis{Label: v.Say("lab.iteration"), Max: 10, Whole: true}
	if iterations > int(axis.Max) {
		axis = moves.Axis(v.Run, iterations)
	}
	axis.Min = -0.06 * axis.Max
	return axis
}

// pathPlot draws the first parameter along the run.
func (v *view) pathPlot(cell figure.Cell) figure.Figure {
	path := moves.Along(v.run.Params, element(0))
	f := figure.Figure{Cell: cell, Title: v.Say("em.missing.path"), X: v.iterationAxis(v.run.Steps()), Y: v.firstAxis()}
	level := func(theta []float64, label string, style figure.Style) {
		if theta != nil {
			f.Add(figure.HorizontalRule{Y: theta[0], Style: style})
			f.Legend = append(f.Legend, figure.LineKey(v.Say(label), style))
		}
	}
	if v.Shows(bestLayer) {
		level(v.fit.Theta, bestLayer.Label, figure.Fit.Solid())
	}
	if v.Shows(shortcutsLayer) && showsShortcuts.Get(v.State) {
		dropped, filled := v.model.Shortcuts()
		level(dropped, "em.missing.dropped", droppedStyle)
		filledLabel := "em.missing.filled"
		if chosenKind.Get(v.State) == lifetimesKind {
			filledLabel = "em.missing.ignored"
		}
		level(filled, filledLabel, filledStyle)
	}
	player.Draw(v.Run, &f, path, v.moment)
	if v.Shows(startLayer) {
		f.Handles = []figure.Handle{{
			Gesture: dragStart, Y: f.Y.Clamp(path[0]), Role: figure.Guess, Moves: figure.AlongY,
			Name: v.Say("em.start"),
		}}
	}
	return f
}

// errorPlot draws the distance to the maximum on a log scale, where a steady ratio is a straight line.
// Its axes hold still, so that a slower run is a flatter one.
func (v *view) errorPlot(cell figure.Cell) figure.Figure {
	const decades, shown = 6, 25
	span := v.firstAxis()
	top := math.Ceil(math.Log10(span.Max - span.Min))
	f := figure.Figure{
		Cell: cell, Title: v.Say("em.missing.error"), X: v.iterationAxis(max(v.iteration(), shown)),
		Y: figure.Axis{Log: true, Min: math.Pow(10, top-decades), Max: math.Pow(10, top)},
	}
	for power := int(top); power >= int(top)-decades; power -= 2 {
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: math.Pow10(power), Label: "10" + i18n.Superscript(power)})
	}
	errors := make([]float64, v.run.Steps()+1)
	for iteration, theta := range v.run.Params {
		errors[iteration] = max(math.Abs(theta[0]-v.fit.Theta[0]), f.Y.Min/1000)
	}
	if v.Shows(speedLayer) && v.missingShare() > 0 {
		predicted := func(iteration float64) float64 { return errors[0] * math.Pow(v.missingShare(), iteration) }
		iterations := figure.Span(0, f.X.Max, 26)
		f.Add(figure.Line{X: iterations, Y: figure.Apply(iterations, predicted), Style: figure.Third.Dashes()})
		key := v.Say("em.missing.times_share", "share", i18n.Fixed(v.missingShare(), 3))
		f.Legend = append(f.Legend, figure.LineKey(key, figure.Third.Dashes()))
	}
	player.Draw(v.Run, &f, errors, v.moment)
	return f
}
