package document

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const (
	recoveryName = "recovery" + Extension
	// quietTime is the longest that a change waits to be written.
	quietTime = 400 * time.Millisecond
)

// Recovery keeps the work in a file as it changes, so that it survives a quit or a kill.
type Recovery struct {
	path   string
	failed func(error)

	mu      sync.Mutex
	waiting *Document
	timer   *time.Timer
	// writing is held during a write, and guards warned.
	writing sync.Mutex
	warned  bool
}

// NewRecovery returns a recovery file in the folder. The first write that fails is
// reported to failed, from any goroutine.
func NewRecovery(folder string, failed func(error)) *Recovery {
	return &Recovery{path: filepath.Join(folder, recoveryName), failed: failed}
}

// Load returns the work that was kept, or else a new document. A file that cannot be
// opened is set aside under another name, and the error says so.
func (r *Recovery) Load() (Document, error) {
	if _, err := os.Stat(r.path); err != nil {
		return New(), nil //nolint:nilerr // no file means a first start
	}
	d, err := Open(r.path)
	if err == nil {
		return d, nil
	}
	aside := filepath.Join(filepath.Dir(r.path), "unreadable"+Extension)
	if os.Rename(r.path, aside) != nil {
		aside = r.path
	}
	return New(), i18n.NewError("document.not_recovered", "file", aside)
}

// Keep writes the document soon, in the background. A later call takes its place.
func (r *Recovery) Keep(d Document) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.waiting == nil {
		r.timer = time.AfterFunc(quietTime, r.write)
	}
	r.waiting = &d
}

// Close writes what is waiting, and returns when the file is complete.
func (r *Recovery) Close() { r.write() }

func (r *Recovery) write() {
	r.writing.Lock()
	defer r.writing.Unlock()
	r.mu.Lock()
	d := r.waiting
	if r.waiting = nil; d != nil {
		r.timer.Stop()
	}
	r.mu.Unlock()
	if d == nil {
		return
	}
	err := os.MkdirAll(filepath.Dir(r.path), 0o700)
	if err == nil {
		err = d.Save(r.path)
	}
	if err != nil && !r.warned {
		r.warned = true
		r.failed(i18n.NewError("document.not_kept", "folder", filepath.Dir(r.path)))
	}
}
