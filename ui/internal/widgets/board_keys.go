package widgets

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

func shiftHeld() bool { return isHeld(fyne.KeyModifierShift) }

// stop is a place that Tab visits: a handle, or else all the points of a panel that can be dragged.
type stop struct {
	render.Target
	points int
}

// plotStops lists the handles of all figures, and then their points.
func (b *Board) plotStops() (stops []stop) {
	for i, f := range b.figures {
		for _, handle := range f.Handles {
			stops = append(stops, stop{Target: render.Target{Panel: i, Handle: handle}})
		}
	}
	for i, panel := range b.Panels() {
		if points := panel.MovablePoints(); points > 0 {
			stops = append(stops, stop{render.Target{Panel: i}, points})
		}
	}
	return stops
}

// stops returns the number of places that Tab visits: those in the plots, and then the table.
func (b *Board) stops() int {
	if slices.ContainsFunc(b.figures, func(f figure.Figure) bool { return f.Table != nil }) {
		return len(b.plotStops()) + 1
	}
	return len(b.plotStops())
}

// keyedStop returns the stop in focus. It is the zero value if that is in no plot.
func (b *Board) keyedStop() stop {
	if stops := b.plotStops(); b.keyed < len(stops) {
		return stops[b.keyed]
	}
	return stop{}
}

// keyedTarget returns the handle or the point in focus, if there is one.
func (b *Board) keyedTarget() (target render.Target, ok bool) {
	s := b.keyedStop()
	if s.points > 0 {
		s.Handle = b.Panels()[s.Panel].MovablePoint(b.keyedPoint % s.points)
	}
	return s.Target, s.Gesture != ""
}

func (b *Board) nextStop() int {
	if shiftHeld() {
		return b.keyed - 1
	}
	return b.keyed + 1
}

// FocusGained implements [fyne.Focusable].
func (b *Board) FocusGained() {
	b.keyed = 0
	if shiftHeld() {
		b.keyed = max(b.stops()-1, 0)
	}
	b.focusable.FocusGained()
}

// AcceptsTab implements [fyne.Tabbable]: Tab visits every stop before it leaves the board.
func (b *Board) AcceptsTab() bool { return b.nextStop() >= 0 && b.nextStop() < b.stops() }

var arrows = map[fyne.KeyName]vg.Point{
	fyne.KeyLeft: {X: -1}, fyne.KeyRight: {X: 1}, fyne.KeyUp: {Y: 1}, fyne.KeyDown: {Y: -1},
}

// pointSteps are the keys that go to the next point and the one before.
var pointSteps = map[fyne.KeyName]int{fyne.KeyReturn: 1, fyne.KeyEnter: 1, fyne.KeyBackspace: -1}

// TypedKey implements [fyne.Focusable].
func (b *Board) TypedKey(key *fyne.KeyEvent) {
	direction, isArrow := arrows[key.Name]
	target, isInPlot := b.keyedTarget()
	points := b.keyedStop().points
	switch {
	case key.Name == fyne.KeyTab:
		b.keyed = max(b.nextStop(), 0)
		b.Picture.Refresh()
	case points > 0 && pointSteps[key.Name] != 0:
		b.keyedPoint = (b.keyedPoint + pointSteps[key.Name] + points) % points
		b.Picture.Refresh()
	case !isArrow:
		passOn(b, key)
	case points > 0:
		// A point keeps every digit of its other coordinate.
		target.Moves = figure.AlongX
		if direction.X == 0 {
			target.Moves = figure.AlongY
		}
		b.nudge(target, direction)
	case isInPlot:
		b.nudge(target, direction)
	default:
		b.moveInTable(-int(direction.Y))
	}
}

// nudge moves a handle by a hundredth of the plot, or by a third of that with Shift.
func (b *Board) nudge(target render.Target, direction vg.Point) {
	panel := b.Panels()[target.Panel]
	switch target.Moves {
	case figure.AlongX:
		direction = vg.Point{X: direction.X + direction.Y}
	case figure.AlongY:
		direction = vg.Point{Y: direction.X + direction.Y}
	}
	share := 0.01
	if shiftHeld() {
		share = 0.0035
	}
	size := panel.Plot.Size()
	step := vg.Point{
		X: direction.X * size.X * vg.Length(math.Max(share, target.Step/(panel.X.Max-panel.X.Min))),
		Y: direction.Y * size.Y * vg.Length(math.Max(share, target.Step/(panel.Y.Max-panel.Y.Min))),
	}
	if at, ok := panel.HandlePosition(target.Handle); ok {
		b.send(&panel, target.Handle, at.Add(step))
		b.OnReleased()
	}
}

// moveInTable scrolls the table. If its rows can be picked, it picks the neighbour of the marked one.
func (b *Board) moveInTable(rows int) {
	for _, panel := range b.Panels() {
		table := panel.Figure.Table
		if table == nil || panel.Figure.Tap == "" || table.Marked == nil || table.Rows == 0 {
			continue
		}
		row := 0
		for row < table.Rows && !table.Marked(row) {
			row++
		}
		row = min(max(row%table.Rows+rows, 0), table.Rows-1)
		b.overlay.FirstRow = row - panel.RowsInView()/2
		b.send(&panel, figure.Handle{Gesture: panel.Figure.Tap, Index: row}, panel.Plot.Min)
		b.OnReleased()
		return
	}
	b.scroll(rows)
}
