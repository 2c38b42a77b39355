package labtest

import (
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Says fails unless the read-outs and the notice hold each of the texts.
func Says(tb testing.TB, scene lab.Scene, texts ...string) {
	tb.Helper()
	summary := i18n.Plain(scene.Summary())
	for _, text := range texts {
		if !strings.Contains(summary, i18n.Plain(text)) {
			tb.Errorf("%q is not in\n%s", text, summary)
		}
	}
}

// Remedied returns the scene after a press of the scene's remedy.
func Remedied(t *testing.T, e *lab.Experiment, s lab.State) lab.Scene {
	t.Helper()
	scene := Scene(t, e, s)
	if scene.Remedy == nil {
		t.Fatalf("no remedy beside %q", scene.Notice.Text)
	}
	return Scene(t, e, e.Change(s, scene.Action(scene.Remedy)(s)))
}
