package families

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/internal/sample"
)

var (
	dataCell = figure.Column(0, 0.44)
	hillCell = figure.Column(dataCell.Right, 1)

	parabolaStyle = figure.Style{Role: figure.Third, Width: 1.6, Dashed: true}
	newtonStyle   = figure.Style{Role: figure.Second, Width: 1.6}
)

func (v *view) drawGuess(p *sample.Plot) {
	if v.Shows(densityLayer) {
		p.AddDensity(v.Say("lab.guess"), []float64{v.drawn}, figure.Guess.Solid())
	}
	if v.Shows(heightsLayer) {
		p.AddHeights([]float64{v.drawn})
	}
}

// drawHill draws log L with all that is read off it.
func (v *view) drawHill() figure.Figure {
	const depth = 10
	// An even number, so that the axis seldom moves while a point is dragged.
	top := 2 * math.Ceil((v.Fit.LogLikelihood+0.5)/2)
	f := figure.Figure{
		Cell: hillCell, Title: v.Say(hillFigure.Label),
		X: v.hill.Axis, Y: figure.Axis{Label: "log L", Min: top - depth, Max: top},
	}
	if v.Truth != nil && v.Shows(dataParts.Truth) {
		f.Add(figure.VerticalRule{X: v.hill.Scale.Of(v.Truth[0]), Style: figure.Truth.Thin()})
	}
	if showParabola.Get(v.State) && v.Shows(parabolaLayer) && v.Fit.Status == mle.Regular {
		f.Add(parabola(f.X, v.best.Value, v.Fit.LogLikelihood, 0, v.peakInformation(), parabolaStyle))
		f.Legend = append(f.Legend, figure.LineKey(v.Say("inference.families.parabola"), parabolaStyle))
	}
	f.AddIf(v.Shows(curveLayer), v.hill.Curve)
	v.drawIntervals(&f)
	if v.Shows(dataParts.Best) {
		v.drawPeaks(&f)
	}
	if v.moment.To > 0 && v.Shows(newtonLayer) {
		v.drawNewton(&f)
	}
	v.drawCurrent(&f)
	return f
}

// parabola returns the curve that has a height, a slope and minus a second derivative at a point.
func parabola(axis figure.Axis, at, height, slope, information float64, style figure.Style) figure.Line {
	xs := figure.Span(axis.Min, axis.Max, 81)
	ys := figure.Apply(xs, func(x float64) float64 { return height + (x-at)*(slope-information*(x-at)/2) })
	return figure.Line{X: xs, Y: ys, Style: style}
}

func (v *view) drawIntervals(f *figure.Figure) {
	row := 0.0
	if v.hill.Scale != iid.Natural && v.Shows(carriedLayer) {
		onTheta := v.Fit.Estimates[0]
		onTheta.Low, onTheta.High = iid.WaldInterval(onTheta, v.Level())
		onTheta.Low = max(onTheta.Low, 0)
		carried := v.hill.Scale.Estimate(onTheta)
		sample.AddBar(f, row, v.Say("inference.families.carried"), carried.Low, carried.High, figure.Data.Tint(0.6))
		row++
	}
	if v.Shows(waldLayer) && v.Fit.Status == mle.Regular {
		low, high := iid.WaldInterval(v.best, v.Level())
		sample.AddBar(f, row, v.Say("inference.wald"), low, high, figure.Third.Solid())
		row++
	}
	if v.Shows(intervalLayer) {
		v.AddCut(f, v.best.Low, v.best.High)
		sample.AddBar(f, row, v.Say("inference.likelihood"), v.best.Low, v.best.High, figure.Fit.Solid())
	}
}

func (v *view) drawPeaks(f *figure.Figure) {
	for _, other := range v.Fit.Others {
		lower := figure.Dot(v.hill.Scale.Of(other.Theta[0]), other.LogLikelihood, figure.Fit, figure.Circle)
		lower.Radius, lower.Hollow = 4, true
		f.Add(lower)
	}
	f.Add(figure.Dot(v.best.Value, v.Fit.LogLikelihood, figure.Fit, figure.Star))
}

// drawNewton draws the points visited so far, and the parabola whose peak the last step went to.
func (v *view) drawNewton(f *figure.Figure) {
	last, on := v.moment.To-1, v.hill.Scale
	visited := figure.Apply(v.newton.Params[:last+1], on.Of)
	score, information := on.Slopes(v.Fit.Likelihood(), v.newton.Params[last])
	f.Legend = append(f.Legend, figure.LineKey(v.Say("inference.families.newton_parabola"), newtonStyle))
	f.Add(
		parabola(f.X, visited[last], v.newton.LogLikelihood[last], score, information, newtonStyle),
		figure.Points{X: visited, Y: v.newton.LogLikelihood[:last+1], Style: newtonStyle, Radius: 3.5},
	)
	if v.moment.To <= v.newton.Steps() {
		f.Add(figure.VerticalRule{X: on.Of(v.theta), Style: figure.Second.Dashes()})
	}
}

func (v *view) drawCurrent(f *figure.Figure) {
	x, y := v.hill.Scale.Of(v.drawn), v.logL
	if v.drawn != v.theta {
		y = v.Value(v.drawn)
	} else if v.Shows(tangentLayer) {
		f.Add(sample.Tangent(f, x, y, v.score, figure.Guess.Solid()))
		f.Legend = append(f.Legend, figure.LineKey(v.Say("inference.families.tangent"), figure.Guess.Solid()))
	}
	if math.IsNaN(x) {
		x = f.X.Min
	}
	if v.Shows(guessLayer) {
		f.Hint = v.Say("inference.families.hint")
		f.Handles = []figure.Handle{{
			Gesture: dragTheta, X: f.X.Clamp(x), Y: f.Y.Clamp(y), Role: figure.Guess, Moves: figure.AlongX,
			Name: "θ = " + i18n.Short(v.theta),
		}}
	}
}
