package workspace

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/recovery"
)

var sequences = flag.Int("sequences", 20, "random sequences of work with files")

// TestWorkIsNeverLost does random work in one or two windows, with a user who gives random answers.
//
// Each imported table has a name of its own, which begins with that of the piece of work that it
// was imported into. So any file or window shows whose work it holds.
func TestWorkIsNeverLost(t *testing.T) {
	for seed := range uint64(*sequences) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			d := &desk{
				t: t, random: rand.New(rand.NewPCG(seed, 11)), appFolder: t.TempDir(), folder: t.TempDir(),
				owed: map[string]bool{}, owners: map[string]string{}, pieces: map[*session]string{},
			}
			for range 60 {
				d.act()
				d.checkOwners()
			}
			for len(d.windows) > 0 {
				d.end(d.windows[0], (*session).kill)
			}
			found := map[string]bool{}
			for _, work := range d.everything() {
				for _, name := range tableNames(work) {
					found[name] = true
				}
			}
			for name := range d.owed {
				if !found[name] {
					t.Errorf("%s is lost after %s", name, strings.Join(d.log, ", "))
				}
			}
		})
	}
}

// desk is the windows and the files of one user.
type desk struct {
	t                 *testing.T
	random            *rand.Rand
	appFolder, folder string
	windows           []*session
	log               []string
	// owed holds the tables that the user has not given up, and owners the piece of work in each file.
	owed   map[string]bool
	owners map[string]string
	// pieces holds the piece of work in each window, whose deleted tables undo can bring back.
	pieces map[*session]string
	// replacing is the window that is about to take up other work, unless the user cancels.
	replacing *session
}

func tableNames(work document.Document) (names []string) {
	for _, t := range work.Tables() {
		if !t.Shipped {
			names = append(names, t.Cells.Name)
		}
	}
	return names
}

func owner(tableName string) string { return strings.Split(tableName, "-")[0] }

func (d *desk) giveUp(work document.Document) {
	for _, name := range tableNames(work) {
		delete(d.owed, name)
	}
}

func (d *desk) files() []string {
	paths, _ := filepath.Glob(filepath.Join(d.folder, "*"+document.Extension))
	return paths
}

