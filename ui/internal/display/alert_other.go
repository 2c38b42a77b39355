//go:build !windows

package display

// Alert does nothing here, where a program's standard error can be seen.
func Alert(_, _ string) {}
