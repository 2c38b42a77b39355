package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/raster"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

// Format is a kind of picture file, named by its extension.
type Format string

// The formats of an export.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

// Formats lists every format.
var Formats = []Format{PNG, SVG, PDF}

// Page is the size of an export.
type Page struct {
	// Board is the size at which the figures are laid out, in the points of the screen.
	Board vg.Point
	// Width is the physical width of an SVG or PDF, and Pixels that of a PNG.
	Width  vg.Length
	Pixels int
}

// The pages on offer.
var (
	// Slide fills a 16:9 slide, with type that reads from the back of a room.
	Slide = Page{Board: vg.Point{X: 864, Y: 486}, Width: 40 * vg.Inch / 3, Pixels: 2560}
	// Print fits between the margins of A4 or Letter, at 300 dots an inch.
	Print = Page{Board: vg.Point{X: 750, Y: 525}, Width: 170 * vg.Millimeter, Pixels: 2010}
)

// Picture is what an export shows.
type Picture struct {
	Figures []figure.Figure
	// Readouts, if any, stand under the figures.
	Readouts []figure.Readout
	Look     Look
	Page     Page
}

// Write writes the picture as a file of the given format.
func (pic Picture) Write(w io.Writer, format Format) error {
	board := pic.Page.Board
	if format == PNG {
		var canvas raster.Canvas
		scale := float64(pic.Page.Pixels) / float64(board.X)
		canvas.Reset(pic.Page.Pixels, int(math.Round(scale*float64(board.Y))), scale)
		pic.draw(&canvas)
		return png.Encode(w, canvas.Image())
	}
	scale := pic.Page.Width / board.X
	var canvas vg.CanvasWriterTo = svgCanvas{vgsvg.New(pic.Page.Width, scale*board.Y)}
	if format == PDF {
		canvas = pdfCanvas{vgpdf.New(pic.Page.Width, scale*board.Y)}
	}
	canvas.Push()
	canvas.Scale(float64(scale), float64(scale))
	pic.draw(portable{canvas})
	canvas.Pop()
	_, err := canvas.WriteTo(w)
	return err
}

func (pic Picture) draw(canvas vg.Canvas) {
	p := pen{canvas: canvas, look: pic.Look}
	page := vg.Rectangle{Max: pic.Page.Board}
	p.clear(page)
	board := grown(page, -6)
	if len(pic.Readouts) > 0 {
		strip := board
		strip.Max.Y = board.Min.Y + ReadoutsHeight
		board.Min.Y = strip.Max.Y
		p.drawReadouts(pic.Readouts, strip)
	}
	p.drawWhole(p.layOut(pic.Figures, board, false))
}

// portable makes a vector file look the same in every viewer.
type portable struct{ vg.Canvas }

// FillString draws the glyphs' outlines. SVG text would depend on the viewer's fonts, and
// gonum/plot's PDF text garbles Hangul and Greek. No text of the user's enters the markup.
func (c portable) FillString(face font.Face, at vg.Point, text string) {
	var path vg.Path
	for _, r := range text {
		glyph := typeface.Of(face.Font).Glyph(r)
		path = placed(path, glyph.Outline, face.Font.Size, at)
		at.X += glyph.Advance * face.Font.Size
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}

// DrawImage smooths the image first, because some viewers enlarge pixels as blocks.
func (c portable) DrawImage(rect vg.Rectangle, img image.Image) {
	var smooth raster.Canvas
	size := rect.Size()
	smooth.Reset(int(size.X)+1, int(size.Y)+1, 1)
	smooth.DrawImage(vg.Rectangle{Max: vg.Point{X: vg.Length(int(size.X) + 1), Y: vg.Length(int(size.Y) + 1)}}, img)
	c.Canvas.DrawImage(rect, smooth.Image())
}

// svgCanvas corrects gonum/plot's SVG canvas.
type svgCanvas struct{ *vgsvg.Canvas }

// WriteTo names the images' true type. The SVG canvas calls them JPEG, and some viewers then leave them out.
func (c svgCanvas) WriteTo(w io.Writer) (int64, error) {
	var svg bytes.Buffer
	if _, err := c.Canvas.WriteTo(&svg); err != nil {
		return 0, err
	}
	n, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte("data:image/jpg;"), []byte("data:image/png;")))
	return int64(n), err
}

// pdfCanvas corrects gonum/plot's PDF canvas.
type pdfCanvas struct{ *vgpdf.Canvas }

// SetColor passes the channels as they are. The PDF canvas takes them premultiplied
// and applies the opacity again, which greys every translucent colour.
func (c pdfCanvas) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	c.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(colour).(color.NRGBA)))
}

// DrawImage draws the image opaque and the right way up; the PDF canvas would give it the
// last colour's opacity and turn it over.
func (c pdfCanvas) DrawImage(rect vg.Rectangle, img image.Image) {
	c.SetColor(color.Black)
	c.Push()
	c.Translate(vg.Point{Y: rect.Min.Y + rect.Max.Y})
	c.Scale(1, -1)
	c.Canvas.DrawImage(rect, img)
	c.Pop()
}
