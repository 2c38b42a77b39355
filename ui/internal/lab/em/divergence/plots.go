package divergence

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	xAxis     = figure.Axis{Min: -6, Max: 6}
	left      = figure.Column(0, 0.68)
	upperLeft = left.Rows(0, 0.6)
	lowerLeft = left.Rows(0.6, 1)
)

func density(logProb func(float64) float64, style figure.Style) figure.Line {
	return figure.Curve(xAxis, func(x float64) float64 { return math.Exp(logProb(x)) }, style)
}

// densities draws the truth, a sample of it, the learner's normal and the best one.
func (v *view) densities() figure.Figure {
	f := figure.Figure{
		Cell: upperLeft, Title: v.Say("em.divergence.densities"), Hint: v.Say("em.divergence.hint"),
		X: xAxis, Y: figure.Axis{Label: v.Say("lab.density"), Max: 0.6}, Hover: v.describeX,
	}
	if !v.Shows(humpsLayer) {
		f.Hint = v.Say("em.divergence.hint_q")
	}
	if v.reverse && v.Shows(bestLayer) || math.Exp(v.guess.LogProb(v.guess.Mu)) > f.Y.Max {
		f.Y.Max = 0.9 // a normal on one hump is twice its height
	}
	f.AddKeyIf(v.Shows(truthLayer), figure.LineKey(v.Say("em.divergence.truth"), figure.Truth.Solid()))
	f.AddKeyIf(v.Shows(guessLayer), figure.LineKey(v.Say("em.divergence.model"), figure.Guess.Solid()))
	f.AddKeyIf(v.Shows(bestLayer), figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()))

	guess := density(v.guess.LogProb, figure.Guess.Solid())
	f.AddIf(v.Shows(sampleLayer) && !v.reverse, v.sample.histogram)
	f.AddIf(v.Shows(guessLayer), figure.Area{X: guess.X, Y: guess.Y, Style: figure.Guess.Tint(0.13)})
	if v.Shows(truthLayer) {
		f.Add(density(v.truth.LogProb, figure.Style{Role: figure.Truth, Width: 1.7, Dashed: true}))
	}
	if v.Shows(humpsLayer) {
		for k, hump := range v.shape.humps {
			f.Handles = append(f.Handles, figure.Handle{
				Gesture: "hump", Index: k, X: hump.Mu, Y: f.Y.Clamp(v.shape.height(k)),
				Role: figure.Data, Name: v.Say("em.divergence.hump", "k", k+1),
			})
		}
	}
	f.AddIf(v.Shows(bestLayer), density(v.best.LogProb, figure.Fit.Solid()))
	if v.Shows(guessLayer) {
		f.Add(guess)
		v.addGuessHandles(&f)
	}
	return f
}

func (v *view) addGuessHandles(f *figure.Figure) {
	add := func(gesture figure.Gesture, x float64, name string) {
		f.Handles = append(f.Handles, figure.Handle{
			Gesture: gesture, X: x, Y: f.Y.Clamp(math.Exp(v.guess.LogProb(x))),
			Role: figure.Guess, Moves: figure.AlongX, Name: name,
		})
	}
	shoulder := v.guess.Mu + v.guess.Sigma
	if shoulder > f.X.Max {
		shoulder = v.guess.Mu - v.guess.Sigma
	}
	add("sigma", shoulder, v.Say("em.divergence.sigma"))
	add("mean", v.guess.Mu, v.Say("em.divergence.mean"))
}

func (v *view) describeX(x, _ float64) string {
	text := "x: " + i18n.Number(x)
	if v.Shows(truthLayer) {
		text += "\np(x): " + i18n.FromLog(v.truth.LogProb(x))
	}
	if v.Shows(guessLayer) {
		text += "\nq(x): " + i18n.FromLog(v.guess.LogProb(x))
	}
	return text
}

