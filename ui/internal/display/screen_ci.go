//go:build ci

package display

// WorkArea returns zeros: the toolkit's "ci" build has no screen.
func WorkArea() (width, height int) { return 0, 0 }

// WatchPointer does nothing: the toolkit's "ci" build has no pointer.
func WatchPointer(func()) {}
