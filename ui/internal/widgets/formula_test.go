package widgets

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

func TestAFlowingFormulaKeepsItsHeightAndFollowsItsWidth(t *testing.T) {
	test.NewTempApp(t)
	f := NewFlowingFormula(60, theme.ColorNameBackground, func(fault *lab.Fault) { t.Error(fault) })
	draw := func(width int) {
		f.Resize(fyne.NewSize(float32(width), f.MinSize().Height))
		f.picture.Generator(width, 60)
	}
	f.Display(formula.Named("likelihood"), func(string) string { return "0.5" })
	draw(900)
	wide := f.layout
	draw(200)
	if len(wide.Pieces) == 0 || len(f.layout.Pieces) != len(wide.Pieces) || f.layout.Width >= wide.Width/2 {
		t.Errorf("%v em wide in 900 pixels, and %v in 200", wide.Width, f.layout.Width)
	}
	f.Display(nil, nil)
	draw(200)
	if !f.Visible() || f.MinSize().Height != 60 || f.HeightAt(200) != 60 || len(f.layout.Pieces) > 0 {
		t.Errorf("empty, it has the height %v and %d pieces", f.MinSize().Height, len(f.layout.Pieces))
	}
}
