package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

func withThreePoints(t *testing.T) *session {
	s := newSession(t, "regression/squares")
	s.importTable("three.csv", threePointsFile)
	return s
}

func TestUndoDoesNotLeadBackFromAnOpenedFile(t *testing.T) {
	path := withThreePoints(t).saveAs("three")
	s := newSession(t, "coin/likelihood")
	s.set(lab.Settings{"p": 0.7})
	s.open(path)
	s.answer("window.unsaved.discard")
	s.Editor.Undo()
	s.save()
	if saved := read(t, path); len(saved.Tables()) != 1 || saved.Current.ID != "regression/squares" {
		t.Errorf("the file now has %d tables, and shows %s", len(saved.Tables()), saved.Current.ID)
	}
}

func TestATableOutlastsLessonsExamplesAndUndo(t *testing.T) {
	for name, leave := range map[string]func(*session){
		"a lesson's step": func(s *session) { s.Course.Turn(1) },
		"an example": func(s *session) {
			s.Editor.Apply(s.Editor.Experiment().Opening(), s.Editor.Experiment().Presets[0].Set)
		},
		"undo and a change": func(s *session) {
			s.Editor.Undo()
			s.set(lab.Settings{"slope": 1})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := withThreePoints(t)
			leave(s)
			s.quit()
			next := startSession(t, s.folder, Start{})
			saved := read(t, next.saveAs("kept")).Tables()
			if len(saved) != 1 || saved[0].Cells.Cell(2, 0) != "c" {
				t.Fatalf("the file has the tables %v", saved)
			}
			next.Editor.ChooseTable(next.Editor.Document().Tables()[0])
			next.check(threePoints)
		})
	}
}

func TestStartingWithAFileLeavesUnsavedWorkToRecover(t *testing.T) {
	path := newSession(t, "coin/prior").saveAs("other")
	s := withThreePoints(t)
	s.quit()
	startSession(t, s.folder, Start{File: path}).quit()

	next := startSession(t, s.folder, Start{File: path})
	if len(next.Files.Left()) != 1 || next.Files.Left()[0].Tables[0] != "three.csv" {
		t.Fatalf("left to recover: %+v", next.Files.Left())
	}
	next.Files.Recover(next.Files.Left()[0])
	next.check(threePoints)
}

func TestEachWindowKeepsItsOwnWork(t *testing.T) {
	first := withThreePoints(t)
	untouched := startSession(t, first.folder, Start{})
	first.kill()
	untouched.quit()
	startSession(t, first.folder, Start{}).check(threePoints)
}

func TestTheRecoveryFileOfVersion1ComesBack(t *testing.T) {
	folder := t.TempDir()
	old, err := os.ReadFile("../document/testdata/version-1.likelihood")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(folder, "recovery.likelihood"), old, 0o600))
	for range 2 {
		s := startSession(t, folder, Start{})
		s.check(threePoints)
		s.quit()
	}
}

func TestSaveAsksBeforeReplacingAChangedFile(t *testing.T) {
	s := withThreePoints(t)
	path := s.saveAs("shared")
	must(t, os.WriteFile(path, []byte("somebody else's"), 0o600))
	s.save()
	s.asked("changed by another")
	if now, _ := os.ReadFile(path); string(now) != "somebody else's" {
		t.Fatal("the file was replaced unasked")
	}
	s.answer("window.save.replace")
	if len(read(t, path).Tables()) != 1 {
		t.Error("the file was not replaced")
	}
}

func TestSaveOffersAnotherNameForAReadOnlyFile(t *testing.T) {
	s := withThreePoints(t)
	must(t, os.Chmod(s.saveAs("handout"), 0o400))
	s.set(lab.Settings{"slope": 1})
	s.save()
	s.asked("read-only")
	s.answer("window.menu.save_as")
	s.choose(filepath.Join(t.TempDir(), "mine.likelihood"))
	if title := s.Files.Title(); title != "mine.likelihood — Likelihood Lab" {
		t.Errorf("the title is %q", title)
	}
}

func TestTheLastOfManySavesLandsLast(t *testing.T) {
	s := newSession(t, "coin/likelihood")
	path := s.saveAs("coin")
	for n := 11; n <= 30; n++ {
		s.Editor.Apply(s.Editor.State(), lab.Settings{"n": n})
		s.Files.Save()
	}
	s.quit()
	if n := read(t, path).State().Values["n"]; n != 30.0 || !s.exited {
		t.Errorf("the file has n = %v, and the question is %+v", n, s.question)
	}
}

func TestQuittingAsksAboutChangesToAFile(t *testing.T) {
	s := withThreePoints(t)
	path := s.saveAs("three")
	s.importTable("more.csv", "x,y\n1,2\n3,5\n")
	s.quit()
	s.asked("more.csv")
	s.answer("window.menu.save")
	if !s.exited || len(read(t, path).Tables()) != 2 {
		t.Error("the work was not saved before quitting")
	}
}

