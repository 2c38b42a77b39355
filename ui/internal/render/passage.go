package render

import (
	"image"
	"image/color"
	"math"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Passage is prose that wraps at spaces, in Korean too, and whose hats sit on their letters.
// The toolkit's own text does neither. In the text *stars* make bold type, and a tab
// parts a line into the two columns of a table.
type Passage struct {
	Heading, Text string
	Frame         Frame
	// Role colours the frame and the heading within it.
	Role     figure.Role
	Formulas *Inline
}

// Frame is what a passage stands in.
type Frame int

// The frames.
const (
	// Bare has a large heading and no frame.
	Bare Frame = iota
	// Listed has no frame, and a heading of the text's size.
	Listed
	// Tinted is a card in the role's colour.
	Tinted
	// Outlined looks like something to press.
	Outlined
	// Aside is small and quiet, with no frame.
	Aside
)

// Setting is what a passage is drawn on, and how the user is touching it.
type Setting struct {
	Ground           color.NRGBA
	Hovered, Focused bool
}

const (
	cardRadius   = 7
	proseLeading = 1.42
	paragraphGap = 6
	headingGap   = 4
)

// run is a stretch of one line in one style, placed by the middle of its left end.
type run struct {
	text    string
	style   textStyle
	heading bool
	// link counts from 1 which link it belongs to, and is 0 outside one.
	link int
	at   vg.Point
	// formula, if set, takes the place of text, and is placed by its baseline.
	formula *figure.Formula
}

// Height returns the height that the passage needs at a width, in points.
func (t Passage) Height(width float64) float64 {
	_, height := t.flow(vg.Length(width))
	return float64(height)
}

// flow places the words, from the top left corner.
func (t Passage) flow(width vg.Length) (runs []run, height vg.Length) {
	heading, body, inset := textStyle{size: 16, bold: true}, bodyText, vg.Point{}
	switch t.Frame {
	case Listed:
		heading.size = body.size
	case Aside:
		body.size, inset.X = 12.5, 6
	case Tinted, Outlined:
		heading.size, body.size, inset = 11.5, 13, vg.Point{X: 10, Y: 6}
	}
	if t.Frame != Listed {
		heading.size, body.size = enlarged(heading.size, width), enlarged(body.size, width)
	}
	f := flow{left: inset.X, right: width - inset.X, top: -inset.Y, formulas: t.Formulas}
	if t.Heading != "" {
		f.paragraph(t.Heading, heading, true)
		if t.Frame == Bare && t.Text != "" {
			f.top -= headingGap
		}
	}
	for i, paragraph := range strings.FieldsFunc(t.Text, func(r rune) bool { return r == '\n' }) {
		if name, rest, isRow := strings.Cut(paragraph, "\t"); isRow {
			f.row(name, rest, body)
			continue
		}
		if i > 0 {
			f.top -= paragraphGap
		}
		f.paragraph(paragraph, body, false)
	}
	return f.runs, inset.Y - f.top
}

// enlarged returns a size of type that grows a little with the width of a wide pane, by half points.
func enlarged(size, width vg.Length) vg.Length {
	return vg.Length(int(2*size*min(max(width/245, 1), 1.15))) / 2
}

type flow struct {
	left, right, top vg.Length
	runs             []run
	// marks counts the link marks so far.
	marks        int
	formulas     *Inline
	formulasUsed int
}

// unbroken keeps short mathematics on one line.
var unbroken = strings.NewReplacer(
	" = ", "\u00a0=\u00a0", " − ", "\u00a0−\u00a0", " / ", "\u00a0/\u00a0", " °", "\u00a0°",
	" ‖ ", "\u00a0‖\u00a0", " × 10", "\u00a0×\u00a010", "Q + H", "Q\u00a0+\u00a0H", "(a, b)", "(a,\u00a0b)",
	"log L", "log\u00a0L", "log q", "log\u00a0q", "E 단계", "E\u00a0단계", "M 단계", "M\u00a0단계",
)

// piece is a part of a word in one style.
type piece struct {
	text    string
	style   textStyle
	link    int
	formula *figure.Formula
}

func (p piece) width() vg.Length {
	if p.formula != nil {
		return p.formula.Width * p.style.size
	}
	return p.style.width(p.text)
}

// pieces cuts a word at its stars and link marks, and returns the style that holds after it.
func (f *flow) pieces(word string, style textStyle) (pieces []piece, after textStyle) {
	for {
		end := strings.IndexAny(word, "*"+figure.LinkMark+figure.FormulaMark)
		if end < 0 {
			end = len(word)
		}
		next := piece{text: word[:end], style: style}
		if f.marks%2 == 1 {
			next.link = (f.marks + 1) / 2
		}
		pieces = append(pieces, next)
		switch {
		case end == len(word):
			return pieces, style
		case word[end] == '*':
			style.bold = !style.bold
		case word[end] == figure.FormulaMark[0]:
			if formula := f.nextFormula(); formula != nil {
				pieces = append(pieces, piece{style: f.inLine(formula, style), formula: formula})
			}
		default:
			f.marks++
		}
		word = word[end+1:]
	}
}

func (f *flow) paragraph(text string, style textStyle, heading bool) {
	if strings.TrimSpace(text) == figure.FormulaMark {
		if formula := f.nextFormula(); formula != nil {
			f.display(formula, style, heading)
		}
		return
	}
	x, leading := f.left, style.size*proseLeading
	newLine := func() { x, f.top = f.left, f.top-leading }
	for word := range strings.SplitSeq(unbroken.Replace(text), " ") {
		var pieces []piece
		pieces, style = f.pieces(word, style)
		var width vg.Length
		for _, p := range pieces {
			width += p.width()
		}
		if x > f.left && x+width > f.right {
			newLine()
		}
		for _, p := range pieces {
			if p.formula != nil {
				baseline := vg.Point{X: x, Y: f.top - leading/2 - belowMiddle*style.size}
				f.runs = append(f.runs, run{formula: p.formula, style: p.style, at: baseline})
				x += p.width()
			}
			for p.text != "" {
				// Only a word that is wider than the line is broken.
				_, first := utf8.DecodeRuneInString(p.text)
				end := max(p.style.reach(p.text, f.right-x), first)
				at := vg.Point{X: x, Y: f.top - leading/2}
				f.runs = append(f.runs, run{text: p.text[:end], style: p.style, heading: heading, link: p.link, at: at})
				x += p.style.width(p.text[:end])
				p.text = p.text[end:]
				if p.text != "" {
					newLine()
				}
			}
		}
		x += style.advance(' ')
	}
	newLine()
}

// LinkAt returns which link, from 0, is at a position from the top left corner, or −1.
func (t Passage) LinkAt(width, x, y float64) int {
	runs, _ := t.flow(vg.Length(width))
	for _, r := range runs {
		along, above := vg.Length(x)-r.at.X, math.Abs(float64(r.at.Y)+y)
		if along >= -2 && along <= r.style.width(r.text)+2 && above < 0.7*float64(r.style.size) && r.link > 0 {
			return r.link - 1
		}
	}
	return -1
}

func (f *flow) row(name, text string, style textStyle) {
	first, divide := *f, f.left+0.36*(f.right-f.left)
	first.right = divide - style.size
	first.paragraph(name, style, false)
	f.runs, f.formulasUsed, f.left = first.runs, first.formulasUsed, divide
	f.paragraph(text, style, false)
	f.top, f.left = min(f.top, first.top), first.left
}

// Lines breaks plain text at spaces into lines of at most a width, in ems. Empty text is one empty line.
func Lines(text string, width float64) []string {
	if lines, _ := (textStyle{size: 1}).wrap(text, vg.Length(width), math.MaxInt); lines != nil {
		return lines
	}
	return []string{""}
}

// DrawPassage draws a passage from the top of the viewport.
func (s *Screen) DrawPassage(t Passage, setting Setting, view Viewport) *image.RGBA {
	box := s.begin(view)
	s.setColour(setting.Ground)
	s.fillBox(grown(box, 1))
	s.drawPassage(t, setting, box)
	return s.live.Image()
}

func (p *pen) drawPassage(t Passage, setting Setting, box vg.Rectangle) {
	ink := p.look.Colour(figure.Ink)
	headingInk := p.look.Lettering(t.Role)
	switch t.Frame {
	case Bare, Listed:
		headingInk = ink
	case Aside:
		ink = p.look.Lettering(figure.Data)
	case Tinted:
		p.fillRounded(box, cardRadius, p.look.Shade(t.Role, 0.14))
	case Outlined:
		edge, thickness, face := p.look.Shade(t.Role, 0.75), vg.Length(1), p.look.Colour(figure.Paper)
		if setting.Hovered || setting.Focused {
			edge, face = p.look.Colour(figure.Fit), p.look.Shade(figure.Fit, 0.08)
		}
		if setting.Focused {
			thickness = 2.5
		}
		p.fillRounded(box, cardRadius, edge)
		p.fillRounded(grown(box, -thickness), cardRadius-thickness, face)
	}
	runs, _ := t.flow(box.Size().X)
	for _, r := range runs {
		if r.formula != nil {
			p.drawInline(r.formula, r.style.size, vg.Point{X: box.Min.X + r.at.X, Y: box.Max.Y + r.at.Y})
			continue
		}
		colour := ink
		if r.heading {
			colour = headingInk
		}
		if r.link > 0 {
			under := vg.Point{X: box.Min.X + r.at.X, Y: box.Max.Y + r.at.Y - 0.56*r.style.size}
			p.setColour(p.look.Shade(figure.Fit, 0.7))
			p.fillBox(spanning(under, under.Add(vg.Point{X: r.style.width(r.text), Y: -1})))
		}
		p.write(r.text, r.style, colour, vg.Point{X: box.Min.X + r.at.X, Y: box.Max.Y + r.at.Y}, alignLeft)
	}
}