// bars hangs the entropy and KL from 0, so that they end at the expectation.
func (v *view) bars() figure.Figure {
	expected, entropy, kl := v.names()
	entropyStyle, klStyle := figure.Data.Tint(0.3), figure.Third.Tint(0.75)
	ticks := []figure.Tick{{At: 0, Label: v.Say("em.divergence.yours")}, {At: 1, Label: v.Say("em.divergence.best")}}
	f := figure.Figure{
		Cell: figure.Column(left.Right, 1), Title: v.Say("em.divergence.only_kl_moves"),
		X: figure.Axis{Min: -0.55, Max: 1.55, Ticks: ticks}, Y: figure.Axis{Label: expected, Min: -5},
	}
	if v.reverse {
		f.Title = v.Say("em.divergence.both_move")
	}
	f.AddKeyIf(v.Shows(guessLayer) || v.Shows(bestLayer),
		figure.FillKey(entropy, entropyStyle), figure.FillKey(kl, klStyle))
	scores, layers := [2]score{v.guess, v.best}, [2]lab.Layer{guessLayer, bestLayer}
	for i, s := range scores {
		const half = 0.36
		x, y, role := float64(i), s.expected(), layers[i].Role
		f.AddIf(v.Shows(layers[i]),
			figure.Box{X0: x - half, X1: x + half, Y1: -s.entropy, Style: entropyStyle},
			figure.Box{X0: x - half, X1: x + half, Y0: -s.entropy, Y1: y, Style: klStyle},
			figure.Segment(x-half, y, x+half, y, figure.Style{Role: role, Width: 3.5}),
			figure.Label{
				X: x, Y: f.Y.Clamp(y), Text: i18n.Number(y), Role: role, Side: figure.Below, Gap: 8, Bold: true,
			},
		)
	}
	f.Hover = func(x, _ float64) string {
		i := min(max(int(math.Round(x)), 0), 1)
		if !v.Shows(layers[i]) {
			return ""
		}
		return entropy + ": " + i18n.Fixed(scores[i].entropy, 4) + "\n" + kl + ": " + i18n.Fixed(scores[i].kl, 4)
	}
	return f
}

// average draws the mean of log q over the first n values, closing in on its expectation.
func (v *view) average() figure.Figure {
	ceiling := math.Ceil(-v.guess.entropy)
	f := figure.Figure{
		Cell: lowerLeft, Title: v.Say("em.divergence.closes_in"),
		X: figure.Axis{Label: v.Say("lab.points"), Min: 1, Max: mostPoints, Log: true},
		Y: figure.Axis{Label: "log L / n", Min: ceiling - 3, Max: ceiling},
	}
	f.AddIf(v.Shows(bestLayer), figure.HorizontalRule{Y: v.best.expected(), Style: figure.Fit.Thin()})
	if !v.Shows(guessLayer) {
		return f
	}
	n, expected := len(v.averages), v.guess.expected()
	line := figure.Line{Style: figure.Style{Role: figure.Guess, Width: 1.8}}
	for i := 1; i < n; i += 1 + i/40 {
		line.X, line.Y = append(line.X, float64(i)), append(line.Y, v.averages[i-1])
	}
	line.X, line.Y = append(line.X, float64(n)), append(line.Y, v.averages[n-1])
	f.Add(figure.HorizontalRule{Y: expected, Style: figure.Guess.Dashes()}, line)
	if expected < f.Y.Min {
		f.Message = v.Say("em.divergence.below", "value", expected)
	} else {
		f.Add(figure.Dot(float64(n), v.averages[n-1], figure.Guess, figure.Circle))
	}
	return f
}

// valleys draws KL(q ‖ p) as the mean of q moves, at the learner's σ and at the best.
func (v *view) valleys() figure.Figure {
	f := figure.Figure{
		Cell: lowerLeft, Title: v.Say("em.divergence.valleys"),
		X: xAxis, Y: figure.Axis{Label: "KL(q ‖ p)", Max: 6},
	}
	f.X.Label = v.Say("em.divergence.mean")
	along := func(name string, width float64, style figure.Style) figure.Line {
		return lab.Memo(v.Run, name, [2]any{v.shape, width}, func() figure.Line {
			means := figure.Span(f.X.Min, f.X.Max, 81)
			kl := func(mu float64) float64 { return v.truth.ReverseKL(stats.Normal{Mu: mu, Sigma: width}) }
			return figure.Line{X: means, Y: figure.Apply(means, kl), Style: style}
		})
	}
	f.AddIf(v.Shows(bestLayer), along("best valleys", figure.Tidy(v.best.Sigma, 1e-5), figure.Fit.Thin()))
	f.AddIf(v.Shows(valleysLayer), along("valleys", v.guess.Sigma, figure.Guess.Solid()))
	f.AddIf(v.Shows(bestLayer), figure.Dot(v.best.Mu, v.best.kl, figure.Fit, figure.Circle))
	if v.Shows(guessLayer) {
		f.Handles = []figure.Handle{{
			Gesture: "mean", X: v.guess.Mu, Y: f.Y.Clamp(v.guess.kl),
			Role: figure.Guess, Moves: figure.AlongX, Name: f.X.Label,
		}}
	}
	return f
}
