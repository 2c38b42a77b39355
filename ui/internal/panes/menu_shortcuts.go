package panes

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"
)

// unseenShortcut works as the shortcut within it does, but a menu does not write it.
type unseenShortcut struct{ fyne.Shortcut }

// ShortcutGap starts the space between a menu item's label and its shortcut.
const ShortcutGap = "     "

// spellShortcuts moves a menu's shortcuts into its labels, in a column. The toolkit would write
// them at a fifth of the text's strength, whatever the theme.
func spellShortcuts(menu *fyne.Menu) {
	const hair = "\u200a"
	var widest float32
	for _, item := range menu.Items {
		width := textWidth(item.Label)
		if keys, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
			width = textWidth(item.Label + ShortcutGap + spelled(keys))
		}
		widest = max(widest, width)
	}
	hairWidth := textWidth(strings.Repeat(hair, 100)) / 100
	for _, item := range menu.Items {
		keys, ok := item.Shortcut.(fyne.KeyboardShortcut)
		if !ok {
			continue
		}
		spare := widest - textWidth(item.Label+ShortcutGap+spelled(keys))
		item.Label += ShortcutGap + strings.Repeat(hair, int(math.Round(float64(spare/hairWidth)))) + spelled(keys)
		item.Shortcut = unseenShortcut{keys}
	}
}

func spelled(keys fyne.KeyboardShortcut) string { return strings.ReplaceAll(keyNames(keys), " ", "") }

// labelAndKeys returns an item's label and shortcut as they were before [spellShortcuts].
func labelAndKeys(item *fyne.MenuItem) (string, fyne.KeyboardShortcut) {
	shortcut := item.Shortcut
	if unseen, ok := shortcut.(unseenShortcut); ok {
		shortcut = unseen.Shortcut
	}
	label, _, _ := strings.Cut(item.Label, ShortcutGap)
	keys, _ := shortcut.(fyne.KeyboardShortcut)
	return label, keys
}
