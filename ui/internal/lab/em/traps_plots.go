package em

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var trapsSide = figure.Column(0.63, 1)

// plane draws the path of EM over the surface of log L, or over the map of its ends.
func (v *trapsView) plane() figure.Figure {
	f := figure.Figure{Cell: figure.Column(0, trapsSide.Left), Hint: v.Say("em.traps.hint"), Tap: "start", Paint: "start"}
	f.X, f.Y = v.axes()
	marks := lab.Memo(v.Run, "landmarks", v.trapsCase, func() []trapsLandmark { return v.landmarks(v.Context) })
	if trapsShowMap.Get(v.State) {
		v.underlayMap(&f)
	} else {
		v.underlaySurface(&f, marks)
	}

	path := func(points []landscape.Point, style figure.Style) figure.Line {
		return figure.Line{
			X: pluck(points, func(p landscape.Point) float64 { return p.X }),
			Y: pluck(points, func(p landscape.Point) float64 { return f.Y.Clamp(p.Y) }), Style: style,
		}
	}
	if v.careful.Steps() > v.run.Steps() {
		f.Add(path(v.careful.Params[v.run.Steps():], figure.Ink.Dashes()))
	}
	at := v.drawnPoint()
	done := path(append(slices.Clip(v.run.Params[:v.moment.From/2+1]), at), figure.Guess.Solid())
	f.Add(path(v.run.Params, figure.Guess.Thin()), figure.Line{X: done.X, Y: done.Y, Style: figure.Style{Role: figure.Paper, Width: 5, Alpha: 0.7}}, done)
	shown := min(len(done.X)-1, 40)
	f.Add(figure.Points{X: done.X[:shown], Y: done.Y[:shown], Style: figure.Guess.Solid(), Radius: 3})
	f.Add(figure.Dot(at.X, f.Y.Clamp(at.Y), figure.Guess, figure.Circle))
	for _, mark := range marks {
		look := trapsLooks[mark.verdict]
		f.Add(figure.Points{X: []float64{mark.x}, Y: []float64{mark.y}, Style: look.role.Solid(), Shape: look.shape, Radius: 7.5})
	}
	if v.moment.From == 2*v.run.Steps() {
		// The verdict stands on the side away from the path.
		look, side := trapsLooks[v.diagnosis.Verdict], figure.Above
		if stat.Mean(path(v.careful.Params, figure.Style{}).Y, nil) > at.Y+1e-9 && f.Y.Share(at.Y) > 0.1 {
			side = figure.Below
		}
		f.Add(figure.Label{X: at.X, Y: f.Y.Clamp(at.Y), Text: v.Say(look.name), Role: look.role, Side: side, Gap: 14, Bold: true})
	}
	f.Handles = []figure.Handle{{Gesture: "start", X: v.x.Get(v.State), Y: v.y.Get(v.State), Role: figure.Guess, Name: v.Say("em.start")}}
	return f
}

func (v *trapsView) reliefAt(rest [3]float64) *figure.Backdrop {
	for i := range rest {
		rest[i] = figure.Tidy(rest[i], 1e-3) // runs with the same end share a picture
	}
	return lab.Memo(v.Run, "relief", [2]any{v.trapsCase, rest}, func() *figure.Backdrop { return v.relief(rest) })
}

func (v *trapsView) underlaySurface(f *figure.Figure, marks []trapsLandmark) {
	rest := v.point().Rest
	f.Title, f.Backdrop = v.Say("em.traps.surface"), v.reliefAt(rest)
	if v.trapsCase == trapsNormals {
		f.Title = v.Say("em.traps.slice")
	}
	for verdict, look := range trapsLooks {
		if slices.ContainsFunc(marks, func(m trapsLandmark) bool { return int(m.verdict) == verdict }) {
			f.Legend = append(f.Legend, figure.MarkerKey(v.Say(look.name), look.role, look.shape))
		}
	}
	f.Hover = func(x, y float64) string {
		return v.coordinates(x, y) + "log L: " + i18n.Precise(v.surface().LogLikelihood(landscape.Point{X: x, Y: y, Rest: rest}))
	}
}

