package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences/preferencestest"
)

// TestMain fails if a goroutine outlives its workspace.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// session is a workspace with a user who answers when the test says so.
type session struct {
	*Workspace
	t      testing.TB
	folder string
	exited bool

	// question, destination and reader are what the user has before them, if not nil.
	question    *Question
	destination *Destination
	reader      *Reader

	mu    sync.Mutex
	queue []func()
}

func newSession(t testing.TB, experiment string) *session {
	t.Helper()
	return startSession(t, t.TempDir(), Start{Experiment: find(t, experiment)})
}

func find(t testing.TB, id string) *lab.Experiment {
	t.Helper()
	e, err := catalog.Find(id)
	must(t, err)
	return e
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startSession(t testing.TB, folder string, start Start) *session {
	s := &session{t: t, folder: folder}
	start.Lang = i18n.English
	s.Workspace = New(Host{
		Dispatch: s.dispatch, Changed: func(Change) {}, User: s, Folder: folder, Preferences: preferencestest.New(),
		Animate:  func(time.Duration, func(float64)) func() { return func() {} },
		Restarts: labtest.Restarts,
	}, start)
	t.Cleanup(func() {
		s.Close()
		if log, err := os.ReadFile(filepath.Join(folder, LogName)); err == nil {
			t.Errorf("contained faults:\n%s", log)
		}
	})
	s.Refresh()
	s.Begin(start)
	s.settle()
	return s
}

func (s *session) Ask(q Question)                  { s.question = &q }
func (s *session) AskPath(d Destination)           { s.destination = &d }
func (s *session) AskEncoding(error, func(string)) { s.t.Error("asked for an encoding") }
func (s *session) Preview(r *Reader)               { s.reader = r }

func (s *session) dispatch(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, f)
}

// runQueue runs what has been dispatched, and reports whether there was any.
func (s *session) runQueue() bool {
	s.mu.Lock()
	queue := s.queue
	s.queue = nil
	s.mu.Unlock()
	for _, f := range queue {
		f()
	}
	return len(queue) > 0
}

// settle waits until the scene is complete and no file is being read or written.
func (s *session) settle() {
	for {
		s.Tasks.Wait()
		if s.runQueue() {
			continue
		}
		if s.Tasks.Ended() || !s.Stage.Busy() {
			return
		}
		time.Sleep(200 * time.Microsecond)
	}
}

// answer presses the button with the given message on it.
func (s *session) answer(key string) {
	s.t.Helper()
	s.asked("")
	q := s.question
	s.question = nil
	for _, answer := range q.Answers {
		if answer.Label == s.Lang().Say(key) {
			answer.Do()
			s.settle()
			return
		}
	}
	s.t.Fatalf("%+v has no answer %s", *q, key)
}

// asked fails unless the open question mentions a text.
func (s *session) asked(text string) {
	s.t.Helper()
	if s.question == nil || !strings.Contains(s.question.Text, text) {
		s.t.Fatalf("want a question about %q, got %+v", text, s.question)
	}
}

// choose gives the path that was asked for.
func (s *session) choose(path string) {
	destination := s.destination
	s.destination = nil
	destination.Chosen(path)
	s.settle()
}

// saveAs saves to a new file, and returns its path.
func (s *session) saveAs(name string) string {
	path := filepath.Join(s.t.TempDir(), name+document.Extension)
	s.Files.SaveAs()
	s.choose(path)
	return path
}

func (s *session) save() {
	s.Files.Save()
	s.settle()
}

func (s *session) open(path string) {
	s.Imports.Open(path, nil)
	s.settle()
}

// importTable opens a file with the given contents, and accepts the preview.
func (s *session) importTable(name, contents string) {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), name)
	must(s.t, os.WriteFile(path, []byte(contents), 0o600))
	s.open(path)
	if s.reader == nil || !s.reader.Acceptable() {
		s.t.Fatalf("%s cannot be taken in: %+v %+v", name, s.reader, s.question)
	}
	s.reader.Accept()
	s.reader = nil
	s.settle()
}

func (s *session) set(settings lab.Settings) {
	s.Editor.Apply(s.Editor.State(), settings)
	s.settle()
}

func (s *session) show(id string) {
	s.Editor.Show(find(s.t, id))
	s.settle()
}

func (s *session) quit() {
	s.Quit(func() { s.exited = true })
	s.settle()
}

// kill ends the workspace as the end of its process would, a moment after the last change.
func (s *session) kill() {
	s.Editor.FinishMotion()
	must(s.t, s.Files.session.Flush())
	s.Tasks.end()
	s.Files.session.Close()
	s.Stage.close()
	s.Tasks.Wait()
}

func (s *session) check(facts labtest.Facts) {
	s.t.Helper()
	s.settle()
	labtest.Check(s.t, *s.Stage.Scene(), 1e-9, facts)
}

// The line through (1, 1), (2, 2) and (3, 9) is −4 + 4x, by hand.
const threePointsFile = "id,x,y\na,1,1\nb,2,2\nc,3,9\n"

var threePoints = labtest.Facts{"rows": 3, "best_intercept": -4, "best_slope": 4}

func read(t testing.TB, path string) document.Document {
	t.Helper()
	d, _, err := document.Open(path)
	must(t, err)
	return d
}
