//go:build !ci

package display

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// WorkArea returns the part of the main screen that a window can use, in the system's
// units, or zeros if that is unknown. The toolkit must have made a window already.
func WorkArea() (width, height int) {
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		_, _, width, height = monitor.GetWorkarea()
	}
	return width, height
}

// WatchPointer has left called whenever the pointer leaves the window that is being drawn, which
// the toolkit does not report. It does nothing unless it is called while a window is drawn.
func WatchPointer(left func()) {
	window := glfw.GetCurrentContext()
	if window == nil {
		return
	}
	window.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			left()
		}
	})
}

// Fill makes a window fill the screen that it is on, or stop doing so.
func Fill(w fyne.Window, on bool) { w.SetFullScreen(on) }
