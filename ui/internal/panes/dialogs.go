package panes

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Dialogs shows all that opens over the window. It is the [workspace.User].
type Dialogs struct {
	Kit
	Preferences preferences.Preferences
	// Opening is called before each dialog is shown, and TableTaken after a preview is accepted.
	Opening, TableTaken func()
	// Background runs work on a goroutine of its own, and then what that returns on the UI's.
	Background func(work func() (then func()))

	open []dialog.Dialog
}

// buttonWidth is the least width of a dialog's button, at normal zoom.
const buttonWidth = 90

// AnyOpen reports whether a dialog is open.
func (d *Dialogs) AnyOpen() bool { return len(d.open) > 0 }

// Dismiss closes the dialog on top.
func (d *Dialogs) Dismiss() { d.open[len(d.open)-1].Hide() }

// present shows a dialog at the given size, at normal zoom, or as large as the window allows.
func (d *Dialogs) present(shown dialog.Dialog, width, height float32) {
	d.Opening()
	d.open = append(d.open, shown)
	shown.SetOnClosed(func() {
		d.open = slices.DeleteFunc(d.open, func(other dialog.Dialog) bool { return other == shown })
		widgets.StopBlinking(d.Window.Canvas())
	})
	shown.Show()
	size := fyne.NewSize(widgets.Zoomed(width), widgets.Zoomed(height))
	shown.Resize(size.Min(d.Window.Canvas().Size().SubtractWidthHeight(24, 24)))
}

// newDialog returns a dialog with Cancel and the given buttons.
func (d *Dialogs) newDialog(title string, content fyne.CanvasObject, buttons ...*widgets.Button) *dialog.CustomDialog {
	shown := dialog.NewCustomWithoutButtons(title, content, d.Window)
	setButtons(shown, append([]*widgets.Button{d.button("window.cancel", nil, shown.Hide)}, buttons...)...)
	return shown
}

func setButtons(shown *dialog.CustomDialog, buttons ...*widgets.Button) {
	var row []fyne.CanvasObject
	for _, button := range buttons {
		least := func() fyne.Size { return button.MinSize().Max(fyne.NewSize(widgets.Zoomed(buttonWidth), 0)) }
		row = append(row, widgets.Arrange(least, button.Resize, button))
	}
	shown.SetButtons(row)
}

// Ask implements [workspace.User].
func (d *Dialogs) Ask(q workspace.Question) {
	content := container.NewVScroll(paragraph(q.Text).RichText)
	shown := dialog.NewCustomWithoutButtons(q.Title, content, d.Window)
	buttons := []*widgets.Button{d.button("window.ok", nil, shown.Hide)}
	if len(q.Answers) > 0 {
		buttons[0] = d.button("window.cancel", nil, shown.Hide)
	}
	for _, answer := range q.Answers {
		buttons = append(buttons, widgets.NewButton(answer.Label, nil, func() {
			shown.Hide()
			d.Guard(answer.Do)
		}))
	}
	primary(buttons[len(buttons)-1])
	setButtons(shown, buttons...)
	d.present(shown, 500, 220)
	// Enter never gives an answer that loses something: of a single one it is not known that it is safe.
	if len(q.Answers) == 1 {
		d.focus(buttons[0])
	} else {
		d.focus(buttons[len(buttons)-1])
	}
}

// AskName asks for one line of text.
func (d *Dialogs) AskName(titleKey, name string, chosen func(string)) {
	box := widgets.NewEntry()
	box.SetText(name)
	var shown *dialog.CustomDialog
	accept := func() {
		shown.Hide()
		chosen(box.Text)
	}
	box.OnSubmitted = func(string) { d.Guard(accept) }
	title := strings.TrimSuffix(d.say(titleKey), "…")
	shown = d.newDialog(title, container.NewVBox(box), primary(d.button("window.ok", nil, accept)))
	d.present(shown, 420, 0)
	d.focus(box)
	box.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// AskEncoding implements [workspace.User].
func (d *Dialogs) AskEncoding(cause error, chosen func(encoding string)) {
	list := widgets.NewSelect(table.Encodings, func(int) {})
	list.Display(max(slices.Index(table.Encodings, d.Preferences.Encoding()), 0))
	var shown *dialog.CustomDialog
	accept := primary(d.button("window.import.read_as", nil, func() {
		shown.Hide()
		chosen(list.Selected)
	}))
	content := container.NewVBox(paragraph(d.Lang.Explain(cause)).RichText, list)
	shown = d.newDialog(d.say("window.import.encoding"), content, accept)
	d.present(shown, 480, 240)
}
