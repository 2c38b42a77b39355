package panes

import (
	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// Projection says what a [Frame] has on show at the projector.
type Projection struct {
	// Controls is the height that the controls need, or 0 to leave them out.
	Controls float32
	// WordsOnly says that there is nothing on the stage, so the words have all the room.
	WordsOnly bool
}

// Project lays a presentation out anew, if the slide or what is on show has changed.
func (f *Frame) Project(projection Projection) {
	if projection != f.projection || f.Slide.changed {
		f.projection, f.Slide.changed = projection, false
		f.layOut(f.Object.Size())
	}
}

const (
	// mostBand is the share of the height that the words may take from the plots. More scroll.
	mostBand = 0.45
	// shortControls is the height, at normal zoom, up to which controls stand beside the words and not the plots.
	shortControls = 150
)

// layOutSlide places the parts of a presentation within a width.
func (f *Frame) layOutSlide(size fyne.Size) {
	slide, column, controls := f.Slide, zoomed(controlsWidth), f.projection.Controls
	top := slide.HeadHeight(size.Width)
	widgets.Place(slide.Head, 0, 0, size.Width, top)
	widgets.SetVisible(f.controls, controls > 0)

	var stageLeft, bandLeft float32
	band := slide.BandHeight(size.Width)
	besideWords := controls <= zoomed(shortControls) && band > 0 && !slide.Formula.Visible()
	switch {
	case controls == 0:
	case besideWords && !f.projection.WordsOnly:
		bandLeft = column
		band = max(slide.BandHeight(size.Width-column), controls)
	default:
		stageLeft = column
	}
	band = min(band, float32(int(mostBand*size.Height)))
	if f.projection.WordsOnly && band > 0 {
		band, bandLeft, stageLeft = size.Height-top, stageLeft, 0
	}
	bottom := size.Height - band
	widgets.SetVisible(f.Stage, bottom > top)
	widgets.Place(f.Stage, stageLeft, top, size.Width-stageLeft, bottom-top)
	widgets.Place(slide.Band, bandLeft, bottom, size.Width-bandLeft, band)
	if bandLeft > 0 {
		widgets.Place(f.controls, 0, bottom, column, band)
	} else {
		widgets.Place(f.controls, 0, top, column, bottom-top)
	}
}
