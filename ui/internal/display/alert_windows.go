package display

import (
	"time"

	"golang.org/x/sys/windows"
)

// alertTime is how long the box waits for a reader, so that an unattended start still ends.
const alertTime = 20 * time.Second

// Alert shows a native message box, because a packaged Windows program has no console.
func Alert(title, text string) {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		// Neither string holds a NUL, and a box that fails leaves nothing else to try.
		caption, _ := windows.UTF16PtrFromString(title)
		body, _ := windows.UTF16PtrFromString(text)
		_, _ = windows.MessageBox(0, body, caption, windows.MB_OK|windows.MB_ICONERROR)
	}()
	select {
	case <-closed:
	case <-time.After(alertTime):
	}
}
