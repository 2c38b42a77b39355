package vector

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

// SVG is a canvas that becomes an SVG file. Few programs besides browsers read a font from such a
// file, so letters are drawn as outlines, under the same text in a transparent ink.
type SVG struct {
	pens
	size vg.Point
	body bytes.Buffer
	// groups counts the open groups, and savedGroups holds that count for each Push.
	groups      int
	savedGroups []int
	// glyphs numbers the outlines that definitions holds.
	glyphs      map[*typeface.Glyph]int
	definitions bytes.Buffer
}

var _ vg.Canvas = (*SVG)(nil)

// NewSVG returns an empty picture of a size.
func NewSVG(size vg.Point) *SVG {
	return &SVG{pens: newPens(), size: size, glyphs: map[*typeface.Glyph]int{}}
}

// Write writes the file.
func (c *SVG) Write(w io.Writer) error {
	const file = xml.Header + `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"` +
		` width="%[1]spt" height="%[2]spt" viewBox="0 0 %[1]s %[2]s" xml:space="preserve">` + "\n" +
		"<defs>\n%[3]s</defs>\n" +
		`<g transform="matrix(1 0 0 -1 0 %[2]s)" stroke-linejoin="bevel" font-family="Pretendard, sans-serif">` +
		"\n%[4]s%[5]s</g>\n</svg>\n"
	unclosed := strings.Repeat("</g>\n", c.groups)
	_, err := fmt.Fprintf(w, file, decimal(c.size.X, 2), decimal(c.size.Y, 2), &c.definitions, &c.body, unclosed)
	return err
}

func (c *SVG) transform(how string) {
	fmt.Fprintf(&c.body, "<g transform=\"%s\">\n", how)
	c.groups++
}

// Rotate implements [vg.Canvas].
func (c *SVG) Rotate(radians float64) { c.transform("rotate(" + decimal(radians*180/math.Pi, 4) + ")") }

// Translate implements [vg.Canvas].
func (c *SVG) Translate(by vg.Point) { c.transform("translate(" + pair(by) + ")") }

// Scale implements [vg.Canvas].
func (c *SVG) Scale(x, y float64) { c.transform("scale(" + decimal(x, 6) + " " + decimal(y, 6) + ")") }

// Push implements [vg.Canvas].
func (c *SVG) Push() {
	c.save()
	c.savedGroups = append(c.savedGroups, c.groups)
}

// Pop implements [vg.Canvas].
func (c *SVG) Pop() {
	c.restore()
	last := len(c.savedGroups) - 1
	c.body.WriteString(strings.Repeat("</g>\n", c.groups-c.savedGroups[last]))
	c.groups, c.savedGroups = c.savedGroups[last], c.savedGroups[:last]
}

// paint returns the attributes that give the pen's colour to the "fill" or the "stroke".
func (c *SVG) paint(what string) string {
	attributes := fmt.Sprintf(`%s="#%02X%02X%02X"`, what, c.colour.R, c.colour.G, c.colour.B)
	if c.colour.A < 255 {
		attributes += fmt.Sprintf(` %s-opacity="%s"`, what, decimal(float64(c.colour.A)/255, 3))
	}
	return attributes
}

// Fill implements [vg.Canvas].
func (c *SVG) Fill(path vg.Path) {
	if len(path) > 0 && c.colour.A > 0 {
		fmt.Fprintf(&c.body, "<path d=\"%s\" %s/>\n", pathData(path, 1), c.paint("fill"))
	}
}

// Stroke implements [vg.Canvas].
func (c *SVG) Stroke(path vg.Path) {
	if len(path) == 0 || c.width <= 0 || c.colour.A == 0 {
		return
	}
	style := fmt.Sprintf(`fill="none" %s stroke-width="%s"`, c.paint("stroke"), decimal(c.width, 2))
	if len(c.dash) > 0 {
		var lengths []string
		for _, length := range c.dash {
			lengths = append(lengths, decimal(length, 2))
		}
		style += fmt.Sprintf(` stroke-dasharray="%s"`, strings.Join(lengths, " "))
		style += fmt.Sprintf(` stroke-dashoffset="%s"`, decimal(c.dashFrom, 2))
	}
	fmt.Fprintf(&c.body, "<path d=\"%s\" %s/>\n", pathData(path, 1), style)
}