func pickOne[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

func (d *desk) act() {
	if len(d.windows) == 0 || len(d.windows) == 1 && d.random.IntN(8) == 0 {
		var start Start
		if len(d.files()) > 0 && d.random.IntN(3) == 0 {
			start.File = pickOne(d.random, d.files())
		}
		d.log = append(d.log, "start "+filepath.Base(start.File))
		d.windows = append(d.windows, startSession(d.t, d.appFolder, start))
	}
	s := pickOne(d.random, d.windows)
	action := pickOne(d.random, actions)
	d.log = append(d.log, fmt.Sprint(action.name, " in ", slices.Index(d.windows, s)))
	action.do(d, s)
	d.answerAll(s)
	delete(d.pieces, d.replacing)
	d.replacing = nil
	for _, open := range d.windows {
		if names := tableNames(open.Editor.Document()); len(names) > 0 {
			d.pieces[open] = owner(names[0])
		}
	}
}

var actions = []struct {
	name string
	do   func(*desk, *session)
}{
	{"import", (*desk).importTable},
	{"import", (*desk).importTable},
	{"edit a cell", func(d *desk, s *session) {
		if tables := s.Editor.Document().Tables(); len(tables) > 0 {
			s.Sheet.Show(pickOne(d.random, tables))
			s.Sheet.Write(figure.BlockAt(0, 1), fmt.Sprint(d.random.IntN(100)))
		}
	}},
	{"add a point", func(_ *desk, s *session) {
		s.show("regression/squares")
		s.Editor.Lock(false)
		s.Editor.Gesture(lab.Paint, lab.Pointer{X: 2, Y: 4})
		s.Editor.Commit()
	}},
	{"delete", func(_ *desk, s *session) {
		if s.Sheet.Deletable() {
			s.Sheet.Delete()
		}
	}},
	{"example", func(d *desk, s *session) {
		e := s.Editor.Experiment()
		s.Editor.Apply(e.Opening(), pickOne(d.random, e.Presets).Set)
	}},
	{"lesson step", func(d *desk, s *session) { s.Course.Turn(pickOne(d.random, []int{-1, 1})) }},
	{"reset", func(_ *desk, s *session) { s.Editor.Reset() }},
	{"undo", func(_ *desk, s *session) { s.Editor.Undo() }},
	{"undo", func(_ *desk, s *session) { s.Editor.Undo() }},
	{"redo", func(_ *desk, s *session) { s.Editor.Redo() }},
	{"save", func(_ *desk, s *session) { s.Files.Save() }},
	{"save", func(_ *desk, s *session) { s.Files.Save() }},
	{"save as", func(_ *desk, s *session) { s.Files.SaveAs() }},
	{"new", func(d *desk, s *session) {
		d.replacing = s
		s.Files.New()
	}},
	{"open", func(d *desk, s *session) {
		if len(d.files()) > 0 {
			d.replacing = s
			s.Imports.Open(pickOne(d.random, d.files()), nil)
		}
	}},
	{"recover", func(d *desk, s *session) {
		if left := s.Files.Left(); len(left) > 0 {
			d.replacing = s
			s.Files.Recover(pickOne(d.random, left))
		}
	}},
	{"quit", func(d *desk, s *session) { d.end(s, (*session).quit) }},
	{"kill", func(d *desk, s *session) { d.end(s, (*session).kill) }},
}

func (d *desk) importTable(s *session) {
	work := fmt.Sprint("work", len(d.log))
	if names := tableNames(s.Editor.Document()); len(names) > 0 {
		work = owner(names[0])
	} else if piece := d.pieces[s]; piece != "" {
		work = piece
	} else if known := d.owners[s.Files.path]; known != "" {
		work = known
	}
	name := fmt.Sprint(work, "-", len(d.log), ".csv")
	s.importTable(name, threePointsFile)
	d.owed[name] = true
}

// answerAll answers at random whatever is asked, and notes what the user gives up by it.
func (d *desk) answerAll(s *session) (discarded bool) {
	say := s.Lang().Say
	for s.settle(); s.question != nil || s.destination != nil; s.settle() {
		if s.destination != nil {
			path := filepath.Join(d.folder, fmt.Sprint(d.random.IntN(3), document.Extension))
			d.log = append(d.log, "to "+filepath.Base(path))
			d.agreeToReplace(path)
			s.choose(path)
			continue
		}
		answers := slices.Concat(s.question.Answers, []Answer{{"cancel", func() { d.replacing = nil }}})
		s.question = nil
		answer := pickOne(d.random, answers)
		d.log = append(d.log, answer.Label)
		switch answer.Label {
		case say("window.unsaved.discard"):
			d.giveUp(s.Editor.Document())
			discarded = true
		case say("window.save.replace"):
			d.agreeToReplace(s.Files.path)
		case say("sheet.delete"):
			delete(d.owed, s.Sheet.Table().Cells.Name)
		}
		answer.Do()
	}
	return discarded
}

func (d *desk) agreeToReplace(path string) {
	if slices.Contains(d.files(), path) {
		d.giveUp(read(d.t, path))
	}
	delete(d.owners, path)
}

// end ends a window, and checks that its unsaved work can be got back to the last value.
func (d *desk) end(s *session, how func(*session)) {
	s.Editor.FinishMotion()
	work, unsaved := s.Editor.Document(), s.Files.Unsaved()
	how(s)
	discarded := d.answerAll(s)
	if !s.Tasks.Ended() {
		return // the user cancelled
	}
	d.windows = slices.DeleteFunc(d.windows, func(other *session) bool { return other == s })
	encode := func(work document.Document) string {
		encoded, err := work.Showing(document.New().Current).Encode()
		must(d.t, err)
		return string(encoded)
	}
	isWork := func(other document.Document) bool { return encode(other) == encode(work) }
	if unsaved && !discarded && !slices.ContainsFunc(d.everything(), isWork) {
		d.t.Fatalf("unsaved work is lost after %s", strings.Join(d.log, ", "))
	}
}

// everything returns the work in every file, and all that can be recovered.
func (d *desk) everything() (all []document.Document) {
	for _, path := range d.files() {
		all = append(all, read(d.t, path))
	}
	for _, left := range recovery.List(d.appFolder) {
		holder, work, err := left.Resume(nil)
		must(d.t, err)
		holder.Close()
		all = append(all, work.Document)
	}
	return all
}

// checkOwners fails if a file holds a table from another piece of work, unless the user replaced the file.
func (d *desk) checkOwners() {
	for _, path := range d.files() {
		names := tableNames(read(d.t, path))
		if len(names) == 0 {
			delete(d.owners, path) // whether they were lost is checked at the end
		}
		for _, name := range names {
			if d.owners[path] == "" {
				d.owners[path] = owner(name)
			}
			if owner(name) != d.owners[path] {
				d.t.Fatalf("%s holds %s after %s", filepath.Base(path), name, strings.Join(d.log, ", "))
			}
		}
	}
}
