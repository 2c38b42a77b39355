package display

import "math"

// screenWithScale returns which of the screens shows a window of the given scale, if only one can.
// Wayland gives a window the exact scale, such as 1.5, and a screen the whole number above it.
func screenWithScale(scale float32, screens []float32) (screen int, known bool) {
	if len(screens) == 1 {
		return 0, true
	}
	matches := 0
	for i, whole := range screens {
		if float64(whole) == math.Ceil(float64(scale)) {
			screen = i
			matches++
		}
	}
	return screen, matches == 1
}