func (v *trapsView) underlayMap(f *figure.Figure) {
	problem, layers := v.trapsProblem, v.reliefAt(v.run.Params[0].Rest).Layers
	contours := layers[len(layers)-1]
	chart, _ := lab.Background(v.Run, "map", problem, func(ctx context.Context, publish func(trapsMap)) trapsMap {
		return problem.chart(ctx, contours, publish)
	})
	if f.Title, f.Backdrop = v.Say("em.traps.map"), chart.backdrop; f.Backdrop == nil {
		f.Add(contours)
	}
	for verdict := range landscape.Verdict(len(trapsLooks)) {
		for _, end := range []trapsEnd{{verdict, false}, {verdict, true}} {
			if slices.Contains(chart.ends, end) {
				f.Legend = append(f.Legend, figure.FillKey(v.endName(end), trapsLooks[verdict].role.Tint(end.strength())))
			}
		}
	}
	f.Hover = func(x, y float64) string {
		_, end := problem.end(context.Background(), x, y)
		return v.coordinates(x, y) + v.Say("em.traps.ends_at", "end", v.endName(end))
	}
}

func (v *trapsView) endName(end trapsEnd) string {
	switch {
	case end.pale && end.verdict == landscape.Collapse:
		return v.Say("em.traps.collapses", "k", 2)
	case end.verdict == landscape.Collapse:
		return v.Say("em.traps.collapses", "k", 1)
	case end.pale && end.verdict == landscape.NotStationary:
		return v.Say("em.traps.nearly")
	case end.pale:
		return v.Say("em.traps.mirror_image")
	}
	return v.Say(trapsLooks[end.verdict].name)
}

func (v *trapsView) coordinates(x, y float64) string {
	return v.names[0] + ": " + i18n.Number(x) + "\n" + v.names[1] + ": " + i18n.Number(y) + "\n"
}

// data draws the values, coloured by responsibility, under the two components.
func (v *trapsView) data() figure.Figure {
	f := figure.Figure{Cell: trapsSide.Rows(0, 0.48), Title: v.Say("em.shares"), X: v.axis, Legend: figure.ClassKeys(v.parts[:])}
	points, at := pointStrip(&f, v.values, v.tallest), v.drawnPoint()
	joint := func(x float64) [2]float64 {
		joint, _ := v.surface().Joint(at, x)
		return joint
	}
	if v.trapsCase == trapsCoins {
		f.Title = v.Say("em.traps.rounds")
		heads := figure.Span(0, 10, 11)
		for k, shift := range []float64{-0.2, 0.2} {
			f.Add(figure.Bars{
				X: figure.Span(shift, 10+shift, 11), Y: figure.Apply(heads, func(x float64) float64 { return joint(x)[k] }),
				Width: 0.38, Style: figure.Class(k).Tint(0.7),
			})
		}
	} else {
		// The means are among the nodes, so that even a collapsed component is seen.
		xs := append(figure.Span(f.X.Min, f.X.Max, 161), at.X, at.Rest[0])
		slices.Sort(xs)
		drawPair(&f, xs, joint)
	}
	shares := func(move int) []float64 {
		shares := make([]float64, 2*len(v.values))
		for i := 0; i < len(v.values) && move > 0; i++ {
			_, pair := v.surface().Joint(v.run.Params[(move-1)/2], v.values[i])
			copy(shares[2*i:], pair[:])
		}
		return shares
	}
	latest := shares(v.moment.To)
	points.Shares = figure.Mix(shares(v.moment.From), latest, v.moment.Share)
	points.Hover = func(i int) string {
		if v.moment.To == 0 {
			return v.Say("em.mixture.unassigned")
		}
		return pairHover(v.Run, v.values[i], latest[2*i])
	}
	f.Add(points)
	return f
}

// progress draws log L along the run, against the best value found.
func (v *trapsView) progress() figure.Figure {
	f := figure.Figure{Cell: trapsSide.Rows(0.48, 1), Title: v.Say("em.climb"), X: iterationAxis(v.Run, max(v.run.Steps(), v.careful.Steps())), Y: v.heights}
	if !v.diagnosis.Unbounded {
		best := v.diagnosis.BestLogLikelihood
		f.Add(
			figure.HorizontalRule{Y: best, Style: figure.Fit.Thin()},
			figure.Label{X: f.X.Max, Y: best, Text: v.Say("em.traps.best", "value", i18n.Precise(best)), Role: figure.Fit, Side: figure.AboveLeft, Gap: 8},
		)
	}
	if v.careful.Steps() > v.run.Steps() {
		f.Add(figure.Series(v.careful.LogLikelihood, figure.Ink.Dashes()))
	}
	drawRun(&f, v.run.LogLikelihood, v.moment)
	return f
}
