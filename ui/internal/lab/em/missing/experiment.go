// Package missing shows EM filling in what was not seen: pooled counts, censored lifetimes and gaps in a column.
package missing

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// kind is the way in which the data are incomplete.
type kind int

const (
	linkageKind kind = iota
	bloodKind
	lifetimesKind
	pairsKind
)

var (
	// The plot says for itself how many rows it draws.
	input = &lab.Input{Whole: true, DrawsAll: true, Sources: sources(), Adopt: adopt}
	// A sample has its own kind.
	chosenKind = &lab.Choice[kind]{Key: "kind", When: lab.From(""), Options: []lab.Option[kind]{
		{Name: "linkage", Label: "em.missing.kind.linkage", Value: linkageKind},
		{Name: "blood", Label: "em.missing.kind.blood", Value: bloodKind},
		{Name: "lifetimes", Label: "em.missing.kind.lifetimes", Value: lifetimesKind},
		{Name: "pairs", Label: "em.missing.kind.pairs", Value: pairsKind},
	}}
	// values names the column of counts, of times or with gaps. companion names the one that says
	// which lifetimes ended, or the one without gaps.
	values    = &lab.Names{Key: "values"}
	companion = &lab.Names{Key: "companion"}
	// group holds a column's name and one of its labels, to use only the rows that have that.
	group = &lab.Names{Key: "group"}
	// hidden is the share of the complete rows that are made incomplete.
	hidden = &lab.Slider{Key: "hide", Label: "em.missing.hide", Max: 0.95, Role: figure.Third, When: hasRows}

	startTheta = &lab.Slider{
		Key: "start_theta", Label: "em.missing.start_theta", Min: 0.01, Max: 0.99, Default: 0.5,
		Role: figure.Guess, When: chosenKind.Is(linkageKind),
	}
	startP = &lab.Slider{
		Key: "start_p", Label: "em.missing.start_p", Min: 0.01, Max: 0.49, Default: 0.3,
		Role: figure.Guess, When: chosenKind.Is(bloodKind),
	}
	startQ = &lab.Slider{
		Key: "start_q", Label: "em.missing.start_q", Min: 0.01, Max: 0.49, Default: 0.3,
		Role: figure.Guess, When: chosenKind.Is(bloodKind),
	}
	startMean = &lab.Slider{
		Key: "start_mean", Label: "em.missing.start_mean", Min: -lab.Huge, Max: lab.Huge,
		Span: meanSpan, Role: figure.Guess, When: hasRows,
	}

	showsError = &lab.Choice[bool]{Key: "plot", Options: []lab.Option[bool]{
		{Name: "path", Label: "em.missing.path", Value: false},
		{Name: "error", Label: "em.missing.error", Value: true},
	}}
	showsShortcuts = &lab.Choice[bool]{Key: "table", Options: []lab.Option[bool]{
		{Name: "iterations", Label: "em.missing.iterations", Value: false},
		{Name: "shortcuts", Label: "em.missing.shortcuts", Value: true},
	}}

	unhide = &lab.Button{
		Name: "unhide", Label: "em.missing.unhide", Do: func(s lab.State) lab.State { return hidden.Set(s, 0) },
	}
)

const (
	groupList lab.FromScene  = "group_list"
	dragStart figure.Gesture = "start"
)

// Experiment is em/missing.
var Experiment = &lab.Experiment{
	ID:    "em/missing",
	Title: "em.missing.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, input, chosenKind, lab.Derived(columnLists), groupList, hidden,
		lab.Heading{Label: "lab.guess"}, startTheta, startP, startQ, startMean,
		lab.Heading{Label: "lab.show"}, showsError, showsShortcuts,
		values, companion, group,
	},
	Remedies: []*lab.Button{unhide},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		dragStart: moveStart, lab.Move: lab.AsOffered,
	},
	Presets: []lab.Preset{
		{Label: "em.missing.preset.steady", Set: lab.Settings{"plot": "error", "step": 10}},
		{Label: "em.missing.preset.censoring", Set: lab.Settings{
			"source": "leukaemia", "table": "shortcuts", "step": "end",
		}},
		{Label: "em.missing.preset.crawl", Set: lab.Settings{
			"source": "leukaemia", "hide": 0.8, "plot": "error", "step": "end",
		}},
		{Label: "em.missing.preset.spread", Set: lab.Settings{"source": "ozone", "table": "shortcuts", "step": "end"}},
		{Label: "em.missing.preset.bias", Set: lab.Settings{
			"source": "cars", "hide": 0.3, "table": "shortcuts", "step": "end",
		}},
	},
	FirstStep: 1,
	Settle:    settle,
	Show:      show,
}

// hasRows reports whether each row is an observation, and not a count.
func hasRows(s lab.State) bool { return chosenKind.Get(s) >= lifetimesKind }

func moveStart(s lab.State, p lab.Pointer) lab.State {
	switch chosenKind.Get(s) {
	case linkageKind:
		return startTheta.Set(s, p.Y)
	case bloodKind:
		return startP.Set(s, p.Y)
	}
	return startMean.Set(s, p.Y)
}
