package ui

import (
	"math"
	"reflect"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// retype replaces the model by typing, and leaves the cursor in the box.
func (h *harness) retype(text string) {
	entry := h.view.code.Box.Entry
	h.native.Canvas().Focus(entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDelete})
	test.Type(entry, text)
	h.settle()
}

// showsTypeset fails unless the formula under the box is that of the given TeX.
func (h *harness) showsTypeset(tex string) {
	h.t.Helper()
	want, err := formula.Typeset(h.t.Context(), tex)
	if err != nil {
		h.t.Fatal(err)
	}
	if !reflect.DeepEqual(h.view.code.Formula.Shown(), want) {
		h.t.Errorf("the formula on show is not %s; the scene has %q", tex, h.scene().Code.TeX)
	}
}

const typesetPoisson = `\text{killed} \sim \operatorname{poisson}\left(\guess{m}\right)`

// The eight groups lost 291 beetles, or 36.375 each, with the standard error √(36.375/8).
func TestATypedModelIsMarkedTypesetAndFitted(t *testing.T) {
	h := newHarness(t, "model/fit")
	h.retype("killed ~ poisson(m)")
	labtest.Check(t, h.scene(), 1e-9, labtest.Facts{"estimate_m": 36.375, "std_error_m": math.Sqrt(36.375 / 8)})
	h.showsTypeset(typesetPoisson)
	if marks := h.view.code.Box.Marks.Objects; len(marks) != 2 {
		t.Errorf("%d names are marked, want the column and the parameter", len(marks))
	}

	test.Type(h.view.code.Box.Entry, " +")
	h.settle()
	h.reads("Best log L", "—")
	h.showsTypeset(typesetPoisson)
	marks := h.view.code.Box.Marks.Objects
	if last := marks[len(marks)-1].(*canvas.Rectangle); last.FillColor != widgets.Current().Look.Colour(figure.Alert) {
		t.Error("the mistake is not underlined")
	}
	if figures := h.view.stage.Board.Figures(); len(figures) != 2 || !figures[0].Outdated {
		t.Error("the last good picture is not up, faded")
	}
}

func TestTypingAModelIsOneStepToUndo(t *testing.T) {
	h := newHarness(t, "model/fit")
	box := h.view.code.Box
	opening := box.Entry.Text
	h.retype("killed ~ poisson(m)")
	h.native.Canvas().Unfocus()
	h.space.Editor.Undo()
	h.settle()
	if box.Entry.Text != opening {
		t.Errorf("after undo the box holds %q", box.Entry.Text)
	}
	h.reads("ld50 ± standard error", "1.7717 ± 0.00386")
	h.space.Editor.Redo()
	h.settle()
	h.showsTypeset(typesetPoisson)
}

// R's survreg gives this Weibull a log L of −106.5795.
func TestAModelIsBuiltByClicks(t *testing.T) {
	h := newHarness(t, "model/fit")
	h.space.Editor.Apply(h.state(), lab.Settings{"source": "leukaemia", "text": "weeks ~ weibull(k, s[group])"})
	h.settle()
	box := h.view.code.Box
	box.AddLine("censored above if ")
	h.settle()
	box.Insert(h.scene().Code.Columns[1])
	test.Type(box.Entry, " = 0")
	h.settle()
	h.reads("Best log L", "-106.579")
}

func TestUndoTakesBackAPredictor(t *testing.T) {
	h := newHarness(t, "regression/glm")
	before := h.scene().Facts["parameters"]
	h.space.Editor.Apply(h.state(), lab.Settings{"predictors": "lwt\nsmoke"})
	h.settle()
	without := h.scene().Facts["parameters"]
	h.space.Editor.Undo()
	h.settle()
	if after := h.scene().Facts["parameters"]; before != 5 || without != 3 || after != 5 {
		t.Errorf("the model has %v, %v and then %v parameters", before, without, after)
	}
}
