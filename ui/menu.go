package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/desktop"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/recovery"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// line stands between the items of a menu.
var line = panes.Command{}

func (w *window) newMenus() *panes.Menus {
	all := []panes.Command{w.fileMenu(), w.editMenu(), w.viewMenu(), w.goMenu(), w.lessonMenu(), w.helpMenu()}
	menus := panes.NewMenus(w.dialogs.Kit, all, w.dialogs.AnyOpen, w.view.finishInput)
	menus.Install(!w.place.presenting)
	also := func(shortcut fyne.Shortcut, do func()) {
		w.native.Canvas().AddShortcut(shortcut, func(fyne.Shortcut) { menus.Run(panes.Command{Do: do}) })
	}
	// "+" is Shift and "=" on most keyboards, or on the keypad.
	also(panes.ShiftKey(fyne.KeyEqual), func() { w.zoom(1) })
	also(panes.Key(fyne.KeyPlus), func() { w.zoom(1) })
	also(&fyne.ShortcutRedo{}, w.space.Editor.Redo)
	return menus
}

func (w *window) command(key string, shortcut fyne.Shortcut, do func()) panes.Command {
	return panes.Command{Label: w.say(key), Shortcut: shortcut, Do: do}
}

func (w *window) menu(key string, items ...panes.Command) panes.Command {
	return panes.Command{Label: w.say(key), Items: items}
}

func when(enabled func() bool, command panes.Command) panes.Command {
	command.Enabled = enabled
	return command
}

func ticked(checked func() bool, command panes.Command) panes.Command {
	command.Checked = checked
	return command
}

func unlessTyping(command panes.Command) panes.Command {
	command.Typing = true
	return command
}

func (w *window) fileMenu() panes.Command {
	files, exports, data := w.space.Files, w.space.Exports, w.view.dataActions()
	var recent, left []panes.Command
	for _, path := range w.prefs.Recent() {
		label := norm.NFC.String(filepath.Base(path) + "  —  " + filepath.Base(filepath.Dir(path)))
		recent = append(recent, panes.Command{Label: label, Do: func() { w.space.Imports.Open(path, nil) }})
	}
	for _, work := range files.Left() {
		left = append(left, panes.Command{Label: w.describeLeft(work), Do: func() { files.Recover(work) }})
	}
	menu := w.menu("window.menu.file",
		w.command("window.menu.new", nil, files.New),
		w.command("window.menu.new_table", panes.Key(fyne.KeyT), data.New),
		w.command("window.menu.open", panes.Key(fyne.KeyO), data.Open),
		w.menu("window.menu.recent", recent...),
		w.examplesMenu())
	if len(left) > 0 {
		menu.Items = append(menu.Items, w.menu("window.menu.recover", left...))
	}
	menu.Items = append(menu.Items,
		line,
		w.command("window.menu.save", panes.Key(fyne.KeyS), files.Save),
		w.command("window.menu.save_as", panes.ShiftKey(fyne.KeyS), files.SaveAs),
		line,
		w.command("window.menu.export_figures", panes.Key(fyne.KeyE), func() {
			w.dialogs.ExportFigures(exports, w.space.Stage.Scene().Figures)
		}),
		when(w.hasPlayer, w.command("window.menu.export_animation", nil, func() {
			w.dialogs.ExportAnimation(exports, w.space.Stage.Scene().Figures)
		})))
	for _, kind := range workspace.TableKinds {
		export := w.command(kind.Label, nil, func() { exports.Table(kind) })
		menu.Items = append(menu.Items, when(func() bool { return exports.Offers(kind) }, export))
	}
	if desktop.CanAssociate {
		menu.Items = append(menu.Items, line, w.associateCommand())
	}
	quit := w.command("window.menu.quit", panes.Key(fyne.KeyQ), w.quit)
	quit.Quit = true
	menu.Items = append(menu.Items, line, quit)
	return menu
}

// associateCommand turns the opening of the app's files by a double click on or off.
func (w *window) associateCommand() panes.Command {
	program, unknown := os.Executable()
	on := desktop.Associated(program)
	toggle := w.command("window.menu.associate", nil, func() {
		err := desktop.Associate(program, !on)
		on = desktop.Associated(program)
		w.menus.Update()
		switch {
		case err != nil:
			text := w.say("window.associate.failed", "reason", err.Error())
			w.dialogs.Ask(workspace.Question{Title: w.say("window.menu.associate"), Text: text})
		case on:
			w.space.Messages.Confirm(w.say("window.associate.done"))
		default:
			w.space.Messages.Confirm(w.say("window.associate.undone"))
		}
	})
	return when(func() bool { return unknown == nil }, ticked(func() bool { return on }, toggle))
}

// describeLeft names the work of an earlier window by its time, and its file or its tables.
func (w *window) describeLeft(work recovery.Left) string {
	name := w.say("window.untitled")
	switch {
	case work.Path != "":
		name = filepath.Base(work.Path)
	case len(work.Tables) > 0:
		name = strings.Join(work.Tables[:min(len(work.Tables), 3)], ", ")
	}
	return work.Time.Format("2006-01-02 15:04") + "  —  " + norm.NFC.String(name)
}

