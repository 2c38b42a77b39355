package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/homework"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/recovery"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Imports takes files and pasted text in.
type Imports struct {
	parts
	files *Files
}

// Open takes a file from Open, the recent files, a drop or the command line. A saved
// document shows the given experiment, if that is not nil, instead of its own.
func (im *Imports) Open(path string, show *lab.Experiment) {
	read := im.readTable
	switch {
	case document.IsSaved(path):
		read = func(path string) (func(), error) { return im.readDocument(path, show) }
	case homework.IsHandIn(path):
		read = im.readHandIn
	case im.editor.Experiment().TakesText() && !strings.EqualFold(filepath.Ext(path), ".xlsx"):
		read = im.readText
	}
	reading := im.messages.say("window.reading", "file", baseName(path))
	earlier := im.messages.status
	im.messages.Confirm(reading)
	im.tasks.start(func(context.Context) func() {
		use, err := read(path)
		return func() {
			if im.messages.status == reading {
				im.messages.Confirm(earlier)
			}
			if err != nil {
				im.refuse(err)
				return
			}
			im.files.remember(path)
			use()
		}
	})
}

// The next four run in the background, and return what to do with the file's contents.

func (im *Imports) readDocument(path string, show *lab.Experiment) (use func(), err error) {
	opened, stamp, err := document.Open(path)
	if show != nil {
		opened = opened.Showing(show)
	}
	work := recovery.Work{Document: opened, About: recovery.About{Path: path, Stamp: stamp}}
	return func() { im.files.open(work) }, err
}

func (im *Imports) readHandIn(path string) (use func(), err error) {
	work, _, err := homework.Open(path)
	if err != nil {
		return nil, i18n.NewError("lesson.fault.in_file", "file", baseName(path), "cause", err)
	}
	return func() { im.files.course.resume(baseName(path), work) }, nil
}

func (im *Imports) readText(path string) (use func(), err error) {
	contents, err := table.LoadText(path)
	return func() { im.useText(baseName(path), contents, "") }, err
}

func (im *Imports) readTable(path string) (use func(), err error) {
	contents, err := table.Load(path)
	return func() { im.preview(baseName(path), contents, false) }, err
}

// OpenExample takes one of the app's own saved files, as work that has no file yet.
func (im *Imports) OpenExample(name string) {
	file, err := assets.Files.Open("examples/" + name + document.Extension)
	var example document.Document
	if err == nil {
		example, err = document.Read(name, file)
	}
	if err != nil {
		im.refuse(err)
		return
	}
	im.files.confirmReplace(func() { im.files.adopt(recovery.Work{Document: example}) })
}

// Paste takes cells, or text, from the clipboard.
func (im *Imports) Paste(contents string) {
	if contents != "" && im.editor.Experiment().TakesText() {
		im.useText(im.messages.say("window.pasted"), []byte(contents), "")
	} else {
		im.PasteTable(contents)
	}
}

// PasteTable takes cells from the clipboard as a new table.
func (im *Imports) PasteTable(contents string) {
	if contents == "" {
		im.refuse(i18n.NewError("window.nothing_to_paste"))
		return
	}
	im.preview(im.messages.say("window.pasted"), []byte(contents), true)
}

func (im *Imports) preview(name string, contents []byte, pasted bool) {
	r := &Reader{parts: im.parts, Name: name, contents: contents, pasted: pasted, cancel: func() {}}
	r.Target = nearestTarget(im.editor.Experiment())
	r.Changed = func() {}
	im.user.Preview(r)
	r.read(nil, nil)
}

// useText gives text to the experiment in view, and asks for its encoding if it is not valid.
func (im *Imports) useText(name string, contents []byte, encoding string) {
	control := im.editor.Experiment().Document()
	if !im.editor.Experiment().TakesText() {
		return // the user went to another experiment while the file was read
	}
	text, err := table.DecodeText(name, contents, encoding)
	if err == nil {
		err = control.Check(text)
	}
	switch {
	case errors.Is(err, table.ErrEncoding):
		im.user.AskEncoding(err, func(chosen string) {
			im.preferences.SetEncoding(chosen)
			im.useText(name, contents, chosen)
		})
	case err != nil:
		im.refuse(err)
	default:
		im.editor.Revise(func(d document.Document) document.Document { return d.WithText(text) })
	}
}
