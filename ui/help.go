package ui

import (
	"io/fs"
	"path"
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// helpMenu returns the Help menu.
func (w *window) helpMenu() *fyne.Menu {
	item := func(title string, content func() (fyne.CanvasObject, func(float32))) *fyne.MenuItem {
		return fyne.NewMenuItem(w.say(title), func() {
			if !w.dialogOpen() {
				w.guard(func() { w.showHelp(title, content) })
			}
		})
	}
	page := func(passages func() []render.Passage) func() (fyne.CanvasObject, func(float32)) {
		return func() (fyne.CanvasObject, func(float32)) { return w.helpPage(passages()) }
	}
	return fyne.NewMenu(w.say("window.menu.help"),
		item("help.glossary", page(w.glossary)),
		item("help.history", page(w.timeline)),
		item("help.shortcuts", page(w.shortcuts)),
		fyne.NewMenuItemSeparator(),
		item("help.licences", w.licencePage),
		item("help.about", page(w.credits)),
	)
}

// showHelp opens a page. Its button has the focus, and scrolls the page for the keyboard.
func (w *window) showHelp(title string, content func() (page fyne.CanvasObject, scroll func(by float32))) {
	page, scroll := content()
	d := dialog.NewCustomWithoutButtons(w.say(title), page, w.native)
	done := widgets.NewScrollingButton(w.say("help.close"), d.Hide, func(pages float32) { scroll(pages * page.Size().Height) })
	d.SetButtons([]fyne.CanvasObject{widgets.OfWidth(done, 90)})
	w.present(d, 660, 620)
	w.native.Canvas().Focus(done)
}

func (w *window) helpPage(passages []render.Passage) (page fyne.CanvasObject, scroll func(by float32)) {
	var cards []fyne.CanvasObject
	for _, passage := range passages {
		card := widgets.NewCard(theme.ColorNameOverlayBackground, w.failedDrawing)
		card.Display(passage)
		cards = append(cards, card)
	}
	column := widgets.NewColumn(10, 14, cards...)
	return column.Container, func(by float32) { column.ScrollTo(column.Scroll.Offset.Y + by) }
}

func listed(heading, text string) render.Passage {
	return render.Passage{Heading: heading, Text: text, Frame: render.Listed}
}

func (w *window) glossary() []render.Passage {
	return w.entries(lesson.Glossary, func(name lesson.Words) string {
		if w.lang == i18n.Korean {
			return name.Ko + " · " + name.En
		}
		return name.En + " · " + name.Ko
	})
}

func (w *window) timeline() []render.Passage {
	return w.entries(lesson.History, func(name lesson.Words) string { return name.In(w.lang) })
}

func (w *window) entries(read func() ([]lesson.Entry, error), heading func(lesson.Words) string) (passages []render.Passage) {
	entries, err := read()
	if err != nil {
		return []render.Passage{listed(w.say("lesson.unreadable"), err.Error())}
	}
	for _, entry := range entries {
		passages = append(passages, listed(heading(entry.Name), entry.Text.In(w.lang)))
	}
	return passages
}

// shortcuts lists the plain keys, and then the shortcuts that the menus really have.
func (w *window) shortcuts() []render.Passage {
	passages := []render.Passage{
		listed(w.say("help.keys.anywhere"), w.say("help.keys.anywhere_text")),
		listed(w.say("help.keys.focus"), w.say("help.keys.focus_text")),
	}
	for _, menu := range w.menu.main.Items {
		var lines []string
		for _, item := range menu.Items {
			if keys, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
				lines = append(lines, keyNames(keys)+"\t"+strings.TrimSuffix(item.Label, "…"))
			}
		}
		if len(lines) > 0 {
			passages = append(passages, listed(menu.Label, strings.Join(lines, "\n")))
		}
	}
	return passages
}

func keyNames(keys fyne.KeyboardShortcut) string {
	names := "Ctrl + "
	if runtime.GOOS == "darwin" {
		names = "Cmd + "
	}
	if keys.Mod()&fyne.KeyModifierShift != 0 {
		names += "Shift + "
	}
	return names + string(keys.Key())
}

// credits names the makers of the font and the libraries, and of every sample that an experiment offers.
func (w *window) credits() []render.Passage {
	var samples []string
	seen := map[string]bool{"": true}
	for _, e := range catalog.All() {
		if in := e.Input(); in != nil {
			for _, source := range in.Sources {
				if !seen[source.Credit] {
					seen[source.Credit] = true
					samples = append(samples, w.say(source.Label)+"\t"+w.say(source.Credit))
				}
			}
		}
	}
	return []render.Passage{
		{Heading: about.Name + " " + about.Version, Text: w.say("help.credits.purpose")},
		listed(w.say("help.credits.fonts"), w.say("help.credits.fonts_text")),
		listed(w.say("help.credits.data"), strings.Join(samples, "\n")+"\n"+w.say("help.credits.data_text")),
		listed(w.say("help.credits.libraries"), w.say("help.credits.libraries_text")),
	}
}

// licenceLines returns every file of assets/licences under its name.
func licenceLines() (lines []string) {
	paths, _ := fs.Glob(assets.Files, "licences/*") // the pattern is valid
	for _, file := range paths {
		text, _ := assets.Files.ReadFile(file) // embedded
		lines = append(lines, "■ "+path.Base(file), "")
		for line := range strings.Lines(string(text)) {
			lines = append(lines, render.Lines(strings.Join(strings.Fields(line), " "), licenceWidth)...)
		}
		lines = append(lines, "")
	}
	return lines
}

// licenceWidth is where a licence's long lines break, in ems.
const licenceWidth = 50

// licencePage is a list, because only the rows in view of its thousands are then laid out.
func (w *window) licencePage() (page fyne.CanvasObject, scroll func(by float32)) {
	lines := licenceLines()
	list := widget.NewList(
		func() int { return len(lines) },
		func() fyne.CanvasObject {
			return widgets.NewText(" ", theme.ColorNameForeground, theme.SizeNameCaptionText)
		},
		func(i widget.ListItemID, row fyne.CanvasObject) {
			widgets.SetText(row.(*canvas.Text), lines[i])
		},
	)
	list.HideSeparators, list.OnSelected = true, list.Unselect
	return list, func(by float32) { list.ScrollToOffset(list.GetScrollOffset() + by) }
}
