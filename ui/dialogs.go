package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// present shows a dialog at the given size, at normal zoom, or as large as the window allows.
// Escape dismisses it.
func (w *window) present(d dialog.Dialog, width, height float32) {
	w.finishMotion()
	w.dialogs = append(w.dialogs, d)
	d.SetOnClosed(func() { w.dialogs = slices.DeleteFunc(w.dialogs, func(open dialog.Dialog) bool { return open == d }) })
	d.Show()
	size := fyne.NewSize(widgets.Zoomed(width), widgets.Zoomed(height))
	d.Resize(size.Min(w.native.Canvas().Size().SubtractWidthHeight(24, 24)))
}

func (w *window) dialogOpen() bool { return len(w.dialogs) > 0 }

func (w *window) dismissDialog() { w.dialogs[len(w.dialogs)-1].Hide() }

// newDialog returns a dialog with Cancel and the given buttons.
func (w *window) newDialog(title string, content fyne.CanvasObject, buttons ...fyne.CanvasObject) *dialog.CustomDialog {
	d := dialog.NewCustomWithoutButtons(title, content, w.native)
	d.SetButtons(append([]fyne.CanvasObject{widgets.OfWidth(widgets.NewButton(w.say("window.cancel"), nil, d.Hide), 90)}, buttons...))
	return d
}

func primaryButton(label string, tapped func()) *widgets.Button {
	button := widgets.NewButton(label, nil, tapped)
	button.Importance = widget.HighImportance
	return button
}

func paragraph(text string) fyne.CanvasObject {
	return container.NewVScroll(widgets.NewParagraph(text, theme.ColorNameForeground, theme.SizeNameText).RichText)
}

// refuse says why something that the user asked for was not done.
func (w *window) refuse(err error) {
	d := dialog.NewCustomWithoutButtons(w.say("window.refused"), paragraph(w.lang.Explain(err)), w.native)
	ok := primaryButton(w.say("window.ok"), d.Hide)
	d.SetButtons([]fyne.CanvasObject{widgets.OfWidth(ok, 90)})
	w.present(d, 480, 210)
	w.native.Canvas().Focus(ok)
}

// confirm asks before an action.
func (w *window) confirm(title, question, verb string, action func()) {
	var d *dialog.CustomDialog
	d = w.newDialog(title, paragraph(question), widgets.OfWidth(primaryButton(verb, func() {
		d.Hide()
		action()
	}), 110))
	w.present(d, 480, 210)
}

// field returns a control under its name.
func (w *window) field(key string, control fyne.CanvasObject) *fyne.Container {
	return container.NewVBox(widgets.NewText(w.say(key), widgets.ColorNameQuiet, theme.SizeNameCaptionText), control)
}
