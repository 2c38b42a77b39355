//go:build !windows

package disk

import (
	"errors"
	"os"
	"syscall"
)

// hold locks a file until it is closed or its process ends, and reports whether another holds it already.
func hold(file *os.File) (taken bool) {
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

func removeUnlessHeld(path string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	if taken := hold(file); !taken {
		_ = os.Remove(path) // it can be tried again
	}
	_ = file.Close() // nothing was written
}
