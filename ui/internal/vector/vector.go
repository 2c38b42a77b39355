// Package vector has the canvases for PDF and SVG. Their text can be selected and searched, and
// looks the same whatever fonts the reader has. gonum/plot's own garble Hangul, or depend on those fonts.
package vector

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/raster"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

// Line is one line of text, with every letter in its place.
type Line struct {
	Face           *typeface.Typeface
	Size, Baseline vg.Length
	Letters        []Letter
}

// Letter is a character that has the stretch of its line from Left to Right.
type Letter struct {
	Rune        rune
	Left, Right vg.Length
	// Origin is that of its glyph, which for an accent or a centred digit is not at Left on the baseline.
	Origin vg.Point
}

// plainLine sets a text as the font would.
func plainLine(face font.Face, at vg.Point, text string) Line {
	line := Line{Face: typeface.Of(face.Font), Size: face.Font.Size, Baseline: at.Y}
	for _, r := range text {
		right := at.X + line.Face.Glyph(r).Advance*line.Size
		line.Letters = append(line.Letters, Letter{Rune: r, Left: at.X, Right: right, Origin: at})
		at.X = right
	}
	return line
}

// spelling returns the letters as a reader would type them into a search.
func spelling(letters []Letter) string {
	var text strings.Builder
	for _, letter := range letters {
		if unicode.IsSpace(letter.Rune) || unicode.IsControl(letter.Rune) {
			letter.Rune = ' '
		}
		text.WriteRune(letter.Rune)
	}
	return text.String()
}

// pen is the state that Push saves.
type pen struct {
	colour   color.NRGBA
	width    vg.Length
	dash     []vg.Length
	dashFrom vg.Length
}

// pens is a pen and those that Push has saved.
type pens struct {
	pen
	saved []pen
}

func newPens() pens { return pens{pen: pen{colour: color.NRGBA{A: 255}, width: 1}} }

// SetLineWidth implements [vg.Canvas].
func (p *pens) SetLineWidth(width vg.Length) { p.width = width }

// SetLineDash implements [vg.Canvas].
func (p *pens) SetLineDash(pattern []vg.Length, offset vg.Length) {
	p.dash, p.dashFrom = pattern, offset
}

// SetColor implements [vg.Canvas].
func (p *pens) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	p.colour = color.NRGBAModel.Convert(colour).(color.NRGBA)
}

func (p *pens) save() { p.saved = append(p.saved, p.pen) }

func (p *pens) restore() {
	last := len(p.saved) - 1
	p.pen, p.saved = p.saved[last], p.saved[:last]
}

// tracer takes a path as the pieces that both formats have.
type tracer interface {
	move(to vg.Point)
	line(to vg.Point)
	curve(first, second, to vg.Point)
	close()
}

func trace(t tracer, path vg.Path) {
	var at vg.Point
	for _, part := range path {
		switch {
		case part.Type == vg.MoveComp:
			t.move(part.Pos)
		case part.Type == vg.LineComp:
			t.line(part.Pos)
		case part.Type == vg.CloseComp:
			t.close()
		case len(part.Control) == 2:
			t.curve(part.Control[0], part.Control[1], part.Pos)
		case len(part.Control) == 1: // raised to a cubic, because PDF has no quadratic curve
			pull := part.Control[0].Scale(2)
			t.curve(at.Add(pull).Scale(1./3), part.Pos.Add(pull).Scale(1./3), part.Pos)
		default:
			panic("vector: figures draw their arcs as polygons")
		}
		at = part.Pos
	}
}

// decimal writes a number to at most so many decimals, and with no exponent.
func decimal[T ~float64](x T, decimals int) string {
	unit := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(float64(x)*unit)/unit+0, 'f', -1, 64) // adding 0 turns −0 into 0
}

// smoothPNG returns the image with a pixel for each point of a size, because some viewers enlarge pixels as blocks.
func smoothPNG(img image.Image, size vg.Point) []byte {
	width, height := int(size.X)+1, int(size.Y)+1
	var smooth raster.Canvas
	smooth.Reset(width, height, 1)
	smooth.DrawImage(vg.Rectangle{Max: vg.Point{X: vg.Length(width), Y: vg.Length(height)}}, img)
	var file bytes.Buffer
	_ = png.Encode(&file, smooth.Image()) // it has pixels, and a buffer takes all
	return file.Bytes()
}
