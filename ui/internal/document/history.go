package document

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// The limits of what can be undone. Documents share what they have in common, so only many
// large simulations or long texts come near the second.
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
	h.Finish()
	h.now = h.now.Showing(e)
}

// Change records a change. Until [History.Finish], further changes join it in one step.
func (h *History) Change(d Document) {
	if !h.open {
		h.undo = append(h.undo, step{before: h.now.shed()})
	}
	h.now, h.redo, h.open = d, nil, true
}

// Finish ends the step under way, and forgets the oldest steps if there are too many.
func (h *History) Finish() {
	if !h.open {
		return
	}
	h.now, h.open = h.now.Settled(), false
	h.undo[len(h.undo)-1].after = h.now.shed()
	bytes := 0
	for i, s := range slices.Backward(h.undo) {
		if len(h.undo)-i > mostSteps || bytes > mostBytes {
			h.undo = slices.Clone(h.undo[i+1:])
			return
		}
		bytes += s.weight()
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
			text, isText := value.(string)
			if isText && next.Values[key] != value {
				bytes += len(text)
			}
		}
	}
	return bytes
}

// Open reports whether a step is under way.
func (h *History) Open() bool { return h.open }

// CanUndo reports whether there is a step to undo.
func (h *History) CanUndo() bool { return len(h.undo) > 0 }

// CanRedo reports whether there is a step to redo.
func (h *History) CanRedo() bool { return len(h.redo) > 0 }

// Undo takes back the last step, if there is one.
func (h *History) Undo() {
	h.Finish()
	if !h.CanUndo() {
		return
	}
	s := h.undo[len(h.undo)-1]
	h.undo, h.redo = h.undo[:len(h.undo)-1], append(h.redo, s)
	h.moveTo(s.before, s)
}

// Redo repeats the last step undone, if there is one.
func (h *History) Redo() {
	if !h.CanRedo() {
		return
	}
	s := h.redo[len(h.redo)-1]
	h.redo, h.undo = h.redo[:len(h.redo)-1], append(h.undo, s)
	h.moveTo(s.after, s)
}

// moveTo goes to one end of a step. A table that the user brought in stays, unless the step
// deleted it: the next change would clear the redo, and with it the only way back to that table.
func (h *History) moveTo(end Document, s step) {
	for _, t := range h.now.tables {
		deleted := s.before.Table(t.ID) != nil && s.after.Table(t.ID) == nil
		if end.Table(t.ID) == nil && !deleted && !t.Shipped {
			end = end.holding(t)
		}
	}
	for e, state := range end.states {
		end = end.withState(e, e.Regain(state))
	}
	h.now = end
}

// shed returns the document without the values that its tables can give again.
func (d Document) shed() Document {
	for e, s := range d.states {
		light := s.Shed()
		if light.Data != s.Data {
			d = d.withState(e, light)
		}
	}
	return d
}
