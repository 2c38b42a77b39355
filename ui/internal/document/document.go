// Package document holds the user's work: their tables, their lesson and the state of every experiment,
// its history for undo, and the .likelihood file that it is saved in.
package document

import (
	"maps"
	"reflect"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Document is the work at one moment. Like a state, it is a value and is never changed in place.
type Document struct {
	// Current is the experiment in view.
	Current *lab.Experiment
	// states lacks the experiments that have not been changed yet.
	states map[*lab.Experiment]lab.State
	// tables are the user's, whether or not a state refers to them.
	tables []*lab.Table
	texts  []KeptText
	lesson *lesson.Lesson
}

// New returns a document in which every experiment is as it opens.
func New() Document { return Document{Current: catalog.All()[0]} }

// State returns the state of the experiment in view.
func (d Document) State() lab.State { return d.StateOf(d.Current) }

// StateOf returns the state of any experiment.
func (d Document) StateOf(e *lab.Experiment) lab.State {
	if s, ok := d.states[e]; ok {
		return s
	}
	return e.Opening()
}

// Showing returns the document with another experiment in view.
func (d Document) Showing(e *lab.Experiment) Document {
	d.Current = e
	return d
}

// With returns the document with a new state for the experiment in view. It takes in the state's
// table if that is new or edited, and keeps the user's text if another takes its place.
// Other states follow an edited table at [Document.Settled].
func (d Document) With(s lab.State) Document {
	if d.replacesText(s) {
		d = d.KeepingText()
	}
	if s.Data != nil && s.Data.Table != nil {
		d = d.holding(s.Data.Table)
	}
	return d.withState(d.Current, s)
}

func (d Document) withState(e *lab.Experiment, s lab.State) Document {
	states := map[*lab.Experiment]lab.State{}
	maps.Copy(states, d.states)
	states[e] = s
	d.states = states
	return d
}

// SameWork reports whether two documents would be saved alike, apart from the experiment in view.
func (d Document) SameWork(other Document) bool {
	if !slices.Equal(d.tables, other.tables) || !slices.Equal(d.texts, other.texts) || d.lesson != other.lesson {
		return false
	}
	for _, e := range catalog.All() {
		_, changedHere := d.states[e]
		_, changedThere := other.states[e]
		if (changedHere || changedThere) && !SameState(d.StateOf(e), other.StateOf(e)) {
			return false
		}
	}
	return true
}

// SameState reports whether two states of an experiment would be saved alike.
func SameState(a, b lab.State) bool {
	if a.Seed != b.Seed || a.Step != b.Step || !reflect.DeepEqual(a.Values, b.Values) || !a.View.Same(b.View) {
		return false
	}
	return a.Data == b.Data || a.Data.Reference().Same(b.Data.Reference())
}
