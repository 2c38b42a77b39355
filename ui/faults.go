package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const logName = "faults.log"

// guard runs f, and contains its panic if it has one.
func (w *window) guard(f func()) {
	if fault := lab.Contain(f); fault != nil {
		w.failed(fault)
	}
}

// failed reports a contained panic. The work is kept and the other experiments go on.
func (w *window) failed(fault *lab.Fault) {
	path := filepath.Join(w.folder, logName)
	// A drag can meet the same fault on every frame.
	if cause := fmt.Sprint(w.experiment().ID, fault.Value); !w.logged[cause] {
		w.logged[cause] = true
		entry := fmt.Sprintf("%s %s %s %s/%s, in %s, values %.2000s\n%v\n", time.Now().Format(time.RFC3339),
			about.Name, about.Version, runtime.GOOS, runtime.GOARCH, w.experiment().ID, fmt.Sprint(w.state().Values), fault)
		if err := appendTo(path, entry); err != nil {
			fmt.Fprintln(os.Stderr, err, entry)
		}
	}
	w.view.displayMessage(figure.Notice{Text: w.say("window.fault", "log", path), Warning: true})
}

func appendTo(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.WriteString(text); err != nil {
		_ = file.Close() // the first error is the cause
		return err
	}
	return file.Close()
}

// warn shows an error under the board until the next change.
func (w *window) warn(err error) {
	w.view.displayMessage(figure.Notice{Text: w.lang.Explain(err), Warning: true})
}

// tell shows a message under the board until the next change.
func (w *window) tell(text string) { w.view.displayMessage(figure.Notice{Text: text}) }
