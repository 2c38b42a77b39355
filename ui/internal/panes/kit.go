// Package panes holds the parts of the window. Each is handed what it shows, and reports what the
// user did to a small part of the workspace. No pane knows another, and none holds any work, so
// all are simply made anew when the language or the look changes.
package panes

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/mattn/go-runewidth"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// Kit is what every pane needs.
type Kit struct {
	Lang   i18n.Language
	Window fyne.Window
	// Guard runs a function, and contains its panic.
	Guard func(func())
	// FailedDrawing reports a panic in the middle of the toolkit's painting.
	FailedDrawing func(*lab.Fault)
}

func (k Kit) say(key string, args ...any) string { return k.Lang.Say(key, args...) }

func (k Kit) focused() fyne.Focusable { return k.Window.Canvas().Focused() }

func (k Kit) focus(o fyne.Focusable) { k.Window.Canvas().Focus(o) }

func (k Kit) guarded(action func()) func() { return func() { k.Guard(action) } }

// button returns a button with a message on it.
func (k Kit) button(key string, icon fyne.Resource, action func()) *widgets.Button {
	return widgets.NewButton(k.say(key), icon, k.guarded(action))
}

// field returns a control under its name.
func (k Kit) field(key string, control fyne.CanvasObject) *fyne.Container {
	return container.NewVBox(caption(k.say(key)), control)
}

func primary(button *widgets.Button) *widgets.Button {
	button.Importance = widget.HighImportance
	return button
}

// trailing puts a button's icon after its text.
func trailing(button *widgets.Button) *widgets.Button {
	button.IconPlacement = widget.ButtonIconTrailingText
	return button
}

func label(text string) fyne.CanvasObject {
	return widgets.Inset(widgets.NewText(text, theme.ColorNameForeground, theme.SizeNameText), 0, 0, 1, 0)
}

func caption(text string) *canvas.Text {
	return widgets.NewText(text, widgets.ColorNameQuiet, theme.SizeNameCaptionText)
}

func paragraph(text string) widgets.Paragraph {
	return widgets.NewParagraph(text, theme.ColorNameForeground, theme.SizeNameText)
}

func smallPrint() widgets.Paragraph {
	return widgets.NewParagraph("", widgets.ColorNameQuiet, theme.SizeNameCaptionText)
}

// zoomed returns a length at the current zoom, in whole units so that edges stay sharp.
func zoomed(length float32) float32 { return float32(int(widgets.Zoomed(length))) }

func textWidth(text string) float32 {
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width
}

// oneLine returns the start of a text, as wide as so many Latin letters at most.
func oneLine(text string, width int) string {
	start := strings.ToValidUTF8(text[:min(len(text), 10*width)], "")
	return runewidth.Truncate(strings.Join(strings.Fields(start), " "), width, "…")
}

// distinct numbers the names that have come before, since the options of a list must differ.
func distinct(names []string) []string {
	numbered, taken := make([]string, len(names)), map[string]bool{}
	for i, name := range names {
		numbered[i] = name
		for n := 2; taken[numbered[i]]; n++ {
			numbered[i] = name + " (" + i18n.Count(n) + ")"
		}
		taken[numbered[i]] = true
	}
	return numbered
}
