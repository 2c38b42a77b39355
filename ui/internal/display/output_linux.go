//go:build !ci && !x11

package display

/*
#cgo pkg-config: wayland-client
#include <wayland-client.h>

void watch_output(struct wl_display *display, struct wl_surface *window);
struct wl_output *watched_output(void);
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.4/glfw"
)

// watchOutput starts to follow which of Wayland's outputs shows the app's one window.
func watchOutput(window *glfw.Window) {
	display := unsafe.Pointer(glfw.GetWaylandDisplay())
	surface := unsafe.Pointer(window.GetWaylandWindow())
	C.watch_output((*C.struct_wl_display)(display), (*C.struct_wl_surface)(surface))
}

// watchedOutput returns the monitor that shows the window's top left corner, or nil if that is unknown.
func watchedOutput() *glfw.Monitor {
	for _, monitor := range glfw.GetMonitors() {
		if unsafe.Pointer(monitor.GetWaylandMonitor()) == unsafe.Pointer(C.watched_output()) {
			return monitor
		}
	}
	return nil
}
