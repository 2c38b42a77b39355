package panes

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// listLabelWidth is the least room for a list's label, at normal zoom, so that the lists line up.
const listLabelWidth = 82

// fitting returns the start of a text that fits in a width, given at normal zoom.
func fitting(text string, width float32) string {
	const most = 60
	short := oneLine(text, most)
	for letters := most; letters > 1 && textWidth(short) > widgets.Zoomed(width); letters-- {
		short = oneLine(text, letters)
	}
	return short
}

func (p *Controls) fillList(row *Row) {
	declared := func() *lab.List { return row.Control.(*lab.List) }
	list := widgets.NewSelect(nil, func(index int) {
		p.editor.Do(func(s lab.State) lab.State { return declared().Pick(s, index) })
		row.display(p.editor.Shown())
	})
	name := label(p.say(declared().Label))
	width := max(listLabelWidth, name.MinSize().Width/widgets.Zoomed(1)+4)
	row.Object = container.NewBorder(nil, nil, widgets.OfWidth(name, width), nil, list)
	var shown []string
	row.display = func(document.Document) bool {
		if !slices.Equal(shown, declared().Options) {
			shown, list.Options = declared().Options, nil
			for _, option := range shown {
				list.Options = append(list.Options, oneLine(option, 60))
			}
			list.Options = distinct(list.Options)
		}
		list.Display(declared().Index)
		return false
	}
}

// fillTicks sets the options in two columns if they are short enough for that.
func (p *Controls) fillTicks(row *Row) {
	const checkMargin = 38
	declared := func() *lab.Ticks { return row.Control.(*lab.Ticks) }
	columns := 2
	var checks []*widgets.Check
	var objects []fyne.CanvasObject
	for i, option := range declared().Options {
		check := widgets.NewCheck(fitting(option, RowWidth-checkMargin), func(bool) {
			p.editor.Do(func(s lab.State) lab.State { return declared().Toggle(s, i) })
			row.display(p.editor.Shown())
		})
		if textWidth(check.Text) > widgets.Zoomed(RowWidth/2-checkMargin) {
			columns = 1
		}
		checks, objects = append(checks, check), append(objects, widgets.Inset(check, -4, -4, -4, 0))
	}
	row.Object = container.NewVBox(label(p.say(declared().Label)), container.NewGridWithColumns(columns, objects...))
	row.display = func(document.Document) bool {
		for i, check := range checks {
			check.Display(declared().On[i])
		}
		return false
	}
}

func (p *Controls) fillDial(row *Row) {
	dial := func() *lab.Dial { return row.Control.(*lab.Dial) }
	track, entry := widgets.NewTrack(figure.Guess), widgets.NewEntry()
	track.OnMoved = func(position float64) {
		p.editor.Change(func(s lab.State) lab.State { return dial().Move(s, position) })
	}
	track.OnNudged = func(presses int) { track.OnMoved(dial().Position() + float64(presses)/100) }
	track.OnReleased = p.editor.Commit
	entry.OnEntered = func(text string) {
		p.editor.Try(func(s lab.State) (lab.State, error) { return dial().Enter(s, text) })
	}
	entry.OnSubmitted = func(string) { p.focus(track) }
	pin := widgets.NewPin(func() { p.editor.Do(dial().TogglePin) })

	name := label(fitting(dial().Name, RowWidth-entryWidth-34))
	top := container.NewBorder(nil, nil, name, container.NewHBox(pin, widgets.OfWidth(entry, entryWidth)))
	row.Object = container.New(layout.NewCustomPaddedVBoxLayout(widgets.Zoomed(-1)), top, track)
	row.display = func(document.Document) bool {
		track.Display(dial().Position())
		entry.Display(dial().Format())
		pin.Display(dial().Pinned)
		return false
	}
}