func (w *window) editMenu() panes.Command {
	editor, clipboard := w.space.Editor, w.app.Clipboard()
	copyReadouts := func() { w.view.copyText(w.space.Stage.Scene().Summary(), "window.copied") }
	paste := w.view.dataActions().Paste
	return w.menu("window.menu.edit",
		when(editor.CanUndo, w.command("window.menu.undo", &fyne.ShortcutUndo{}, editor.Undo)),
		when(editor.CanRedo, w.command("window.menu.redo", panes.ShiftKey(fyne.KeyZ), editor.Redo)),
		line,
		unlessTyping(w.command("window.menu.copy", &fyne.ShortcutCopy{Clipboard: clipboard}, copyReadouts)),
		unlessTyping(w.command("window.menu.paste", &fyne.ShortcutPaste{Clipboard: clipboard}, paste)),
		line,
		w.command("window.menu.reset", panes.Key(fyne.KeyR), w.space.Course.Reset),
		w.command("window.menu.reset_all", nil, w.space.ResetAll))
}

func (w *window) viewMenu() panes.Command {
	side := func(side *panes.Side, shortcut fyne.Shortcut) panes.Command {
		toggle := w.command(side.Label, shortcut, func() { w.view.toggleSide(side) })
		return ticked(func() bool { return w.place.open == side }, toggle)
	}
	theme := func(key string, choice preferences.Theme) panes.Command {
		set := w.command(key, nil, func() { w.setTheme(choice) })
		return ticked(func() bool { return w.prefs.Theme() == choice }, set)
	}
	language := func(key string, choice i18n.Language) panes.Command {
		set := w.command(key, nil, func() { w.setLanguage(choice) })
		return ticked(func() bool { return w.space.Lang() == choice }, set)
	}
	present := w.command("window.menu.present", panes.ShiftKey(fyne.KeyF), w.togglePresentation)
	return w.menu("window.menu.view",
		ticked(func() bool { return w.place.presenting }, present),
		w.menu("view.plots", w.plotCommands(func() string { return "" })...),
		line,
		side(w.place.lesson, panes.Key(fyne.KeyL)),
		side(w.place.sheet, panes.Key(fyne.KeyD)),
		side(w.place.estimates, panes.Key(fyne.KeyI)),
		line,
		w.command("window.menu.zoom_in", panes.Key(fyne.KeyEqual), func() { w.zoom(1) }),
		w.command("window.menu.zoom_out", panes.Key(fyne.KeyMinus), func() { w.zoom(-1) }),
		w.command("window.menu.zoom_normal", panes.Key(fyne.Key0), func() { w.zoom(0) }),
		line,
		theme("window.menu.light", preferences.Light),
		theme("window.menu.dark", preferences.Dark),
		theme("window.menu.system", preferences.System),
		line,
		language("window.menu.english", i18n.English),
		language("window.menu.korean", i18n.Korean))
}

func (w *window) goMenu() panes.Command {
	menu := w.menu("window.menu.go")
	for i, tab := range catalog.Tabs {
		number := fyne.KeyName(strconv.Itoa(i + 1))
		menu.Items = append(menu.Items, w.command(tab.Title, panes.Key(number), func() { w.view.showTab(i) }))
	}
	neighbour := func(by int) func() {
		return func() {
			all := catalog.All()
			w.view.show(all[(slices.Index(all, w.space.Editor.Experiment())+by+len(all))%len(all)])
		}
	}
	player := w.space.Player
	menu.Items = append(menu.Items,
		line,
		w.command("window.menu.previous", panes.Key(fyne.KeyLeftBracket), neighbour(-1)),
		w.command("window.menu.next", panes.Key(fyne.KeyRightBracket), neighbour(1)),
		line,
		when(w.hasPlayer, w.command("window.menu.play", panes.Key(fyne.KeyP), player.TogglePlay)),
		when(w.hasPlayer, w.command("window.menu.back", panes.Key(fyne.KeyB), func() { player.Step(-1) })),
		when(w.hasPlayer, w.command("window.menu.step", panes.Key(fyne.KeyN), func() { player.Step(1) })))
	return menu
}

func (w *window) hasPlayer() bool { return w.space.Stage.Scene().Steps != nil }

func (w *window) helpMenu() panes.Command {
	return w.menu("window.menu.help",
		w.command("help.glossary", panes.Key(fyne.KeyG), func() { w.dialogs.ShowGlossary("") }),
		w.command("help.history", nil, w.dialogs.ShowHistory),
		w.command("help.shortcuts", nil, w.dialogs.ShowShortcuts),
		line,
		w.command("help.licences", nil, w.dialogs.ShowLicences),
		w.command("help.about", nil, w.dialogs.ShowAbout))
}

// typedKey handles the keys that no widget wants.
func (w *window) typedKey(key *fyne.KeyEvent) {
	if w.dialogs.AnyOpen() {
		if key.Name == fyne.KeyEscape {
			w.dialogs.Dismiss()
		}
		return
	}
	player := w.space.Player
	w.space.Tasks.Guard(func() {
		switch {
		case key.Name == fyne.KeyPageUp:
			w.view.turn(-1)
		case key.Name == fyne.KeyPageDown:
			w.view.turn(1)
		case key.Name == fyne.KeyF5 || key.Name == fyne.KeyEscape && w.place.presenting:
			w.togglePresentation()
		case key.Name == fyne.KeyEscape:
			w.native.Canvas().Unfocus()
		case w.plotKey(key.Name):
		case !w.hasPlayer() && w.place.presenting: // some clickers send these
			if by := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeySpace: 1}[key.Name]; by != 0 {
				w.view.turn(by)
			}
		case !w.hasPlayer():
		case key.Name == fyne.KeySpace:
			player.TogglePlay()
		case key.Name == fyne.KeyLeft:
			player.Step(-1)
		case key.Name == fyne.KeyRight:
			player.Step(1)
		}
	})
}
