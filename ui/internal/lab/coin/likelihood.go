// Package coin holds the experiments of the Coin tab.
package coin

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	holdRatio = &lab.Switch{Key: "hold_ratio", Label: "coin.hold_ratio"}
	// heldRatio remembers k/n while n moves, so that rounding k does not make it drift.
	heldRatio = &lab.Slider{Key: "ratio", Max: 1, Default: 0.7, When: lab.Never}
	guess     = &lab.Slider{Key: "p", Label: "coin.p", Max: 1, Default: 0.5, Role: figure.Guess}
	useLog    = &lab.Switch{Key: "log", Label: "coin.likelihood.use_log"}
	zoomIn    = &lab.Switch{Key: "zoom", Label: "coin.likelihood.zoom"}
	fitGuess  = &lab.Button{Label: "lab.fit", Glide: true, Primary: true}
)

// Likelihood sets the binomial distribution beside the likelihood function.
var Likelihood = &lab.Experiment{
	ID:    "coin/likelihood",
	Title: "coin.likelihood.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, outcomes, tosses, heads, holdRatio, heldRatio, hiddenTosses, tossButtons,
		lab.Heading{Label: "lab.guess"}, guess, lab.Buttons{fitGuess},
		lab.Heading{Label: "lab.show"}, useLog, zoomIn, revealBias,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"p": func(s lab.State, p lab.Pointer) lab.State { return guess.Set(s, p.X) },
		"k": func(s lab.State, p lab.Pointer) lab.State { return heads.Set(s, p.X) },
	},
	Presets: []lab.Preset{
		{Label: "coin.one_head", Set: lab.Settings{"n": 1, "k": 1}},
		{Label: "coin.likelihood.narrow", Set: lab.Settings{"n": 100, "k": 70, "p": 0.65, "hold_ratio": true}},
		{Label: "coin.likelihood.underflow", Set: lab.Settings{"n": 10000, "k": 7000, "p": 0.7, "zoom": true}},
	},
	Settle: settleOutcomes,
	Show:   showLikelihood,
}

func settleRatio(before, after lab.State) lab.State {
	// The slider's own value tells whether k was set, for count cuts k down to a smaller n.
	now, hold := count(after), holdRatio.Get(after)
	setHeads := heads.Get(before) != heads.Get(after) || hiddenTosses.Get(before) != hiddenTosses.Get(after)
	held := math.Round(heldRatio.Get(after) * float64(now.Tosses))
	switch {
	case hold && !setHeads && tosses.Get(before) != tosses.Get(after):
		return heads.Set(after, held)
	case now.Tosses > 0 && (!hold || setHeads || held != float64(now.Heads)):
		return heldRatio.Set(after, float64(now.Heads)/float64(now.Tosses))
	}
	return after
}

// level is the confidence of every interval in this tab.
const level = 0.95

// likelihoodView is what both plots are drawn from.
type likelihoodView struct {
	*lab.Run
	count    coin.Count
	p        float64
	logScale bool
	// estimate and interval exist if there are tosses.
	estimate coin.Estimate
	interval coin.Interval
	// pAxis is the range of p in view, and height is the vertical axis that the plots share.
	pAxis, height figure.Axis
}

func showLikelihood(r *lab.Run) (scene lab.Scene) {
	v := likelihoodView{Run: r, count: count(r.State), p: guess.Get(r.State), logScale: useLog.Get(r.State)}
	estimate, err := v.count.Fit()
	if err == nil {
		v.estimate = estimate
		v.interval, _ = v.count.Interval(coin.LikelihoodRatio, level)
		scene.Offer(fitGuess, func(s lab.State) lab.State { return guess.Set(s, estimate.P) })
	}
	v.chooseAxes()
	scene.Figures = []figure.Figure{v.distribution(&scene), v.curve()}
	v.report(&scene)
	scene.Data, scene.Terms = countSheet(r.Lang, v.count), termSheet(r.Lang, v.count, v.p)
	return scene
}

func (v *likelihoodView) report(scene *lab.Scene) {
	c := v.count
	logL := scene.Fact("log_likelihood", c.LogLikelihood(v.p))
	scene.Fact("likelihood", math.Exp(logL))
	scene.Fact("log_ways", c.LogLikelihood(0.5)-c.SequenceLogProb(0.5))
	scene.Fact("exact_area", 1/float64(c.Tosses+1))
	area, score := scene.Fact("area", c.Area()), scene.Fact("score", c.Score(v.p))
	product := scene.Fact("product", c.SequenceProduct(v.p))
	sequence := scene.Fact("sequence_log", c.SequenceLogProb(v.p))
	if v.logScale {
		scene.OldRead("log L(p)", i18n.Precise(logL), figure.Guess)
		scene.OldRead(v.Say("coin.likelihood.score"), i18n.Number(score), figure.Guess)
	} else {
		scene.OldRead("L(p)", i18n.FromLog(logL), figure.Guess)
		scene.OldRead(v.Say("coin.likelihood.area"), i18n.Number(area), figure.Data)
	}
	if c.Tosses == 0 {
		scene.OldReadWide(v.Say("coin.likelihood.estimate"), i18n.Undefined, figure.Fit)
		scene.OldReadWide(v.Say("coin.likelihood.interval"), i18n.Undefined, figure.Fit)
		scene.Warn(v.Say("coin.likelihood.no_tosses"))
		return
	}
	scene.Fact("best_likelihood", math.Exp(scene.Fact("best_log_likelihood", v.estimate.LogLikelihood)))
	scene.Fact("gap", v.estimate.LogLikelihood-logL)
	scene.OldReadWide(v.Say("coin.likelihood.estimate"),
		i18n.Fixed(scene.Fact("estimate", v.estimate.P), 4)+" ± "+i18n.Fixed(scene.Fact("std_error", v.estimate.StdError), 4), figure.Fit)
	scene.OldReadWide(v.Say("coin.likelihood.interval"),
		i18n.Fixed(scene.Fact("interval_low", v.interval.Low), 4)+" – "+i18n.Fixed(scene.Fact("interval_high", v.interval.High), 4), figure.Fit)

	both := v.Say("coin.likelihood.sequence", "product", product, "logs", i18n.FromLog(sequence))
	switch {
	case math.IsInf(logL, -1):
		scene.Warn(v.Say("coin.likelihood.impossible", "p", int(v.p)))
	case product == 0:
		scene.Warn(both + " " + v.Say("coin.likelihood.too_small"))
	case c.Heads == 0 || c.Heads == c.Tosses:
		scene.Warn(v.Say("coin.likelihood.edge") + " " + both)
	default:
		scene.Tell(both)
	}
}
