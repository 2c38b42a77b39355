package widgets

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Formula shows a typeset formula with numbers in its slots. It belongs in a [Column].
type Formula struct {
	widget.BaseWidget
	picture *Picture
	shown   formula.Formula
	numbers []string
	layout  formula.Layout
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

// CreateRenderer implements [fyne.Widget].
func (f *Formula) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(f.picture.Raster)
}

// Display shows a formula, or hides the widget for nil. It redraws only for a change, so
// it can be called on every frame.
func (f *Formula) Display(shown formula.Formula, number func(slot string) string) {
	SetVisible(f, shown != nil)
	if shown == nil {
		return
	}
	numbers := shown.Slots()
	for i, slot := range numbers {
		numbers[i] = number(slot)
	}
	if f.shown == nil || &f.shown[0] != &shown[0] || !slices.Equal(numbers, f.numbers) {
		f.shown, f.numbers, f.layout = shown, numbers, shown.LayOut(number)
		f.picture.Refresh()
	}
}

// Numbers returns the text in the slots.
func (f *Formula) Numbers() []string { return f.numbers }

// HeightAt returns the height that the formula needs at a width.
func (f *Formula) HeightAt(width float32) float32 {
	return zoomedHeight(width, func(width float64) float64 { return render.FormulaHeight(f.layout, width) })
}
