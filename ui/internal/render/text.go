package render

import (
	"image/color"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/vector"
)

// textStyle is a size and weight of text.
type textStyle struct {
	size vg.Length
	bold bool
	// tabular gives every digit the same width, so that a changing number stands still.
	tabular bool
}

var (
	titleText  = textStyle{size: 14, bold: true}
	bodyText   = textStyle{size: 13.5}
	labelText  = textStyle{size: 12.5}
	smallText  = textStyle{size: 11.5}
	numberText = textStyle{size: 12, tabular: true}
)

// capHeight is the height of capitals and digits, as a share of the font size.
const capHeight = 0.707

func (s textStyle) face() *typeface.Typeface {
	if s.bold {
		return typeface.Bold
	}
	return typeface.Regular
}

func (s textStyle) lineHeight() vg.Length { return s.size * 1.36 }

func isAccent(r rune) bool { return r >= 0x300 && r <= 0x36f }

func (s textStyle) advance(r rune) vg.Length {
	if isAccent(r) {
		return 0
	}
	if s.tabular && r >= '0' && r <= '9' {
		r = '0'
	}
	return s.face().Glyph(r).Advance * s.size
}

func (s textStyle) width(text string) (width vg.Length) {
	for _, r := range text {
		width += s.advance(r)
	}
	return width
}

// reach returns how many bytes of the text fit in the width.
func (s textStyle) reach(text string, width vg.Length) int {
	for i, r := range text {
		width -= s.advance(r)
		if width < -1e-6 {
			return i
		}
	}
	return len(text)
}

// shorten cuts the text to the width, with an ellipsis.
func (s textStyle) shorten(text string, width vg.Length) string {
	if s.reach(text, width) == len(text) {
		return text
	}
	return text[:s.reach(text, width-s.advance('…'))] + "…"
}

// wrap breaks the text at spaces into at most the given number of lines, and reports
// whether all of it fitted.
func (s textStyle) wrap(text string, width vg.Length, most int) (lines []string, whole bool) {
	for text != "" && len(lines) < most {
		paragraph, _, broken := strings.Cut(text, "\n")
		end := s.reach(paragraph, width)
		if len(lines) == most-1 && (end < len(paragraph) || broken) {
			return append(lines, s.shorten(paragraph+"…", width)), false
		}
		if end < len(paragraph) {
			_, first := utf8.DecodeRuneInString(paragraph)
			if space := strings.LastIndexByte(paragraph[:end+1], ' '); space > 0 {
				end = space
			}
			end = max(end, first)
		}
		lines = append(lines, text[:end])
		text = strings.TrimPrefix(strings.TrimLeft(text[end:], " "), "\n")
	}
	return lines, text == ""
}

// Alignments, as the share of a text's width that lies before its anchor.
const (
	alignLeft   = 0
	alignCentre = 0.5
	alignRight  = 1
)

// write draws one line of text, whose capitals are centred on the anchor's height.
func (p *pen) write(text string, s textStyle, colour color.NRGBA, anchor vg.Point, align vg.Length) {
	p.setColour(colour)
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	face := s.face().Face(s.size)
	at := vg.Point{X: anchor.X - align*s.width(text), Y: anchor.Y - capHeight*s.size/2}
	file, toFile := p.canvas.(textCanvas)
	line := vector.Line{Face: s.face(), Size: s.size, Baseline: at.Y}
	runStart, runAt := 0, at
	var base vg.Rectangle // of the last letter
	for i, r := range text {
		glyph, advance := s.face().Glyph(r), s.advance(r)
		own := at
		if isAccent(r) {
			// The font would set a hat beside or across a tall letter: centre it above.
			own.X = (base.Min.X+base.Max.X)/2 - (glyph.Bounds.Min.X+glyph.Bounds.Max.X)*s.size/2
			own.Y = base.Max.Y + (0.07-glyph.Bounds.Min.Y)*s.size
		} else {
			own.X += (advance - glyph.Advance*s.size) / 2
			base = vg.Rectangle{Min: glyph.Bounds.Min.Scale(s.size), Max: glyph.Bounds.Max.Scale(s.size)}.Add(own)
		}
		next := vg.Point{X: at.X + advance, Y: at.Y}
		if toFile {
			line.Letters = append(line.Letters, vector.Letter{Rune: r, Left: at.X, Right: next.X, Origin: own})
		} else if own != at {
			end := i + utf8.RuneLen(r)
			p.canvas.FillString(face, runAt, text[runStart:i])
			p.canvas.FillString(face, own, text[i:end])
			runStart, runAt = end, next
		}
		at = next
	}
	if toFile {
		file.WriteLine(line)
	} else {
		p.canvas.FillString(face, runAt, text[runStart:])
	}
}

// textCanvas is a canvas that takes a line whole, so that its text can be searched.
type textCanvas interface {
	WriteLine(vector.Line)
}

// writeLines draws lines of text downwards from the top of the first.
func (p *pen) writeLines(lines []string, s textStyle, colour color.NRGBA, top vg.Point, align vg.Length) {
	for i, line := range lines {
		p.write(line, s, colour, vg.Point{X: top.X, Y: top.Y - (vg.Length(i)+0.5)*s.lineHeight()}, align)
	}
}

// fitted returns the text on one line of the given width: in smaller type if need be,
// and only then cut short.
func (p *pen) fitted(text string, s textStyle, width, smallest vg.Length) (string, textStyle) {
	if need := s.width(text); need > width {
		s.size = max(smallest, vg.Length(int(2*s.size*width/need))/2)
	}
	short := s.shorten(text, width)
	if short != text {
		p.clipped = append(p.clipped, text)
	}
	return short, s
}

// wrapped is [textStyle.wrap], noting text that did not fit.
func (p *pen) wrapped(text string, s textStyle, width vg.Length, most int) []string {
	lines, whole := s.wrap(text, width, most)
	if !whole {
		p.clipped = append(p.clipped, text)
	}
	return lines
}

// block returns the room that lines of text take, from the origin.
func (s textStyle) block(lines []string) (box vg.Rectangle) {
	for _, line := range lines {
		box.Max.X = max(box.Max.X, s.width(line))
	}
	box.Max.Y = vg.Length(len(lines)) * s.lineHeight()
	return box
}
