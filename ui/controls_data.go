package ui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// inputRow lists the sources, the user's own data once there are some, and "Open a file".
func (w *window) inputRow(in *lab.Input) controlRow {
	e := w.experiment()
	var names []string
	for _, source := range in.Sources {
		names = append(names, w.say(source.Label))
	}
	caption := widgets.NewParagraph("", widgets.ColorNameQuiet, theme.SizeNameCaptionText)
	captionBox := widgets.Inset(caption.RichText, -3, -6, -5, -5)
	row := controlRow{}
	var picker *widgets.Select
	picker = widgets.NewSelect(nil, func(index int) {
		switch {
		case index == len(picker.Options)-1:
			w.chooseFile()
		case index == len(in.Sources):
			w.do(func(s lab.State) lab.State { return in.Use(s, w.opened[e]) })
		default:
			w.do(func(s lab.State) lab.State { return in.Choose(s, in.Sources[index]) })
		}
		row.display(w.state())
	})
	row.object = container.New(layout.NewCustomPaddedVBoxLayout(0), picker, captionBox)
	row.display = func(s lab.State) bool {
		picker.Options = slices.Clip(names)
		if own := w.opened[e]; own != nil {
			picker.Options = append(picker.Options, w.say("window.own_data", "file", own.File))
		}
		picker.Options = append(picker.Options, w.say("window.open_file"))
		index := slices.IndexFunc(in.Sources, func(source lab.Source) bool { return source.ID == s.Data.Source })
		if index < 0 {
			index = len(in.Sources)
		}
		picker.Display(index)
		height := caption.MinSize().Height
		text := in.Caption(s.Data, w.lang)
		caption.Set(text, widgets.ColorNameQuiet)
		return widgets.SetVisible(captionBox, text != "") || height != caption.MinSize().Height
	}
	return row
}

// mostTyped is the most bytes of text that the typing box takes; the toolkit's box is slow with more.
const mostTyped = 6000

func (w *window) textRow(c *lab.Text) controlRow {
	entry := widgets.NewEntry()
	entry.OnLeft = w.commit
	entry.OnChanged = func(text string) {
		if err := c.Check(text); err != nil {
			entry.Undo()
			w.warn(err)
			return
		}
		w.change(func(s lab.State) lab.State { return c.Set(s, norm.NFC.String(text)) })
		w.recovery.Keep(w.history.Now())
	}
	box := container.NewVBox(w.label(c.Label), entry)
	if !c.Document {
		return controlRow{object: box, display: func(s lab.State) bool {
			entry.Display(c.Get(s))
			return false
		}}
	}
	entry.MultiLine, entry.Wrapping, entry.OnSubmitted = true, fyne.TextWrapWord, nil
	entry.SetMinRowsVisible(4)
	entry.OnLongPaste, entry.LongPaste = w.paste, mostTyped
	long := widgets.NewParagraph("", widgets.ColorNameQuiet, theme.SizeNameCaptionText)
	buttons := widgets.NewButtonRow(controlsWidth - 2*controlsMargin)
	buttons.Objects = []fyne.CanvasObject{
		widgets.NewButton(w.say("window.text.paste"), nil, w.paste),
		widgets.NewButton(w.say("window.text.open"), nil, w.chooseFile),
		widgets.NewButton(w.say("window.text.clear"), nil, func() { w.do(func(s lab.State) lab.State { return c.Set(s, "") }) }),
	}
	box.Objects = append(box.Objects, long.RichText, buttons)
	var shown string
	return controlRow{object: box, display: func(s lab.State) (resized bool) {
		text := c.Get(s)
		typed := len(text) <= mostTyped || text == entry.Text
		if typed {
			entry.Display(text)
		} else if text != shown {
			opening := strings.Join(strings.Fields(strings.ToValidUTF8(text[:120], "")), " ")
			resized = long.Set(w.say("window.text.long", "opening", opening, "size", utf8.RuneCountInString(text)), widgets.ColorNameQuiet)
		}
		shown = text
		widgets.SetVisible(long.RichText, !typed)
		return widgets.SetVisible(entry, typed) || resized
	}}
}
