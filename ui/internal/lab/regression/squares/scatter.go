package squares

import (
	"cmp"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const (
	// mostResiduals is the number of residuals that can be told apart; of more, an even choice is drawn.
	mostResiduals = 150
	// Squares overlap far sooner. Up to mostSquares points each has its own, and beyond that only a few do.
	mostSquares = 15
	fewSquares  = 7
)

type points struct{ x, y []float64 }

// marks are the points that are drawn, and those of them that have a residual or a square.
type marks struct{ drawn, residuals, squares points }

// chooseMarks does not depend on the guess, so no square comes or goes while the line is dragged.
func chooseMarks(d *lab.Data) marks {
	var m marks
	order := make([]int, min(d.Rows(), lab.MaxDrawn))
	for i := range order {
		order[i] = i
		row := d.DrawnRow(i)
		m.drawn.x = append(m.drawn.x, xOfRow(d, row))
		m.drawn.y = append(m.drawn.y, yColumn(d).Values[row])
	}
	m.residuals, m.squares = m.drawn, m.drawn
	if len(order) <= mostSquares {
		return m
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(m.drawn.x[i], m.drawn.x[j]) })
	evenChoice := func(count int) (chosen points) {
		for k := range count {
			i := order[(2*k+1)*len(order)/(2*count)]
			chosen.x = append(chosen.x, m.drawn.x[i])
			chosen.y = append(chosen.y, m.drawn.y[i])
		}
		return chosen
	}
	m.residuals = evenChoice(min(len(order), mostResiduals))
	m.squares = evenChoice(fewSquares)
	return m
}

func (v *view) scatter() figure.Figure {
	f := figure.Figure{
		Cell:  figure.Column(0, 0.58),
		Title: v.scatterTitle(),
		X:     xAxis(v.Data, v.Lang), Y: v.Data.Axis(v.Lang, len(v.Data.Columns)-1),
		Hint: v.hint(),
	}
	if v.Shows(guessLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.guess"), figure.Guess.Solid()))
	}
	if v.Shows(bestLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()))
	}
	m := lab.Memo(v.Run, "marks", v.Data, func() marks { return chooseMarks(v.Data) })
	if showResiduals.Get(v.State) {
		v.drawResiduals(&f, m)
	}
	if showDensity.Get(v.State) && v.Shows(densityLayer) {
		f.Legend = append(f.Legend, figure.FillKey(v.Say("regression.squares.noise_key"), figure.Third.Tint(0.4)))
		v.drawBell(&f, 0.32)
		v.drawBell(&f, 0.68)
	}
	if simulated(v.State) && v.Shows(truthLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.truth"), figure.Truth.Thin()))
		f.Add(across(f.X, trueLine, figure.Truth.Thin()))
	}
	if v.model != nil && v.Shows(bestLayer) {
		f.Add(across(f.X, v.best, figure.Fit.Solid()))
	}
	if v.Shows(guessLayer) {
		v.drawGuess(&f)
	}
	if v.Shows(pointsLayer) {
		f.Tap, f.Erase = lab.Paint, lab.Erase
		f.Add(figure.Points{X: m.drawn.x, Y: m.drawn.y, Drag: lab.Move, Row: v.Data.DrawnRow, Hover: v.describePoint})
	}
	return f
}

// scatterTitle speaks of squares or residuals only while they can be on show.
func (v *view) scatterTitle() string {
	switch {
	case v.isNormal() && v.Shows(squaresLayer):
		return v.Say("regression.squares.squares_title")
	case !v.isNormal() && v.Shows(residualsLayer):
		return v.Say("regression.squares.absolute_title")
	}
	return v.Say(scatterFigure.Label)
}

// hint promises only what the pointer can do now.
func (v *view) hint() string {
	editable := v.Shows(pointsLayer) && !v.Data.Locked
	switch {
	case editable && v.Shows(guessLayer):
		return v.Say("regression.squares.hint")
	case editable:
		return v.Say("regression.overfitting.hint")
	case v.Shows(guessLayer):
		return v.Say("regression.squares.rings_hint")
	}
	return ""
}

func across(x figure.Axis, l regression.Line, style figure.Style) figure.Line {
	return figure.Segment(x.Min, l.At(x.Min), x.Max, l.At(x.Max), style)
}

func (v *view) describePoint(index int) string {
	cells := v.cells(v.Data.DrawnRow(index))
	if !v.Shows(guessLayer) {
		return "(" + cells[0] + ", " + cells[1] + ")"
	}
	return v.Say("regression.squares.point", "x", cells[0], "y", cells[1], "residual", cells[2], "term", cells[3])
}

func (v *view) drawGuess(f *figure.Figure) {
	f.Add(across(f.X, v.guess, figure.Guess.Solid()))
	for i, share := range handleShares {
		if !v.isLine() && i != middleHandle {
			continue
		}
		x := f.X.At(share)
		f.Handles = append(f.Handles, figure.Handle{
			Gesture: "line", Index: i, X: x, Y: v.guess.At(x),
			Role: figure.Guess, Moves: figure.AlongY, Name: v.describe(v.guess),
		})
	}
}

func (v *view) drawResiduals(f *figure.Figure, m marks) {
	stickStyle := figure.Style{Role: figure.Guess, Width: 2, Alpha: 0.6}
	if v.isNormal() && v.Shows(squaresLayer) {
		stickStyle.Width = 1
		x := m.squares.x
		f.Add(figure.Squares{X: x, Y0: figure.Apply(x, v.guess.At), Y1: m.squares.y, Style: figure.Guess.Tint(0.14)})
		if len(x) < v.Data.Rows() {
			name := v.Say("regression.squares.some_squares", "drawn", len(x))
			f.Legend = append(f.Legend, figure.FillKey(name, figure.Guess.Tint(0.3)))
		}
	}
	if v.Shows(residualsLayer) {
		x := m.residuals.x
		f.Add(figure.Segments{X0: x, Y0: figure.Apply(x, v.guess.At), X1: x, Y1: m.residuals.y, Style: stickStyle})
		if len(x) < v.Data.Rows() {
			name := v.Say("regression.squares.some_residuals", "drawn", len(x))
			f.Legend = append(f.Legend, figure.LineKey(name, stickStyle))
		}
	}
}

// drawBell draws the density of the noise sideways from the line, at a share of the plot's width.
func (v *view) drawBell(f *figure.Figure, share float64) {
	density := func(residual float64) float64 { return v.options.Noise.Prob(residual, v.scale) }
	x := f.X.At(share)
	// The area is the same at every scale, until a narrow bell would cross the plot.
	width := v.x.Span() * min(0.026*v.y.Span(), 0.25/density(0))
	offsets := figure.Span(-3.4*v.scale, 3.4*v.scale, 61)
	outline := figure.Line{
		X:     figure.Apply(offsets, func(r float64) float64 { return x + width*density(r) }),
		Y:     figure.Apply(offsets, func(r float64) float64 { return v.guess.At(x) + r }),
		Style: figure.Style{Role: figure.Third, Width: 1.5},
	}
	bottom, top := outline.Y[0], outline.Y[len(offsets)-1]
	f.Add(figure.Polygon{
		X:     slices.Concat(outline.X, []float64{x, x}),
		Y:     slices.Concat(outline.Y, []float64{top, bottom}),
		Style: figure.Third.Tint(0.16),
	})
	f.Add(figure.Segment(x, bottom, x, top, figure.Third.Thin().Fade(0.5)), outline)
}
