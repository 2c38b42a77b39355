package panes

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// Command is an item of a menu. The zero Command is a line between items.
type Command struct {
	Label    string
	Shortcut fyne.Shortcut
	Do       func()
	// Enabled and Checked, if set, are asked again at every [Menus.Update].
	Enabled, Checked func() bool
	// Items, if not nil, make it a submenu.
	Items []Command
	// Typing leaves its shortcut to the text box in focus, if there is one.
	Typing bool
	Quit   bool
}

// Key returns the shortcut of a key with Ctrl, or with Cmd on a Mac.
func Key(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// ShiftKey is [Key] with Shift too.
func ShiftKey(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// Menus is the main menu. Every shortcut is on one of its items, where it works whatever has the focus.
type Menus struct {
	Kit
	// blocked reports whether a dialog is open, and prepare ends what the user is in the middle of.
	blocked func() bool
	prepare func()
	main    *fyne.MainMenu
	items   map[*fyne.MenuItem]Command
	visible bool
}

// NewMenus makes the window's menus. No command runs while blocked, and prepare runs before each.
func NewMenus(kit Kit, menus []Command, blocked func() bool, prepare func()) *Menus {
	m := &Menus{Kit: kit, blocked: blocked, prepare: prepare, items: map[*fyne.MenuItem]Command{}}
	m.main = fyne.NewMainMenu()
	for _, menu := range menus {
		m.main.Items = append(m.main.Items, m.newMenu(menu))
	}
	m.mark()
	return m
}

// Install puts the menus in the window, or else gives it only their shortcuts.
func (m *Menus) Install(visible bool) {
	m.visible = visible
	if visible {
		m.Window.SetMainMenu(m.main)
	} else {
		m.Window.SetMainMenu(nil)
	}
	for item := range m.items {
		if item.Shortcut != nil { // an item in a menu bar takes it first
			m.Window.Canvas().AddShortcut(item.Shortcut, func(fyne.Shortcut) { item.Action() })
		}
	}
}

func (m *Menus) newMenu(parent Command) *fyne.Menu {
	menu := fyne.NewMenu(parent.Label)
	for _, command := range parent.Items {
		item := &fyne.MenuItem{Label: command.Label, Shortcut: command.Shortcut, IsQuit: command.Quit}
		switch {
		case command.Label == "":
			item = fyne.NewMenuItemSeparator()
		case command.Do == nil:
			item.ChildMenu, item.Disabled = m.newMenu(command), len(command.Items) == 0
		default:
			item.Action = func() { m.Run(command) }
			m.items[item] = command
		}
		menu.Items = append(menu.Items, item)
	}
	if runtime.GOOS != "darwin" { // where the system draws the menus
		spellShortcuts(menu)
	}
	return menu
}

// menuButton returns a button that opens a menu.
func (k Kit) menuButton(key string, commands func() []Command) *widgets.Button {
	var button *widgets.Button
	button = k.button(key, theme.MenuDropDownIcon(), func() {
		corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(button)
		k.PopUp(commands(), corner.AddXY(0, button.Size().Height))
	})
	return trailing(button)
}

// PopUp shows commands in a menu at a position in the window.
func (k Kit) PopUp(commands []Command, at fyne.Position) {
	m := &Menus{Kit: k, blocked: func() bool { return false }, prepare: func() {}, items: map[*fyne.MenuItem]Command{}}
	menu := m.newMenu(Command{Items: commands})
	m.mark()
	widget.ShowPopUpMenuAtPosition(menu, k.Window.Canvas(), at)
}

// Run carries out a command as its item would. While a dialog is open, the shortcut goes to its text box.
func (m *Menus) Run(command Command) {
	box, typing := m.focused().(fyne.Shortcutable)
	switch {
	case typing && command.Shortcut != nil && (command.Typing || m.blocked()):
		box.TypedShortcut(command.Shortcut)
	case m.blocked() && !command.Quit:
	default:
		m.Guard(func() {
			m.prepare()
			if command.Enabled == nil || command.Enabled() {
				command.Do()
			}
		})
	}
}

// Update redraws the menus if an item has changed.
func (m *Menus) Update() {
	if m.mark() && m.visible {
		m.main.Refresh()
	}
}

func (m *Menus) mark() (changed bool) {
	for item, command := range m.items {
		disabled := command.Enabled != nil && !command.Enabled()
		checked := command.Checked != nil && command.Checked()
		if disabled != item.Disabled || checked != item.Checked {
			item.Disabled, item.Checked = disabled, checked
			changed = true
		}
	}
	return changed
}
