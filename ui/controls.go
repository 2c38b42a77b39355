package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// Widths at normal zoom: of the pane of controls, of its margins, and of a slider's box.
const (
	controlsWidth  = 244
	controlsMargin = 11
	entryWidth     = 78
)

// controlPane has a row for each of an experiment's controls, and its presets and Reset.
type controlPane struct {
	w              *window
	object         fyne.CanvasObject
	list           *fyne.Container
	scroll         *container.Scroll
	rows           []controlRow
	buttons        map[*lab.Button]*widgets.Button
	presets, reset *widgets.Button
}

// controlRow is a control on screen. Display reports whether the row's height may have changed.
type controlRow struct {
	control lab.Control
	object  fyne.CanvasObject
	display func(lab.State) (resized bool)
}

func newControlPane(w *window) *controlPane {
	p := &controlPane{w: w, buttons: map[*lab.Button]*widgets.Button{}}
	p.list = container.New(layout.NewCustomPaddedVBoxLayout(widgets.Zoomed(3)))
	for _, control := range w.experiment().Controls {
		if row := p.newRow(control); row.object != nil {
			row.control = control
			widgets.OnFocusWithin(row.object, func() { p.reveal(row.object) })
			p.rows, p.list.Objects = append(p.rows, row), append(p.list.Objects, row.object)
		}
	}
	p.presets = widgets.NewButton(w.say("window.presets"), theme.MenuDropUpIcon(), p.offerPresets)
	p.presets.IconPlacement = widget.ButtonIconTrailingText
	p.reset = widgets.NewButton(w.say("window.reset"), theme.MediaReplayIcon(), w.reset)
	p.scroll = container.NewVScroll(widgets.Inset(p.list, 2, 1, controlsMargin, controlsMargin))
	footer := widgets.Inset(container.NewGridWithColumns(2, p.presets, p.reset), 4, 8, controlsMargin, controlsMargin)
	p.object = container.NewBorder(nil, footer, nil, nil, p.scroll)
	return p
}

// reveal scrolls the least that brings a row into view.
func (p *controlPane) reveal(row fyne.CanvasObject) {
	top := row.Position().Y
	bottom := top + row.Size().Height + widgets.Zoomed(6)
	p.scroll.ScrollToOffset(fyne.NewPos(0, min(max(p.scroll.Offset.Y, bottom-p.scroll.Size().Height), top)))
}

func (p *controlPane) offerPresets() {
	w, presets := p.w, fyne.NewMenu("")
	for _, preset := range w.experiment().Presets {
		presets.Items = append(presets.Items, fyne.NewMenuItem(w.say(preset.Label), func() { w.apply(w.experiment().Opening(), preset.Set) }))
	}
	popup := widget.NewPopUpMenu(presets, w.native.Canvas())
	popup.ShowAtRelativePosition(fyne.NewPos(0, -popup.MinSize().Height-theme.Padding()), p.presets)
}

func (p *controlPane) display() {
	s, resized := p.w.state(), false
	for _, row := range p.rows {
		shown := row.control.Shown(s)
		resized = widgets.SetVisible(row.object, shown) || resized
		if shown && row.display != nil {
			resized = row.display(s) || resized
		}
	}
	if resized {
		p.scroll.Refresh()
	}
}

func (p *controlPane) displayOffers() {
	for button, shown := range p.buttons {
		widgets.SetEnabled(shown, p.w.result.Scene.Action(button) != nil)
	}
}

// newRow returns a row with no object for a control that is never on screen.
func (p *controlPane) newRow(control lab.Control) controlRow {
	w := p.w
	switch c := control.(type) {
	case lab.Heading:
		heading := widgets.NewText(w.say(c.Label), widgets.ColorNameQuiet, theme.SizeNameCaptionText)
		heading.TextStyle.Bold = true
		return controlRow{object: widgets.Inset(heading, 6, 0, 1, 0)}
	case *lab.Slider:
		if c.Label != "" {
			return w.sliderRow(c)
		}
	case lab.Menu:
		if c.Describe().Labels[0] != "" {
			return w.choiceRow(c)
		}
	case *lab.Switch:
		if c.Label != "" {
			return w.switchRow(c)
		}
	case *lab.Text:
		if c.Label != "" {
			return w.textRow(c)
		}
	case *lab.Input:
		return w.inputRow(c)
	case lab.Buttons:
		return p.buttonRow(c)
	}
	return controlRow{}
}

