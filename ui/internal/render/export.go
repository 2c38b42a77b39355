package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/raster"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/vector"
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
	// Width is the physical width, and Pixels that of a PNG.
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
	// Readouts, if any, stand under the figures, and Progress under those.
	Readouts []figure.Readout
	Progress *Progress
	Look     Look
	Page     Page
}

// Progress says which moment of the player's run a picture shows.
type Progress struct {
	Caption string
	// Share is how much of the run has passed.
	Share float64
}

// Write writes the picture as a file of the given format.
func (pic Picture) Write(w io.Writer, format Format) error {
	if format == PNG {
		dotsAnInch := math.Round(float64(pic.Page.Pixels) / float64(pic.Page.Width/vg.Inch))
		return writePNG(w, pic.Paint(new(raster.Canvas)), dotsAnInch)
	}
	scale := pic.Page.Width / pic.Page.Board.X
	size := pic.Page.Board.Scale(scale)
	var canvas interface {
		vg.Canvas
		Write(io.Writer) error
	}
	if format == PDF {
		canvas = vector.NewPDF(size)
	} else {
		canvas = vector.NewSVG(size)
	}
	canvas.Scale(float64(scale), float64(scale))
	pic.draw(canvas)
	return canvas.Write(w)
}

// Paint draws the picture in a canvas's pixels, and returns them.
func (pic Picture) Paint(canvas *raster.Canvas) *image.RGBA {
	scale := float64(pic.Page.Pixels) / float64(pic.Page.Board.X)
	canvas.Reset(pic.Page.Pixels, int(math.Round(scale*float64(pic.Page.Board.Y))), scale)
	pic.draw(canvas)
	return canvas.Image()
}

const progressHeight = 24

func (pic Picture) draw(canvas vg.Canvas) {
	p := pen{canvas: canvas, look: pic.Look}
	page := vg.Rectangle{Max: pic.Page.Board}
	p.clear(page)
	board := grown(page, -6)
	takeStrip := func(height vg.Length) vg.Rectangle {
		strip := board
		board.Min.Y += height
		strip.Max.Y = board.Min.Y
		return strip
	}
	if pic.Progress != nil {
		p.drawProgress(*pic.Progress, takeStrip(progressHeight))
	}
	if len(pic.Readouts) > 0 {
		p.drawReadouts(pic.Readouts, takeStrip(ReadoutsHeight))
	}
	p.drawWhole(p.layOut(pic.Figures, board, false))
}

// drawProgress draws a bar with the caption to its right.
func (p *pen) drawProgress(progress Progress, strip vg.Rectangle) {
	const barShare, radius = 0.3, 2.5
	middle := centre(strip).Y
	bar := vg.Rectangle{
		Min: vg.Point{X: strip.Min.X + cellMargin, Y: middle - radius},
		Max: vg.Point{X: strip.Min.X + barShare*strip.Size().X, Y: middle + radius},
	}
	p.fillRounded(bar, radius, p.look.Shade(figure.Faint, 0.4))
	passed := bar
	passed.Max.X = bar.Min.X + max(vg.Length(progress.Share)*bar.Size().X, 2*radius)
	p.fillRounded(passed, radius, p.look.Colour(figure.Fit))

	left := bar.Max.X + 14
	caption, style := p.fitted(progress.Caption, textStyle{size: 14, tabular: true}, strip.Max.X-left, 10)
	p.write(caption, style, p.look.Colour(figure.Ink), vg.Point{X: left, Y: middle}, alignLeft)
}

// writePNG adds the resolution, which the standard encoder leaves out, in a chunk after the header.
func writePNG(w io.Writer, pixels image.Image, dotsAnInch float64) error {
	const headerEnd, metresAnInch, unitIsMetre = 33, 0.0254, 1
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		return err
	}
	dotsAMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dotsAnInch/metresAnInch)))
	data := slices.Concat(dotsAMetre, dotsAMetre, []byte{unitIsMetre})
	chunk := slices.Concat([]byte("pHYs"), data)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	check := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk))
	_, err := w.Write(slices.Concat(file.Bytes()[:headerEnd], length, chunk, check, file.Bytes()[headerEnd:]))
	return err
}
