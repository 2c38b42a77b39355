package workspace

import (
	"context"
	"errors"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/recovery"
)

// This file has the half of [Files] that keeps the work from one start to the next.

// resume takes over the work that the last window left, unless a saved file is about to replace it.
func (f *Files) resume(start Start) document.Document {
	f.session = recovery.New(f.folder, f.reportKeeping)
	work := recovery.Work{Document: document.New()}
	if !document.IsSaved(start.File) {
		work = f.resumeFirst(work)
	}
	if start.Experiment != nil {
		work.Document = work.Document.Showing(start.Experiment)
	}
	f.standFor(work)
	f.kept = work
	return work.Document
}

func (f *Files) resumeFirst(otherwise recovery.Work) recovery.Work {
	for _, left := range recovery.List(f.folder) {
		session, work, err := left.Resume(f.reportKeeping)
		switch {
		case err == nil:
			f.session = session
			return work
		case !errors.Is(err, recovery.ErrTaken):
			f.resumeErr = err
		}
	}
	return otherwise
}

// reportKeeping may be called from any goroutine.
func (f *Files) reportKeeping(err error) { f.tasks.Later(func() { f.messages.setAlarm(err) }) }

// begin says what became of the earlier work.
func (f *Files) begin() {
	if f.resumeErr != nil {
		f.messages.Warn(f.resumeErr)
	}
	f.listLeft(func() {
		if len(f.left) > 0 {
			f.messages.Confirm(f.messages.say("window.recover.waiting"))
		}
	})
}

// listLeft looks for the work of windows that have ended, and deletes what a file holds as well.
func (f *Files) listLeft(then func()) {
	f.tasks.start(func(context.Context) func() {
		unsaved := slices.DeleteFunc(recovery.List(f.folder), recovery.Left.DiscardIfSaved)
		return func() {
			f.left = unsaved
			f.notify(FilesChanged)
			then()
		}
	})
}

// Left lists the unsaved work of windows that have ended.
func (f *Files) Left() []recovery.Left { return f.left }

// Recover makes the work that a window left this window's.
func (f *Files) Recover(left recovery.Left) {
	f.confirmReplace(func() {
		session, work, err := left.Resume(f.reportKeeping)
		if err != nil {
			f.refuse(err)
		} else {
			f.session.Discard()
			f.session, f.kept = session, work
			f.adopt(work)
		}
		f.listLeft(func() {})
	})
}

// keep gives the work to the session if it has changed. An untouched window writes nothing.
func (f *Files) keep() {
	work := recovery.Work{Document: f.editor.Document()}
	work.Path, work.Stamp, work.Unsaved = f.path, f.stamp, f.Unsaved()
	sameFile := work.Path == f.kept.Path && work.Stamp == f.kept.Stamp && work.Unsaved == f.kept.Unsaved
	if sameFile && work.Document.Current == f.kept.Document.Current && work.Document.SameWork(f.kept.Document) {
		return
	}
	f.kept = work
	f.session.Keep(work)
}

// beforeQuitting goes ahead once nothing would be lost unasked. Work without a file is not asked
// about if it can be kept, since it comes back at the next start.
func (f *Files) beforeQuitting(proceed func()) {
	f.writes.inTurn(func() {
		f.editor.FinishMotion()
		f.editor.Commit()
		if f.path == "" && f.session.Flush() == nil {
			proceed()
			return
		}
		f.confirmReplace(func() {
			if f.Unsaved() {
				f.session.Discard()
				f.session = nil
			}
			proceed()
		})
	})
}

func (f *Files) close() {
	if f.session == nil {
		return // the user gave the work up
	}
	f.keep()
	_ = f.session.Flush() // nobody is left to tell
	f.session.Close()
}

// clear starts a new document, and deletes all that the app has kept of earlier work.
func (f *Files) clear(then func()) {
	f.writes.inTurn(func() {
		f.editor.FinishMotion()
		f.session.Discard()
		recovery.Clear(f.folder)
		disk.RemoveLeftovers(f.preferences.Folder())
		f.preferences.ForgetFiles()
		f.session, f.left = recovery.New(f.folder, f.reportKeeping), nil
		f.kept = recovery.Work{Document: document.New()}
		f.adopt(f.kept)
		f.notify(FilesChanged)
		then()
	})
}
