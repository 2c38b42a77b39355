// Package evidence weighs two hypotheses about the coin against each other.
package evidence

import (
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/anchor"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
)

// hypothesis is the index of one of the two.
type hypothesis int

const (
	first hypothesis = iota
	second
)

func (h hypothesis) other() hypothesis { return first + second - h }

var (
	hypotheses = anchor.Sliders{
		first:  {Key: "p1", Label: "coin.evidence.p1", Max: 1, Default: 0.7, Role: figure.Guess},
		second: {Key: "p2", Label: "coin.evidence.p2", Max: 1, Default: 0.5, Role: figure.Third},
	}
	priorOdds = &lab.Slider{
		Key: "odds", Label: "coin.evidence.prior_odds", Min: 0.001, Max: 1000, Default: 1, Scale: lab.Log,
	}
	runLength = &lab.Slider{
		Key: "length", Label: "coin.evidence.length", Min: 1, Max: 2000, Default: 200, Whole: true, Scale: lab.Count,
	}
	trueCoin = &lab.Choice[hypothesis]{Key: "truth", Options: []lab.Option[hypothesis]{
		{Name: "p1", Label: "coin.evidence.p1_true", Value: first},
		{Name: "p2", Label: "coin.evidence.p2_true", Value: second},
	}}
	// unit gives the size of the unit of evidence, in nats.
	unit = &lab.Choice[float64]{Key: "unit", Options: []lab.Option[float64]{
		{Name: "nats", Label: "coin.evidence.nats", Value: coin.Nat},
		{Name: "bits", Label: "coin.evidence.bits", Value: coin.Bit},
		{Name: "decibans", Label: "coin.evidence.decibans", Value: coin.Deciban},
	}}
)

// Experiment is coin/evidence.
var Experiment = &lab.Experiment{
	ID:    "coin/evidence",
	Title: "coin.evidence.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, tosses.N, tosses.Heads,
		lab.Heading{Label: "coin.evidence.hypotheses"},
		hypotheses[first], hypotheses[second], anchor.Control, priorOdds, unit,
		lab.Heading{Label: "coin.evidence.simulated"}, trueCoin, runLength, lab.Buttons{lab.NewSample(nil)},
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"p":    dragHypothesis,
		"odds": dragOdds,
		"toss": tosses.GoTo,
	},
	Presets: []lab.Preset{
		{Label: "coin.evidence.close", Set: lab.Settings{"p1": 0.55, "n": 20, "k": 11}},
		{
			Label: "coin.evidence.sceptic",
			Set:   lab.Settings{"p1": 0.9, "n": 10, "k": 9, "odds": 0.01, "unit": "decibans"},
		},
		{Label: "coin.evidence.two_headed", Set: lab.Settings{"p1": 1, "n": 5, "k": 5, "length": 10, "unit": "bits"}},
	},
	FirstStep: lab.End,
	Settle:    anchor.Release,
	Show:      show,
}

func dragHypothesis(s lab.State, p lab.Pointer) lab.State {
	return hypotheses[p.Index].Set(hypotheses.Hold(s), p.X)
}

// dragOdds takes the pointer as the prior probability of p₁.
func dragOdds(s lab.State, p lab.Pointer) lab.State {
	share := min(max(p.X, 1e-4), 1-1e-4)
	odds := share / (1 - share)
	return priorOdds.Set(s, figure.Tidy(odds, odds/10))
}
