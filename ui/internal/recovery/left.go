package recovery

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// version1Name is the one file in which all the windows of version 1 kept their work.
const version1Name = "recovery" + document.Extension

// unreadablePrefix starts the name of whatever was set aside because it could not be opened.
const unreadablePrefix = "unreadable"

// Left is work that a window left behind when it ended.
type Left struct {
	About
	Time   time.Time
	folder string
}

// ErrTaken means that another window has taken the work over meanwhile.
var ErrTaken = i18n.NewError("recovery.taken")

// List returns the work that no window holds: the unsaved first, and then the newest first.
func List(appFolder string) []Left {
	moveVersion1(appFolder)
	root := filepath.Join(appFolder, sessionsFolder)
	entries, _ := os.ReadDir(root) // there is none before the first start
	var all []Left
	for _, entry := range entries {
		if left, found := inspect(filepath.Join(root, entry.Name())); found {
			all = append(all, left)
		}
	}
	slices.SortFunc(all, func(a, b Left) int {
		switch {
		case a.Unsaved == b.Unsaved:
			return b.Time.Compare(a.Time)
		case a.Unsaved:
			return -1
		}
		return 1
	})
	return all
}

// moveVersion1 gives the work of version 1 a folder like any other's.
func moveVersion1(appFolder string) {
	old := filepath.Join(appFolder, version1Name)
	if _, err := os.Stat(old); err != nil {
		return
	}
	s := New(appFolder, nil)
	defer s.Close()
	if s.hold() == nil {
		_ = os.Rename(old, filepath.Join(s.folder, version1Name)) // or it is tried again at the next start
	}
}

// inspect describes the work in a folder that nobody holds.
func inspect(folder string) (left Left, found bool) {
	s, held := take(folder, nil)
	if !held {
		return left, false
	}
	defer s.Close()
	left = Left{About: About{Unsaved: true}, folder: folder}
	for _, name := range []string{workName, version1Name} {
		info, err := os.Stat(filepath.Join(folder, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			left.Time = info.ModTime()
		}
		if file, err := s.readWorkFile(); err == nil {
			left.About = file.About
		}
		return left, true
	}
	// The folder is empty. A young one may be that of a window which is about to lock it.
	info, err := os.Stat(folder)
	if err == nil && time.Since(info.ModTime()) > time.Hour {
		s.Discard()
	}
	return left, false
}

func take(folder string, report func(error)) (s *Session, held bool) {
	s = sessionIn(folder, report)
	held, _ = s.lock.TryLock() // a folder that cannot be locked is left alone
	return s, held
}

func (s *Session) readWorkFile() (file workFile, err error) {
	contents, err := os.ReadFile(filepath.Join(s.folder, workName))
	if err == nil {
		err = json.Unmarshal(contents, &file)
	}
	return file, err
}

// Resume takes the work over, in the session that goes on keeping it. Work that cannot be opened
// is set aside, and the error says where.
func (left Left) Resume(report func(error)) (*Session, Work, error) {
	s, held := take(left.folder, report)
	if !held {
		return nil, Work{}, ErrTaken
	}
	work, err := s.read()
	if err == nil {
		work.Unsaved = !work.inFile()
		return s, work, nil
	}
	s.Close()
	appFolder := filepath.Dir(filepath.Dir(s.folder))
	aside := filepath.Join(appFolder, unreadablePrefix+"-"+filepath.Base(s.folder))
	if os.Rename(s.folder, aside) != nil {
		aside = s.folder
	}
	return nil, Work{}, i18n.NewError("recovery.unreadable", "folder", aside)
}

func (s *Session) read() (Work, error) {
	file, err := s.readWorkFile()
	if errors.Is(err, fs.ErrNotExist) {
		d, _, err := document.Open(filepath.Join(s.folder, version1Name))
		return Work{Document: d, About: About{Unsaved: true}}, err
	}
	if err != nil {
		return Work{}, err
	}
	s.cells.begin()
	d, err := document.DecodeWith(workName, file.Document, &s.cells)
	return Work{Document: d, About: file.About}, err
}

// inFile reports whether the work was saved, and its file still holds it. Untouched work needs no file.
func (a About) inFile() bool { return !a.Unsaved && (a.Path == "" || disk.StampOf(a.Path) == a.Stamp) }

// DiscardIfSaved deletes the work if its file holds it too. It reports whether there is nothing left
// to recover, which is also so if a window holds the work by now.
func (left Left) DiscardIfSaved() (gone bool) {
	s, held := take(left.folder, nil)
	if !held {
		return true
	}
	// A window may have taken the work, changed it and ended since it was listed.
	file, err := s.readWorkFile()
	if err != nil || !file.inFile() {
		s.Close()
		return false
	}
	s.Discard()
	return true
}

// Clear deletes all the work that no window holds, and all that was set aside.
func Clear(appFolder string) {
	for _, left := range List(appFolder) {
		if s, held := take(left.folder, nil); held {
			s.Discard()
		}
	}
	aside, _ := fs.Glob(os.DirFS(appFolder), unreadablePrefix+"*") // the pattern is valid
	for _, name := range aside {
		_ = os.RemoveAll(filepath.Join(appFolder, name)) // it can be tried again
	}
}
