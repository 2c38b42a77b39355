package panes

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Widths at normal zoom.
const (
	controlsWidth  = 244
	controlsMargin = 11
	// RowWidth is the room for a control.
	RowWidth = controlsWidth - 2*controlsMargin
)

// Controls has a row for each of an experiment's controls, and its examples and Reset.
type Controls struct {
	Kit
	Object fyne.CanvasObject
	Scroll *container.Scroll
	Rows   []*Row
	Veils  *widgets.Veils

	experiment *lab.Experiment
	editor     *workspace.Editor
	data       DataActions
	list       *fyne.Container
	presets    *widgets.Button
	footer     fyne.CanvasObject
	// ownFooter and guidedFooter take turns.
	ownFooter, guidedFooter fyne.CanvasObject
	guidance                Guidance
	// scene is the last one of the experiment, for the controls that it gives.
	scene lab.Scene
}

// Guidance is what a lesson's step does to the controls.
type Guidance struct {
	Guided bool
	Hidden lab.Hidden
	Locked []string
	// Bare leaves out what stands under the controls, for homework or the projector.
	Bare bool
}

// DataActions are the ways to bring data in.
type DataActions struct {
	// Paste takes text or a table, as the experiment wants, and PasteTable always a table.
	Open, New, Paste, PasteTable func()
}

// Row is a control on screen.
type Row struct {
	// Control is the latest declaration, since a derived control is declared anew for each state.
	Control lab.Control
	Object  fyne.CanvasObject
	// identity tells whether a row can show another declaration.
	identity string
	// display, if set, reports whether the row's height may have changed.
	display func(document.Document) (resized bool)
	// offer, if set, enables what a scene allows.
	offer func(*lab.Scene)
}

// NewControls returns the pane of an experiment, which has its rows from the first [Controls.Display] on.
func NewControls(
	kit Kit, e *lab.Experiment, editor *workspace.Editor, course *workspace.Course, data DataActions,
) *Controls {
	p := &Controls{Kit: kit, experiment: e, editor: editor, data: data}
	p.list = container.New(layout.NewCustomPaddedVBoxLayout(widgets.Zoomed(3)))
	p.presets = trailing(p.button("window.presets", theme.MenuDropUpIcon(), p.offerPresets))
	reset := p.button("window.reset", theme.MediaReplayIcon(), editor.Reset)
	p.Veils = widgets.NewVeils()
	veiled := container.NewStack(p.list, p.Veils.Object)
	p.Scroll = container.NewVScroll(widgets.Inset(veiled, 2, 1, controlsMargin, controlsMargin))
	p.ownFooter = container.NewGridWithColumns(2, p.presets, reset)
	p.guidedFooter = p.button("lesson.explore", theme.VisibilityIcon(), course.Explore)
	p.footer = widgets.Inset(container.NewStack(p.ownFooter, p.guidedFooter), 4, 8, controlsMargin, controlsMargin)
	p.Object = container.NewBorder(nil, p.footer, nil, nil, p.Scroll)
	return p
}

// Guide says what a lesson allows, from the next [Controls.Display] on.
func (p *Controls) Guide(guidance Guidance) {
	p.guidance = guidance
	widgets.SetVisible(p.ownFooter, !guidance.Guided)
	widgets.SetVisible(p.guidedFooter, guidance.Guided)
	if widgets.SetVisible(p.footer, !guidance.Bare) {
		p.Object.Refresh()
	}
}

// Height returns the room that the controls on show need, or 0 if there are none.
func (p *Controls) Height() float32 {
	if !slices.ContainsFunc(p.Rows, func(row *Row) bool { return row.Object.Visible() }) {
		return 0
	}
	return float32(int(p.Scroll.Content.MinSize().Height)) + zoomed(8)
}

// Display shows the state of the experiment in view.
func (p *Controls) Display(work document.Document) {
	s := work.State()
	resized := p.matchRows(p.experiment.RowsWith(s, &p.scene))
	anyBelow := false
	for _, row := range slices.Backward(p.Rows) {
		shown := row.Control.Shown(s) && p.allows(row.Control, s)
		if _, isHeading := row.Control.(lab.Heading); isHeading && shown {
			shown, anyBelow = anyBelow, false
		} else {
			anyBelow = anyBelow || shown
		}
		if widgets.SetVisible(row.Object, shown) {
			resized = true
		}
		if shown && row.display != nil && row.display(work) {
			resized = true
		}
	}
	if resized {
		p.Scroll.Refresh()
	}
}

func (p *Controls) allows(control lab.Control, s lab.State) bool {
	switch c := control.(type) {
	case lab.Heading:
		return true
	case lab.Buttons:
		return slices.ContainsFunc(c, func(b *lab.Button) bool { return p.shows(b, s) })
	}
	return !p.guidance.Hidden.Hides(lab.ControlKind, lab.ControlName(control))
}

