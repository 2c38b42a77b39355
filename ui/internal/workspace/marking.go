package workspace

import (
	"bytes"
	"context"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/homework"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Marking marks a folder of hand-ins against the document's lesson.
type Marking struct {
	parts
	course *Course
	files  *Files

	// Marks is nil until a folder is marked. Meanwhile Share says how far that has come, and Err why it failed.
	Marks *homework.Marks
	Share float64
	Err   error
	// Changed is called whenever those change.
	Changed func()
	cancel  context.CancelFunc
}

// Possible reports whether the document has homework to mark.
func (m *Marking) Possible() bool {
	l := m.editor.Document().Lesson()
	return l != nil && l.Homework
}

// Current reports whether there are marks for the lesson as it is now.
func (m *Marking) Current() bool {
	return m.Marks != nil && m.Marks.Lesson == m.editor.Document().Lesson()
}

// Mark starts to mark a folder.
func (m *Marking) Mark(folder string) {
	m.Cancel()
	m.Marks, m.Share, m.Err = nil, 0, nil
	l, path, lang := m.editor.Document().Lesson(), m.files.path, m.messages.lang
	m.cancel = m.tasks.start(func(ctx context.Context) func() {
		progress := m.tasks.reporter(ctx, func(share float64) {
			m.Share = share
			m.Changed()
		})
		marks, err := homework.MarkFolder(ctx, l, path, folder, lang, progress)
		return func() {
			m.Marks, m.Err = marks, err
			m.Changed()
		}
	})
}

// Cancel stops the marking under way.
func (m *Marking) Cancel() {
	if m.cancel != nil {
		m.cancel()
	}
}

// Export asks where to write the marks as CSV.
func (m *Marking) Export() {
	marks, say := m.Marks, m.messages.say
	write := func(path string) {
		var csv bytes.Buffer
		err := table.WriteCSV(&csv, marks.Columns())
		if err == nil {
			err = disk.WriteBytes(path, csv.Bytes())
		}
		if err != nil {
			m.refuse(err)
			return
		}
		m.messages.Confirm(say("window.save.done", "file", baseName(path)))
	}
	m.user.AskPath(Destination{Title: say("homework.marks.export"), Name: "marks", Extension: ".csv", Chosen: write})
}

// Review shows a student's screen as they left it, at a step.
func (m *Marking) Review(row, step int) {
	if m.Current() {
		marked := &m.Marks.Rows[row]
		m.course.sit(&Sitting{Work: marked.Work, Marked: marked}, step)
	}
}
