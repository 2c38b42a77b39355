//go:build !ci && (!linux || x11)

package display

import "github.com/go-gl/glfw/v3.4/glfw"

// Outputs are Wayland's screens, which are watched only on Linux.

func watchOutput(*glfw.Window) {}

func watchedOutput() *glfw.Monitor { return nil }
