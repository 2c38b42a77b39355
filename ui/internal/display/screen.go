//go:build !ci

package display

import "github.com/go-gl/glfw/v3.4/glfw"

// WorkArea returns the part of the main screen that a window can use, in the system's
// units, or zeros if that is unknown. The toolkit must have made a window already.
func WorkArea() (width, height int) {
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		_, _, width, height = monitor.GetWorkarea()
	}
	return width, height
}
