package ui

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// The binomial values are C(10,7) p⁷ (1−p)³ by hand: 0.117188 at 0.5 and 0.266828 at 0.7.
func TestDraggingTheLikelihood(t *testing.T) {
	h := newHarness(t, "")
	h.reads("L(p)", "0.1172")
	h.dragTo(1, 0.5, 0.1172, 0.7, 0.1)
	h.reads("L(p)", "0.2668") // while the button is still down
	if box := find[*widgets.Entry](h.row("p"))[0]; box.Text != "0.7" {
		t.Errorf("the slider's box shows %q", box.Text)
	}
	h.dragTo(1, 0.7, 0.1, 5, 0.1)
	h.reads("L(p)", "0") // beyond the plot is its end, p = 1
	h.view.stage.Board.DragEnd()

	h.choose("window.menu.undo")
	h.reads("L(p)", "0.1172")
	if h.space.Editor.CanUndo() {
		t.Error("one drag was more than one step")
	}
	h.choose("window.menu.redo")
	h.reads("L(p)", "0")
}

func TestClickingABarSetsK(t *testing.T) {
	h := newHarness(t, "")
	test.TapAt(h.view.stage.Board, h.view.stage.Board.Locate(0, 5.2, 0.1))
	h.settle()
	h.reads("L(p)", "0.2461") // 252/1024
}

// R's lm(dist ~ speed, cars) gives −17.579095 + 3.932409 x and log L −206.578432.
func TestDraggingTheLineAndFitting(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.dragHandle(1, 0, -17.579, 3.932)
	if cost := h.scene().Facts["cost"]; cost < 11353.5 || cost > 11400 {
		t.Errorf("within a pixel of the best line, the sum of squares is %v", cost)
	}
	h.tap("window.reset")
	before := h.scene().Facts["log_likelihood"]
	h.tap("lab.fit")
	h.pass(workspace.GlideTime / 2)
	if midway := h.scene().Facts["log_likelihood"]; !(before < midway && midway < -206.58) {
		t.Errorf("half way through the glide, log L went from %v to %v", before, midway)
	}
	h.pass(workspace.GlideTime)
	h.reads("log L", "-206.578")
	h.space.Editor.Undo()
	h.settle()
	labtest.Check(t, h.scene(), 0, labtest.Facts{"log_likelihood": before})
}

func TestAddingMovingAndDeletingPoints(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.space.Editor.Apply(h.state(), lab.Settings{"source": "blank"})
	h.settle()
	board := h.view.stage.Board
	for _, point := range [][2]float64{{1, 1}, {3, 9}, {9, 1}} {
		test.TapAt(board, board.Locate(0, point[0], point[1]))
		h.settle()
	}
	h.dragTo(0, 9, 1, 2, 2)
	board.DragEnd()
	// Through (1, 1), (2, 2) and (3, 9) by hand: slope 4, intercept −4.
	labtest.Check(t, h.scene(), 1e-9, labtest.Facts{"best_slope": 4, "best_intercept": -4})

	click := &desktop.MouseEvent{
		PointEvent: fyne.PointEvent{Position: board.Locate(0, 3, 9)},
		Button:     desktop.MouseButtonSecondary,
	}
	board.MouseDown(click)
	board.MouseUp(click)
	h.settle()
	labtest.Check(t, h.scene(), 1e-9, labtest.Facts{"rows": 2, "best_slope": 1})
}

// With even odds everywhere, the cross-entropy is log 2. statsmodels gives the best log L.
func TestDraggingTheSCurveFlat(t *testing.T) {
	h := newHarness(t, "classification/logistic")
	for i := range 2 {
		h.dragHandle(0, i, 60, 0.5)
	}
	labtest.Check(t, h.scene(), 2e-3, labtest.Facts{"cross_entropy": math.Ln2, "best_log_likelihood": -10.157596})
}

