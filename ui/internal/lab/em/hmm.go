package em

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const (
	hmmMostStates  = 4
	hmmMostSymbols = 30
	// hmmWindow is the longest sequence that is always drawn whole. The fit uses every row of any.
	hmmWindow = 200
)

var (
	hmmDealing = lab.From("dealer")
	hmmTosses  = &lab.Slider{Key: "n", Label: "em.hmm.tosses", Min: 2, Max: 100_000, Default: 200, Whole: true, Scale: lab.Count, When: hmmDealing}
	hmmLoaded  = &lab.Slider{Key: "loaded", Label: "em.hmm.loaded_heads", Max: 1, Default: 0.95, When: hmmDealing}
	hmmSwitch  = &lab.Slider{Key: "switch", Label: "em.hmm.switch", Max: 0.5, Default: 0.04, When: hmmDealing}
	hmmData    = &lab.Input{
		Slots:      []lab.Slot{{Label: "em.hmm.numbers", Optional: true}, {Label: "em.hmm.symbols", Classes: true, Optional: true}},
		MaxClasses: hmmMostSymbols,
		Sources: []lab.Source{
			{ID: "dealer", Label: "em.hmm.dealer", Make: hmmDeal, Random: true, Uses: []*lab.Slider{hmmTosses, hmmLoaded, hmmSwitch}},
			lab.Nile.Source("nile", "em.hmm.nile", "flow"),
			lab.Geyser.Source("geyser", "em.hmm.geyser", "waiting"),
		},
		Adopt:    hmmAdopt,
		DrawsAll: true,
	}
	hmmObserved = &lab.OldChoice{
		Key: "observed", Options: []lab.OldOption{{Value: "numbers", Label: "em.hmm.numbers"}, {Value: "symbols", Label: "em.hmm.symbols"}},
		When: func(s lab.State) bool { return len(s.Data.Columns) > 0 && s.Data.Classes != nil },
	}
	hmmShown = &lab.Slider{Key: "shown", Label: "em.hmm.shown", Min: 20, Max: 1000, Default: hmmWindow, Whole: true, Scale: lab.Log, When: hmmLong}
	hmmFirst = &lab.Slider{
		Key: "first", Label: "em.hmm.first", Min: 1, Max: 1e9, Default: 1, Whole: true, Strict: true,
		Span: func(s lab.State) (low, high float64) { return 1, float64(s.Data.Rows() - hmmRowsShown(s) + 1) },
		When: hmmLong,
	}

	hmmStates = &lab.Slider{Key: "states", Label: "em.hmm.states", Min: 2, Max: hmmMostStates, Default: 2, Whole: true}
	// hmmEmissions holds the start of each state in turn: its mean, or its probability of every symbol.
	hmmEmissions = &lab.Vector{Key: "emissions", MaxLength: hmmMostStates * hmmMostSymbols, Min: -1e70, Max: 1e70}
	// hmmStay is the starting probability that a state is followed by itself.
	hmmStay = &lab.Slider{
		Key: "stay", Label: "em.hmm.stay", Min: 0.01, Max: 0.99, Default: 0.8, Role: figure.Guess,
		When: func(s lab.State) bool { return hmmRestart.Int(s) == 0 },
	}
	// hmmRestart is the seed of the rest of the start. With 0 the rest is plain.
	hmmRestart = &lab.Slider{Key: "restart", Max: 1e9, Whole: true, When: lab.Never}
	hmmRandom  = &lab.Button{Label: "em.mixture.restart", Do: func(s lab.State) lab.State { return hmmRandomStart(s, hmmRestart.Int(s)+1) }}
	hmmPlain   = &lab.Button{Label: "em.hmm.plain", Do: hmmPlainStart, When: func(s lab.State) bool { return hmmRestart.Int(s) > 0 }}
	hmmBest    = &lab.Button{Label: "em.mixture.best_start", Glide: true}
)

// HiddenMarkov takes Baum–Welch one E-step and one M-step at a time.
var HiddenMarkov = &lab.Experiment{
	ID:    "em/hmm",
	Title: "em.hmm.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, hmmData, hmmObserved, hmmTosses, hmmLoaded, hmmSwitch, lab.Buttons{lab.NewSample(hmmDealing)},
		lab.Heading{Label: "lab.model"}, hmmStates,
		lab.Heading{Label: "em.start"}, hmmEmissions, hmmRestart, hmmStay, lab.Buttons{hmmPlain}, lab.Buttons{hmmRandom, hmmBest},
		lab.Heading{Label: "lab.show", When: hmmLong}, hmmFirst, hmmShown,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{"emission": hmmDragEmission},
	Presets: []lab.Preset{
		{Label: "em.hmm.preset_nile", Set: lab.Settings{"source": "nile"}},
		{Label: "em.hmm.preset_geyser", Set: lab.Settings{"source": "geyser"}},
		{Label: "em.hmm.preset_twins", Set: lab.Settings{"emissions": []float64{0.5, 0.5, 0.5, 0.5}}},
	},
	FirstStep: lab.End,
	Settle: func(before, after lab.State) lab.State {
		start, symbols := hmmEmissions.Get(after), hmmSymbols(after)
		if len(start) != hmmStates.Int(after)*max(symbols, 1) || hmmSymbols(before) != symbols || symbols > 0 && slices.Min(start) <= 0 {
			return hmmPlainStart(after)
		}
		return after
	},
	Show: showHMM,
}