func (p *Controls) shows(b *lab.Button, s lab.State) bool {
	return b.Shown(s) && !p.guidance.Hidden.Hides(lab.ButtonKind, b.Name)
}

func (p *Controls) locks(control lab.Control) bool {
	return slices.Contains(p.guidance.Locked, lab.ControlName(control))
}

// DisplayScene shows the controls that a scene gives, and enables the buttons that work in it.
func (p *Controls) DisplayScene(scene *lab.Scene, work document.Document) {
	if p.experiment.HasMoreControls() {
		p.scene = *scene
		p.Display(work)
	}
	for _, row := range p.Rows {
		if row.offer != nil {
			row.offer(scene)
		}
	}
}

// matchRows gives every control that can be on screen a row, keeping those that it can.
func (p *Controls) matchRows(controls []lab.Control) (changed bool) {
	rows := make([]*Row, 0, len(p.Rows))
	for i, control := range controls {
		identity := identityOf(control)
		if identity == "" {
			continue
		}
		if p.locks(control) {
			identity = "locked " + identity
		}
		known := slices.IndexFunc(p.Rows, func(row *Row) bool {
			return row.identity == identity && !slices.Contains(rows, row)
		})
		if known >= 0 {
			p.Rows[known].Control = control
			rows = append(rows, p.Rows[known])
			continue
		}
		row := &Row{Control: control, identity: identity}
		p.fill(row, controls[i+1:])
		widgets.OnFocusWithin(row.Object, func() { p.reveal(row.Object) })
		rows = append(rows, row)
	}
	if slices.Equal(rows, p.Rows) {
		return false
	}
	p.Rows, p.list.Objects = rows, nil
	for _, row := range rows {
		p.list.Objects = append(p.list.Objects, row.Object)
	}
	p.list.Refresh()
	return true
}

// identityOf returns all that a row is built from, or nothing for a control that is never on screen.
func identityOf(control lab.Control) string {
	join := func(label string, more ...string) string {
		if label == "" {
			return ""
		}
		return label + "\n" + strings.Join(more, "\n")
	}
	switch c := control.(type) {
	case lab.Heading:
		return join(c.Label)
	case *lab.Slider:
		return join(c.Label, c.Key)
	case *lab.Switch:
		return join(c.Label, c.Key)
	case *lab.Text:
		if !c.Code {
			return join(c.Label, c.Key)
		}
	case *lab.List:
		return join(c.Label, "list", c.Name)
	case *lab.Ticks:
		return join(c.Label, append([]string{"ticks", c.Name}, c.Options...)...)
	case *lab.Dial:
		return join("dial", c.Name)
	case lab.Menu:
		info := c.Describe()
		return join(info.Labels[0], info.Key, strings.Join(info.Labels, "\n"))
	case *lab.Input:
		return "input"
	case lab.Buttons:
		var names []string
		for _, button := range c {
			names = append(names, button.Name)
		}
		return join("buttons", names...)
	}
	return ""
}

// fill makes a row's widgets, given the controls that follow it.
func (p *Controls) fill(row *Row, following []lab.Control) {
	if p.locks(row.Control) {
		p.fillLocked(row)
		return
	}
	switch c := row.Control.(type) {
	case lab.Heading:
		row.Object = p.heading(c)
		if len(following) > 0 && following[0] == lab.Control(p.experiment.Input()) {
			p.addLock(row)
		}
	case *lab.Slider:
		p.fillSlider(row)
	case *lab.Switch:
		p.fillSwitch(row)
	case *lab.Text:
		p.fillText(row, c)
	case lab.Menu:
		p.fillMenu(row)
	case *lab.Input:
		p.fillInput(row, c)
	case lab.Buttons:
		p.fillButtons(row)
	case *lab.List:
		p.fillList(row)
	case *lab.Ticks:
		p.fillTicks(row)
	case *lab.Dial:
		p.fillDial(row)
	}
}

// reveal scrolls the least that brings a row into view.
func (p *Controls) reveal(row fyne.CanvasObject) {
	top := row.Position().Y
	bottom := top + row.Size().Height + widgets.Zoomed(6)
	p.Scroll.ScrollToOffset(fyne.NewPos(0, min(max(p.Scroll.Offset.Y, bottom-p.Scroll.Size().Height), top)))
}

func (p *Controls) offerPresets() {
	menu := fyne.NewMenu("")
	for _, preset := range p.experiment.Presets {
		apply := func() { p.editor.Apply(p.experiment.Opening(), preset.Set) }
		menu.Items = append(menu.Items, fyne.NewMenuItem(p.say(preset.Label), apply))
	}
	popup := widget.NewPopUpMenu(menu, p.Window.Canvas())
	popup.ShowAtRelativePosition(fyne.NewPos(0, -popup.MinSize().Height-theme.Padding()), p.presets)
}
