package panes

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// Sizes at normal zoom.
const (
	tabsHeight  = 38
	stripHeight = 31
	// leastStage is the narrowest board beside which both other panes still have room.
	leastStage = 420
)

// Side is a pane that can stand to the right of the board. One is open at most.
type Side struct {
	// Label is the key of its name.
	Label  string
	Object fyne.CanvasObject
	// It takes a Share of the window's width, from Least to Most at normal zoom.
	Share, Least, Most float32
	// Width, if not 0, is the one that the user has dragged it to.
	Width float32
}

// Frame is all that surrounds an experiment: the tabs, and the places of the panes.
type Frame struct {
	Kit
	Object *fyne.Container
	// Strip holds the row of the tab's experiments.
	Strip *container.Scroll
	// ShowControls stands before the strip while a side has taken the controls' room.
	ShowControls *widgets.Button

	FrameParts
	tabs     *widgets.Tabs
	strips   []*widgets.Tabs
	switches []*widgets.Toggle
	controls *fyne.Container
	rule     *canvas.Rectangle
	divider  *widgets.Divider
	// open is the side on show, or nil.
	open       *Side
	projection Projection
}

// FrameParts is what a frame holds, and whom it tells of a choice.
type FrameParts struct {
	Stage, Status fyne.CanvasObject
	Sides         []*Side
	// Slide, if set, makes it a presentation, with no tabs.
	Slide *Slide

	ShowTab        func(index int)
	ShowExperiment func(*lab.Experiment)
	ToggleSide     func(*Side)
	// Resized is told of every layout of a presentation.
	Resized func()
}

// NewFrame returns a frame with no side open.
func NewFrame(kit Kit, parts FrameParts) *Frame {
	f := &Frame{Kit: kit, FrameParts: parts, controls: container.NewStack()}
	var names []string
	for _, tab := range catalog.Tabs {
		var titles []string
		for _, e := range tab.Experiments {
			titles = append(titles, f.say(e.Title))
		}
		chosen := func(i int) { parts.ShowExperiment(tab.Experiments[i]) }
		f.strips = append(f.strips, widgets.NewTabs(widgets.Underlined, titles, chosen))
		names = append(names, f.say(tab.Title))
	}
	f.tabs = widgets.NewTabs(widgets.Pills, names, parts.ShowTab)
	f.Strip = container.NewHScroll(f.strips[0])
	f.rule = canvas.NewRectangle(theme.Color(theme.ColorNameSeparator))

	f.ShowControls = primary(f.button("window.controls", theme.SettingsIcon(), func() { parts.ToggleSide(f.open) }))

	// Tab visits them in this order.
	objects := []fyne.CanvasObject{f.rule, f.tabs, f.ShowControls, f.Strip, f.controls, f.Stage, f.Status}
	for _, side := range f.Sides {
		toggle := widgets.NewToggle(f.say(side.Label), func() { parts.ToggleSide(side) })
		f.switches, objects = append(f.switches, toggle), append(objects, toggle)
	}
	if f.Slide != nil {
		objects = []fyne.CanvasObject{f.Slide.Head, f.controls, f.Stage, f.Slide.Band}
	}
	for _, side := range f.Sides {
		side.Object.Hide()
		objects = append(objects, side.Object)
	}
	f.divider = widgets.NewDivider(func(by float32) {
		f.open.Width = f.open.Object.Size().Width - by
		f.layOut(f.Object.Size())
	})
	objects = append(objects, f.divider)
	least := func() fyne.Size { return fyne.NewSize(widgets.Zoomed(controlsWidth)+300, 420) }
	f.Object = widgets.Arrange(least, f.layOut, objects...)
	return f
}

// Display marks an experiment's tab, and puts its controls in their place.
func (f *Frame) Display(e *lab.Experiment, controls fyne.CanvasObject) {
	for t, tab := range catalog.Tabs {
		if i := slices.Index(tab.Experiments, e); i >= 0 {
			f.tabs.Display(t)
			f.strips[t].Display(i)
			f.Strip.Content = f.strips[t]
			f.Strip.Refresh()
		}
	}
	f.controls.Objects = []fyne.CanvasObject{controls}
	f.controls.Refresh()
}

// HasFocus reports whether the keyboard is on the tabs or the experiments that are shown.
func (f *Frame) HasFocus() bool {
	focused := f.focused()
	return focused == fyne.Focusable(f.tabs) || focused == f.Strip.Content.(fyne.Focusable)
}

// OfferSide shows or hides the toggle of a side.
func (f *Frame) OfferSide(side *Side, offered bool) {
	if widgets.SetVisible(f.switches[slices.Index(f.Sides, side)], offered) {
		f.layOutTop(f.Object.Size().Width)
	}
}

// DisplaySide opens a side, or none for nil.
func (f *Frame) DisplaySide(open *Side) {
	f.open = open
	for i, side := range f.Sides {
		f.switches[i].Display(side == open)
		widgets.SetVisible(side.Object, side == open)
	}
	f.layOut(f.Object.Size())
}

func (f *Frame) layOut(size fyne.Size) {
	f.layOutTop(size.Width)
	// The panes have the window's own background, which costs nothing to paint without a graphics card.
	top, left := zoomed(tabsHeight+stripHeight), zoomed(controlsWidth)
	if f.Slide != nil {
		top = 0
	}
	height := size.Height - top
	var right float32
	if side := f.open; side != nil {
		right = float32(int(min(max(side.Share*size.Width, zoomed(side.Least)), zoomed(side.Most))))
		if side.Width != 0 {
			right = float32(int(max(min(side.Width, size.Width-zoomed(leastStage)), zoomed(side.Least))))
		}
		if size.Width-left-right < zoomed(leastStage) {
			left = 0 // in a narrow window, the side and the controls take turns
		}
		widgets.Place(side.Object, size.Width-right, top, right, height)
	}
	widgets.SetVisible(f.divider, f.open != nil)
	widgets.Place(f.divider, size.Width-right, top, zoomed(7), height)
	if f.Slide != nil {
		f.layOutSlide(size.SubtractWidthHeight(right, 0))
		f.Resized()
		return
	}
	widgets.SetVisible(f.controls, left > 0)
	widgets.SetVisible(f.ShowControls, left == 0)
	f.layOutStrip(size.Width)
	widgets.Place(f.controls, 0, top, zoomed(controlsWidth), height)
	widgets.Place(f.Stage, left, top, size.Width-left-right, height)
}

func (f *Frame) layOutTop(width float32) {
	margin, y, tabs := zoomed(8), zoomed(6), f.tabs.MinSize()
	widgets.Place(f.tabs, margin, y, tabs.Width, tabs.Height)
	right := width - margin
	for _, toggle := range slices.Backward(f.switches) {
		if toggle.Visible() {
			right -= toggle.MinSize().Width
			widgets.Place(toggle, right, y, toggle.MinSize().Width, tabs.Height)
		}
	}
	left := 2*margin + tabs.Width
	widgets.Place(f.Status, left, y, right-left-2*margin, tabs.Height)
}

func (f *Frame) layOutStrip(width float32) {
	margin := zoomed(4)
	left := margin
	if button := f.ShowControls; button.Visible() {
		widgets.Place(button, 2*margin, zoomed(tabsHeight+2), button.MinSize().Width, zoomed(stripHeight-6))
		left += button.MinSize().Width + 2*margin
	}
	widgets.Place(f.Strip, left, zoomed(tabsHeight), width-left-margin, zoomed(stripHeight)-1)
	widgets.Place(f.rule, 0, zoomed(tabsHeight+stripHeight)-1, width, 1)
}
