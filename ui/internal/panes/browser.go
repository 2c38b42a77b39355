package panes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/desktop"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// AskFile asks for a file to open.
func (d *Dialogs) AskFile(chosen func(path string)) {
	b := &browser{Dialogs: d, chosen: chosen}
	b.show("window.open_title", d.startFolder())
}

// AskFolder asks for a folder that exists, under the title with the given key.
func (d *Dialogs) AskFolder(titleKey string, chosen func(path string)) {
	d.askFolderFrom(titleKey, d.startFolder(), chosen)
}

func (d *Dialogs) askFolderFrom(titleKey, start string, chosen func(path string)) {
	b := &browser{Dialogs: d, wantsFolder: true, chosen: chosen}
	b.show(titleKey, start)
}

// browser is the dialog that finds a file or a folder. The toolkit's own has no box for a path,
// and cannot reach a shared folder on Windows. The disk is read in the background, since it may be far away.
type browser struct {
	*Dialogs
	wantsFolder bool
	chosen      func(path string)

	shown   *dialog.CustomDialog
	box     *widgets.Entry
	list    *widgets.List
	message widgets.Paragraph

	folder  string
	entries []disk.Entry
	// visits counts what was asked of the disk, so that only the latest answer is taken.
	visits int
}

func (b *browser) show(titleKey, start string) {
	b.box, b.list, b.message = widgets.NewEntry(), widgets.NewList(b.click), smallPrint()
	b.box.PlaceHolder = b.say("window.browse.path")
	b.box.OnSubmitted = func(typed string) { b.Guard(func() { b.submit(typed) }) }
	up := widgets.NewButton("", theme.MoveUpIcon(), b.guarded(func() { b.visit(filepath.Dir(b.folder), false) }))
	top := container.NewBorder(nil, nil, up, nil, b.box)
	entries := container.NewStack(canvas.NewRectangle(theme.Color(theme.ColorNameInputBackground)), b.list)
	content := container.NewBorder(top, b.message.RichText, widgets.OfWidth(b.newPlaces(), 180), nil, entries)

	buttons := []*widgets.Button{b.button("window.browse.open", nil, func() { b.visit(b.box.Text, false) })}
	if b.wantsFolder {
		const newFolder = "window.browse.new_folder"
		buttons = []*widgets.Button{
			b.button(newFolder, nil, func() { b.AskName(newFolder, "", b.makeFolder) }),
			b.button("window.browse.choose", nil, func() { b.visit(b.box.Text, true) }),
		}
	}
	primary(buttons[len(buttons)-1])
	b.shown = b.newDialog(strings.TrimSuffix(b.say(titleKey), "…"), content, buttons...)
	b.present(b.shown, 780, 540)
	b.focus(b.box)
	b.folder, _ = os.UserHomeDir() // for relative paths, should the start be gone
	b.visit(start, false)
}

func (b *browser) newPlaces() *widgets.List {
	var places []desktop.Place
	list := widgets.NewList(func(i int) { b.visit(places[i].Path, false) })
	b.Background(func() func() {
		found := desktop.Places()
		return func() {
			places = found
			var items []widgets.Item
			for _, place := range places {
				items = append(items, widgets.Item{Text: place.Name(b.Lang), Icon: theme.FolderIcon()})
			}
			list.Display(items)
		}
	})
	return list
}

// submit opens what is typed. Enter on the folder that is open already chooses it.
func (b *browser) submit(typed string) { b.visit(typed, b.wantsFolder && typed == b.folder) }

// click puts an entry's path in the box, or opens it if that is there already.
func (b *browser) click(index int) {
	path := b.entries[index].Path
	if path == b.box.Text {
		b.visit(path, false)
		return
	}
	b.setPath(path)
	b.displayEntries()
}

func (b *browser) setPath(path string) {
	b.focus(b.box)
	b.box.SetText(path)
	b.box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
	b.box.TypedShortcut(&fyne.ShortcutSelectAll{}) // so that typing or pasting replaces it
}

// visit goes into a folder or, with take, chooses it. A file is chosen at once.
func (b *browser) visit(typed string, take bool) {
	b.visits++
	visit, from, before := b.visits, b.folder, b.box.Text
	b.message.Set(b.say("window.reading", "file", oneLine(typed, 90)), widgets.ColorNameQuiet)
	b.Background(func() func() {
		found, err := look(typed, from)
		return func() {
			switch {
			case visit != b.visits || !slices.Contains(b.open, dialog.Dialog(b.shown)):
			case err != nil:
				b.complain(err)
			case b.wantsFolder && !found.IsFolder:
				b.complain(i18n.NewError("window.browse.not_a_folder"))
			case take || !found.IsFolder:
				b.shown.Hide()
				b.chosen(found.Path)
			default:
				b.enter(found, b.box.Text == before)
			}
		}
	})
}

func (b *browser) complain(err error) { b.message.Set(b.Lang.Explain(err), theme.ColorNameError) }

// sighting is a file, or a folder with its entries.
type sighting struct {
	disk.Entry
	entries []disk.Entry
}

func look(typed, from string) (found sighting, err error) {
	found.Path, err = desktop.Resolve(typed, from)
	if err != nil {
		return found, err
	}
	info, err := os.Stat(found.Path)
	if err == nil && info.IsDir() {
		found.IsFolder = true
		found.entries, err = disk.List(found.Path)
	}
	if err != nil {
		return found, unreachable(found.Path, err)
	}
	return found, nil
}

func unreachable(path string, cause error) error {
	return i18n.NewError("window.browse.unreachable", "path", oneLine(path, 120), "cause", disk.Explain(cause))
}

// enter shows a folder. What the user has typed meanwhile stays in the box.
func (b *browser) enter(found sighting, replacePath bool) {
	b.folder, b.entries = found.Path, found.entries
	if replacePath {
		b.setPath(b.folder)
	}
	b.message.Set(b.say("window.browse.hint"), widgets.ColorNameQuiet)
	b.displayEntries()
	b.list.ScrollToTop()
}

func (b *browser) displayEntries() {
	folderIcon, fileIcon := theme.FolderIcon(), theme.FileIcon()
	items := make([]widgets.Item, len(b.entries))
	for i, entry := range b.entries {
		items[i] = widgets.Item{Text: entry.Name, Icon: fileIcon, Marked: entry.Path == b.box.Text}
		if entry.IsFolder {
			items[i].Icon = folderIcon
		}
	}
	b.list.Display(items)
}

func (b *browser) makeFolder(name string) {
	path := filepath.Join(b.folder, strings.TrimSpace(name))
	b.Background(func() func() {
		if err := os.MkdirAll(path, 0o777); err != nil {
			return func() { b.complain(disk.Explain(err)) }
		}
		return func() { b.visit(path, false) }
	})
}