func hmmLong(s lab.State) bool { return s.Data.Rows() > hmmWindow }

func hmmRowsShown(s lab.State) int {
	if hmmLong(s) {
		return min(hmmShown.Int(s), s.Data.Rows())
	}
	return s.Data.Rows()
}

// hmmSymbols returns the number of symbols, or 0 if numbers are observed.
func hmmSymbols(s lab.State) int {
	if len(s.Data.Columns) > 0 && hmmObserved.Get(s) == "numbers" {
		return 0
	}
	return len(s.Data.Classes)
}

// hmmDealer is the dealer's true model. State 0 is the fair coin, and symbol 0 is heads.
type hmmDealer struct {
	loaded, change float64
	seed           uint32
}

func hmmDealerOf(s lab.State) hmmDealer { return hmmDealer{hmmLoaded.Get(s), hmmSwitch.Get(s), s.Seed} }

func (d hmmDealer) toss(n int) (tosses, coins []int) {
	model := hmm.Model{
		Initial:    []float64{0.5, 0.5},
		Transition: [][]float64{{1 - d.change, d.change}, {d.change, 1 - d.change}},
		Emission:   [][]float64{{0.5, 0.5}, {d.loaded, 1 - d.loaded}},
	}
	sequence, coins, _ := model.Sample(n, lab.State{Seed: d.seed}.Random(0)) // the sliders keep the model valid
	return sequence.Symbols, coins
}

func hmmDeal(s lab.State) *lab.Data {
	tosses, _ := hmmDealerOf(s).toss(hmmTosses.Int(s))
	return &lab.Data{Labels: tosses, Classes: []string{"heads", "tails"}, LabelName: "toss"}
}

// hmmAdopt starts afresh on new data. The geyser's states alternate, which takes a closer
// look to see, and a start that has them persist goes nowhere.
func hmmAdopt(s lab.State) lab.State {
	stay, shown := hmmStay.Default, hmmShown.Default
	if s.Data.Source == "geyser" {
		stay, shown = 0.5, 80
	}
	return hmmPlainStart(hmmStay.Set(hmmFirst.Set(hmmShown.Set(s, shown), 1), stay))
}

// hmmPlainStart spreads the states evenly and near each other, with no regard for the
// observations: a start poor enough for a class to see Baum–Welch at work.
func hmmPlainStart(s lab.State) lab.State {
	var start []float64
	states, symbols := hmmStates.Int(s), hmmSymbols(s)
	for _, share := range figure.Span(0.4, 0.6, states) {
		if symbols == 0 {
			column := s.Data.Columns[0]
			start = append(start, figure.Tidy(figure.Between(column.Low, column.High, share), column.Span()/100))
			continue
		}
		// Later states lean more towards the first symbols.
		row := figure.Span(share, 1-share, symbols)
		floats.Scale(1/floats.Sum(row), row)
		start = append(start, row...)
	}
	return hmmEmissions.Set(hmmRestart.Set(s, 0), start)
}

// hmmRandomStart makes the start the random one with the given seed.
func hmmRandomStart(s lab.State, seed int) lab.State {
	problem := hmmProblemOf(s)
	start, err := hmm.Start(problem.sequence(), problem.states, uint64(seed))
	if err != nil {
		return hmmPlainStart(s)
	}
	return hmmEmissions.Set(hmmRestart.Set(s, float64(seed)), problem.emissionsOf(start))
}

// hmmDragEmission sets a starting mean, or a starting probability. The state's other
// symbols share what is left in their old proportions.
func hmmDragEmission(s lab.State, p lab.Pointer) lab.State {
	start, symbols := slices.Clone(hmmEmissions.Get(s)), hmmSymbols(s)
	switch {
	case p.Index >= len(start) || symbols == 1:
		return s
	case symbols == 0:
		start[p.Index] = p.X
	default:
		// A probability of 0 would stay 0 for ever.
		row, chance := start[p.Index-p.Index%symbols:][:symbols], min(max(p.Y, 0.01), 0.99)
		start[p.Index] = 0
		floats.Scale((1-chance)/floats.Sum(row), row)
		start[p.Index] = chance
	}
	return hmmEmissions.Set(s, start)
}
