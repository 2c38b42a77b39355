package em

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	divergenceAxis = figure.Axis{Min: -6, Max: 6}
	divergenceLeft = figure.Column(0, 0.68)
)

const divergenceSplit = 0.6

func divergenceDensity(logProb func(float64) float64, style figure.Style) figure.Line {
	return figure.Curve(divergenceAxis, func(x float64) float64 { return math.Exp(logProb(x)) }, style)
}

// densities draws the truth, a sample of it, the learner's normal and the best one.
func (v *divergenceView) densities() figure.Figure {
	f := figure.Figure{
		Cell: divergenceLeft.Rows(0, divergenceSplit), Title: v.Say("em.divergence.densities"), Hint: v.Say("em.divergence.hint"),
		X: divergenceAxis, Y: figure.Axis{Label: v.Say("lab.density"), Max: 0.6},
		Legend: []figure.Key{
			figure.LineKey(v.Say("em.divergence.truth"), figure.Truth.Solid()), figure.LineKey(v.Say("em.divergence.model"), figure.Guess.Solid()),
			figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()),
		},
		Hover: func(x, _ float64) string {
			return "x: " + i18n.Number(x) + "\np(x): " + i18n.FromLog(v.truth.LogProb(x)) + "\nq(x): " + i18n.FromLog(v.guess.LogProb(x))
		},
	}
	if v.reverse {
		f.Y.Max = 0.9 // a normal on one hump is twice its height
	} else {
		f.Add(v.sample.histogram)
	}
	guess := divergenceDensity(v.guess.LogProb, figure.Guess.Solid())
	f.Add(
		figure.Area{X: guess.X, Y: guess.Y, Style: figure.Guess.Tint(0.13)},
		divergenceDensity(v.truth.LogProb, figure.Style{Role: figure.Truth, Width: 1.7, Dashed: true}),
		divergenceDensity(v.best.LogProb, figure.Fit.Solid()), guess,
	)
	for k, hump := range v.shape.humps {
		f.Handles = append(f.Handles, figure.Handle{
			Gesture: "hump", Index: k, X: hump.Mu, Y: f.Y.Clamp(v.shape.height(k)), Role: figure.Data, Name: v.Say("em.divergence.hump", "k", k+1),
		})
	}
	shoulder := v.guess.Mu + v.guess.Sigma
	if shoulder > f.X.Max {
		shoulder = v.guess.Mu - v.guess.Sigma
	}
	onGuess := func(gesture figure.Gesture, x float64, name string) figure.Handle {
		return figure.Handle{Gesture: gesture, X: x, Y: f.Y.Clamp(math.Exp(v.guess.LogProb(x))), Role: figure.Guess, Moves: figure.AlongX, Name: name}
	}
	f.Handles = append(f.Handles, onGuess("sigma", shoulder, v.Say("em.divergence.sigma")), onGuess("mean", v.guess.Mu, v.Say("em.divergence.mean")))
	return f
}

