package formula

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Gaps, in thousandths of an em.
const (
	lineGap  = 330
	blockGap = 1000
	// slotWidth is that of the 0 which holds a number's place.
	slotWidth = 500
)

// LayOut places the formula with the text that number gives for each slot. Its height
// does not depend on the numbers.
func (f Formula) LayOut(number func(slot string) string) (layout figure.Formula) {
	var top vg.Length
	for i, block := range f {
		if i > 0 {
			layout.Breaks = append(layout.Breaks, (top-blockGap/2)/em)
			top -= blockGap
		}
		lines := make([]line, len(block))
		var left, right vg.Length // of the aligned lines, from their common place
		for j, l := range block {
			lines[j] = l.filled(number)
			if l.Align != nil {
				left, right = max(left, *lines[j].Align), max(right, lines[j].Width-*lines[j].Align)
			}
			layout.Width = max(layout.Width, lines[j].Width/em, (left+right)/em)
		}
		for j, l := range lines {
			if j > 0 {
				top -= lineGap
			}
			origin := vg.Point{X: -l.Width / 2, Y: top - l.Above}
			if i == 0 && j == 0 {
				layout.Ascent = l.Above / em
			}
			if l.Align != nil {
				origin.X = (left-right)/2 - *l.Align
			}
			for _, m := range l.Marks {
				layout.Pieces = append(layout.Pieces, m.piece(origin))
			}
			top -= l.Above + l.Below
		}
	}
	layout.Height = -top / em
	return layout
}

func (m mark) piece(origin vg.Point) figure.Piece {
	at := origin.Add(vg.Point{X: m.X, Y: m.Y})
	corner := at.Add(vg.Point{X: m.Width, Y: m.Height})
	return figure.Piece{
		Outline: m.outline,
		Size:    m.Size,
		Role:    m.role(),
		Box:     vg.Rectangle{Min: at.Scale(1. / em), Max: corner.Scale(1. / em)},
	}
}

// signs are those after which a negative number needs brackets.
var signs = []string{"+", "−", "×", "/"}

// filled returns the line with numerals in its slots. What follows a slot moves along to make room.
func (l line) filled(number func(slot string) string) line {
	out := l
	out.Marks = make([]mark, 0, 2*len(l.Marks))
	var shift vg.Length
	for i, m := range l.Marks {
		m.X += shift
		if m.Number == "" {
			out.Marks = append(out.Marks, m)
			continue
		}
		text := number(m.Number)
		bracket := i > 0 && strings.HasPrefix(text, "−") && slices.Contains(signs, l.Marks[i-1].Character)
		shift += out.spell(text, m, bracket) - m.X - slotWidth*m.Size
		if l.Align != nil && l.Marks[i].X < *l.Align {
			out.Align = new(*l.Align + shift)
		}
	}
	out.Width += shift
	return out
}

// spell adds a number in the place, size and colour of a slot, and returns where it ends.
// A raised exponent is written with smaller numerals.
func (l *line) spell(text string, slot mark, bracket bool) vg.Length {
	write := func(text string, size, rise vg.Length) {
		for _, character := range text {
			numeral, found := numerals()[string(character)]
			if !found {
				continue
			}
			m := numeral.Marks[0]
			m.Role, m.X, m.Y = slot.Role, slot.X, slot.Y+rise*slot.Size
			m.Size *= size * slot.Size
			l.Marks = append(l.Marks, m)
			slot.X += numeral.Width * size * slot.Size
		}
	}
	if bracket {
		write("(", 1, 0)
	}
	text = strings.ReplaceAll(i18n.Plain(text), "-", "−")
	mantissa, power, scientific := strings.Cut(text, "e")
	write(mantissa, 1, 0)
	if scientific {
		write("×10", 1, 0)
		write(power, 0.707, 363)
	}
	if bracket {
		write(")", 1, 0)
	}
	return slot.X
}
