package workspace

import (
	"context"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/recovery"
)

// Files ties the work to its file, and sees to it that nothing replaces unsaved work unasked.
type Files struct {
	parts
	course *Course
	// folder is the app's own.
	folder string

	// path is the file that Save writes to, once there is one, and stamp is what it held when last seen.
	path  string
	stamp disk.Stamp
	// saved is the work that need not be saved: the file's, or without a file a new document.
	// It is nil if that is not known, as for recovered work.
	saved *document.Document
	// writes holds back whatever would change those three until a save has ended.
	writes queue

	session *recovery.Session
	// kept is the work last given to the session.
	kept recovery.Work
	// left lists the unsaved work of windows that have ended.
	left []recovery.Left
	// resumeErr is why the last work could not be brought back.
	resumeErr error
}

// Unsaved reports whether the work differs from its file or, without one, from a new document.
func (f *Files) Unsaved() bool { return f.saved == nil || !f.saved.SameWork(f.editor.Document()) }

// Title returns the window's title, in which a star marks unsaved work.
func (f *Files) Title() string {
	app := f.messages.say("window.name")
	switch {
	case f.Unsaved():
		return "*" + f.name() + " — " + app
	case f.path != "":
		return f.name() + " — " + app
	}
	return app
}

func (f *Files) name() string {
	if f.path == "" {
		return f.messages.say("window.untitled")
	}
	return baseName(f.path)
}

func baseName(path string) string { return norm.NFC.String(filepath.Base(path)) }

// suggestedName returns the start of a name for a file about an experiment.
func suggestedName(e *lab.Experiment) string { return strings.ReplaceAll(e.ID, "/", "-") }

// fileNameFor keeps a title's first words, and nothing that a file's name cannot have.
func fileNameFor(title string) string {
	const mostWords = 6
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words[:min(len(words), mostWords)], "-")
}

// Save writes the work to its file, and asks for one if there is none.
func (f *Files) Save() { f.save(saving{}) }

// SaveAs asks for a file, and writes the work to it.
func (f *Files) SaveAs() { f.saveAs(saving{}) }

// saving is the occasion of a save.
type saving struct {
	// leave is set if the user is about to leave the work, and is called once that is saved.
	leave func()
}

func (f *Files) save(occasion saving) {
	f.writes.inTurn(func() {
		if f.path == "" {
			f.saveAs(occasion)
		} else {
			f.write(f.path, false, occasion)
		}
	})
}

func (f *Files) saveAs(occasion saving) {
	name := suggestedName(f.editor.Experiment())
	if l := f.editor.Document().Lesson(); l != nil && l.Title != (lesson.Words{}) {
		name = fileNameFor(l.Name(f.messages.lang))
	}
	if f.path != "" {
		name = baseName(f.path)
	}
	f.user.AskPath(Destination{
		Title: f.messages.say("window.menu.save"), Name: name, Extension: document.Extension,
		Chosen: func(path string) { f.replaceFile(path, occasion) },
	})
}

func (f *Files) replaceFile(path string, occasion saving) {
	f.writes.inTurn(func() { f.write(path, true, occasion) })
}

// write saves the work. Unless the user has agreed to replace whatever is there, the file must be as last seen.
func (f *Files) write(path string, agreed bool, occasion saving) {
	// Whoever chooses Save means what is on the screen. Whoever leaves was asked about their own work.
	if occasion.leave == nil && !f.course.InOwn() {
		f.editor.adoptLesson()
	}
	f.editor.Commit()
	work, lastSeen := f.editor.Document(), f.stamp
	f.writes.write(f.tasks, func(context.Context) func() {
		if disk.ReadOnly(path) {
			return func() { f.askAboutFile("window.save.read_only", path, occasion) }
		}
		if !agreed && disk.Changed(path, lastSeen) {
			replace := Answer{f.messages.say("window.save.replace"), func() { f.replaceFile(path, occasion) }}
			return func() { f.askAboutFile("window.save.changed", path, occasion, replace) }
		}
		stamp, err := work.Save(path)
		if err != nil {
			return func() { f.refuse(err) }
		}
		return func() {
			f.path, f.stamp, f.saved = path, stamp, &work
			f.remember(path)
			f.notify(WorkChanged)
			f.messages.Confirm(f.messages.say("window.save.done", "file", baseName(path)))
			if occasion.leave != nil {
				occasion.leave()
			}
		}
	})
}

// askAboutFile says why the file was not written, and offers another name after the given answers.
func (f *Files) askAboutFile(key, path string, occasion saving, answers ...Answer) {
	say := f.messages.say
	saveAs := Answer{say("window.menu.save_as"), func() { f.saveAs(occasion) }}
	f.user.Ask(Question{
		Title: say("window.save.not_yet"), Text: say(key, "file", baseName(path)), Answers: append(answers, saveAs),
	})
}

// remember puts a file first among the recent ones.
func (f *Files) remember(path string) {
	f.preferences.SetFolder(filepath.Dir(path))
	f.preferences.AddRecent(path)
	f.notify(FilesChanged)
}

// confirmReplace goes ahead once the work is saved, or the user has agreed to lose it.
func (f *Files) confirmReplace(proceed func()) {
	f.writes.inTurn(func() {
		f.editor.FinishMotion()
		if !f.Unsaved() {
			proceed()
			return
		}
		say := f.messages.say
		f.user.Ask(Question{
			Title: say("window.unsaved.title"), Text: f.describeUnsaved(),
			Answers: []Answer{
				{say("window.unsaved.discard"), func() { f.writes.inTurn(proceed) }},
				// The work may have changed again by the time it is written.
				{say("window.menu.save"), func() { f.save(saving{leave: func() { f.confirmReplace(proceed) }}) }},
			},
		})
	})
}

func (f *Files) describeUnsaved() string {
	say := f.messages.say
	text := say("window.unsaved.untitled")
	if f.path != "" {
		text = say("window.unsaved.changes", "file", f.name())
	}
	var names []string
	for _, t := range f.editor.Document().Tables() {
		if f.saved == nil || f.saved.Table(t.ID) != t {
			names = append(names, t.Title(f.messages.lang))
		}
	}
	if len(names) > 0 {
		text += " " + say("window.unsaved.tables", "tables", strings.Join(names, ", "))
	}
	return text
}

// New starts a new document.
func (f *Files) New() {
	f.confirmReplace(func() { f.adopt(recovery.Work{Document: document.New()}) })
}

// adopt makes other work the window's. What it replaces must be saved or given up.
func (f *Files) adopt(work recovery.Work) {
	f.editor.FinishMotion()
	f.standFor(work)
	f.editor.startOver(work.Document)
	f.course.OpenOwn()
}

func (f *Files) standFor(work recovery.Work) {
	f.path, f.stamp, f.saved = work.Path, work.Stamp, &work.Document
	if work.Unsaved {
		f.saved = nil
	}
}

// open adopts the work that was just read from a file.
func (f *Files) open(work recovery.Work) {
	seen := f.stamp
	f.confirmReplace(func() {
		// If the work has been saved to that very file meanwhile, it is newer than what was read.
		if f.stamp == seen || !disk.Changed(work.Path, work.Stamp) {
			f.adopt(work)
		}
	})
}
