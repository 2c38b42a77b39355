package panes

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
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// showPage opens a long page. Its button has the focus, and scrolls the page for the keyboard.
func (d *Dialogs) showPage(titleKey string, page fyne.CanvasObject, scroll func(by float32)) {
	shown := dialog.NewCustomWithoutButtons(d.say(titleKey), page, d.Window)
	turn := func(pages float32) { scroll(pages * page.Size().Height) }
	done := widgets.NewScrollingButton(d.say("help.close"), shown.Hide, turn)
	shown.SetButtons([]fyne.CanvasObject{widgets.OfWidth(done, buttonWidth)})
	d.present(shown, 660, 620)
	d.focus(done)
}

func (d *Dialogs) showPassages(titleKey string, passages []render.Passage) {
	var cards []fyne.CanvasObject
	for _, passage := range passages {
		card := widgets.NewCard(theme.ColorNameOverlayBackground, d.FailedDrawing)
		card.Display(passage)
		cards = append(cards, card)
	}
	column := widgets.NewColumn(10, 14, cards...)
	d.showPage(titleKey, column.Container, func(by float32) { column.ScrollTo(column.Scroll.Offset.Y + by) })
}

func listed(heading, text string) render.Passage {
	return render.Passage{Heading: heading, Text: text, Frame: render.Listed}
}

// ShowHistory shows the timeline.
func (d *Dialogs) ShowHistory() {
	var passages []render.Passage
	entries, err := lesson.History()
	if err != nil {
		passages = append(passages, listed(d.say("lesson.unreadable"), err.Error()))
	}
	for _, entry := range entries {
		passages = append(passages, listed(entry.Name.In(d.Lang), entry.Text.In(d.Lang)))
	}
	d.showPassages("help.history", passages)
}

// ShowShortcuts lists the plain keys, and then the shortcuts that the menus really have.
func (d *Dialogs) ShowShortcuts() {
	passages := []render.Passage{
		listed(d.say("help.keys.anywhere"), d.say("help.keys.anywhere_text")),
		listed(d.say("view.plots"), d.say("help.keys.plots_text")),
		listed(d.say("help.keys.focus"), d.say("help.keys.focus_text")),
	}
	for _, menu := range d.Window.MainMenu().Items {
		var lines []string
		for _, item := range menu.Items {
			if label, keys := labelAndKeys(item); keys != nil {
				lines = append(lines, keyNames(keys)+"\t"+strings.TrimSuffix(label, "…"))
			}
		}
		if len(lines) > 0 {
			passages = append(passages, listed(menu.Label, strings.Join(lines, "\n")))
		}
	}
	d.showPassages("help.shortcuts", passages)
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

// ShowAbout names the makers of the font and the libraries, and of every sample that an experiment offers.
func (d *Dialogs) ShowAbout() {
	var samples []string
	seen := map[string]bool{"": true}
	for _, e := range catalog.All() {
		if e.Input() == nil {
			continue
		}
		for _, source := range e.Input().Sources {
			if !seen[source.Credit] {
				seen[source.Credit] = true
				samples = append(samples, d.say(source.Label)+"\t"+d.say(source.Credit))
			}
		}
	}
	d.showPassages("help.about", []render.Passage{
		{Heading: about.Name + " " + about.Version, Text: d.say("help.credits.purpose")},
		listed(d.say("help.credits.fonts"), d.say("help.credits.fonts_text")),
		listed(d.say("help.credits.data"), strings.Join(samples, "\n")+"\n"+d.say("help.credits.data_text")),
		listed(d.say("help.credits.libraries"), d.say("help.credits.libraries_text")),
	})
}

// LicenceLines returns every file of assets/licences under its name.
func LicenceLines() (lines []string) {
	const ems = 50 // where long lines break

	paths, _ := fs.Glob(assets.Files, "licences/*") // the pattern is valid
	for _, file := range paths {
		text, _ := assets.Files.ReadFile(file) // embedded
		lines = append(lines, "■ "+path.Base(file), "")
		for line := range strings.Lines(string(text)) {
			lines = append(lines, render.Lines(strings.Join(strings.Fields(line), " "), ems)...)
		}
		lines = append(lines, "")
	}
	return lines
}

// ShowLicences uses a list, because only the rows in view of its thousands are then laid out.
func (d *Dialogs) ShowLicences() {
	lines := LicenceLines()
	list := widget.NewList(
		func() int { return len(lines) },
		func() fyne.CanvasObject {
			return widgets.NewText(" ", theme.ColorNameForeground, theme.SizeNameCaptionText)
		},
		func(i widget.ListItemID, row fyne.CanvasObject) { widgets.SetText(row.(*canvas.Text), lines[i]) },
	)
	list.HideSeparators, list.OnSelected = true, list.Unselect
	d.showPage("help.licences", list, func(by float32) { list.ScrollToOffset(list.GetScrollOffset() + by) })
}
