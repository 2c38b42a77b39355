package ui

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// chooseFile asks for a file to open.
func (w *window) chooseFile() {
	d := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		switch {
		case err != nil:
			w.refuse(err)
		case file != nil:
			_ = file.Close() // only its path is wanted
			w.open(filepath.FromSlash(file.URI().Path()), nil)
		}
	}, w.native)
	w.browse(d, "window.open_title", w.prefs.folder())
}

// browse shows one of the toolkit's file dialogs, starting in a folder if that exists.
func (w *window) browse(d *dialog.FileDialog, titleKey, folder string) {
	d.SetTitleText(w.say(titleKey))
	d.SetView(dialog.ListView)
	if start, err := storage.ListerForURI(storage.NewFileURI(folder)); err == nil && folder != "" {
		d.SetLocation(start)
	}
	w.present(d, 820, 560)
	translatePlaces(w.native.Canvas().Overlays().Top(), w.lang)
}

func (w *window) dropped(_ fyne.Position, files []fyne.URI) {
	switch {
	case w.dialogOpen() || len(files) == 0:
	case len(files) > 1:
		w.refuse(i18n.NewError("window.one_file"))
	default:
		w.open(filepath.FromSlash(files[0].Path()), nil)
	}
}

// open takes a file from Open, the recent files, a drop or the command line. A saved
// document shows the given experiment, if that is not nil, instead of its own.
func (w *window) open(path string, show *lab.Experiment) {
	name := norm.NFC.String(filepath.Base(path))
	text := w.experiment().Document()
	w.tell(w.say("window.reading", "file", name))
	w.inBackground(func(context.Context) func() {
		var (
			use      func()
			contents []byte
			err      error
		)
		switch {
		case document.IsSaved(path):
			var work document.Document
			work, err = document.Open(path)
			use = func() { w.adopt(work, path, show) }
		case text != nil && !strings.EqualFold(filepath.Ext(path), ".xlsx"):
			contents, err = table.LoadText(path)
			use = func() { w.importText(name, contents, "") }
		default:
			contents, err = table.Load(path)
			use = func() { w.importTable(name, contents) }
		}
		return func() {
			if w.view.clearMessage(); err != nil {
				w.refuse(err)
				return
			}
			w.remember(path)
			use()
		}
	})
}

// remember puts a file first among the recent ones.
func (w *window) remember(path string) {
	w.prefs.setFolder(filepath.Dir(path))
	w.prefs.addRecent(path)
	w.menu = newMenu(w)
}

// adopt replaces all the work with a saved document. Undo brings the work back.
func (w *window) adopt(work document.Document, path string, show *lab.Experiment) {
	if show != nil {
		work = work.Showing(show)
	}
	clear(w.opened)
	w.replaceWork(func(document.Document) document.Document { return work })
	w.path = path
	w.updateTitle()
}

// paste takes cells, or text, from the clipboard.
func (w *window) paste() {
	name, contents := w.say("window.pasted"), []byte(w.app.Clipboard().Content())
	switch {
	case len(contents) == 0:
		w.refuse(i18n.NewError("window.nothing_to_paste"))
	case w.experiment().Document() != nil:
		w.importText(name, contents, "")
	default:
		w.importTable(name, contents)
	}
}

// importText gives text to the experiment in view, and asks for its encoding if it is not valid.
func (w *window) importText(name string, contents []byte, encoding string) {
	control := w.experiment().Document()
	if control == nil {
		return // the user went to another experiment while the file was read
	}
	text, err := table.DecodeText(name, contents, encoding)
	if err == nil {
		err = control.Check(text)
	}
	switch {
	case errors.Is(err, table.ErrEncoding):
		w.askEncoding(err, func(chosen string) { w.importText(name, contents, chosen) })
	case err != nil:
		w.refuse(err)
	default:
		w.do(func(s lab.State) lab.State { return control.Set(s, text) })
	}
}

func (w *window) askEncoding(cause error, chosen func(encoding string)) {
	list := widgets.NewSelect(table.Encodings, func(int) {})
	if list.Display(0); w.prefs.encoding() != "" {
		list.Selected = w.prefs.encoding()
	}
	message := widgets.NewParagraph(w.lang.Explain(cause), theme.ColorNameForeground, theme.SizeNameText)
	var d *dialog.CustomDialog
	d = w.newDialog(w.say("window.import.encoding"), container.NewVBox(message.RichText, list), primaryButton(w.say("window.import.read_as"), func() {
		d.Hide()
		w.prefs.setEncoding(list.Selected)
		chosen(list.Selected)
	}))
	w.present(d, 480, 240)
}
