package vector

import (
	"bytes"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

// PDF's ways of rendering text.
const (
	filledText    = 0
	invisibleText = 3
)

// FillString implements [vg.Canvas].
func (c *PDF) FillString(face font.Face, at vg.Point, text string) {
	c.WriteLine(plainLine(face, at, text))
}

// WriteLine draws a line of text in the pen's colour. Letters that the font would not set as the
// line has them, or that it lacks, are drawn as outlines under invisible text.
func (c *PDF) WriteLine(line Line) {
	if len(line.Letters) == 0 {
		return
	}
	c.takePen()
	c.useFont(line.Face, line.Size)
	for rest := line.Letters; len(rest) > 0; {
		ordinary, end := line.isOrdinary(rest[0]), 1
		for end < len(rest) && line.isOrdinary(rest[end]) == ordinary {
			end++
		}
		if ordinary {
			c.text(line, rest[:end])
		} else {
			c.outlinedText(line, rest[:end])
		}
		rest = rest[end:]
	}
}

// isOrdinary reports whether the font has the letter, and would put it where the line does.
func (l Line) isOrdinary(letter Letter) bool {
	inPlace := letter.Origin == vg.Point{X: letter.Left, Y: l.Baseline}
	return inPlace && letter.Rune <= lastOfBasicPlane && !l.Face.Glyph(letter.Rune).Missing
}

func (c *PDF) text(line Line, letters []Letter) {
	x, y := c.fromTop(vg.Point{X: letters[0].Left, Y: line.Baseline})
	c.file.Text(x, y, basicPlane(spelling(letters)))
}

func (c *PDF) outlinedText(line Line, letters []Letter) {
	for _, letter := range letters {
		if outline := line.Face.Glyph(letter.Rune).Outline; len(outline) > 0 {
			trace(pdfPath{PDF: c, factor: line.Size, origin: letter.Origin}, outline)
			c.file.DrawPath("F")
		}
	}
	// The text is stretched over the outlines. A gap beside it would be read as a space.
	percent := 100.0
	room := letters[len(letters)-1].Right - letters[0].Left
	if natural := c.file.GetStringWidth(basicPlane(spelling(letters))); natural > 0 && room > 0 {
		percent *= room.Points() / natural
	}
	c.file.SetTextRenderingMode(invisibleText)
	c.file.RawWriteStr(decimal(percent, 2) + " Tz")
	c.text(line, letters)
	c.file.RawWriteStr("100 Tz")
	c.file.SetTextRenderingMode(filledText)
}

func (c *PDF) useFont(face *typeface.Typeface, size vg.Length) {
	const family = "Pretendard"
	style, ttf := "", assets.FontRegular
	if face == typeface.Bold {
		style, ttf = "B", assets.FontBold
	}
	if c.file.GetFontDesc(family, style).Ascent == 0 {
		c.file.AddUTF8FontFromBytes(family, style, bytes.Clone(ttf)) // fpdf pads the tables in place
	}
	c.file.SetFont(family, style, size.Points())
}

// Bookmark adds a place on this page, at a height from its bottom, to the viewer's list of contents.
func (c *PDF) Bookmark(title string, height vg.Length) {
	c.useFont(typeface.Regular, 1) // fpdf takes the title's encoding from the font
	c.file.Bookmark(basicPlane(title), 0, c.height-height.Points())
}

const lastOfBasicPlane = 0xFFFF

// basicPlane replaces the characters that fpdf would garble, such as emoji.
func basicPlane(text string) string {
	return strings.Map(func(r rune) rune {
		if r > lastOfBasicPlane {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
