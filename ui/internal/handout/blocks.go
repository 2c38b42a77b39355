package handout

import (
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// block is a strip across the page that is never divided.
type block struct {
	// gap is the space above it, except at the top of a page.
	gap, height vg.Length
	// withNext keeps it on the page of the next block, if they fit on one.
	withNext bool
	// bookmark, if set, is its name in the viewer's list of contents.
	bookmark string
	draw     func(paper *render.Paper, box vg.Rectangle)
}

// Sizes, in the points of the screen.
const (
	stepGap, blockGap = 26, 8
	optionIndent      = 12
	smallPrintSize    = 13
	smallPrintEms     = float64(textWidth / smallPrintSize)
	formulaSize       = 16
	writingLine       = 30
	// tallest bounds a block whose height is the lesson's choice.
	tallest = textHeight / 2
)

// together returns blocks as a group that stays on one page, if it fits on one.
func together(parts ...[]block) []block {
	blocks := slices.Concat(parts...)
	for i := range blocks {
		blocks[i].withNext = i < len(blocks)-1
	}
	return blocks
}

// passage returns prose as one block, or as several if it is long. Empty prose has none.
func passage(whole render.Passage, indent vg.Length) (blocks []block) {
	width := float64(textWidth - indent)
	for whole.Heading != "" || whole.Text != "" {
		var part render.Passage
		part, whole = cut(whole, width)
		draw := func(paper *render.Paper, box vg.Rectangle) {
			box.Min.X += indent
			paper.Passage(part, box)
		}
		blocks = append(blocks, block{gap: blockGap, height: vg.Length(part.Height(width)), draw: draw})
	}
	return blocks
}

// cut parts a passage that is taller than a block may be: after a paragraph, or else after a word.
func cut(whole render.Passage, width float64) (first, rest render.Passage) {
	first, letters := whole, []rune(whole.Text)
	fitting := sort.Search(len(letters), func(last int) bool {
		first.Text = string(letters[:last+1])
		return first.Height(width) > float64(tallest)
	})
	if fitting == len(letters) {
		return whole, render.Passage{}
	}
	first.Text = string(letters[:max(fitting, 1)])
	if end := strings.LastIndex(first.Text, "\n"); end > 0 {
		first.Text = first.Text[:end+1]
	} else if end := strings.LastIndex(first.Text, " "); end > 0 {
		first.Text = first.Text[:end+1]
	}
	rest = render.Passage{Text: whole.Text[len(first.Text):], Frame: whole.Frame, Role: whole.Role}
	if whole.Formulas != nil {
		used := strings.Count(first.Heading+first.Text, figure.FormulaMark)
		rest.Formulas = new((*whole.Formulas)[used:])
	}
	lastParagraph := first.Text[strings.LastIndex(first.Text, "\n")+1:]
	if strings.Count(lastParagraph, "*")%2 == 1 {
		rest.Text = "*" + rest.Text // the bold type goes on
	}
	return first, rest
}

// smallPrint returns a block for each line, which is shown just as it is.
func smallPrint(lines []string) (blocks []block) {
	for _, line := range lines {
		draw := func(paper *render.Paper, box vg.Rectangle) { paper.Words(line, smallPrintSize, figure.Data, box, 0) }
		blocks = append(blocks, block{height: 1.45 * smallPrintSize, draw: draw})
	}
	if len(blocks) > 0 {
		blocks[0].gap = blockGap
	}
	return blocks
}

// fittedSize returns the size of type at which a formula fits in a width.
func fittedSize(layout figure.Formula, width vg.Length) vg.Length {
	return min(formulaSize, width/layout.Width, tallest/layout.Height)
}

// formulaBlocks returns a formula with a reading's numbers, or nothing for nil.
func formulaBlocks(f formula.Formula, reading *lesson.Reading) []block {
	if f == nil {
		return nil
	}
	layout := f.LayOut(reading.Number)
	size := fittedSize(layout, textWidth)
	draw := func(paper *render.Paper, box vg.Rectangle) { paper.Formula(layout, size, box) }
	return []block{{gap: blockGap, height: layout.Height*size + blockGap, draw: draw}}
}

// derivedLine returns a formula with its reason to the right.
func derivedLine(layout figure.Formula, reason render.Passage) block {
	const formulaWidth = 0.6 * textWidth
	size := fittedSize(layout, formulaWidth-blockGap)
	reasonHeight := vg.Length(reason.Height(float64(textWidth - formulaWidth)))
	height := max(layout.Height*size, reasonHeight) + blockGap
	return block{gap: blockGap, height: height, draw: func(paper *render.Paper, box vg.Rectangle) {
		left, right := box, box
		left.Max.X = box.Min.X + formulaWidth
		right.Min.X, right.Max.Y = left.Max.X, box.Max.Y-(height-reasonHeight)/2
		paper.Formula(layout, size, left)
		paper.Passage(reason, right)
	}}
}

// room returns ruled lines to write on, with a label on the first.
func room(label string, lines int) block {
	height := vg.Length(lines) * writingLine
	return block{height: height, draw: func(paper *render.Paper, box vg.Rectangle) {
		line := box
		line.Min.Y = box.Max.Y - writingLine
		paper.Words(label, smallPrintSize, figure.Data, line.Add(vg.Point{Y: -4}), 0)
		for range lines {
			paper.Rule(line)
			line = line.Add(vg.Point{Y: -writingLine})
		}
	}}
}
