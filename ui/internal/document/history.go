package document

import "github.com/likelihoodlab/likelihoodlab/ui/internal/lab"

// The limits of what can be undone. Documents share the data that they have in common,
// so only many edits of very large data come near the second.
const (
	mostSteps = 500
	mostBytes = 96 << 20
)

// History is a document with its undo and redo.
type History struct {
	now        Document
	undo, redo []step
	// open says that the last step is a gesture still under way.
	open bool
}

// step is a change between two documents. It keeps both, so that undo and redo each
// show the experiment that changed.
type step struct {
	before, after Document
}

// NewHistory returns a history that starts at the document.
func NewHistory(d Document) *History { return &History{now: d} }

// Now returns the document as it is.
func (h *History) Now() Document { return h.now }

// Show brings an experiment into view, which is not a change to undo.
func (h *History) Show(e *lab.Experiment) {
	h.now, h.open = h.now.Showing(e), false
}

// Change records a change. Until [History.Finish], further changes join it in one step.
func (h *History) Change(d Document) {
	if !h.open {
		h.undo = append(h.undo, step{before: h.now})
	}
	h.undo[len(h.undo)-1].after = d
	h.now, h.redo, h.open = d, nil, true
}

// Finish ends the step under way, and forgets the oldest steps if there are too many.
func (h *History) Finish() {
	if !h.open {
		return
	}
	h.open = false
	bytes := 0
	for i := len(h.undo) - 1; i >= 0; i-- {
		if len(h.undo)-i > mostSteps || bytes > mostBytes {
			h.undo = append([]step(nil), h.undo[i+1:]...)
			return
		}
		bytes += h.undo[i].weight()
	}
}

// weight estimates the bytes that only this step keeps alive.
func (s step) weight() (bytes int) {
	for e, old := range s.before.states {
		next := s.after.states[e]
		if old.Data != nil && old.Data != next.Data {
			bytes += 8 * old.Data.Rows() * (len(old.Data.Columns) + 1)
		}
		for key, value := range old.Values {
			if text, ok := value.(string); ok && next.Values[key] != value {
				bytes += len(text)
			}
		}
	}
	return bytes
}

// CanUndo reports whether there is a step to undo.
func (h *History) CanUndo() bool { return len(h.undo) > 0 }

// CanRedo reports whether there is a step to redo.
func (h *History) CanRedo() bool { return len(h.redo) > 0 }

// Undo takes back the last step, if there is one.
func (h *History) Undo() {
	if last := len(h.undo) - 1; last >= 0 {
		s := h.undo[last]
		h.now, h.undo, h.redo, h.open = s.before, h.undo[:last], append(h.redo, s), false
	}
}

// Redo repeats the last step undone, if there is one.
func (h *History) Redo() {
	if last := len(h.redo) - 1; last >= 0 {
		s := h.redo[last]
		h.now, h.redo, h.undo = s.after, h.redo[:last], append(h.undo, s)
	}
}
