package ui

import "fyne.io/fyne/v2"

// helpMenu returns the Help menu.
func (w *window) helpMenu() *fyne.Menu { return fyne.NewMenu(w.say("window.menu.help")) }
