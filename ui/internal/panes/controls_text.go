package panes

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// mostTyped is the most bytes of text that the typing box takes; the toolkit's box is slow with more.
const mostTyped = 6000

func (p *Controls) fillText(row *Row, c *lab.Text) {
	entry := widgets.NewEntry()
	entry.OnLeft = p.editor.Commit
	entry.OnChanged = func(text string) {
		if !p.editor.Type(c, norm.NFC.String(text)) {
			entry.Undo()
		}
	}
	box := container.NewVBox(label(p.say(c.Label)), entry)
	row.Object = box
	row.display = func(work document.Document) bool {
		entry.Display(c.Get(work.State()))
		return false
	}
	if c.Document {
		p.extendToDocument(row, c, box, entry)
	}
}

// extendToDocument makes the box take many lines, files, and the texts that the document has kept.
func (p *Controls) extendToDocument(row *Row, c *lab.Text, box *fyne.Container, entry *widgets.Entry) {
	entry.MultiLine, entry.Wrapping, entry.OnSubmitted = true, fyne.TextWrapWord, nil
	entry.SetMinRowsVisible(4)
	entry.OnLongPaste, entry.LongPaste = p.data.Paste, mostTyped
	summary := smallPrint()
	var earlier *widgets.Button
	earlier = p.button("window.text.earlier", nil, func() { p.offerKeptTexts(earlier) })
	buttons := widgets.NewButtonRow(RowWidth)
	buttons.Objects = []fyne.CanvasObject{
		p.button("window.text.paste", nil, p.data.Paste),
		p.button("window.text.open", nil, p.data.Open),
		p.button("window.text.clear", nil, func() { p.editor.UseText("") }),
		earlier,
	}
	box.Objects = append(box.Objects, summary.RichText, buttons)

	var shown string
	row.display = func(work document.Document) (resized bool) {
		text := c.Get(work.State())
		typed := len(text) <= mostTyped || text == entry.Text
		if typed {
			entry.Display(text)
		} else if text != shown {
			long := p.say("window.text.long", "opening", oneLine(text, 100), "size", utf8.RuneCountInString(text))
			resized = summary.Set(long, widgets.ColorNameQuiet)
		}
		shown = text
		widgets.SetVisible(summary.RichText, !typed)
		swapped := widgets.SetVisible(entry, typed)
		listed := widgets.SetVisible(earlier, len(work.Texts()) > 0)
		return resized || swapped || listed
	}
}

func (p *Controls) offerKeptTexts(button *widgets.Button) {
	menu := fyne.NewMenu("")
	for _, text := range p.editor.Document().Texts() {
		menu.Items = append(menu.Items, fyne.NewMenuItem(oneLine(text, 50), func() { p.editor.UseText(text) }))
	}
	widget.ShowPopUpMenuAtRelativePosition(menu, p.Window.Canvas(), fyne.NewPos(0, button.Size().Height), button)
}
