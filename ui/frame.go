package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// Sizes at normal zoom.
const (
	tabsHeight  = 38
	stripHeight = 31
	// The lesson pane has this share of the window's width, within these limits.
	lessonShare, lessonLeast, lessonMost = 0.235, 250, 380
	// leastStage is the narrowest board beside which the lesson pane still has room.
	leastStage = 420
)

// frame is all that surrounds an experiment: the tabs, and the places of the three panes.
type frame struct {
	w      *window
	object *fyne.Container

	tabs *widgets.Tabs
	// strips holds each tab's row of experiments, and last the experiment last seen in it.
	strips []*widgets.Tabs
	last   []*lab.Experiment
	strip  *container.Scroll
	busy   *canvas.Text
	fold   *widgets.Button

	controls, stage *fyne.Container
	rule            *canvas.Rectangle
	lessonFolded    bool
}

func newFrame(w *window) *frame {
	f := &frame{w: w, lessonFolded: w.presenting || w.prefs.lessonFolded()}
	var names []string
	for _, tab := range catalog.Tabs {
		var titles []string
		for _, e := range tab.Experiments {
			titles = append(titles, w.say(e.Title))
		}
		names, f.last = append(names, w.say(tab.Title)), append(f.last, tab.Experiments[0])
		f.strips = append(f.strips, widgets.NewTabs(widgets.Underlined, titles, func(i int) { w.show(tab.Experiments[i]) }))
	}
	if w.frame != nil {
		f.last = w.frame.last
	}
	f.tabs = widgets.NewTabs(widgets.Pills, names, f.showTab)
	f.strip = container.NewHScroll(f.strips[0])
	f.busy = widgets.NewText(w.say("lab.working"), widgets.ColorNameQuiet, theme.SizeNameText)
	f.busy.Hide()
	f.fold = widgets.NewButton(w.say("window.lesson"), nil, f.toggleLesson)
	f.fold.Importance, f.fold.IconPlacement = widget.LowImportance, widget.ButtonIconTrailingText
	f.controls, f.stage = container.NewStack(), w.view.stage
	f.rule = canvas.NewRectangle(theme.Color(theme.ColorNameSeparator))
	f.object = widgets.Arrange(func() fyne.Size { return fyne.NewSize(widgets.Zoomed(controlsWidth)+300, 420) }, f.layOut,
		f.rule, f.tabs, f.strip, f.controls, f.stage, f.busy, f.fold, w.lesson.object)
	return f
}

func (f *frame) showTab(index int) { f.w.show(f.last[index]) }

// display puts the window's view in its place, and marks its tab.
func (f *frame) display() {
	view := f.w.view
	for t, tab := range catalog.Tabs {
		if i := slices.Index(tab.Experiments, view.experiment); i >= 0 {
			f.last[t] = view.experiment
			f.tabs.Display(t)
			f.strips[t].Display(i)
			f.strip.Content = f.strips[t]
			f.strip.Refresh()
		}
	}
	// A widget that is taken off the screen would keep the keys.
	if focused := f.w.native.Canvas().Focused(); focused != fyne.Focusable(f.tabs) && focused != f.strip.Content.(fyne.Focusable) && !f.w.lesson.hasFocus() {
		f.w.native.Canvas().Unfocus()
	}
	f.controls.Objects = []fyne.CanvasObject{view.controls.object}
	f.controls.Refresh()
}

func (f *frame) displayBusy(busy bool) { widgets.SetVisible(f.busy, busy) }

func (f *frame) toggleLesson() {
	if f.lessonFolded = !f.lessonFolded; !f.w.presenting {
		f.w.prefs.setLessonFolded(f.lessonFolded)
	}
	f.layOut(f.object.Size())
	f.w.menu.update()
}

func (f *frame) layOut(size fyne.Size) {
	// The panes have the window's own background, which costs nothing to paint without a graphics card.
	zoomed := func(length float32) float32 { return float32(int(widgets.Zoomed(length))) }
	margin, top, left := zoomed(8), zoomed(tabsHeight+stripHeight), zoomed(controlsWidth)
	right := float32(int(min(max(lessonShare*size.Width, zoomed(lessonLeast)), zoomed(lessonMost))))
	icon := theme.NavigateNextIcon()
	if f.lessonFolded {
		right, icon = 0, theme.NavigateBackIcon()
	} else if size.Width-left-right < zoomed(leastStage) {
		left = 0 // in a narrow window, the lesson and the controls take turns
	}
	if f.fold.Icon != icon {
		f.fold.SetIcon(icon)
	}
	widgets.SetVisible(f.w.lesson.object, right > 0)
	widgets.SetVisible(f.controls, left > 0)

	tabs, fold, busy := f.tabs.MinSize(), f.fold.MinSize(), f.busy.MinSize()
	widgets.Place(f.tabs, margin, zoomed(6), tabs.Width, tabs.Height)
	widgets.Place(f.fold, size.Width-margin-fold.Width, zoomed(6), fold.Width, tabs.Height)
	widgets.Place(f.busy, size.Width-3*margin-fold.Width-busy.Width, zoomed(6), busy.Width, tabs.Height)
	widgets.Place(f.strip, margin/2, zoomed(tabsHeight), size.Width-margin, zoomed(stripHeight)-1)
	widgets.Place(f.rule, 0, top-1, size.Width, 1)

	height := size.Height - top
	widgets.Place(f.controls, 0, top, zoomed(controlsWidth), height)
	widgets.Place(f.stage, left, top, size.Width-left-right, height)
	if right > 0 {
		widgets.Place(f.w.lesson.object, size.Width-right, top, right, height)
	}
}
