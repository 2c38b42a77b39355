package document

import (
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

func change(h *History, steps ...float64) {
	for _, step := range steps {
		h.Change(h.Now().With(h.Now().State().AtStep(step)))
	}
	h.Finish()
}

func TestUndoShowsWhatItChanges(t *testing.T) {
	first, second := catalog.All()[0], catalog.All()[1]
	h := NewHistory(New())
	expect := func(e *lab.Experiment, step float64) {
		t.Helper()
		if now := h.Now(); now.Current != e || now.State().Step != step {
			t.Errorf("at step %v of %s, want %v of %s", now.State().Step, now.Current.ID, step, e.ID)
		}
	}
	change(h, 1, 2, 3)
	change(h, 4)
	h.Show(second)
	change(h, 9)
	h.Undo()
	expect(second, second.FirstStep)
	h.Undo()
	expect(first, 3)
	h.Undo()
	h.Undo()
	expect(first, 0)
	h.Show(second)
	h.Redo()
	expect(first, 3)
	change(h, 5)
	if h.CanRedo() {
		t.Error("a change left something to redo")
	}
}

func TestHistoryIsBounded(t *testing.T) {
	h := NewHistory(New())
	for step := range 2 * mostSteps {
		change(h, float64(step))
	}
	if len(h.undo) != mostSteps {
		t.Errorf("%d steps kept", len(h.undo))
	}
	rows := make([]int, 1_000_000)
	for range 100 {
		h.Change(h.Now().With(h.Now().State().WithData(&lab.Data{Labels: rows})))
		h.Finish()
	}
	if kept := len(h.undo); kept < 5 || kept > mostBytes/8_000_000+1 {
		t.Errorf("%d edits of a million rows kept", kept)
	}
}
