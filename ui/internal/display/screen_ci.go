//go:build ci

package display

import "fyne.io/fyne/v2"

// WorkArea returns zeros: the toolkit's "ci" build has no screen.
func WorkArea() (width, height int) { return 0, 0 }

// Window is a window of the toolkit, whose "ci" build has no system's window under it.
type Window struct{ Toolkit fyne.Window }

// Show shows the window for the first time.
func (w *Window) Show() { w.Toolkit.Show() }

// WatchPointer does nothing: the toolkit's "ci" build has no pointer.
func (w *Window) WatchPointer(func()) {}

// Fill makes the window fill the screen, or stop doing so.
func (w *Window) Fill(on bool) { w.Toolkit.SetFullScreen(on) }

// Resize gives the window a size.
func (w *Window) Resize(size fyne.Size) { w.Toolkit.Resize(size) }
