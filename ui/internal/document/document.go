// Package document holds the user's work: the state of every experiment, its history
// for undo, and the .likelihood file that it is saved in.
package document

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

// Document is the work at one moment. Like a state, it is a value and is never changed in place.
type Document struct {
	// Current is the experiment in view.
	Current *lab.Experiment
	// states lacks the experiments that have not been shown yet.
	states map[*lab.Experiment]lab.State
}

// New returns a document in which every experiment is as it opens.
func New() Document { return Document{}.Showing(catalog.All()[0]) }

// State returns the state of the experiment in view.
func (d Document) State() lab.State { return d.states[d.Current] }

// StateOf returns the state of any experiment.
func (d Document) StateOf(e *lab.Experiment) lab.State {
	if s, ok := d.states[e]; ok {
		return s
	}
	return e.Opening()
}

// Showing returns the document with another experiment in view.
func (d Document) Showing(e *lab.Experiment) Document {
	s := d.StateOf(e)
	d.Current = e
	return d.With(s)
}

// With returns the document with a new state for the experiment in view.
func (d Document) With(s lab.State) Document {
	states := map[*lab.Experiment]lab.State{d.Current: s}
	for e, kept := range d.states {
		if e != d.Current {
			states[e] = kept
		}
	}
	d.states = states
	return d
}
