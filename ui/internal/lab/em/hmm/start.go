package hmm

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// settle goes back to the plain start when the present one does not suit the model.
func settle(before, after lab.State) lab.State {
	start, symbols := startEmissions.Get(after), symbolCount(after)
	hasRightSize := len(start) == states.Int(after)*max(symbols, 1) && symbolCount(before) == symbols
	if !hasRightSize || symbols > 0 && slices.Min(start) <= 0 {
		return startPlainly(after)
	}
	return after
}

// adopt starts afresh on new data. The geyser's states alternate, which takes a closer
// look to see, and a start that has them persist goes nowhere.
func adopt(s lab.State) lab.State {
	stay, rows := startStay.Default, windowRows.Default
	if s.Data.Source == "geyser" {
		stay, rows = 0.5, 80
	}
	// A sample has the emissions that suit it. The user's data keep Poisson ones while they are counts.
	keepsPoisson := s.Data.Source == "" && observesCounts(s) && checkCounts(s.Data) == nil
	s = isPoisson.Set(s, keepsPoisson || s.Data.Source == "discoveries")
	s = suggestTime(s)
	s = windowRows.Set(s, rows)
	s = firstRow.Set(s, 1)
	return startPlainly(startStay.Set(s, stay))
}

// startPlainly spreads the states evenly and near each other, with no regard for the
// observations: a start poor enough for a class to see Baum–Welch at work.
func startPlainly(s lab.State) lab.State {
	var start []float64
	symbols := symbolCount(s)
	for _, share := range figure.Span(0.4, 0.6, states.Int(s)) {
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
	return startEmissions.Set(restartSeed.Set(s, 0), start)
}

// startAtRandom takes the random start with the next seed.
func startAtRandom(s lab.State) lab.State {
	p, seed := problemOf(s), restartSeed.Int(s)+1
	start, err := hmm.Start(p.sequence(), p.states, uint64(seed))
	if err != nil {
		return startPlainly(s)
	}
	return startEmissions.Set(restartSeed.Set(s, float64(seed)), p.emissionsOf(start))
}

// dragEmission sets a starting mean, or a starting probability. The state's other
// symbols share what is left in their old proportions.
func dragEmission(s lab.State, p lab.Pointer) lab.State {
	start, symbols := slices.Clone(startEmissions.Get(s)), symbolCount(s)
	switch {
	case p.Index >= len(start) || symbols == 1:
		return s
	case observesCounts(s):
		start[p.Index] = max(p.X, leastRate)
	case symbols == 0:
		start[p.Index] = p.X
	default:
		chance := min(max(p.Y, 0.01), 0.99) // a probability of 0 would stay 0 for ever
		row := start[p.Index-p.Index%symbols:][:symbols]
		start[p.Index] = 0
		floats.Scale((1-chance)/floats.Sum(row), row)
		start[p.Index] = chance
	}
	return startEmissions.Set(s, start)
}
