package panes

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// Widths at normal zoom: of a slider's box, and of what a list needs beside its text.
const (
	entryWidth = 78
	listMargin = 46
)

func (p *Controls) heading(h lab.Heading) fyne.CanvasObject {
	text := caption(p.say(h.Label))
	text.TextStyle.Bold = true
	return widgets.Inset(text, 6, 0, 1, 0)
}

func (p *Controls) fillSlider(row *Row) {
	slider := func() *lab.Slider { return row.Control.(*lab.Slider) }
	track, entry := widgets.NewTrack(slider().Role), widgets.NewEntry()
	track.OnMoved = func(position float64) {
		p.editor.Change(func(s lab.State) lab.State { return slider().Move(s, position) })
	}
	track.OnNudged = func(presses int) {
		p.editor.Change(func(s lab.State) lab.State { return slider().Nudge(s, presses) })
	}
	track.OnReleased = p.editor.Commit
	entry.OnEntered = func(text string) {
		p.editor.Try(func(s lab.State) (lab.State, error) { return slider().Enter(s, text, p.Lang) })
	}
	// Enter moves on to the track. A box in focus blinks, which repaints the whole window.
	entry.OnSubmitted = func(string) { p.focus(track) }

	top := container.NewBorder(nil, nil, label(p.say(slider().Label)), widgets.OfWidth(entry, entryWidth))
	row.Object = container.New(layout.NewCustomPaddedVBoxLayout(widgets.Zoomed(-1)), top, track)
	row.display = func(work document.Document) bool {
		track.Display(slider().Position(work.State()))
		entry.Display(slider().Format(work.State(), p.Lang))
		return false
	}
}

// picker is a widget that shows one of several options as chosen.
type picker interface {
	fyne.CanvasObject
	Display(index int)
}

// fillMenu sets the options side by side if they fit, and otherwise in a drop-down list.
func (p *Controls) fillMenu(row *Row) {
	menu := func() lab.Menu { return row.Control.(lab.Menu) }
	info := menu().Describe()
	names := make([]string, len(info.Labels))
	for i, key := range info.Labels {
		names[i] = p.say(key)
	}
	choose := func(index int) {
		p.editor.Do(func(s lab.State) lab.State { return menu().Pick(s, index) })
	}
	var options picker = widgets.NewTabs(widgets.Segments, names, choose)
	room, need := widgets.Zoomed(RowWidth), options.MinSize().Width
	if need > room {
		options, need = widgets.NewSelect(names, choose), 0
		for _, name := range names {
			need = max(need, textWidth(name)+widgets.Zoomed(listMargin))
		}
	}
	row.display = func(work document.Document) bool {
		options.Display(menu().Index(work.State()))
		return false
	}
	if info.Label == "" {
		row.Object = options
		return
	}
	name := label(p.say(info.Label))
	if name.MinSize().Width+widgets.Zoomed(10)+need <= room {
		row.Object = container.NewBorder(nil, nil, widgets.Inset(name, 0, 0, 0, 6), nil, options)
	} else {
		row.Object = container.NewVBox(name, options)
	}
}

func (p *Controls) fillSwitch(row *Row) {
	control := func() *lab.Switch { return row.Control.(*lab.Switch) }
	check := widgets.NewCheck(p.say(control().Label), func(on bool) {
		p.editor.Do(func(s lab.State) lab.State { return control().Set(s, on) })
	})
	row.Object = widgets.Inset(check, -3, -3, -4, 0)
	row.display = func(work document.Document) bool {
		check.Display(control().Get(work.State()))
		return false
	}
}

func (p *Controls) fillButtons(row *Row) {
	declared := func() lab.Buttons { return row.Control.(lab.Buttons) }
	line := widgets.NewButtonRow(RowWidth)
	var buttons []*widgets.Button
	for i, declaration := range declared() {
		button := p.button(declaration.Label, nil, func() { p.editor.Press(declared()[i]) })
		if declaration.Primary {
			primary(button)
		}
		buttons, line.Objects = append(buttons, button), append(line.Objects, button)
	}
	row.Object = line
	row.display = func(work document.Document) (resized bool) {
		for i, declaration := range declared() {
			if widgets.SetVisible(buttons[i], p.shows(declaration, work.State())) {
				resized = true
			}
		}
		return resized
	}
	row.offer = func(scene *lab.Scene) {
		for i, declaration := range declared() {
			widgets.SetEnabled(buttons[i], scene.Enables(declaration))
		}
	}
}

// fillLocked shows a control that a lesson holds still as plain words.
func (p *Controls) fillLocked(row *Row) {
	line := paragraph("")
	row.Object = widgets.Inset(line.RichText, -3, -5, -5, -5)
	row.display = func(work document.Document) bool {
		return line.Set(p.describe(row.Control, work.State()), widgets.ColorNameQuiet)
	}
}

func (p *Controls) describe(control lab.Control, s lab.State) string {
	if text, isText := control.(*lab.Text); isText {
		s = text.Set(s, oneLine(text.Get(s), 200))
	}
	return lab.Describe(control, s, p.Lang)
}
