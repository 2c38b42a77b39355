// Package tosses holds the observed tosses, which are set by sliders or come from a coin of hidden bias.
package tosses

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

var (
	// N is the number of tosses.
	N = &lab.Slider{
		Key: "n", Label: "coin.tosses", Max: table.MaxRows, Default: 10, Whole: true, Scale: lab.Count,
		Span: func(lab.State) (low, high float64) { return 0, 100_000 }, // a file or typing can give more
	}
	// Heads is the number of heads among them.
	Heads = &lab.Slider{
		Key: "k", Label: "coin.heads", Max: table.MaxRows, Default: 7, Whole: true, Strict: true,
		Span: func(s lab.State) (low, high float64) { return 0, N.Get(s) },
	}
	// Presses counts the presses of the toss buttons, each of which draws on a stream of its own.
	Presses = &lab.Slider{Key: "presses", Max: 1e9, Whole: true, When: lab.Never}
	// Reveal shows the hidden bias.
	Reveal = &lab.Switch{Key: "reveal", Label: "coin.reveal"}

	// Buttons toss the hidden coin, or take a new one.
	Buttons = lab.Buttons{
		{Name: "toss_1", Label: "coin.toss_1", Do: toss(1)},
		{Name: "toss_10", Label: "coin.toss_10", Do: toss(10)},
		{Name: "toss_100", Label: "coin.toss_100", Do: toss(100)},
		{Name: "new_coin", Label: "coin.new_coin", Do: newCoin},
	}
)

// Count returns the tosses of a state.
func Count(s lab.State) coin.Count {
	return coin.Count{Heads: min(Heads.Int(s), N.Int(s)), Tosses: N.Int(s)}
}

// Set returns the state with the given tosses.
func Set(s lab.State, c coin.Count) lab.State {
	s = N.Set(s, float64(c.Tosses))
	return Heads.Set(s, float64(c.Heads))
}

// Bias returns the hidden coin's probability of heads, a round number from 0.15 to 0.85.
func Bias(s lab.State) float64 { return float64(15+s.Random(0).IntN(71)) / 100 }

// BiasKey names the line that marks the hidden bias.
func BiasKey(r *lab.Run) figure.Key {
	return figure.LineKey(r.Say("coin.bias", "p", i18n.Fixed(Bias(r.State), 2)), figure.Truth.Thin())
}

// GoTo is the gesture that moves the player to the toss under the pointer.
func GoTo(s lab.State, p lab.Pointer) lab.State { return s.AtStep(max(math.Round(p.X), 0)) }

func newCoin(s lab.State) lab.State { return Set(s.Reseeded(), coin.Count{}) }

// toss returns the change that adds n tosses of the hidden coin.
func toss(n int) func(lab.State) lab.State {
	return func(s lab.State) lab.State {
		s = Presses.Set(s, Presses.Get(s)+1)
		before := Count(s)
		room := int(N.Max) - before.Tosses
		more := coin.Toss(min(n, room), Bias(s), s.Random(uint64(Presses.Int(s))))
		return Set(s, coin.Count{Heads: before.Heads + more.Heads, Tosses: before.Tosses + more.Tosses})
	}
}