func (w *window) label(key string) fyne.CanvasObject {
	return widgets.Inset(widgets.NewText(w.say(key), theme.ColorNameForeground, theme.SizeNameText), 0, 0, 1, 0)
}

func (w *window) sliderRow(c *lab.Slider) controlRow {
	track, entry := widgets.NewTrack(c.Role), widgets.NewEntry()
	track.OnMoved = func(position float64) { w.change(func(s lab.State) lab.State { return c.Move(s, position) }) }
	track.OnNudged = func(presses int) { w.change(func(s lab.State) lab.State { return c.Nudge(s, presses) }) }
	track.OnReleased = w.commit
	entry.OnEntered = func(text string) {
		w.finishMotion()
		if s, err := c.Enter(w.state(), text, w.lang); err != nil {
			w.warn(err)
		} else {
			w.do(func(lab.State) lab.State { return s })
		}
	}
	// Enter moves on to the track. A box in focus blinks, which repaints the whole window.
	entry.OnSubmitted = func(string) { w.native.Canvas().Focus(track) }
	top := container.NewBorder(nil, nil, w.label(c.Label), widgets.OfWidth(entry, entryWidth))
	return controlRow{
		object: container.New(layout.NewCustomPaddedVBoxLayout(widgets.Zoomed(-1)), top, track),
		display: func(s lab.State) bool {
			track.Display(c.Position(s))
			entry.Display(c.Format(s, w.lang))
			return false
		},
	}
}

// choiceRow sets the options side by side if they fit, and otherwise in a drop-down list.
func (w *window) choiceRow(c lab.Menu) controlRow {
	info := c.Describe()
	names := make([]string, len(info.Labels))
	for i, label := range info.Labels {
		names[i] = w.say(label)
	}
	choose := func(index int) { w.do(func(s lab.State) lab.State { return c.Pick(s, index) }) }
	var picker interface {
		fyne.CanvasObject
		Display(int)
	} = widgets.NewTabs(widgets.Segments, names, choose)
	room, need := widgets.Zoomed(controlsWidth-2*controlsMargin), picker.MinSize().Width
	if need > room {
		picker, need = widgets.NewSelect(names, choose), 0
		for _, name := range names {
			need = max(need, fyne.MeasureText(name, theme.TextSize(), fyne.TextStyle{}).Width+widgets.Zoomed(46))
		}
	}
	row := controlRow{object: picker, display: func(s lab.State) bool {
		picker.Display(c.Index(s))
		return false
	}}
	if info.Label == "" {
		return row
	}
	if label := w.label(info.Label); label.MinSize().Width+widgets.Zoomed(10)+need <= room {
		row.object = container.NewBorder(nil, nil, widgets.Inset(label, 0, 0, 0, 6), nil, picker)
	} else {
		row.object = container.NewVBox(label, picker)
	}
	return row
}

func (w *window) switchRow(c *lab.Switch) controlRow {
	check := widgets.NewCheck(w.say(c.Label), func(on bool) { w.do(func(s lab.State) lab.State { return c.Set(s, on) }) })
	return controlRow{object: widgets.Inset(check, -3, -3, -4, 0), display: func(s lab.State) bool {
		check.Display(c.Get(s))
		return false
	}}
}

func (p *controlPane) buttonRow(buttons lab.Buttons) controlRow {
	row := widgets.NewButtonRow(controlsWidth - 2*controlsMargin)
	for _, button := range buttons {
		shown := widgets.NewButton(p.w.say(button.Label), nil, func() { p.w.press(button) })
		if button.Primary {
			shown.Importance = widget.HighImportance
		}
		p.buttons[button] = shown
		row.Objects = append(row.Objects, shown)
	}
	return controlRow{object: row, display: func(s lab.State) (resized bool) {
		for _, button := range buttons {
			resized = widgets.SetVisible(p.buttons[button], button.Shown(s)) || resized
		}
		return resized
	}}
}
