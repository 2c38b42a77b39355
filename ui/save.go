package ui

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

func (w *window) updateTitle() {
	title := w.say("window.name")
	if w.path != "" {
		title = norm.NFC.String(filepath.Base(w.path)) + " — " + title
	}
	w.native.SetTitle(title)
}

func (w *window) save() {
	if w.path == "" {
		w.saveAs()
		return
	}
	w.saveTo(w.path)
}

func (w *window) saveAs() {
	name := w.suggestedName("")
	if w.path != "" {
		name = filepath.Base(w.path)
	}
	w.askDestination("window.menu.save", name, func() string { return document.Extension }, nil, w.saveTo)
}

func (w *window) saveTo(path string) {
	w.finishMotion()
	work := w.history.Now()
	w.write(path, func() error { return work.Save(path) }, func() {
		w.path = path
		w.remember(path)
		w.updateTitle()
	})
}

// write makes a file in the background and says how that went.
func (w *window) write(path string, write func() error, written func()) {
	w.inBackground(func(context.Context) func() {
		if err := write(); err != nil {
			return func() { w.refuse(err) }
		}
		return func() {
			w.prefs.setFolder(filepath.Dir(path))
			w.tell(w.say("window.save.done", "file", path))
			written()
		}
	})
}

func (w *window) suggestedName(suffix string) string {
	return strings.ReplaceAll(w.experiment().ID, "/", "-") + suffix
}

// askDestination asks for a folder and a name. The toolkit's save dialog is not used,
// because it empties an existing file before the new contents are ready.
func (w *window) askDestination(titleKey, suggestion string, extension func() string, options fyne.CanvasObject, chosen func(path string)) {
	name, folder := widgets.NewEntry(), widgets.NewEntry()
	name.SetText(suggestion)
	if folder.SetText(w.prefs.folder()); folder.Text == "" {
		home, _ := os.UserHomeDir() // without one, the box is empty and the user fills it
		folder.SetText(home)
	}
	browse := widgets.NewButton(w.say("window.save.browse"), nil, func() {
		w.browse(dialog.NewFolderOpen(func(uri fyne.ListableURI, _ error) {
			if uri != nil {
				folder.SetText(filepath.FromSlash(uri.Path()))
			}
		}, w.native), "window.save.folder", folder.Text)
	})
	var d *dialog.CustomDialog
	accept := func() {
		path := strings.TrimSpace(name.Text)
		if path == "" {
			w.native.Canvas().Focus(name)
			return
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder.Text, path)
		}
		if !strings.EqualFold(filepath.Ext(path), extension()) {
			path += extension()
		}
		w.unlessKept(path, func() {
			d.Hide()
			chosen(path)
		})
	}
	name.OnSubmitted = func(string) { accept() }
	form := container.NewVBox(w.field("window.save.name", name), w.field("window.save.folder", container.NewBorder(nil, nil, nil, browse, folder)))
	if options != nil {
		form.Add(options)
	}
	d = w.newDialog(strings.TrimSuffix(w.say(titleKey), "…"), form, widgets.OfWidth(primaryButton(w.say("window.menu.save"), accept), 90))
	w.present(d, 540, 0)
	w.native.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// unlessKept goes ahead, after asking if that would replace a file.
func (w *window) unlessKept(path string, proceed func()) {
	if _, err := os.Lstat(path); err != nil {
		proceed()
		return
	}
	w.confirm(w.say("window.save.replace_title"), w.say("window.save.exists", "file", filepath.Base(path)), w.say("window.save.replace"), proceed)
}

// finished returns the scene of a request with all its background work done.
func (w *window) finished(request lab.Request) (lab.Scene, error) {
	return request.Experiment.Scene(w.life, request.State, request.Lang, &lab.Cache{})
}

func (w *window) request() lab.Request {
	return lab.Request{Experiment: w.experiment(), State: w.state(), Lang: w.lang}
}

func (w *window) exportFigures() {
	var (
		format  = render.PNG
		picture = render.Picture{Page: render.Slide}
		names   []string
	)
	for _, f := range render.Formats {
		names = append(names, strings.ToUpper(string(f)))
	}
	formats := widgets.NewOptions(names, func(i int) { format = render.Formats[i] })
	pages := widgets.NewOptions([]string{w.say("window.save.slide"), w.say("window.save.print")}, func(i int) {
		picture.Page = []render.Page{render.Slide, render.Print}[i]
	})
	readouts := widgets.NewCheck(w.say("window.save.readouts"), nil)
	dark := widgets.NewCheck(w.say("window.save.dark"), nil)
	options := container.NewGridWithColumns(2, w.field("window.save.format", formats), w.field("window.save.size", pages))
	extension := func() string { return "." + string(format) }
	w.askDestination("window.menu.export_figures", w.suggestedName(""), extension, container.NewVBox(options, container.NewGridWithColumns(2, readouts, dark)), func(path string) {
		request, withReadouts := w.request(), readouts.Checked
		picture.Look.Dark = dark.Checked
		w.write(path, func() error {
			scene, err := w.finished(request)
			if err != nil {
				return err
			}
			if picture.Figures = scene.Figures; withReadouts {
				picture.Readouts = scene.Readouts
			}
			return document.WriteFile(path, func(file io.Writer) error { return picture.Write(file, format) })
		}, func() {})
	})
}

// sheetKind is a table that can be exported. From returns nil if a scene has none.
type sheetKind struct {
	label, suffix string
	from          func(lab.Result) func() []table.Column
}

var sheetKinds = []sheetKind{
	{"window.menu.export_data", "-data", func(r lab.Result) func() []table.Column {
		if r.Scene.Data != nil || r.State.Data == nil || r.State.Data.Rows() == 0 {
			return r.Scene.Data
		}
		return func() []table.Column { return r.State.Data.Sheet(r.Lang) }
	}},
	{"window.menu.export_terms", "-terms", func(r lab.Result) func() []table.Column {
		if r.Scene.PerRow == nil {
			return r.Scene.Terms
		}
		return func() []table.Column { return append(r.State.Data.Sheet(r.Lang), r.Scene.PerRow()...) }
	}},
	{"window.menu.export_trace", "-trace", func(r lab.Result) func() []table.Column { return r.Scene.Trace }},
}

func (w *window) exportSheet(kind sheetKind) {
	w.askDestination(kind.label, w.suggestedName(kind.suffix), func() string { return ".csv" }, nil, func(path string) {
		result := lab.Result{Request: w.request()}
		w.write(path, func() (err error) {
			if result.Scene, err = w.finished(result.Request); err != nil {
				return err
			}
			var columns []table.Column
			if build := kind.from(result); build != nil {
				columns = build()
			}
			return document.WriteFile(path, func(file io.Writer) error { return table.WriteCSV(file, columns) })
		}, func() {})
	})
}

func (w *window) copyReadouts() {
	w.app.Clipboard().SetContent(w.result.Scene.Summary())
	w.tell(w.say("window.copied"))
}

func (w *window) confirmResetAll() {
	w.confirm(strings.TrimSuffix(w.say("window.menu.reset_all"), "…"), w.say("window.reset_all"), w.say("window.reset"), w.resetAll)
}

// resetAll leaves nothing of this class for the next, not even to undo.
func (w *window) resetAll() {
	w.finishMotion()
	w.history, w.path = document.NewHistory(document.New()), ""
	clear(w.opened)
	w.prefs.clearRecent()
	w.lesson.forget()
	w.frame = nil
	w.rebuild()
	w.commit()
}
