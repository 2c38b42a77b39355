// Package display asks the system what the toolkit does not tell: how large the screen is, which
// screen a window is on, whether it really opened, and when the pointer leaves it.
package display

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
)

// Opened reports whether a window that was shown exists. Without usable OpenGL the
// toolkit only logs an error, and then waits for ever with no window.
func Opened(w fyne.Window) bool {
	opened := true
	if native, ok := w.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			switch context {
			case driver.X11WindowContext{},
				driver.WaylandWindowContext{},
				driver.WindowsWindowContext{},
				driver.MacWindowContext{}:
				opened = false
			}
		})
	}
	return opened
}
