//go:build !ci

package display

import (
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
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

// Window is a window of the toolkit, with the system's window under it once it is shown.
type Window struct {
	Toolkit fyne.Window
	system  *glfw.Window
	// maximised says that Fill has maximised the window, and has to restore it.
	maximised bool
}

// Show shows the window for the first time.
func (w *Window) Show() {
	// The toolkit gives its system's window away only while it draws, so it gets one clear pixel to draw.
	pixel := canvas.NewRaster(func(int, int) image.Image {
		w.system = glfw.GetCurrentContext()
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	})
	pixel.Resize(fyne.NewSquareSize(1))
	overlays := w.Toolkit.Canvas().Overlays()
	overlays.Add(pixel)
	w.Toolkit.Show()
	overlays.Remove(pixel)
	if w.system != nil && onWayland() {
		w.keepTextSharp()
	}
}

func onWayland() bool { return glfw.GetPlatform() == glfw.PlatformWayland }

// keepTextSharp has text drawn anew when Wayland tells the window's scale, which is only after the first
// frame. The toolkit would stretch the pictures of text that it has, and drops them only for new content.
// That waits a little, because Mesa draws one more frame on a buffer of the old size, which can look blank.
func (w *Window) keepTextSharp() {
	const settling = 250 * time.Millisecond
	redraw := func() { w.Toolkit.SetContent(w.Toolkit.Content()) }
	var toolkits glfw.ContentScaleCallback
	toolkits = w.system.SetContentScaleCallback(func(system *glfw.Window, x, y float32) {
		toolkits(system, x, y)
		time.AfterFunc(settling, func() { fyne.Do(redraw) })
	})
}

// WatchPointer has left called whenever the pointer leaves the window, which the toolkit does not report.
func (w *Window) WatchPointer(left func()) {
	if w.system == nil {
		return
	}
	w.system.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			left()
		}
	})
}

// Fill makes the window fill the screen that it is on, or stop doing so.
func (w *Window) Fill(on bool) {
	switch {
	case !on && w.maximised:
		w.maximised = false
		w.system.Restore()
	case on && w.system != nil && onWayland():
		w.fillUnderWayland()
	default:
		w.Toolkit.SetFullScreen(on)
	}
}

// Resize gives the window a size. A Wayland compositor may end a program that resizes a
// maximised window, so there it waits until the window has been restored.
func (w *Window) Resize(size fyne.Size) {
	if w.system == nil || !onWayland() || w.system.GetAttrib(glfw.Maximized) == glfw.False {
		w.Toolkit.Resize(size)
		return
	}
	w.system.SetMaximizeCallback(func(*glfw.Window, bool) {
		w.system.SetMaximizeCallback(nil)
		fyne.Do(func() { w.Resize(size) })
	})
}

// fillUnderWayland keeps the window on its screen, where the toolkit would take the first. A window is told
// only its screen's scale. If that does not single one out it is maximised, which needs no screen named.
func (w *Window) fillUnderWayland() {
	monitors := glfw.GetMonitors()
	scales := make([]float32, len(monitors))
	for i, monitor := range monitors {
		scales[i], _ = monitor.GetContentScale()
	}
	scale, _ := w.system.GetContentScale()
	if screen, known := screenWithScale(scale, scales); known {
		width, height := w.system.GetSize() // the compositor chooses the size
		w.system.SetMonitor(monitors[screen], 0, 0, width, height, glfw.DontCare)
		w.Toolkit.SetFullScreen(true) // which keeps a screen that the window fills already
	} else if w.system.GetAttrib(glfw.Maximized) == glfw.False {
		w.maximised = true
		w.system.Maximize()
	}
}
