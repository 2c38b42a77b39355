package render

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// PanelAt returns the index of the panel whose cell holds a position, or −1.
func PanelAt(panels []Panel, at vg.Point) int {
	for i := range panels {
		if contains(panels[i].Cell, at) {
			return i
		}
	}
	return -1
}

// menuButton returns the place of the button that opens the panel's menu.
func (p *Panel) menuButton() vg.Rectangle {
	corner := p.Cell.Max.Sub(vg.Point{X: 6, Y: 6})
	return spanning(corner, corner.Sub(vg.Point{X: 28, Y: 20}))
}

// OnMenuButton reports whether a position is on that button.
func (p *Panel) OnMenuButton(at vg.Point) bool { return contains(p.menuButton(), at) }

// drawMenuButton draws three dots in the corner of the panel under the pointer.
func (p *pen) drawMenuButton(panels []Panel, pointer vg.Point) {
	i := PanelAt(panels, pointer)
	if i < 0 {
		return
	}
	box, role := panels[i].menuButton(), figure.Data
	if contains(box, pointer) {
		role = figure.Fit
	}
	p.fillRounded(box, 6, p.look.Shade(role, 0.12))
	for _, offset := range []vg.Length{-6, 0, 6} {
		dot := centre(box).Add(vg.Point{X: offset})
		p.fillRounded(grown(spanning(dot, dot), 1.7), 1.7, p.look.Colour(role))
	}
}
