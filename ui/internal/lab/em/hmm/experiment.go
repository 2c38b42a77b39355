// Package hmm takes Baum–Welch one E-step and one M-step at a time.
package hmm

import (
	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const (
	mostStates  = 4
	mostSymbols = 30
	// shortRows is the longest sequence that is always drawn whole. The fit uses every row of any.
	shortRows = 200
)

var (
	isDealer = lab.From("dealer")
	tosses   = &lab.Slider{
		Key: "n", Label: "em.hmm.tosses", Min: 2, Max: 100_000, Default: 200, Whole: true, Scale: lab.Count,
		When: isDealer,
	}
	loadedHeads  = &lab.Slider{Key: "loaded", Label: "em.hmm.loaded_heads", Max: 1, Default: 0.95, When: isDealer}
	switchChance = &lab.Slider{Key: "switch", Label: "em.hmm.switch", Max: 0.5, Default: 0.04, When: isDealer}
	input        = &lab.Input{
		Slots: []lab.Slot{
			{Label: "em.hmm.numbers", Optional: true},
			{Label: "em.hmm.symbols", Classes: true, Optional: true},
		},
		MaxClasses: mostSymbols,
		Sequence:   true,
		Sources: []lab.Source{
			{
				ID: "dealer", Label: "em.hmm.dealer",
				Make: dealtData, Random: true, Uses: []*lab.Slider{tosses, loadedHeads, switchChance},
			},
			lab.Nile.Source("nile", "em.hmm.nile", "flow"),
			lab.Geyser.Source("geyser", "em.hmm.geyser", "waiting"),
			lab.Discoveries.Source("discoveries", "em.hmm.discoveries", "count"),
		},
		Adopt:    adopt,
		DrawsAll: true,
	}
	observesSymbols = &lab.Choice[bool]{
		Key: "observed",
		Options: []lab.Option[bool]{
			{Name: "numbers", Label: "em.hmm.numbers", Value: false},
			{Name: "symbols", Label: "em.hmm.symbols", Value: true},
		},
		When: func(s lab.State) bool { return len(s.Data.Columns) > 0 && s.Data.Classes != nil },
	}
	isPoisson = &lab.Choice[bool]{
		Key: "emission",
		Options: []lab.Option[bool]{
			{Name: "normal", Label: "em.hmm.normal", Value: false},
			{Name: "poisson", Label: "em.hmm.poisson", Value: true},
		},
		When: observesNumbers,
	}
	// timeName is the column of the user's table that names the rows. The list at timeChoice sets it.
	timeName   = &lab.Names{Key: "time"}
	timeChoice = lab.FromScene("times")
	compare    = &lab.Switch{Key: "compare", Label: "em.mixture.compare"}
	windowRows = &lab.Slider{
		Key: "shown", Label: "em.hmm.shown", Min: 20, Max: 1000, Default: shortRows, Whole: true, Scale: lab.Log,
		When: isLong,
	}
	firstRow = &lab.Slider{
		Key: "first", Label: "em.hmm.first", Min: 1, Max: 1e9, Default: 1, Whole: true, Strict: true,
		Span: func(s lab.State) (low, high float64) { return 1, float64(s.Data.Rows() - rowsShown(s) + 1) },
		When: isLong,
	}

	states = &lab.Slider{Key: "states", Label: "em.hmm.states", Min: 2, Max: mostStates, Default: 2, Whole: true}
	// startEmissions holds the start of each state in turn: its mean, or its probability of every symbol.
	startEmissions = &lab.Vector{Key: "emissions", MaxLength: mostStates * mostSymbols, Min: -1e70, Max: 1e70}
	// startStay is the starting probability that a state is followed by itself.
	startStay = &lab.Slider{
		Key: "stay", Label: "em.hmm.stay", Min: 0.01, Max: 0.99, Default: 0.8, Role: figure.Guess,
		When: func(s lab.State) bool { return restartSeed.Int(s) == 0 },
	}
	// restartSeed decides the rest of the start. With 0 the rest is plain.
	restartSeed = &lab.Slider{Key: "restart", Max: 1e9, Whole: true, When: lab.Never}
	randomStart = &lab.Button{Name: "random_start", Label: "em.mixture.restart", Do: startAtRandom}
	plainStart  = &lab.Button{
		Name: "plain_start", Label: "em.hmm.plain", Do: startPlainly,
		When: func(s lab.State) bool { return restartSeed.Int(s) > 0 },
	}
	bestStart = &lab.Button{Name: "best_start", Label: "em.mixture.best_start", Glide: true}
)

// Experiment is em/hmm.
var Experiment = &lab.Experiment{
	ID:    "em/hmm",
	Title: "em.hmm.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, input, timeName, timeChoice, observesSymbols,
		tosses, loadedHeads, switchChance,
		lab.Buttons{lab.NewSample(isDealer)},
		lab.Heading{Label: "lab.model"}, states, isPoisson, compare,
		lab.Heading{Label: "em.start"}, startEmissions, restartSeed, startStay,
		lab.Buttons{plainStart}, lab.Buttons{randomStart, bestStart},
		lab.Heading{Label: "lab.show", When: isLong}, firstRow, windowRows,
	},
	Remedies: []*lab.Button{bestStart},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{"emission": dragEmission},
	Presets: []lab.Preset{
		{Label: "em.hmm.preset_nile", Set: lab.Settings{"source": "nile"}},
		{Label: "em.hmm.preset_geyser", Set: lab.Settings{"source": "geyser"}},
		{Label: "em.hmm.preset_twins", Set: lab.Settings{"emissions": []float64{0.5, 0.5, 0.5, 0.5}}},
		{Label: "em.hmm.preset_counts", Set: lab.Settings{"source": "discoveries"}},
		{Label: "em.hmm.preset_states", Set: lab.Settings{"source": "geyser", "compare": true}},
	},
	FirstStep: lab.End,
	Settle:    settle,
	Show:      show,
}

func isLong(s lab.State) bool { return s.Data.Rows() > shortRows }

func rowsShown(s lab.State) int {
	if isLong(s) {
		return min(windowRows.Int(s), s.Data.Rows())
	}
	return s.Data.Rows()
}

func observesNumbers(s lab.State) bool {
	return len(s.Data.Columns) > 0 && (s.Data.Classes == nil || !observesSymbols.Get(s))
}

// symbolCount returns the number of symbols, or 0 if numbers are observed.
func symbolCount(s lab.State) int {
	if len(s.Data.Columns) > 0 && !observesSymbols.Get(s) {
		return 0
	}
	return len(s.Data.Classes)
}

// deal returns the dealer's tosses, and the coin of each. Coin 0 is the fair one, and symbol 0 is heads.
func deal(s lab.State, n int) (symbols, coins []int) {
	loaded, change := loadedHeads.Get(s), switchChance.Get(s)
	model := hmm.Model{
		Initial:    []float64{0.5, 0.5},
		Transition: [][]float64{{1 - change, change}, {change, 1 - change}},
		Emission:   [][]float64{{0.5, 0.5}, {loaded, 1 - loaded}},
	}
	sequence, coins, _ := model.Sample(n, s.Random(0)) // the sliders keep the model valid
	return sequence.Symbols, coins
}

func dealtData(s lab.State) *lab.Data {
	symbols, _ := deal(s, tosses.Int(s))
	return &lab.Data{Labels: symbols, Classes: []string{"heads", "tails"}, LabelName: "toss"}
}
