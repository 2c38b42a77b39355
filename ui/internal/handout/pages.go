package handout

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/vector"
)

const (
	a4Width, a4Height = 210 * vg.Millimeter, 297 * vg.Millimeter
	// scale turns the points of the screen into those of the paper, where prose is then about 10 points.
	scale = 2. / 3

	// The rest are in the points of the screen.
	sideMargin, endMargin = 20 * vg.Millimeter / scale, 18 * vg.Millimeter / scale
	textWidth             = a4Width/scale - 2*sideMargin
	textHeight            = a4Height/scale - 2*endMargin
)

// title returns the lesson's name, and says so if the handout has the answers.
func title(l *lesson.Lesson, options Options) string {
	if options.Answers {
		return options.Lang.Say("handout.with_answers", "lesson", l.Name(options.Lang))
	}
	return l.Name(options.Lang)
}

// opening returns the top of the first page.
func opening(l *lesson.Lesson, options Options) []block {
	const size = 28
	var blocks []block
	for _, line := range render.Lines(title(l, options), float64(textWidth/size)) {
		draw := func(paper *render.Paper, box vg.Rectangle) { paper.Words(line, size, figure.Ink, box, 0) }
		blocks = append(blocks, block{height: 1.4 * size, draw: draw})
	}
	if options.Heading == "" && !options.Answers {
		blocks = append(blocks, room(options.Lang.Say("handout.name"), 1))
	}
	return blocks
}

// paginate fills pages with blocks.
func paginate(blocks []block) [][]block {
	pages := [][]block{nil}
	var used vg.Length
	for i, b := range blocks {
		needed := b.height
		if i > 0 && !blocks[i-1].withNext {
			needed = groupHeight(blocks[i:])
		}
		if needed > textHeight || used < textHeight/6 {
			needed = min(needed, max(b.height, textHeight/6)) // a new page would not help, or leave this one bare
		}
		if used > 0 && used+b.gap+needed > textHeight {
			pages, used = append(pages, nil), 0
		}
		if used == 0 {
			b.gap = 0
		}
		used += b.gap + b.height
		pages[len(pages)-1] = append(pages[len(pages)-1], b)
	}
	return pages
}

// groupHeight returns the height of the first block with those that it is to stay with.
func groupHeight(blocks []block) vg.Length {
	height := blocks[0].height
	for i := 1; i < len(blocks) && blocks[i-1].withNext; i++ {
		height += blocks[i].gap + blocks[i].height
	}
	return height
}

// draw returns the finished pages, and the text that had to be cut short on them.
func draw(pages [][]block, l *lesson.Lesson, options Options) (pdf *vector.PDF, clipped []string) {
	pdf = vector.NewPDF(vg.Point{X: a4Width, Y: a4Height})
	pdf.Describe(title(l, options), string(options.Lang))
	paper := render.NewPaper(pdf)
	strip := func(top, height vg.Length) vg.Rectangle {
		return vg.Rectangle{Max: vg.Point{X: textWidth, Y: height}}.Add(vg.Point{X: sideMargin, Y: top - height})
	}
	for i, page := range pages {
		if i > 0 {
			pdf.NextPage()
		}
		pdf.Scale(scale, scale)
		top := endMargin + textHeight
		paper.Words(options.Heading, smallPrintSize+2, figure.Ink, strip(top+34, 20), 1)
		for _, b := range page {
			top -= b.gap
			if b.bookmark != "" {
				pdf.Bookmark(b.bookmark, top*scale)
			}
			b.draw(paper, strip(top, b.height))
			top -= b.height
		}
		foot := strip(endMargin-18, 20)
		paper.Words(options.Lang.Say("lesson.step", "step", i+1, "steps", len(pages)), 11.5, figure.Data, foot, 1)
		foot.Max.X -= textWidth / 8
		paper.Words(title(l, options), 11.5, figure.Data, foot, 0)
	}
	return pdf, paper.Clipped()
}
