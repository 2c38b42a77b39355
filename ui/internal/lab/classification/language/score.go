package language

import (
	"math"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// product is a sentence that is multiplied out as far as the player has come.
type product struct {
	terms []ngram.Term
	// scored counts the terms so far, of which weakest is the least probable and focus is marked.
	scored, weakest, focus int
	logL                   float64
}

// productAt has scored the tokens from 0 to the step. One more step shows the whole
// sentence with its least probable token.
func productAt(terms []ngram.Term, step int) product {
	p := product{terms: terms, scored: min(step+1, len(terms)), focus: step}
	for i, term := range terms[:p.scored] {
		p.logL += math.Log(term.Probability)
		if term.Probability < terms[p.weakest].Probability {
			p.weakest = i
		}
	}
	if step == len(terms) {
		p.focus = p.weakest
	}
	return p
}

func (p product) perplexity() float64 { return math.Exp(-p.logL / float64(p.scored)) }

// showScore multiplies out the sentence.
func (v *view) showScore(scene *lab.Scene) {
	score, err := v.model.Score(norm.NFC.String(sentence.Get(v.State)), v.alpha)
	if err != nil {
		v.showNothing(scene, v.Say("classification.language.no_sentence"))
		scene.Warn(v.Say("classification.language.type_sentence"))
		return
	}
	last := len(score.Terms)
	step := v.Moment(last).To
	p := productAt(score.Terms, step)
	scene.Steps.Last, scene.Steps.Pace = last, 900*time.Millisecond
	scene.Steps.Caption = v.Say("classification.language.token_step", "step", p.scored, "last", last)
	if step == last {
		scene.Steps.Caption = v.Say("classification.language.whole")
	}

	term := p.terms[p.focus]
	bars := v.newBars(term.Context, &term.Token).inUse(figure.Column(0.52, 1))
	scene.Add(sentenceFigure, v.scoreTable(p))
	scene.Add(barsFigure, bars)
	scene.Add(staircaseFigure, v.staircase(p))
	scene.Terms = func() []table.Column { return v.termSheet(p.terms) }

	scene.Record(probabilityFact, term.Probability)
	scene.Record(sentenceLogLFact, p.logL)
	scene.Record(sentencePerplexityFact, p.perplexity())
	scene.RecordFlag(impossibleFact, math.IsInf(p.logL, -1))
	role := v.layerInUse().Role
	scene.Read(probabilityReadout, i18n.Compact(term.Probability))
	scene.Read(productReadout.WithRole(role), i18n.CompactFromLog(p.logL))
	scene.ReadAs(sentenceLogLReadout.WithRole(role), "log L", i18n.LogLikelihood(p.logL))
	scene.Read(perplexityReadout.WithRole(role), i18n.Number(p.perplexity()))
	v.explainScore(scene, p)
}

func (v *view) explainScore(scene *lab.Scene, p product) {
	weak, term := p.terms[p.weakest], p.terms[p.focus]
	switch {
	case weak.Probability == 0 && weak.Unknown:
		scene.Warn(v.Say("classification.language.unknown", "token", quote(v.name(weak.Token))))
		scene.Remedy = addSmoothing
	case weak.Probability == 0:
		scene.Warn(v.Say("classification.language.unseen",
			"token", quote(v.name(weak.Token)), "context", quote(v.name(weak.Context...))))
		scene.Remedy = addSmoothing
	case term.Count == 0:
		scene.Tell(v.Say("classification.language.mended",
			"alpha", i18n.Short(v.alpha), "n", term.Total, "outcomes", v.model.Vocabulary()+1, "p", term.Probability))
	default:
		scene.Tell(v.Say("classification.language.scored", "perplexity", p.perplexity()))
	}
}

func (v *view) scoreTable(p product) figure.Figure {
	cell := func(row, column int) string {
		term := p.terms[row]
		if column > 0 && row >= p.scored {
			return ""
		}
		return []string{
			v.name(term.Token),
			fraction(term.Count, term.Total),
			i18n.Digits(term.Probability, 3),
			i18n.Fixed(math.Log(term.Probability), 3),
		}[column]
	}
	total := v.Say("classification.language.all")
	if p.scored < len(p.terms) {
		total = v.Say("classification.language.so_far")
	}
	return figure.Figure{
		Cell: figure.Column(0, 0.52).Rows(0, 0.6), Title: v.Say("classification.language.by_token"), Tap: "token",
		Hint: v.Say("classification.language.pick_token"),
		Table: &figure.Table{
			Header: []string{v.Say("classification.language.token"), "k / n", "P", "log P"},
			Footer: []string{total, "", i18n.CompactFromLog(p.logL), i18n.Fixed(p.logL, 3)},
			Rows:   len(p.terms), Cell: cell, Marked: func(row int) bool { return row == p.focus },
		},
	}
}

// staircase draws each token's log P as a step down from the sum of those before it.
func (v *view) staircase(p product) figure.Figure {
	f := figure.Figure{
		Cell: figure.Column(0, 0.52).Rows(0.6, 1), Title: v.Say("classification.language.staircase"),
		X: figure.Axis{
			Label: v.Say("classification.language.token"), Min: 0.4, Max: float64(len(p.terms)) + 0.6, Whole: true,
		},
	}
	terms := p.terms
	if !v.Shows(aheadLayer) {
		terms = terms[:p.scored]
	}
	level := 0.0
	for i, term := range terms {
		x, below := float64(i+1), level+math.Log(term.Probability)
		style, shown := v.layerInUse().Role.Tint(0.8), v.Shows(playedLayer)
		if term.Probability == 0 {
			style.Role = figure.Alert
		}
		if i >= p.scored {
			style, shown = style.Fade(0.15), true
		}
		f.AddIf(shown,
			figure.Box{X0: x - 0.4, Y0: below, X1: x + 0.4, Y1: level, Style: style},
			figure.Segment(x-0.4, below, x+0.6, below, figure.Data.Thin()))
		if term.Probability == 0 {
			f.AddIf(shown,
				figure.Label{X: x + 0.4, Y: level, Text: "log 0 = −∞", Role: figure.Alert, Side: figure.BelowRight})
			level = 2*level - 1 // room to see it fall
			break
		}
		level = below
	}
	f.Y.Min = -figure.RoundUp(-1.05 * level)
	return f
}
