package em

import "github.com/likelihoodlab/likelihoodlab/stats"

// Tally counts the work of a search. A nil Tally counts nothing.
type Tally struct {
	stats.Progress
	// Collapsed is the number of starts that ended with a collapsed component.
	Collapsed int
	// Report, if set, is called after each step and each start.
	Report func(stats.Progress)
}

func (t *Tally) addStep() {
	if t != nil {
		t.Steps++
		t.report()
	}
}

func (t *Tally) addStart() {
	if t != nil {
		t.Starts++
		t.report()
	}
}

func (t *Tally) addEnd(stop stats.Stop) {
	if t != nil && stop == stats.Collapsed {
		t.Collapsed++
	}
}

func (t *Tally) report() {
	if t.Report != nil {
		t.Report(t.Progress)
	}
}
