package ui

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// place is where the user is in the window. It is no part of the work.
type place struct {
	prefs      preferences.Preferences
	presenting bool
	// magnified counts the steps by which the plots' type is enlarged at the projector. controlsToggled
	// says that the lecturer has shown or hidden the controls there, since slide came up.
	magnified       int
	controlsToggled bool
	slide           *workspace.Visit
	// lesson, sheet, estimates and author can stand beside the board. open is the one that does, or nil.
	lesson, sheet, estimates, author, open *panes.Side
	// written is the ID of the lesson last open for writing, whose pane is then a click away.
	written string
	// last holds the experiment last seen in each tab.
	last []*lab.Experiment
}

func newPlace(prefs preferences.Preferences) place {
	p := place{
		prefs:     prefs,
		lesson:    &panes.Side{Label: "window.lesson", Share: 0.235, Least: 250, Most: 380},
		sheet:     &panes.Side{Label: "window.sheet", Share: 0.34, Least: 340, Most: 640},
		estimates: &panes.Side{Label: "window.estimates", Share: 0.35, Least: 380, Most: 500},
		author:    &panes.Side{Label: "author.side", Share: 0.3, Least: 350, Most: 440},
	}
	for _, tab := range catalog.Tabs {
		p.last = append(p.last, tab.Experiments[0])
	}
	p.setPresenting(false)
	return p
}

// setPresenting gives the board all the room for a presentation, and brings the lesson back after it.
func (p *place) setPresenting(presenting bool) {
	p.presenting, p.open = presenting, p.lesson
	if presenting || p.prefs.LessonFolded() {
		p.open = nil
	}
}

// toggle opens a side, or closes it if it is open.
func (p *place) toggle(side *panes.Side) {
	if p.open == side {
		p.open = nil
	} else {
		p.open = side
	}
	if side == p.lesson && !p.presenting {
		p.prefs.SetLessonFolded(p.open == nil)
	}
}

func (p *place) visit(e *lab.Experiment) {
	for i, tab := range catalog.Tabs {
		if slices.Contains(tab.Experiments, e) {
			p.last[i] = e
		}
	}
}
