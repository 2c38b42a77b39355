//go:build ci

package display

import "fyne.io/fyne/v2"

// WorkArea returns zeros: the toolkit's "ci" build has no screen.
func WorkArea() (width, height int) { return 0, 0 }

// WatchPointer does nothing: the toolkit's "ci" build has no pointer.
func WatchPointer(func()) {}

// Fill makes a window fill the screen, or stop doing so.
func Fill(w fyne.Window, on bool) { w.SetFullScreen(on) }