func TestRealDataAreLockedUntilTheUserEdits(t *testing.T) {
	s := withThreePoints(t)
	click := func() {
		s.Editor.Gesture(lab.Paint, lab.Pointer{X: 2, Y: 4})
		s.Editor.Commit()
	}
	click()
	s.check(threePoints)
	remark, _ := s.Messages.Over(figure.Notice{})
	remark.Remedy.Do()
	click()
	s.check(labtest.Facts{"rows": 4, "best_slope": 4})

	// Reset takes the point away again, also after saving and opening.
	path := s.saveAs("edited")
	again := startSession(t, t.TempDir(), Start{File: path})
	again.check(labtest.Facts{"rows": 4})
	again.Editor.Reset()
	again.check(threePoints)
}

func TestAConfirmationNeverCoversAWarning(t *testing.T) {
	s := newSession(t, "coin/likelihood")
	s.saveAs("coin")
	if _, covers := s.Messages.Over(figure.Notice{Text: "No maximum", Warning: true}); covers {
		t.Error("the warning is covered")
	}
	if status := s.Messages.Status(); status != "Saved as coin.likelihood" {
		t.Errorf("the status is %q", status)
	}
}

func TestATableIsKeptOnceAndNotWithEveryChange(t *testing.T) {
	s := withThreePoints(t)
	tableFiles := func() []string {
		must(t, s.Files.session.Flush())
		files, _ := filepath.Glob(filepath.Join(s.folder, "recovery", "*", "table-*"))
		return files
	}
	before := tableFiles()
	s.set(lab.Settings{"slope": 1})
	s.show("coin/prior")
	// A table's file has a new name each time that it is written.
	if after := tableFiles(); len(before) != 1 || len(after) != 1 || after[0] != before[0] {
		t.Errorf("the tables were in %v, and are in %v", before, after)
	}
}

func TestResetEverythingLeavesNothingToRecover(t *testing.T) {
	s := withThreePoints(t)
	other := startSession(t, s.folder, Start{})
	s.quit()
	other.ResetAll()
	other.answer("window.reset")
	other.quit()
	if kept, _ := filepath.Glob(filepath.Join(s.folder, "*", "*", "*")); len(kept) > 0 {
		t.Errorf("still kept: %v", kept)
	}
}

func startExport(s *session) (path string) {
	path = filepath.Join(s.t.TempDir(), "data.csv")
	s.Exports.Table(TableKinds[0])
	s.destination.Chosen(path)
	return path
}

func TestAnExportHasEveryRowAndColumnWithItsResults(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.importTable("gaps.csv", "id,x,y\na,1,1\ngap,,5\nb,2,2\nc,3,9\n")
	path := startExport(s)
	s.settle()
	contents, err := os.ReadFile(path)
	must(t, err)
	lines := strings.Split(string(contents), "\r\n")
	if len(lines) != 6 || !strings.HasPrefix(lines[0], "\ufeffid,x,y,") || lines[2] != "gap,,5,,,,," {
		t.Errorf("exported %q", lines)
	}
}

func TestQuittingAsksAboutARunningExport(t *testing.T) {
	s := withThreePoints(t)
	path := startExport(s)
	s.Quit(func() { s.exited = true })
	s.asked("data.csv")
	s.answer("window.export.wait")
	if _, err := os.Stat(path); err != nil || !s.exited {
		t.Errorf("exited: %v; the file: %v", s.exited, err)
	}
}

func TestACancelledExportLeavesNoFile(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.set(lab.Settings{"source": "simulated", "n": 100_000})
	path := startExport(s)
	s.Exports.Running().Cancel()
	s.settle()
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) > 0 || s.Exports.Running() != nil {
		t.Errorf("left %v", left)
	}
}

func TestSavingOnTheWayOutKeepsOwnWorkAndNotTheLessonsScreen(t *testing.T) {
	s := newSession(t, "coin/likelihood")
	path := s.saveAs("coin")
	s.set(lab.Settings{"n": 40, "k": 10})
	s.Course.Turn(1)
	s.quit()
	s.answer("window.menu.save")
	values := read(t, path).StateOf(find(t, "coin/likelihood")).Values
	if values["n"] != 40.0 || values["k"] != 10.0 {
		t.Errorf("the file has %v", values)
	}
}

func TestErasedPointsCanBePaintedAgainAfterOpening(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.importTable("gap.csv", "x,y\n1,1\n2,\n3,9\n")
	s.Editor.Lock(false)
	s.Editor.Gesture(lab.Erase, lab.Pointer{ReachX: 100, ReachY: 100})
	s.Editor.Commit()

	again := startSession(t, t.TempDir(), Start{File: s.saveAs("erased")})
	if data := again.Editor.State().Data; data.Problem != nil || data.Rows() != 0 || data.Skipped != 1 {
		t.Fatalf("%d rows and %d skipped: %v", data.Rows(), data.Skipped, data.Problem)
	}
	again.Editor.Gesture(lab.Paint, lab.Pointer{X: 2, Y: 4})
	if data := again.Editor.State().Data; data.Rows() != 1 || data.TableRow(0) != 1 {
		t.Errorf("painting gave %d rows", data.Rows())
	}
}