// bars hangs the entropy and KL from 0, so that they end at the expectation.
func (v *divergenceView) bars() figure.Figure {
	expected, entropy, kl := v.names()
	entropyStyle, klStyle := figure.Data.Tint(0.3), figure.Third.Tint(0.75)
	f := figure.Figure{
		Cell: figure.Column(divergenceLeft.Right, 1), Title: v.Say("em.divergence.only_kl_moves"),
		X:      figure.Axis{Min: -0.55, Max: 1.55, Ticks: []figure.Tick{{At: 0, Label: v.Say("em.divergence.yours")}, {At: 1, Label: v.Say("em.divergence.best")}}},
		Y:      figure.Axis{Label: expected, Min: -5},
		Legend: []figure.Key{figure.FillKey(entropy, entropyStyle), figure.FillKey(kl, klStyle)},
	}
	if v.reverse {
		f.Title = v.Say("em.divergence.both_move")
	}
	scores := [2]divergenceScore{v.guess, v.best}
	for i, role := range []figure.Role{figure.Guess, figure.Fit} {
		const half = 0.36
		x, score := float64(i), scores[i]
		f.Add(
			figure.Box{X0: x - half, X1: x + half, Y1: -score.entropy, Style: entropyStyle},
			figure.Box{X0: x - half, X1: x + half, Y0: -score.entropy, Y1: score.expected(), Style: klStyle},
			figure.Segment(x-half, score.expected(), x+half, score.expected(), figure.Style{Role: role, Width: 3.5}),
			figure.Label{X: x, Y: f.Y.Clamp(score.expected()), Text: i18n.Number(score.expected()), Role: role, Side: figure.Below, Gap: 8, Bold: true},
		)
	}
	f.Hover = func(x, _ float64) string {
		score := scores[min(max(int(math.Round(x)), 0), 1)]
		return entropy + ": " + i18n.Fixed(score.entropy, 4) + "\n" + kl + ": " + i18n.Fixed(score.kl, 4)
	}
	return f
}

// average draws the mean of log q over the first n values, closing in on its expectation.
func (v *divergenceView) average() figure.Figure {
	ceiling := math.Ceil(-v.guess.entropy)
	f := figure.Figure{
		Cell: divergenceLeft.Rows(divergenceSplit, 1), Title: v.Say("em.divergence.closes_in"),
		X: figure.Axis{Label: v.Say("lab.points"), Min: 1, Max: divergenceMostPoints, Log: true},
		Y: figure.Axis{Label: "log L / n", Min: ceiling - 3, Max: ceiling},
	}
	n, expected := len(v.averages), v.guess.expected()
	line := figure.Line{Style: figure.Style{Role: figure.Guess, Width: 1.8}}
	for i := 1; i < n; i += 1 + i/40 {
		line.X, line.Y = append(line.X, float64(i)), append(line.Y, v.averages[i-1])
	}
	line.X, line.Y = append(line.X, float64(n)), append(line.Y, v.averages[n-1])
	f.Add(figure.HorizontalRule{Y: v.best.expected(), Style: figure.Fit.Thin()}, figure.HorizontalRule{Y: expected, Style: figure.Guess.Dashes()}, line)
	if expected < f.Y.Min {
		f.Message = v.Say("em.divergence.below", "value", expected)
	} else {
		f.Add(figure.Dot(float64(n), v.averages[n-1], figure.Guess, figure.Circle))
	}
	return f
}

// valleys draws KL(q ‖ p) as the mean of q moves, at the learner's σ and at the best.
func (v *divergenceView) valleys() figure.Figure {
	f := figure.Figure{
		Cell: divergenceLeft.Rows(divergenceSplit, 1), Title: v.Say("em.divergence.valleys"),
		X: divergenceAxis, Y: figure.Axis{Label: "KL(q ‖ p)", Max: 6},
	}
	f.X.Label = v.Say("em.divergence.mean")
	along := func(name string, sigma float64, style figure.Style) figure.Line {
		return lab.Memo(v.Run, name, [2]any{v.shape, sigma}, func() figure.Line {
			means := figure.Span(f.X.Min, f.X.Max, 81)
			kl := func(mu float64) float64 { return v.truth.ReverseKL(stats.Normal{Mu: mu, Sigma: sigma}) }
			return figure.Line{X: means, Y: figure.Apply(means, kl), Style: style}
		})
	}
	f.Add(
		along("best valleys", figure.Tidy(v.best.Sigma, 1e-5), figure.Fit.Thin()), along("valleys", v.guess.Sigma, figure.Guess.Solid()),
		figure.Dot(v.best.Mu, v.best.kl, figure.Fit, figure.Circle),
	)
	f.Handles = []figure.Handle{{Gesture: "mean", X: v.guess.Mu, Y: f.Y.Clamp(v.guess.kl), Role: figure.Guess, Moves: figure.AlongX, Name: f.X.Label}}
	return f
}
