// Package recovery keeps each window's work as it changes, so that it survives a quit or a kill.
//
// A window has a folder of its own, and holds a lock on it for as long as it runs. A folder that
// nobody holds was left by a window that has ended, and another may take it over.
package recovery

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const (
	sessionsFolder = "recovery"
	lockName       = "lock"
	workName       = "work.json"
	// quietTime is the longest that a change waits to be written.
	quietTime = 400 * time.Millisecond
)

// Work is a window's document, and how that stands to its file.
type Work struct {
	Document document.Document
	About
}

// About is what can be said of kept work without reading its tables.
type About struct {
	// Path is the file that it was opened from or saved to, if any, and Stamp is what that held then.
	Path  string     `json:"path,omitempty"`
	Stamp disk.Stamp `json:"stamp,omitempty"`
	// Unsaved says that no file holds it.
	Unsaved bool `json:"unsaved"`
	// Tables names the user's tables.
	Tables []string `json:"tables,omitempty"`
}

// workFile is the format of work.json. In its document a table's cells are the name of a file beside it.
type workFile struct {
	About
	Document json.RawMessage `json:"document"`
}

// Session is one window's folder.
type Session struct {
	folder string
	lock   *flock.Flock
	// report is told from any goroutine when writing begins to fail, and with nil when it works again.
	report func(error)

	mu      sync.Mutex
	waiting *Work
	timer   *time.Timer

	// writing is held during a write, and guards the fields below it.
	writing sync.Mutex
	cells   cellFiles
	// failed is the work whose write failed last, to be tried again.
	failed *Work
}

// New returns a session within the app's folder. Nothing is written until there is work to keep.
func New(appFolder string, report func(error)) *Session {
	return sessionIn(filepath.Join(appFolder, sessionsFolder, rand.Text()[:12]), report)
}

func sessionIn(folder string, report func(error)) *Session {
	lock := flock.New(filepath.Join(folder, lockName))
	return &Session{folder: folder, lock: lock, report: report, cells: cellFiles{folder: folder}}
}

// Keep writes the work soon, in the background. A later call takes its place.
func (s *Session) Keep(work Work) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting == nil {
		s.timer = time.AfterFunc(quietTime, func() { _ = s.Flush() }) // which reports its error
	}
	s.waiting = &work
}

func (s *Session) takeWaiting() *Work {
	s.mu.Lock()
	defer s.mu.Unlock()
	work := s.waiting
	if work != nil {
		s.timer.Stop()
	}
	s.waiting = nil
	return work
}

// Flush writes what is waiting, and returns an error unless the last work given is on disk.
func (s *Session) Flush() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	work := s.takeWaiting()
	if work == nil {
		work = s.failed
	}
	if work == nil {
		return nil
	}
	wasFailing := s.failed != nil
	s.failed = nil
	err := s.write(*work)
	if err != nil {
		s.failed = work
		err = i18n.NewError("recovery.not_kept", "folder", filepath.Dir(s.folder), "cause", rootCause(err))
	}
	if wasFailing != (err != nil) {
		s.report(err)
	}
	return err
}

// rootCause leaves out the name of a file that means nothing to the user.
func rootCause(err error) error {
	if told, ok := errors.AsType[*i18n.Error](err); ok && len(told.Unwrap()) > 0 {
		return told.Unwrap()[0]
	}
	return disk.Explain(err)
}

func (s *Session) write(work Work) error {
	if err := s.hold(); err != nil {
		return err
	}
	s.cells.begin()
	encoded, err := work.Document.EncodeWith(&s.cells)
	if err != nil {
		return err
	}
	for _, t := range work.Document.Tables() {
		work.Tables = append(work.Tables, t.Cells.Name)
	}
	contents, err := json.Marshal(workFile{work.About, encoded})
	if err != nil {
		return err
	}
	if err := disk.WriteBytes(filepath.Join(s.folder, workName), contents); err != nil {
		return err
	}
	s.cells.removeUnused()
	return nil
}

// hold makes the folder and locks it, unless that is done.
func (s *Session) hold() error {
	if s.lock.Locked() {
		return nil
	}
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return err
	}
	return s.lock.Lock()
}

// Close lets go of the folder, for the next start. What has not been flushed is dropped.
func (s *Session) Close() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.takeWaiting()
	s.failed = nil
	_ = s.lock.Close() // the end of the process unlocks it too
}

// Discard closes the session and deletes its work.
func (s *Session) Discard() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.takeWaiting()
	s.failed = nil
	// The work goes while the lock is still held. Windows cannot delete the lock until it is closed.
	for _, name := range []string{workName, version1Name} {
		_ = os.Remove(filepath.Join(s.folder, name))
	}
	_ = s.lock.Close()
	_ = os.RemoveAll(s.folder) // what stays is cleared away at a later start
}
