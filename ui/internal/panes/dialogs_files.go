package panes

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// AskFile asks for a file to open.
func (d *Dialogs) AskFile(chosen func(path string)) {
	browser := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		switch {
		case err != nil:
			d.Ask(workspace.Question{Title: d.say("window.refused"), Text: d.Lang.Explain(disk.Explain(err))})
		case file != nil:
			_ = file.Close() // only its path is wanted
			chosen(filepath.FromSlash(file.URI().Path()))
		}
	}, d.Window)
	d.browse(browser, "window.open_title", d.Preferences.Folder())
}

// browse shows one of the toolkit's file dialogs, starting in a folder if that exists.
func (d *Dialogs) browse(browser *dialog.FileDialog, titleKey, folder string) {
	browser.SetTitleText(d.say(titleKey))
	browser.SetView(dialog.ListView)
	if start, err := storage.ListerForURI(storage.NewFileURI(folder)); err == nil && folder != "" {
		browser.SetLocation(start)
	}
	d.present(browser, 820, 560)
	translatePlaces(d.Window.Canvas().Overlays().Top(), d.Lang)
}

// AskPath implements [workspace.User].
func (d *Dialogs) AskPath(destination workspace.Destination) { d.askPath(&destination, nil) }

// askPath asks for a folder and a name, above options that may change the destination's extension.
// The toolkit's save dialog is not used, because it empties an existing file before the new contents are ready.
func (d *Dialogs) askPath(destination *workspace.Destination, options fyne.CanvasObject) {
	name, folder := widgets.NewEntry(), widgets.NewEntry()
	name.SetText(destination.Name)
	folder.SetText(d.startFolder())
	browse := d.button("window.save.browse", nil, func() { d.askFolder(folder) })
	var shown *dialog.CustomDialog
	accept := func() {
		if strings.TrimSpace(name.Text) == "" {
			d.focus(name)
			return
		}
		if destination.Check != nil {
			if err := destination.Check(); err != nil {
				d.Ask(workspace.Question{Title: d.say("window.refused"), Text: d.Lang.Explain(err)})
				return
			}
		}
		path := completePath(folder.Text, name.Text, destination.Extension)
		first := path
		if destination.First != nil {
			first = destination.First(path)
		}
		d.confirmOverwrite(first, func() {
			shown.Hide()
			destination.Chosen(path)
		})
	}
	name.OnSubmitted = func(string) { d.Guard(accept) }
	folder.OnSubmitted = name.OnSubmitted
	form := container.NewVBox(
		d.field("window.save.name", name),
		d.field("window.save.folder", container.NewBorder(nil, nil, nil, browse, folder)))
	if options != nil {
		form.Add(options)
	}
	save := primary(d.button("window.menu.save", nil, accept))
	shown = d.newDialog(strings.TrimSuffix(destination.Title, "…"), form, save)
	d.present(shown, 540, 0)
	d.focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (d *Dialogs) startFolder() string {
	if folder := d.Preferences.Folder(); folder != "" {
		return folder
	}
	home, _ := os.UserHomeDir() // without one, the box is empty and the user fills it
	return home
}

func (d *Dialogs) askFolder(box *widgets.Entry) {
	browser := dialog.NewFolderOpen(func(uri fyne.ListableURI, _ error) {
		if uri != nil {
			box.SetText(filepath.FromSlash(uri.Path()))
		}
	}, d.Window)
	d.browse(browser, "window.save.folder", box.Text)
}

func completePath(folder, name, extension string) string {
	path := strings.TrimSpace(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	if !strings.EqualFold(filepath.Ext(path), extension) {
		path += extension
	}
	return path
}

// confirmOverwrite goes ahead, after asking if that would replace a file.
func (d *Dialogs) confirmOverwrite(path string, proceed func()) {
	if _, err := os.Lstat(path); err != nil {
		proceed()
		return
	}
	d.Ask(workspace.Question{
		Title: d.say("window.save.replace_title"), Text: d.say("window.save.exists", "file", filepath.Base(path)),
		Answers: []workspace.Answer{{Label: d.say("window.save.replace"), Do: proceed}},
	})
}
