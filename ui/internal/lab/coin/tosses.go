package coin

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// The observed tosses, which are set by sliders or come from a coin of hidden bias.
var (
	tosses = &lab.Slider{
		Key: "n", Label: "coin.tosses", Max: table.MaxRows, Default: 10, Whole: true, Scale: lab.Count,
		Span: func(lab.State) (low, high float64) { return 0, 100_000 }, // a file or typing can give more
	}
	heads = &lab.Slider{
		Key: "k", Label: "coin.heads", Max: table.MaxRows, Default: 7, Whole: true, Strict: true,
		Span: func(s lab.State) (low, high float64) { return 0, tosses.Get(s) },
	}
	// hiddenTosses counts the presses of the toss buttons, each of which draws on a stream of its own.
	hiddenTosses = &lab.Slider{Key: "presses", Max: 1e9, Whole: true, When: lab.Never}
	revealBias   = &lab.Switch{Key: "reveal", Label: "coin.reveal"}

	tossButtons = lab.Buttons{
		{Label: "coin.toss_1", Do: toss(1)},
		{Label: "coin.toss_10", Do: toss(10)},
		{Label: "coin.toss_100", Do: toss(100)},
		{Label: "coin.new_coin", Do: func(s lab.State) lab.State { return heads.Set(tosses.Set(s.Reseeded(), 0), 0) }},
	}
)

func count(s lab.State) coin.Count {
	return coin.Count{Heads: min(heads.Int(s), tosses.Int(s)), Tosses: tosses.Int(s)}
}

// hiddenBias returns the true probability of heads, a round number from 0.15 to 0.85.
func hiddenBias(s lab.State) float64 { return float64(15+s.Random(0).IntN(71)) / 100 }

func biasKey(r *lab.Run) figure.Key {
	return figure.LineKey(r.Say("coin.bias", "p", i18n.Fixed(hiddenBias(r.State), 2)), figure.Truth.Thin())
}

// toss returns the change that adds n tosses of the hidden coin.
func toss(n int) func(lab.State) lab.State {
	return func(s lab.State) lab.State {
		s = hiddenTosses.Set(s, hiddenTosses.Get(s)+1)
		so := count(s)
		more := coin.Toss(min(n, int(tosses.Max)-so.Tosses), hiddenBias(s), s.Random(uint64(hiddenTosses.Int(s))))
		return heads.Set(tosses.Set(s, float64(so.Tosses+more.Tosses)), float64(so.Heads+more.Heads))
	}
}

func countSheet(lang i18n.Language, c coin.Count) func() []table.Column {
	return func() []table.Column {
		return []table.Column{
			{Name: lang.Say("coin.outcome"), Text: []string{lang.Say("coin.head"), lang.Say("coin.tail")}},
			{Name: lang.Say("coin.times"), Numbers: []float64{float64(c.Heads), float64(c.Tosses - c.Heads)}},
		}
	}
}

// termSheet adds what each head and each tail gives to log L at p.
func termSheet(lang i18n.Language, c coin.Count, p float64) func() []table.Column {
	return func() []table.Column {
		head, tail := coin.Count{Heads: 1, Tosses: 1}, coin.Count{Tosses: 1}
		return append(countSheet(lang, c)(), table.Column{Name: lang.Say("coin.term"), Numbers: []float64{head.LogLikelihood(p), tail.LogLikelihood(p)}})
	}
}

// appendRow adds one number to each column.
func appendRow(sheet []table.Column, row ...float64) {
	for j, value := range row {
		sheet[j].Numbers = append(sheet[j].Numbers, value)
	}
}

// spacedTosses returns at most the given number of whole numbers from 0 to last, both included.
func spacedTosses(last, most int) []float64 {
	return figure.Apply(figure.Span(0, float64(last), min(last+1, most)), math.Round)
}

// pointAtToss moves the player to the toss under the pointer.
func pointAtToss(s lab.State, p lab.Pointer) lab.State { return s.AtStep(max(math.Round(p.X), 0)) }
