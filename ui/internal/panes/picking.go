package panes

import (
	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// This file lets a teacher click the parts of the screen, to hide or lock them in a step.

var showingRoles = map[lesson.Showing]figure.Role{
	lesson.Locked: figure.Guess, lesson.Revealed: figure.Fit, lesson.Hidden: figure.Data,
}

func (k Kit) spot(author *workspace.Author, kind lab.Kind, name string, at fyne.Position, size fyne.Size) widgets.Spot {
	id := lab.PartID{Kind: kind, Name: name}
	spot := widgets.Spot{At: at, Size: size, Tapped: k.guarded(func() { author.NextShowing(id) })}
	if showing := author.Step().Showing(id); showing != lesson.Shown {
		spot.Tag, spot.Role = k.say(showingLabels[showing]), showingRoles[showing]
	}
	return spot
}

// Pick lays spots over the stage's parts while the teacher is picking.
func (p *Stage) Pick(author *workspace.Author) {
	p.Veils.Spots = func() (spots []widgets.Spot) {
		if !author.Picking() {
			return nil
		}
		for i, f := range p.Board.Figures() {
			at, size := p.Board.Bounds(i)
			spots = append(spots, p.spot(author, lab.FigureKind, f.Name, at.Add(p.Board.Position()), size))
		}
		if p.Player.Visible() {
			spots = append(spots, p.spot(author, lab.PlayerKind, "", p.Player.Position(), p.Player.Size()))
		}
		spots = append(spots, p.spot(author, lab.NoticeKind, "", p.Notice.Position(), p.Notice.Size()))
		zoom, strip := p.Readouts.Zoom(), p.Readouts.Size()
		for i, span := range render.ReadoutSpans(p.shownReadouts, float64(strip.Width/zoom)) {
			at := p.Readouts.Position().AddXY(zoom*float32(span[0]), zoom*3)
			size := fyne.NewSize(zoom*float32(span[1]-span[0]), strip.Height-zoom*10)
			spots = append(spots, p.spot(author, lab.ReadoutKind, p.shownReadouts[i].Name, at, size))
		}
		return spots
	}
	p.Veils.Display()
}

// Pick lays spots over the controls and the buttons while the teacher is picking.
func (p *Controls) Pick(author *workspace.Author) {
	p.Veils.Spots = func() (spots []widgets.Spot) {
		if !author.Picking() {
			return nil
		}
		for _, row := range p.Rows {
			at, name := row.Object.Position(), lab.ControlName(row.Control)
			if name != "" && row.Object.Visible() {
				margin := zoomed(5)
				size := row.Object.Size().AddWidthHeight(2*margin, margin/2)
				spots = append(spots, p.spot(author, lab.ControlKind, name, at.SubtractXY(margin, margin/3), size))
			}
			declared, _ := row.Control.(lab.Buttons)
			for i, declaration := range declared {
				if button := row.Object.(*fyne.Container).Objects[i]; button.Visible() && row.Object.Visible() {
					spots = append(spots,
						p.spot(author, lab.ButtonKind, declaration.Name, at.Add(button.Position()), button.Size()))
				}
			}
		}
		return spots
	}
	p.Veils.Display()
}
