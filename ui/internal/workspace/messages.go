package workspace

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Messages holds what the app says beyond the scene.
type Messages struct {
	lang   i18n.Language
	notify func(Change)

	remark Remark
	status string
	alarm  error
}

// Remark takes the place of the scene's notice until the next change.
type Remark struct {
	figure.Notice
	// Remedy, if set, is a button beside it.
	Remedy *Answer
}

// Over returns the remark to show over a scene's notice, if any. Only a warning covers a warning.
func (m *Messages) Over(notice figure.Notice) (remark Remark, shown bool) {
	return m.remark, m.remark.Text != "" && (m.remark.Warning || !notice.Warning)
}

// Status returns the short confirmation beside the tabs, which lasts until the next change.
func (m *Messages) Status() string { return m.status }

// Alarm returns why the work is not being kept for the next start, for as long as that is so.
func (m *Messages) Alarm() error { return m.alarm }

// Warn shows an error under the board.
func (m *Messages) Warn(err error) { m.warnWith(err, nil) }

func (m *Messages) warnWith(err error, remedy *Answer) {
	m.remark = Remark{figure.Notice{Text: m.lang.Explain(err), Warning: true}, remedy}
	m.notify(MessagesChanged)
}

// Tell shows a hint under the board.
func (m *Messages) Tell(text string) {
	m.remark = Remark{Notice: figure.Notice{Text: text}}
	m.notify(MessagesChanged)
}

// Confirm sets the status.
func (m *Messages) Confirm(text string) {
	m.status = text
	m.notify(MessagesChanged)
}

func (m *Messages) setAlarm(err error) {
	m.alarm = err
	m.notify(MessagesChanged)
}

// clear removes what lasts only until the next change.
func (m *Messages) clear() {
	if m.remark.Text != "" || m.status != "" {
		m.remark, m.status = Remark{}, ""
		m.notify(MessagesChanged)
	}
}

func (m *Messages) say(key string, args ...any) string { return m.lang.Say(key, args...) }
