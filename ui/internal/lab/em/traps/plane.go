package traps

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

// plane draws the path of EM over the surface of log L, or over the map of its endings.
func (v *view) plane() figure.Figure {
	f := figure.Figure{Cell: figure.Column(0, side.Left), Hint: v.Say("em.traps.hint"), Tap: "start", Paint: "start"}
	f.X, f.Y = v.axes()
	var marks []landmark
	if v.Shows(landmarksLayer) {
		marks = lab.Compute(v.Run, lab.Job[[]landmark]{Name: "landmarks", Key: v.example, Do: v.landmarks}).Value
	}
	if showMap.Get(v.State) && v.Shows(mapLayer) {
		v.underlayMap(&f)
	} else {
		v.underlaySurface(&f, marks)
	}
	v.drawPath(&f)
	for _, mark := range marks {
		dot := figure.Dot(mark.x, mark.y, looks[mark.verdict].role, looks[mark.verdict].shape)
		dot.Radius = 7.5
		f.Add(dot)
	}
	if v.moment.From == 2*v.run.Steps() && v.Shows(verdictLayer) {
		v.labelVerdict(&f)
	}
	if v.Shows(startLayer) {
		f.Handles = []figure.Handle{{
			Gesture: "start", X: v.x.Get(v.State), Y: v.y.Get(v.State), Role: figure.Guess, Name: v.Say("em.start"),
		}}
	}
	return f
}

func path(f *figure.Figure, points []landscape.Point, style figure.Style) figure.Line {
	return figure.Line{
		X:     moves.Along(points, func(p landscape.Point) float64 { return p.X }),
		Y:     moves.Along(points, func(p landscape.Point) float64 { return f.Y.Clamp(p.Y) }),
		Style: style,
	}
}

func (v *view) drawPath(f *figure.Figure) {
	if v.stoppedEarly() && v.Shows(remainderLayer) {
		f.Add(path(f, v.careful.Params[v.run.Steps():], figure.Ink.Dashes()))
	}
	f.AddIf(v.Shows(player.Ahead), path(f, v.run.Params, figure.Guess.Thin()))
	at := v.drawnPoint()
	played := path(f, append(slices.Clip(v.run.Params[:v.moment.From/2+1]), at), figure.Guess.Solid())
	dots := min(len(played.X)-1, 40)
	f.AddIf(v.Shows(player.Played),
		figure.Line{X: played.X, Y: played.Y, Style: figure.Style{Role: figure.Paper, Width: 5, Alpha: 0.7}},
		played,
		figure.Points{X: played.X[:dots], Y: played.Y[:dots], Style: figure.Guess.Solid(), Radius: 3},
		figure.Dot(at.X, f.Y.Clamp(at.Y), figure.Guess, figure.Circle),
	)
}

// labelVerdict names the end of the run, on the side away from the path.
func (v *view) labelVerdict(f *figure.Figure) {
	at, look := v.drawnPoint(), looks[v.diagnosis.Verdict]
	label := figure.Label{
		X: at.X, Y: f.Y.Clamp(at.Y), Text: v.Say(look.name), Role: look.role, Side: figure.Above, Gap: 14, Bold: true,
	}
	pathHeight := stat.Mean(path(f, v.careful.Params, figure.Style{}).Y, nil)
	if pathHeight > at.Y+1e-9 && f.Y.Share(at.Y) > 0.1 {
		label.Side = figure.Below
	}
	f.Add(label)
}

func (v *view) reliefAt(rest [3]float64) *figure.Backdrop {
	for i := range rest {
		rest[i] = figure.Tidy(rest[i], 1e-3) // runs with the same end share a picture
	}
	return lab.Memo(v.Run, "relief", [2]any{v.example, rest}, func() *figure.Backdrop { return v.relief(rest) })
}

func (v *view) underlaySurface(f *figure.Figure, marks []landmark) {
	f.Title = v.Say("em.traps.surface")
	if v.example == twoNormals {
		f.Title = v.Say("em.traps.slice")
	}
	for verdict, look := range looks {
		found := slices.ContainsFunc(marks, func(m landmark) bool { return int(m.verdict) == verdict })
		f.AddKeyIf(found, figure.MarkerKey(v.Say(look.name), look.role, look.shape))
	}
	if !v.Shows(surfaceLayer) {
		return
	}
	rest := v.point().Rest
	f.Backdrop = v.reliefAt(rest)
	f.Hover = func(x, y float64) string {
		logL := v.surface.LogLikelihood(landscape.Point{X: x, Y: y, Rest: rest})
		return v.coordinates(x, y) + "log L: " + i18n.Precise(logL)
	}
}

func (v *view) underlayMap(f *figure.Figure) {
	problem, relief := v.problem, v.reliefAt(v.run.Params[0].Rest)
	contours := relief.Layers[len(relief.Layers)-1]
	chart := lab.Compute(v.Run, lab.Job[endingsMap]{
		Name: "map", Key: problem, Slow: true,
		Do: func(ctx context.Context, publish func(endingsMap)) (endingsMap, error) {
			return problem.chart(ctx, contours, publish), ctx.Err()
		},
	}).Value
	f.Title, f.Backdrop = v.Say("em.traps.map"), chart.backdrop
	f.AddIf(chart.backdrop == nil, contours)
	for verdict := range landscape.Verdict(len(looks)) {
		for _, end := range []ending{{verdict, false}, {verdict, true}} {
			// A key is small, and needs stronger tints to tell a pale ending from the other.
			key := figure.FillKey(v.endingName(end), looks[verdict].role.Tint(min(2*end.strength(), 1)))
			f.AddKeyIf(slices.Contains(chart.endings, end), key)
		}
	}
	f.Hover = func(x, y float64) string {
		_, end := problem.endFrom(context.Background(), x, y)
		return v.coordinates(x, y) + v.Say("em.traps.ends_at", "end", v.endingName(end))
	}
}

func (v *view) endingName(end ending) string {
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
	return v.Say(looks[end.verdict].name)
}

func (v *view) coordinates(x, y float64) string {
	return v.names[0] + ": " + i18n.Number(x) + "\n" + v.names[1] + ": " + i18n.Number(y) + "\n"
}
