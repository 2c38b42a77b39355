package language

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// tokenBars is the distribution after one context, as a few bars: one for each of the
// most frequent tokens, one for the rest that were seen, and one for all that were not.
type tokenBars struct {
	view    *view
	history []ngram.Token
	next    ngram.Distribution
	rows    []tokenRow
	// rest is the row of the seen tokens that have none of their own, and marked the row
	// to highlight. Either may be −1.
	rest, marked int
}

type tokenRow struct {
	name string
	// token is nil for a row of many tokens.
	token *ngram.Token
	// unseen counts those of its tokens that never follow the context.
	unseen int
}

// mostTokenRows leaves each row room for its label in the smallest window.
const mostTokenRows = 10

// newBars lays out the bars after a context. The focus, if any, gets a marked row of its own.
func (v *view) newBars(history []ngram.Token, focus *ngram.Token) *tokenBars {
	b := &tokenBars{view: v, history: history, rest: -1, marked: -1}
	b.next, _ = v.model.Next(history, v.alpha) // the slider keeps α valid
	rest, focusSeen := 0, false
	for i := range b.next.Seen {
		token := &b.next.Seen[i].Token
		isFocus := focus != nil && *token == *focus
		focusSeen = focusSeen || isFocus
		if isFocus || i < mostTokenRows-1 || len(b.next.Seen) == mostTokenRows {
			b.rows = append(b.rows, tokenRow{name: v.name(*token), token: token})
		} else {
			rest++
		}
	}
	if rest > 0 {
		b.rest = len(b.rows)
		b.rows = append(b.rows, tokenRow{name: v.Say("classification.language.rest", "count", rest)})
	}
	unseen := b.next.Unseen
	if focus != nil && !focusSeen {
		b.rows = append(b.rows, tokenRow{name: v.name(*focus), token: focus, unseen: 1})
		unseen--
	}
	b.rows = append(b.rows, tokenRow{name: v.Say("classification.language.never"), unseen: unseen})
	if focus != nil {
		b.marked = b.rowOf(*focus)
	}
	return b
}

// rowOf returns the row of the focus or of a token that follows the context.
func (b *tokenBars) rowOf(token ngram.Token) int {
	for i, row := range b.rows {
		if row.token != nil && *row.token == token {
			return i
		}
	}
	return b.rest
}

func (b *tokenBars) counts() []int {
	counts := make([]int, len(b.rows))
	for _, s := range b.next.Seen {
		counts[b.rowOf(s.Token)] += s.Count
	}
	return counts
}

// probabilities returns each row's share of a distribution after the same context.
func (b *tokenBars) probabilities(d ngram.Distribution) []float64 {
	shares := make([]float64, len(b.rows))
	for _, s := range d.Seen {
		shares[b.rowOf(s.Token)] += s.Probability
	}
	for i, row := range b.rows {
		// A softmax has no outcome for tokens outside the vocabulary.
		shares[i] += float64(min(row.unseen, d.Unseen)) * d.UnseenProbability
	}
	return shares
}

// frame returns the figure that the bars go in. The rows run down from the height 0.
func (b *tokenBars) frame(cell figure.Cell) figure.Figure {
	f := figure.Figure{
		Cell: cell, Title: b.view.Say("classification.language.after", "context", quote(b.view.name(b.history...))),
		X: figure.Axis{Label: b.view.Say("classification.language.probability"), Max: 1},
		Y: figure.Axis{Min: 0.4 - float64(max(len(b.rows), 6)), Max: 0.6},
	}
	if len(b.history) == 0 {
		f.Title = b.view.Say("classification.language.anywhere")
	}
	for i, row := range b.rows {
		f.Y.Ticks = append(f.Y.Ticks, figure.Tick{At: float64(-i), Label: row.name})
	}
	if b.marked >= 0 && b.view.Shows(markLayer) {
		y := -float64(b.marked)
		f.Add(figure.Box{Y0: y - 0.48, X1: 1, Y1: y + 0.48, Style: figure.Guess.Tint(0.16)})
	}
	return f
}

// zoom fits the axis to the bars, gliding from one step's to the next's. It leaves room for their texts.
func (b *tokenBars) zoom(f *figure.Figure, before, after []float64, share float64, compared []float64) {
	reach := func(lengths []float64) float64 {
		return min(figure.RoundUp(1.3*max(slices.Max(lengths), slices.Max(compared))), 1)
	}
	f.X.Max = figure.Between(reach(before), reach(after), share)
}

// rowAt returns the row that is nearest to a height.
func (b *tokenBars) rowAt(y float64) int { return min(max(int(math.Round(-y)), 0), len(b.rows)-1) }

// draw adds a layer's bar for each row, with its text at the end.
func (b *tokenBars) draw(f *figure.Figure, layer lab.Layer, lengths []float64, text func(row int) string) {
	f.Hover = func(_, y float64) string { return b.rows[b.rowAt(y)].name }
	if !b.view.Shows(layer) {
		return
	}
	name, role := b.view.Say(layer.Label), layer.Role
	f.Legend = append(f.Legend, figure.FillKey(name, role.Tint(0.8)))
	for i, length := range lengths {
		y := float64(-i)
		f.Add(figure.Box{Y0: y - 0.33, X1: length, Y1: y + 0.33, Style: role.Tint(0.8)})
		label := figure.Label{X: length, Y: y, Text: text(i), Role: figure.Ink, Side: figure.Right, Gap: 9}
		if f.X.Share(length) > max(0.92-0.024*float64(len(label.Text)), 0.5) { // no room beside the bar
			label.X, label.Role, label.Side, label.Bold = length/2, figure.Paper, figure.Centred, true
		}
		f.Add(label)
	}
	f.Hover = func(_, y float64) string {
		i := b.rowAt(y)
		return b.rows[i].name + "\n" + name + ": " + text(i)
	}
}

// compare marks a second distribution on the rows, and moves their texts clear of the marks.
func (b *tokenBars) compare(f *figure.Figure, layer lab.Layer, values []float64) {
	if !b.view.Shows(layer) {
		return
	}
	name, role := b.view.Say(layer.Label), layer.Role
	f.Legend = append(f.Legend, figure.LineKey(name, role.Solid()))
	for i, drawn := range f.Layers {
		if label, ok := drawn.(figure.Label); ok && label.Side == figure.Right {
			label.X = max(label.X, values[int(-label.Y)])
			f.Layers[i] = label
		}
	}
	n := len(values)
	bottoms, tops := figure.Span(-0.46, 0.54-float64(n), n), figure.Span(0.46, 1.46-float64(n), n)
	f.Add(figure.Segments{X0: values, X1: values, Y0: bottoms, Y1: tops, Style: role.Solid()})
	own := f.Hover
	f.Hover = func(x, y float64) string {
		return own(x, y) + "\n" + name + ": " + i18n.Number(values[b.rowAt(y)])
	}
}

// inUse draws the bars of the model that scores and samples.
func (b *tokenBars) inUse(cell figure.Cell) figure.Figure {
	f, shares := b.frame(cell), b.probabilities(b.next)
	b.draw(&f, b.view.layerInUse(), shares, func(row int) string { return i18n.Digits(shares[row], 3) })
	if b.next.Total == 0 && b.view.alpha == 0 {
		f.Message = b.view.Say("classification.language.no_context")
	}
	return f
}
