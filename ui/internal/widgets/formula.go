package widgets

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Formula shows a typeset formula with numbers in its slots. It belongs in a [Column],
// unless its height is fixed.
type Formula struct {
	widget.BaseWidget
	picture *Picture
	shown   formula.Formula
	numbers []string
	layout  figure.Formula
	// fixedHeight is 0 unless the formula flows. Then the layout was made for flowedIn.
	fixedHeight float32
	flowedIn    vg.Point
}

// NewFormula returns an empty formula that stands on the given colour.
func NewFormula(ground fyne.ThemeColorName, failed func(*lab.Fault)) *Formula {
	f := &Formula{}
	f.picture = NewPicture(1, func(screen *render.Screen, view render.Viewport) *image.RGBA {
		return screen.DrawFormula(f.layout, Ground(ground), view)
	}, failed)
	f.ExtendBaseWidget(f)
	return f
}

// NewFlowingFormula returns an empty formula of a fixed height, given at normal zoom. Its lines stand
// side by side, and shrink if they must. It keeps its place while it has nothing to show.
func NewFlowingFormula(height float32, ground fyne.ThemeColorName, failed func(*lab.Fault)) *Formula {
	f := &Formula{fixedHeight: height}
	f.picture = NewPicture(height, func(screen *render.Screen, view render.Viewport) *image.RGBA {
		f.flow(render.FormulaRoom(float64(view.Width)/view.Scale, float64(view.Height)/view.Scale))
		return screen.DrawFormula(f.layout, Ground(ground), view)
	}, failed)
	f.ExtendBaseWidget(f)
	return f
}

// flow lays the formula out again if it, or the room, has changed.
func (f *Formula) flow(room vg.Point) {
	if room == f.flowedIn {
		return
	}
	slots := f.shown.Slots()
	f.flowedIn = room
	f.layout = f.shown.Flow(room, func(slot string) string { return f.numbers[slices.Index(slots, slot)] })
}

// CreateRenderer implements [fyne.Widget].
func (f *Formula) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(f.picture.Raster)
}

// Display shows a formula. Nil hides the widget, unless its height is fixed. It redraws only for a
// change, so it can be called on every frame. A formula without slots needs no number.
func (f *Formula) Display(shown formula.Formula, number func(slot string) string) {
	flows := f.fixedHeight > 0
	SetVisible(f, flows || shown != nil)
	numbers := shown.Slots()
	for i, slot := range numbers {
		numbers[i] = number(slot)
	}
	same := len(shown) == len(f.shown) && (len(shown) == 0 || &f.shown[0] == &shown[0])
	if same && slices.Equal(numbers, f.numbers) {
		return
	}
	f.shown, f.numbers, f.flowedIn = shown, numbers, vg.Point{}
	if !flows {
		f.layout = shown.LayOut(number)
	}
	f.picture.Refresh()
}

// Shown returns the formula on show, or nil.
func (f *Formula) Shown() formula.Formula { return f.shown }

// Numbers returns the text in the slots.
func (f *Formula) Numbers() []string { return f.numbers }

// HeightAt returns the height that the formula needs at a width.
func (f *Formula) HeightAt(width float32) float32 {
	if f.fixedHeight > 0 {
		return Zoomed(f.fixedHeight)
	}
	return zoomedHeight(width, func(width float64) float64 { return render.FormulaHeight(f.layout, width) })
}