// scikit-learn's best log L for Old Faithful with two full components is −1130.26396.
func TestPlayer(t *testing.T) {
	h := newHarness(t, "em/mixture")
	h.dragHandle(0, 0, 2, 60)
	h.reads("log L", "-1130.26")
	h.tap("window.player.play")
	start := h.scene().Facts["log_likelihood"]
	h.pass(500 * time.Millisecond)
	h.tap("window.player.pause")
	h.pass(2 * time.Second)
	labtest.Check(t, h.scene(), 0, labtest.Facts{"move": 1, "log_likelihood": start}) // an E-step leaves log L alone
	h.tap("window.player.step")
	h.pass(workspace.StepTime)
	if facts := h.scene().Facts; facts["move"] != 2 || facts["log_likelihood"] <= start {
		t.Errorf("after the M-step: %v", facts)
	}
	h.tap("window.player.back")
	h.pass(workspace.StepTime)
	labtest.Check(t, h.scene(), 0, labtest.Facts{"move": 1})
	h.key(fyne.KeySpace)
	h.pass(20 * time.Second)
	h.reads("log L", "-1130.26")
	if h.space.Player.Playing() {
		t.Error("Play goes on past the end")
	}
}

func TestPausingHoldsTheTraining(t *testing.T) {
	h := newHarness(t, "classification/network")
	h.space.Editor.Apply(h.state(), lab.Settings{"n": 2000, "hidden": 16, "epochs": 2000, "rate": 0.001})
	last := func() int {
		h.space.Refresh()
		for ; h.space.Stage.Pending(); time.Sleep(time.Millisecond) {
			h.runQueue()
		}
		return h.scene().Steps.Last
	}
	for last() == 0 {
		time.Sleep(time.Millisecond)
	}
	h.space.Player.TogglePlay()
	held := last()
	time.Sleep(50 * time.Millisecond)
	if now := last(); now > held+1 || h.space.Player.Playing() || !h.scene().Steps.Growing {
		t.Fatalf("paused at epoch %d, and now at %d", held, now)
	}
	h.tap("window.player.play")
	h.settle()
	if last() != 2000 {
		t.Errorf("Play trained to epoch %d", last())
	}
}

func TestTypingValues(t *testing.T) {
	h := newHarness(t, "")
	h.enter("n", "10,000")
	h.enter("k", "7000")
	h.enter("p", "0.7")
	h.reads("L(p)", "0.00871") // SciPy
	causes := map[string]string{
		"abc": "not a number", "0,5": "not a number", "1.5": "outside the range from 0 to 1",
		"NaN": "not a number",
	}
	for text, cause := range causes {
		h.enter("p", text)
		box := find[*widgets.Entry](h.row("p"))[0]
		if !strings.Contains(h.view.stage.ShownNotice.Text, cause) || box.Text != "0.7" {
			t.Errorf("after %q the box shows %q and the notice %q", text, box.Text, h.view.stage.ShownNotice.Text)
		}
	}
	h.reads("L(p)", "0.00871")
}

func TestKeyboard(t *testing.T) {
	h := newHarness(t, "")
	canvas := h.native.Canvas()
	value := func(key string, want float64) {
		t.Helper()
		if got := h.state().Values[key]; got != want {
			t.Errorf("%s = %v, want %v", key, got, want)
		}
	}
	canvas.Focus(find[*widgets.Track](h.row("p"))[0])
	for _, step := range []struct {
		key  fyne.KeyName
		want float64
	}{
		{fyne.KeyRight, 0.51}, {fyne.KeyPageUp, 0.61}, {fyne.KeyEnd, 1},
		{fyne.KeyPageDown, 0.9}, {fyne.KeyHome, 0}, {fyne.KeyLeft, 0},
	} {
		h.key(step.key)
		value("p", step.want)
	}
	canvas.Focus(h.view.stage.Board)
	h.key(fyne.KeyRight, fyne.KeyRight)
	value("p", 0.02)

	canvas.Unfocus()
	canvas.FocusNext()
	h.key(fyne.KeyRight)
	canvas.FocusNext()
	h.key(fyne.KeyEnd)
	if id := h.experiment().ID; id != "regression/glm" {
		t.Errorf("the tabs' keys led to %s", id)
	}
}

