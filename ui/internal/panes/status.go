package panes

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Status stands beside the tabs, and says what the app itself is doing.
type Status struct {
	Kit
	Object *fyne.Container
	// Text is the whole message, of which the end may be cut off on screen.
	Text string

	line          *canvas.Text
	cancel, alarm *widgets.Button
}

// StatusView is what a [Status] shows.
type StatusView struct {
	Confirmation string
	Computing    bool
	Export       *workspace.Export
	// Alarm is why the work cannot be kept, or nil.
	Alarm error
}

// NewStatus returns an empty status, which calls explainAlarm when the user asks about its warning.
func NewStatus(kit Kit, explainAlarm func()) *Status {
	p := &Status{Kit: kit, line: widgets.NewText("", widgets.ColorNameQuiet, theme.SizeNameText)}
	p.line.Alignment = fyne.TextAlignTrailing
	p.cancel = p.button("window.cancel", nil, func() {})
	p.alarm = p.button("window.not_kept", theme.WarningIcon(), explainAlarm)
	p.alarm.Importance = widget.DangerImportance
	p.Object = widgets.Arrange(func() fyne.Size { return fyne.Size{} }, p.layOut, p.line, p.cancel, p.alarm)
	p.cancel.Hide()
	p.alarm.Hide()
	return p
}

// Display shows a status.
func (p *Status) Display(view StatusView) {
	text := view.Confirmation
	switch export := view.Export; {
	case export != nil && export.Share > 0:
		text = p.say("window.export.writing", "share", i18n.Fixed(100*export.Share, 0), "file", export.Name)
	case export != nil:
		text = p.say("window.export.computing", "file", export.Name)
	case text == "" && view.Computing:
		text = p.say("lab.working")
	}
	if view.Export != nil {
		p.cancel.OnTapped = view.Export.Cancel
	}
	cancelChanged := widgets.SetVisible(p.cancel, view.Export != nil)
	alarmChanged := widgets.SetVisible(p.alarm, view.Alarm != nil)
	if cancelChanged || alarmChanged || text != p.Text {
		p.Text = text
		p.layOut(p.Object.Size())
	}
}

func (p *Status) layOut(size fyne.Size) {
	right := size.Width
	for _, button := range []*widgets.Button{p.alarm, p.cancel} {
		if button.Visible() {
			width := button.MinSize().Width
			widgets.Place(button, right-width, 0, width, size.Height)
			right -= width + zoomed(8)
		}
	}
	text := p.Text
	for letters := len(text); letters > 0 && textWidth(text) > right; letters-- {
		text = oneLine(p.Text, letters)
	}
	widgets.SetText(p.line, text)
	widgets.Place(p.line, 0, 0, right, size.Height)
}
