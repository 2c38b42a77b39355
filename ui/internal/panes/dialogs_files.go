package panes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/desktop"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// AskPath implements [workspace.User].
func (d *Dialogs) AskPath(destination workspace.Destination) { d.askPath(&destination, nil) }

// askPath asks for a folder and a name, above options that may change the destination's extension.
// The toolkit's save dialog is not used, because it empties an existing file before the new contents are ready.
func (d *Dialogs) askPath(destination *workspace.Destination, options fyne.CanvasObject) {
	name, folder := widgets.NewEntry(), widgets.NewEntry()
	name.SetText(destination.Name)
	folder.SetText(d.startFolder())
	browse := d.button("window.save.browse", nil, func() {
		d.askFolderFrom("window.save.folder", folder.Text, folder.SetText)
	})
	var shown *dialog.CustomDialog
	accept := func() {
		if strings.TrimSpace(name.Text) == "" {
			d.focus(name)
			return
		}
		d.checkPath(shown, *destination, folder.Text, name.Text)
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
	shown = d.newDialog(strings.TrimSuffix(destination.Title, "…"), container.NewVScroll(form), save)
	d.present(shown, 540, form.MinSize().Height/widgets.Zoomed(1)+dialogFrame)
	d.focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// dialogFrame is the height of a dialog's title and buttons, at normal zoom.
const dialogFrame = 104

func (d *Dialogs) startFolder() string {
	if folder := d.Preferences.Folder(); folder != "" {
		return folder
	}
	home, _ := os.UserHomeDir() // without one, the box is empty and the user fills it
	return home
}

// checkPath closes the dialog and hands the path over, unless something is wrong with it or
// the user will not have a file replaced. The disk is asked in the background, since it may be far away.
func (d *Dialogs) checkPath(shown dialog.Dialog, destination workspace.Destination, folder, name string) {
	refuse := func(err error) {
		d.Ask(workspace.Question{Title: d.say("window.refused"), Text: d.Lang.Explain(err)})
	}
	if destination.Check != nil {
		if err := destination.Check(); err != nil {
			refuse(err)
			return
		}
	}
	d.Background(func() func() {
		path, err := completePath(folder, name, destination)
		first := path
		if destination.First != nil {
			first = destination.First(path)
		}
		_, absent := os.Lstat(first)
		proceed := func() {
			shown.Hide()
			d.Preferences.SetFolder(filepath.Dir(path)) // where to tidy up, should the write be killed
			destination.Chosen(path)
		}
		return func() {
			switch {
			case slices.Index(d.open, shown) != len(d.open)-1 || !d.AnyOpen(): // cancelled, or answered already
			case err != nil:
				refuse(err)
			case absent != nil:
				proceed()
			default:
				d.confirmReplacing(first, proceed)
			}
		}
	})
}

// completePath joins what is typed in the two boxes. The name may be a whole path, of a file or of its folder.
func completePath(typedFolder, typedName string, destination workspace.Destination) (string, error) {
	home, _ := os.UserHomeDir() // without one, a relative folder starts where the app did
	folder, folderErr := desktop.Resolve(typedFolder, home)
	path, err := desktop.Resolve(typedName, "")
	switch {
	case err != nil:
		return "", err
	case filepath.IsAbs(path):
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, destination.Name)
		}
	case folderErr != nil:
		return "", folderErr
	default:
		path = filepath.Join(folder, path)
	}
	if !strings.EqualFold(filepath.Ext(path), destination.Extension) {
		path += destination.Extension
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return "", unreachable(filepath.Dir(path), err)
	}
	return path, nil
}

func (d *Dialogs) confirmReplacing(path string, proceed func()) {
	d.Ask(workspace.Question{
		Title: d.say("window.save.replace_title"), Text: d.say("window.save.exists", "file", filepath.Base(path)),
		Answers: []workspace.Answer{{Label: d.say("window.save.replace"), Do: proceed}},
	})
}
