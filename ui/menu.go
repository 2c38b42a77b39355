package ui

import (
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// menu is the main menu. Every shortcut is on one of its items, where it works whatever has the focus.
type menu struct {
	w    *window
	main *fyne.MainMenu
	// enabled and checked say how the items that change should look.
	enabled, checked map[*fyne.MenuItem]func() bool
}

func newMenu(w *window) *menu {
	m := &menu{w: w, enabled: map[*fyne.MenuItem]func() bool{}, checked: map[*fyne.MenuItem]func() bool{}}
	m.main = fyne.NewMainMenu(m.file(), m.edit(), m.view(), m.navigate(), w.helpMenu())
	m.mark()
	w.native.SetMainMenu(m.main)
	// "+" is Shift and "=" on most keyboards, or on the keypad.
	for _, plus := range []fyne.Shortcut{shifted(fyne.KeyEqual), command(fyne.KeyPlus)} {
		w.native.Canvas().AddShortcut(plus, func(fyne.Shortcut) { w.zoom(1) })
	}
	w.native.Canvas().AddShortcut(&fyne.ShortcutRedo{}, func(fyne.Shortcut) { w.redo() })
	return m
}

func (m *menu) mark() (changed bool) {
	for item, enabled := range m.enabled {
		changed, item.Disabled = changed || item.Disabled == enabled(), !enabled()
	}
	for item, checked := range m.checked {
		changed, item.Checked = changed || item.Checked != checked(), checked()
	}
	return changed
}

// update redraws the menu if an item has changed.
func (m *menu) update() {
	if m.mark() {
		m.main.Refresh()
	}
}

func command(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func shifted(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// item returns a menu item. While a dialog is open, its shortcut goes to the dialog's text box instead.
func (m *menu) item(key string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
	item := &fyne.MenuItem{Label: m.w.say(key), Shortcut: shortcut}
	item.Action = func() {
		if enabled := m.enabled[item]; m.w.dialogOpen() {
			m.typeShortcut(shortcut)
		} else if enabled == nil || enabled() {
			m.w.guard(action)
		}
	}
	return item
}

// typeShortcut gives a shortcut to the text box in focus, and reports whether there is one.
func (m *menu) typeShortcut(shortcut fyne.Shortcut) bool {
	box, ok := m.w.native.Canvas().Focused().(fyne.Shortcutable)
	if ok && shortcut != nil {
		box.TypedShortcut(shortcut)
	}
	return ok
}

func (m *menu) when(enabled func() bool, item *fyne.MenuItem) *fyne.MenuItem {
	m.enabled[item] = enabled
	return item
}

func (m *menu) ticked(checked func() bool, item *fyne.MenuItem) *fyne.MenuItem {
	m.checked[item] = checked
	return item
}

func (m *menu) submenu(key string, items ...*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: m.w.say(key), ChildMenu: fyne.NewMenu("", items...), Disabled: len(items) == 0}
}

func (m *menu) file() *fyne.Menu {
	w := m.w
	var recent []*fyne.MenuItem
	for _, path := range w.prefs.recent() {
		label := norm.NFC.String(filepath.Base(path) + "  —  " + filepath.Base(filepath.Dir(path)))
		recent = append(recent, fyne.NewMenuItem(label, func() { w.open(path, nil) }))
	}
	var sheets []*fyne.MenuItem
	for _, kind := range sheetKinds {
		sheets = append(sheets, m.when(func() bool { return kind.from(w.result) != nil }, m.item(kind.label, nil, func() { w.exportSheet(kind) })))
	}
	quit := &fyne.MenuItem{Label: w.say("window.menu.quit"), Shortcut: command(fyne.KeyQ), Action: w.quit, IsQuit: true}
	return fyne.NewMenu(w.say("window.menu.file"), slices.Concat([]*fyne.MenuItem{
		m.item("window.menu.open", command(fyne.KeyO), w.chooseFile),
		m.submenu("window.menu.recent", recent...),
		fyne.NewMenuItemSeparator(),
		m.item("window.menu.save", command(fyne.KeyS), w.save),
		m.item("window.menu.save_as", shifted(fyne.KeyS), w.saveAs),
		fyne.NewMenuItemSeparator(),
		m.item("window.menu.export_figures", command(fyne.KeyE), w.exportFigures),
	}, sheets, []*fyne.MenuItem{fyne.NewMenuItemSeparator(), quit})...)
}

func (m *menu) edit() *fyne.Menu {
	w := m.w
	paste, copyText := &fyne.ShortcutPaste{Clipboard: w.app.Clipboard()}, &fyne.ShortcutCopy{Clipboard: w.app.Clipboard()}
	// unlessTyping leaves a shortcut to the text box in focus.
	unlessTyping := func(shortcut fyne.Shortcut, action func()) func() {
		return func() {
			if !m.typeShortcut(shortcut) {
				action()
			}
		}
	}
	return fyne.NewMenu(w.say("window.menu.edit"),
		m.when(func() bool { return w.history.CanUndo() }, m.item("window.menu.undo", &fyne.ShortcutUndo{}, w.undo)),
		m.when(func() bool { return w.history.CanRedo() }, m.item("window.menu.redo", shifted(fyne.KeyZ), w.redo)),
		fyne.NewMenuItemSeparator(),
		m.item("window.menu.copy", copyText, unlessTyping(copyText, w.copyReadouts)),
		m.item("window.menu.paste", paste, unlessTyping(paste, w.paste)),
		fyne.NewMenuItemSeparator(),
		m.item("window.menu.reset", command(fyne.KeyR), w.reset),
		m.item("window.menu.reset_all", nil, w.confirmResetAll),
	)
}

func (m *menu) view() *fyne.Menu {
	w := m.w
	theme := func(key string, choice themeChoice) *fyne.MenuItem {
		return m.ticked(func() bool { return w.prefs.theme() == choice }, m.item(key, nil, func() { w.setTheme(choice) }))
	}
	language := func(key string, l i18n.Language) *fyne.MenuItem {
		return m.ticked(func() bool { return w.lang == l }, m.item(key, nil, func() { w.setLanguage(l) }))
	}
	return fyne.NewMenu(w.say("window.menu.view"),
		m.ticked(func() bool { return w.presenting }, m.item("window.menu.present", shifted(fyne.KeyF), w.togglePresentation)),
		m.ticked(func() bool { return !w.frame.lessonFolded }, m.item("window.lesson", command(fyne.KeyL), func() { w.frame.toggleLesson() })),
		fyne.NewMenuItemSeparator(),
		m.item("window.menu.zoom_in", command(fyne.KeyEqual), func() { w.zoom(1) }),
		m.item("window.menu.zoom_out", command(fyne.KeyMinus), func() { w.zoom(-1) }),
		m.item("window.menu.zoom_normal", command(fyne.Key0), func() { w.zoom(0) }),
		fyne.NewMenuItemSeparator(),
		theme("window.menu.light", lightTheme), theme("window.menu.dark", darkTheme), theme("window.menu.system", systemTheme),
		fyne.NewMenuItemSeparator(),
		language("window.menu.english", i18n.English), language("window.menu.korean", i18n.Korean),
	)
}

func (m *menu) navigate() *fyne.Menu {
	w := m.w
	var items []*fyne.MenuItem
	for i, tab := range catalog.Tabs {
		items = append(items, m.item(tab.Title, command(fyne.KeyName(strconv.Itoa(i+1))), func() { w.frame.showTab(i) }))
	}
	neighbour := func(by int) func() {
		return func() {
			all := catalog.All()
			w.show(all[(slices.Index(all, w.experiment())+by+len(all))%len(all)])
		}
	}
	player := func(key string, shortcut fyne.Shortcut, action func(widgets.Transport)) *fyne.MenuItem {
		return m.when(func() bool { return w.result.Scene.Steps != nil }, m.item(key, shortcut, func() { action(transport{w}) }))
	}
	return fyne.NewMenu(w.say("window.menu.go"), append(items,
		fyne.NewMenuItemSeparator(),
		m.item("window.menu.previous", command(fyne.KeyLeftBracket), neighbour(-1)),
		m.item("window.menu.next", command(fyne.KeyRightBracket), neighbour(1)),
		fyne.NewMenuItemSeparator(),
		player("window.menu.play", command(fyne.KeyP), widgets.Transport.TogglePlay),
		player("window.menu.back", command(fyne.KeyB), func(t widgets.Transport) { t.Step(-1) }),
		player("window.menu.step", command(fyne.KeyN), func(t widgets.Transport) { t.Step(1) }),
	)...)
}

// typedKey handles the keys that no widget wants.
func (w *window) typedKey(key *fyne.KeyEvent) {
	if w.dialogOpen() {
		if key.Name == fyne.KeyEscape {
			w.dismissDialog()
		}
		return
	}
	w.guard(func() {
		switch key.Name {
		case fyne.KeyPageUp:
			w.lesson.turn(-1)
		case fyne.KeyPageDown:
			w.lesson.turn(1)
		case fyne.KeyF5:
			w.togglePresentation()
		case fyne.KeyEscape:
			if w.native.Canvas().Unfocus(); w.presenting {
				w.togglePresentation()
			}
		}
		if w.result.Scene.Steps == nil {
			return
		}
		switch player := (transport{w}); key.Name {
		case fyne.KeySpace:
			player.TogglePlay()
		case fyne.KeyLeft:
			player.Step(-1)
		case fyne.KeyRight:
			player.Step(1)
		}
	})
}
