package handout

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// blocks returns the settings, the plots, the read-outs and the notice.
func (s screen) blocks() []block {
	blocks := smallPrint(s.settings())
	if len(s.scene.Figures) > 0 {
		blocks = append(blocks, board(s.scene.Figures))
	}
	if len(s.scene.Readouts) > 0 {
		draw := func(paper *render.Paper, box vg.Rectangle) { paper.Readouts(s.scene.Readouts, box) }
		blocks = append(blocks, block{height: render.ReadoutsHeight, draw: draw})
	}
	if s.scene.Notice.Text != "" {
		blocks = append(blocks, smallPrint(render.Lines(s.scene.Notice.Text, smallPrintEms))...)
	}
	return blocks
}

// A text of the user's, such as a typed model, is cut short after so many lines.
const mostTextLines = 24

// settings returns the values of the controls on show and the player's place, in lines of small print.
func (s screen) settings() []string {
	var values, texts []string
	for _, control := range s.Experiment.RowsWith(s.State, &s.scene) {
		if !control.Shown(s.State) || s.Hidden.Hides(lab.ControlKind, lab.ControlName(control)) {
			continue
		}
		if text, isText := control.(*lab.Text); isText && text.Document {
			texts = append(texts, beginning(text.Get(s.State))...)
		} else if value := lab.Describe(control, s.State, s.Lang); value != "" {
			values = append(values, strings.Split(strings.ReplaceAll(value, ":  ", ": "), "\n")...)
		}
	}
	if s.scene.Steps != nil {
		values = append(values, s.scene.Steps.Caption)
	}
	return append(packed(values), texts...)
}

// packed sets as many values on a line as fit there whole.
func packed(values []string) (lines []string) {
	for _, value := range values {
		if last := len(lines) - 1; last >= 0 {
			if longer := lines[last] + "   ·   " + value; len(render.Lines(longer, smallPrintEms)) == 1 {
				lines[last] = longer
				continue
			}
		}
		lines = append(lines, render.Lines(value, smallPrintEms)...)
	}
	return lines
}

// beginning returns the first lines of a text.
func beginning(text string) []string {
	const enoughBytes = mostTextLines * 1000
	lines := render.Lines(strings.ToValidUTF8(text[:min(len(text), enoughBytes)], ""), smallPrintEms)
	if len(lines) > mostTextLines {
		return append(lines[:mostTextLines], "…")
	}
	return lines
}

// board gives figures the more height the more rows of them there are.
func board(figures []figure.Figure) block {
	var tops []float64
	for _, f := range figures {
		tops = append(tops, f.Cell.Top)
	}
	slices.Sort(tops)
	heights := []vg.Length{240, 400, 490}
	height := heights[min(len(slices.Compact(tops)), len(heights))-1]

	// The plots have margins of their own, and one alone would be too flat at the page's width.
	margin := vg.Point{X: -8}
	if len(figures) == 1 {
		margin.X = textWidth / 10
	}
	return block{height: height, draw: func(paper *render.Paper, box vg.Rectangle) {
		paper.Board(figures, vg.Rectangle{Min: box.Min.Add(margin), Max: box.Max.Sub(margin)})
	}}
}