// DrawImage implements [vg.Canvas].
func (c *SVG) DrawImage(box vg.Rectangle, img image.Image) {
	const element = `<image transform="scale(1 -1)" x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none"` +
		` xlink:href="data:image/png;base64,%s"/>` + "\n"
	size := box.Size()
	fmt.Fprintf(&c.body, element, decimal(box.Min.X, 2), decimal(-box.Max.Y, 2), decimal(size.X, 2), decimal(size.Y, 2),
		base64.StdEncoding.EncodeToString(smoothPNG(img, size)))
}

// FillString implements [vg.Canvas].
func (c *SVG) FillString(face font.Face, at vg.Point, text string) {
	c.WriteLine(plainLine(face, at, text))
}

// glyphUnits is the size at which outlines are defined.
const glyphUnits = 1000

// WriteLine draws a line of text in the pen's colour.
func (c *SVG) WriteLine(line Line) {
	if len(line.Letters) == 0 {
		return
	}
	start := vg.Point{X: line.Letters[0].Left, Y: line.Baseline}
	scale := line.Size / glyphUnits
	fmt.Fprintf(&c.body, `<g transform="translate(%s) scale(%s)" %s>`, pair(start), decimal(scale, 6), c.paint("fill"))
	for _, letter := range line.Letters {
		if glyph := line.Face.Glyph(letter.Rune); len(glyph.Outline) > 0 {
			at := letter.Origin.Sub(start).Scale(1 / scale)
			fmt.Fprintf(&c.body, `<use xlink:href="#g%d" x="%.0f" y="%.0f"/>`, c.define(glyph), at.X, at.Y)
		}
	}
	const text = "</g>\n" + `<text transform="translate(%s) scale(1 -1)" font-size="%s" textLength="%s"` +
		` lengthAdjust="spacingAndGlyphs" fill-opacity="0">`
	width := line.Letters[len(line.Letters)-1].Right - start.X
	fmt.Fprintf(&c.body, text, pair(start), decimal(line.Size, 2), decimal(width, 2))
	_ = xml.EscapeText(&c.body, []byte(spelling(line.Letters))) // a buffer takes all
	c.body.WriteString("</text>\n")
}

// define returns the number of a glyph's outline, which it adds to the file if need be.
func (c *SVG) define(glyph *typeface.Glyph) int {
	number, known := c.glyphs[glyph]
	if !known {
		number = len(c.glyphs)
		c.glyphs[glyph] = number
		fmt.Fprintf(&c.definitions, "<path id=\"g%d\" d=\"%s\"/>\n", number, pathData(glyph.Outline, glyphUnits))
	}
	return number
}

func pair(p vg.Point) string { return decimal(p.X, 2) + " " + decimal(p.Y, 2) }

// pathData returns the attribute "d" for a path that is enlarged by a factor.
func pathData(path vg.Path, factor vg.Length) string {
	data := &svgPath{factor: factor}
	trace(data, path)
	return data.String()
}

type svgPath struct {
	strings.Builder
	factor vg.Length
}

func (p *svgPath) add(before string, at vg.Point) { p.WriteString(before + pair(at.Scale(p.factor))) }

func (p *svgPath) move(to vg.Point) { p.add("M", to) }
func (p *svgPath) line(to vg.Point) { p.add("L", to) }
func (p *svgPath) close()           { p.WriteString("Z") }

func (p *svgPath) curve(first, second, to vg.Point) {
	p.add("C", first)
	p.add(" ", second)
	p.add(" ", to)
}