func TestTheControlInFocusIsInView(t *testing.T) {
	h := newHarness(t, "em/divergence")
	h.native.Resize(fyne.NewSize(1024, 420))
	canvas, scroll, scrolled := h.native.Canvas(), h.view.controls.Scroll, false
	place := h.app.Driver().AbsolutePositionForObject
	for range 60 {
		canvas.FocusNext()
		if track, ok := canvas.Focused().(*widgets.Track); ok {
			if y := place(track).Y - place(scroll).Y; y < 0 || y+track.Size().Height > scroll.Size().Height {
				t.Fatalf("a track in focus is at %v in a pane of height %v", y, scroll.Size().Height)
			}
			scrolled = scrolled || scroll.Offset.Y > 0
		}
	}
	if !scrolled {
		t.Error("the pane never had to scroll")
	}
}

func TestLanguageAndLookKeepTheWork(t *testing.T) {
	h := newHarness(t, "")
	h.enter("p", "0.7")
	h.choose("window.menu.korean")
	h.reads("적분한 넓이", "0.09091")
	if h.native.Title() != "*제목 없음 — 가능도 실험실" || lang.L("Cut") != h.say("window.toolkit.cut") {
		t.Errorf("title %q, the toolkit's Cut %q", h.native.Title(), lang.L("Cut"))
	}
	h.choose("window.menu.dark")
	if r, _, _, _ := h.paint().At(1, 1).RGBA(); r > 0x4000 {
		t.Error("the board is not dark")
	}
	normal, told := h.view.stage.Readouts.Size().Height, h.app.Settings().Theme()
	h.choose("window.menu.zoom_in")
	if h.view.stage.Readouts.Size().Height <= normal {
		t.Error("zoom did not enlarge the read-outs")
	}
	if h.app.Settings().Theme() != told {
		t.Error("zoom gave the toolkit a new theme, which costs memory for good")
	}
	h.key(fyne.KeyF5)
	if !h.native.FullScreen() || !widgets.Current().Look.Projector || h.view.lesson.Object.Visible() {
		t.Error("F5 did not start the presentation")
	}
	h.key(fyne.KeyEscape)
	h.choose("window.menu.english")
	h.reads("L(p)", "0.2668")
	if h.native.FullScreen() || lang.L("Cancel") != "Cancel" || !h.space.Editor.CanUndo() {
		t.Error("the window did not come back as it was")
	}
}

func TestPanicsAreContained(t *testing.T) {
	for where, show := range map[string]func(*lab.Run) lab.Scene{
		"computing": func(*lab.Run) lab.Scene { panic("while computing") },
		"drawing": func(*lab.Run) lab.Scene {
			lineWithoutY := []figure.Layer{figure.Line{X: []float64{1}}}
			return lab.Scene{Figures: []figure.Figure{{Cell: figure.Column(0, 1), Layers: lineWithoutY}}}
		},
	} {
		t.Run(where, func(t *testing.T) {
			h := newHarness(t, "")
			h.enter("p", "0.7")
			first := h.experiment()
			h.view.show(&lab.Experiment{ID: "broken", Parts: new(lab.Parts), Show: show})
			h.settle()
			h.paint()
			h.settle()
			log := filepath.Join(h.folder, workspace.LogName)
			details, _ := os.ReadFile(log)
			if !strings.Contains(h.view.stage.ShownNotice.Text, log) ||
				!strings.Contains(string(details), "goroutine") {
				t.Errorf("notice %q, log %q", h.view.stage.ShownNotice.Text, details)
			}
			if err := os.Remove(log); err != nil {
				t.Fatal(err)
			}
			h.view.show(first)
			h.settle()
			h.reads("L(p)", "0.2668")
		})
	}
}

// TestMain checks that nothing is left running.
func TestQuittingInTheMiddleOfWork(t *testing.T) {
	h := newHarness(t, "em/mixture")
	h.space.Editor.Apply(h.state(), lab.Settings{"source": "simulated", "n": 100_000, "components": 8})
	h.space.Player.TogglePlay()
	h.space.Imports.Paste(strings.Repeat("1.5,2.5\n", 900_000))
	h.quit()
	if !h.space.Tasks.Ended() {
		t.Error("the window is still alive")
	}
}
