package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// screen hands over each drawing of the line.
type screen chan string

func (s screen) Write(text []byte) (int, error) {
	s <- string(text)
	return len(text), nil
}

func TestProgressIsDrawnAndRubbedOut(t *testing.T) {
	drawings := make(screen, 1000)
	j := &job{report: report{lang: i18n.Korean}, line: startProgress(drawings, "", 0)}
	j.progress(3, 12, "cli.progress.starts", "done", 3, "total", 12, "steps", 250)
	for found := false; !found; {
		select {
		case text := <-drawings:
			found = strings.Contains(text, "12개 중 3개") && strings.Contains(text, "=>")
		case <-time.After(time.Minute):
			t.Fatal("the progress is never drawn")
		}
	}
	j.line.stop()
	close(drawings)
	var last string
	for last = range drawings {
		if strings.Contains(last, "\n") {
			t.Errorf("%q leaves a line behind", last)
		}
	}
	if shown := strings.Split(strings.TrimSuffix(last, "\r"), "\r"); strings.TrimSpace(shown[len(shown)-1]) != "" {
		t.Errorf("the last drawing is %q", last)
	}
}

func TestAQuickFitShowsNoProgress(t *testing.T) {
	var terminal bytes.Buffer
	startProgress(&terminal, "Fitting", time.Hour).stop()
	if terminal.Len() > 0 {
		t.Errorf("shown: %q", terminal.String())
	}
}

func TestAFileIsNoTerminal(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "stderr.txt"))
	if err != nil {
		t.Fatal(err)
	}
	if isTerminal(file) || isTerminal(&bytes.Buffer{}) {
		t.Error("progress would be written to a file")
	}
	if err := file.Close(); err != nil {
		t.Error(err)
	}
}
