package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// LogName is the file in [Host.Folder] that holds the contained panics.
const LogName = "faults.log"

// faultLog writes each fault once, although a drag can meet it on every frame.
type faultLog struct {
	folder string
	logged map[string]bool
}

func (l *faultLog) path() string { return filepath.Join(l.folder, LogName) }

func (l *faultLog) add(fault *lab.Fault, e *lab.Experiment, s lab.State) {
	cause := fmt.Sprint(e.ID, fault.Value)
	if l.logged[cause] {
		return
	}
	if l.logged == nil {
		l.logged = map[string]bool{}
	}
	l.logged[cause] = true
	entry := fmt.Sprintf("%s %s %s %s/%s, in %s, values %.2000s\n%v\n", time.Now().Format(time.RFC3339),
		about.Name, about.Version, runtime.GOOS, runtime.GOARCH, e.ID, fmt.Sprint(s.Values), fault)
	if err := l.append(entry); err != nil {
		fmt.Fprintln(os.Stderr, err, entry)
	}
}

func (l *faultLog) append(text string) error {
	if err := os.MkdirAll(l.folder, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(l.path(), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
