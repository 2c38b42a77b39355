package mixture

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// The main plot shows one column or two, and every fit uses them all.

func hasPlane(s lab.State) bool { return len(s.Data.Columns) >= 2 }

// plotsEveryColumn says that a place on the plot is a whole row, so that points can be added.
func plotsEveryColumn(s lab.State) bool { return len(s.Data.Columns) <= 2 }

// plotted returns the columns along the plot and up it. With one column they are the same.
func plotted(s lab.State) (across, up int) {
	last := len(s.Data.Columns) - 1
	across, up = plotAcross.Int(s)-1, plotUp.Int(s)-1
	if plotsEveryColumn(s) || max(across, up) > last || across == up {
		return 0, min(1, last)
	}
	return across, up
}

// plot chooses the plotted columns.
func plot(s lab.State, across, up int) lab.State {
	return plotUp.Set(plotAcross.Set(s, float64(across+1)), float64(up+1))
}

// plotLists offers the columns for each axis. Choosing the other axis's column swaps the two.
func plotLists(r *lab.Run) []lab.Control {
	if plotsEveryColumn(r.State) {
		return nil
	}
	across, up := plotted(r.State)
	pickAcross := func(s lab.State, column int) lab.State {
		if column == up {
			return plot(s, up, across)
		}
		return plot(s, column, up)
	}
	pickUp := func(s lab.State, column int) lab.State {
		if column == across {
			return plot(s, up, across)
		}
		return plot(s, across, column)
	}
	names := r.Data.Names(r.Lang)
	if r.Data.Source != "" { // the list has no room for a sample's units
		for i, name := range names {
			withoutUnit, _, _ := strings.Cut(name, "(")
			names[i] = strings.TrimSpace(withoutUnit)
		}
	}
	return []lab.Control{
		&lab.List{Name: "x_axis", Label: "em.mixture.across", Options: names, Index: across, Pick: pickAcross},
		&lab.List{Name: "y_axis", Label: "em.mixture.up", Options: names, Index: up, Pick: pickUp},
	}
}

// place puts the pointer's coordinates in the plotted columns of a row.
func place(s lab.State, row []float64, p lab.Pointer) {
	across, up := plotted(s)
	if hasPlane(s) {
		row[up] = p.Y
	}
	row[across] = p.X
}

// mainPlot returns the main plot with its axes, and the points that are to go on it. With one
// column it has their histogram, and the points lie in a strip under that.
func mainPlot(r *lab.Run, drawn *lab.Data) (figure.Figure, figure.Points) {
	across, up := plotted(r.State)
	f := figure.Figure{
		Cell: figure.Column(0, side.Left), X: r.Data.Axis(r.Lang, across), Erase: lab.Erase,
		Hint: r.Say("em.mixture.hint_columns", "count", len(r.Data.Columns)),
	}
	if plotsEveryColumn(r.State) {
		f.Hint, f.Tap, f.Paint = r.Say("em.mixture.hint"), "add", lab.Paint
	}
	points := figure.Points{X: drawn.Columns[across].Values, Drag: lab.Move, Row: r.Data.DrawnRow}
	if hasPlane(r.State) {
		f.Y, points.Y = r.Data.Axis(r.Lang, up), drawn.Columns[up].Values
		return f, points
	}

	histogram := lab.Memo(r, "histogram", r.Data, func() figure.Bars {
		bins := min(max(int(3*math.Sqrt(float64(r.Data.Rows()))), 12), 40)
		return figure.Histogram(r.Data.Columns[0].Values, f.X, bins, figure.Data.Tint(0.18))
	})
	top := figure.RoundUp(max(1.15*slices.Max(histogram.Y), 2/(f.X.Max-f.X.Min)))
	f.Y = figure.Axis{Label: r.Say("lab.density"), Min: -0.17 * top, Max: top}
	f.Hover = func(x, _ float64) string { return f.X.Reading(x) }
	f.AddIf(r.Shows(histogramLayer), histogram)
	for i := range points.X {
		_, scatter := math.Modf(float64(i) * math.Phi) // by the golden ratio, so that ties show
		points.Y = append(points.Y, -top*(0.05+0.1*scatter))
	}
	return f, points
}

func addStartHandles(r *lab.Run, f *figure.Figure) {
	if !r.Shows(startLayer) {
		return
	}
	across, up := plotted(r.State)
	for k, mean := range means(r.State) {
		handle := figure.Handle{
			Gesture: "mean", Index: k, X: mean[across],
			Role: figure.Guess, Moves: figure.AlongX, Name: r.Say("em.mixture.start_of", "k", k+1),
		}
		if hasPlane(r.State) {
			handle.Y, handle.Moves = mean[up], figure.Freely
		}
		f.Handles = append(f.Handles, handle)
	}
}

// addMean marks a mean, with the path through the places where it has been.
func addMean(r *lab.Run, f *figure.Figure, past [][]float64, now []float64) {
	across, up := plotted(r.State)
	if showTrails.Get(r.State) && r.Shows(trailsLayer) {
		trail := figure.Line{Style: figure.Style{Role: figure.Guess, Width: 1.8}}
		for _, mean := range append(past, now) {
			trail.X, trail.Y = append(trail.X, mean[across]), append(trail.Y, mean[up])
		}
		f.Add(trail)
	}
	f.AddIf(r.Shows(componentsLayer), figure.Dot(now[across], now[up], figure.Ink, figure.Cross))
}

// componentKey names a component in the legend by a symbol with its number, and a value.
func componentKey(symbol string, k int, value string) figure.Key {
	return figure.MarkerKey(symbol+i18n.Subscript(k+1)+" "+value, figure.Class(k), figure.Shape(k))
}
