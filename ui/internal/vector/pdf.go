package vector

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
)

// PDF is a canvas of one or more pages. The file holds the glyphs of the font that its text uses.
type PDF struct {
	pens
	file   *fpdf.Fpdf
	height float64
	images int
	// held is the pen as the file has it, or nil if that is not known.
	held *pen
}

var _ vg.Canvas = (*PDF)(nil)

// NewPDF returns a file with one empty page of a size.
func NewPDF(size vg.Point) *PDF {
	page := fpdf.SizeType{Wd: size.X.Points(), Ht: size.Y.Points()}
	c := &PDF{file: fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: page}), height: page.Ht}
	c.file.SetAutoPageBreak(false, 0)
	c.file.SetCatalogSort(true)
	c.file.SetCreator(about.Name, true)
	c.file.SetLineJoinStyle("bevel")
	c.beginPage()
	return c
}

// Describe gives the file the title and the language that viewers and screen readers use.
func (c *PDF) Describe(title, language string) {
	c.file.SetTitle(basicPlane(title), true)
	c.file.SetLang(language)
}

// NextPage begins a page, with a new pen and no transform. Every Push must have had its Pop.
func (c *PDF) NextPage() {
	c.file.TransformEnd()
	c.beginPage()
}

func (c *PDF) beginPage() {
	c.file.AddPage()
	c.file.TransformBegin()
	c.pens, c.held = newPens(), nil
}

// Write ends the last page and writes the file.
func (c *PDF) Write(w io.Writer) error {
	c.file.TransformEnd()
	return c.file.Output(w)
}

// Rotate implements [vg.Canvas].
func (c *PDF) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.file.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

// Translate implements [vg.Canvas].
func (c *PDF) Translate(by vg.Point) {
	c.file.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

// Scale implements [vg.Canvas].
func (c *PDF) Scale(x, y float64) { c.file.Transform(fpdf.TransformMatrix{A: x, D: y}) }

// Push implements [vg.Canvas].
func (c *PDF) Push() {
	c.save()
	c.file.TransformBegin()
}

// Pop implements [vg.Canvas].
func (c *PDF) Pop() {
	c.restore()
	c.file.TransformEnd()
	c.held = nil
}

// takePen gives the file what has changed of the pen.
func (c *PDF) takePen() {
	if c.held == nil || c.held.colour != c.colour {
		r, g, b := int(c.colour.R), int(c.colour.G), int(c.colour.B)
		c.file.SetFillColor(r, g, b)
		c.file.SetDrawColor(r, g, b)
		c.file.SetTextColor(r, g, b)
		c.file.SetAlpha(float64(c.colour.A)/255, "Normal")
	}
	if c.held == nil || c.held.width != c.width {
		c.file.SetLineWidth(c.width.Points())
	}
	if c.held == nil || !slices.Equal(c.held.dash, c.dash) || c.held.dashFrom != c.dashFrom {
		var lengths []float64
		for _, length := range c.dash {
			lengths = append(lengths, length.Points())
		}
		c.file.SetDashPattern(lengths, c.dashFrom.Points())
	}
	c.held = new(c.pen)
}

// Fill implements [vg.Canvas].
func (c *PDF) Fill(path vg.Path) { c.draw(path, "F") }

// Stroke implements [vg.Canvas].
func (c *PDF) Stroke(path vg.Path) {
	if c.width > 0 {
		c.draw(path, "D")
	}
}

func (c *PDF) draw(path vg.Path, style string) {
	if len(path) > 0 && c.colour.A > 0 {
		c.takePen()
		trace(pdfPath{PDF: c, factor: 1}, path)
		c.file.DrawPath(style)
	}
}

// DrawImage implements [vg.Canvas].
func (c *PDF) DrawImage(box vg.Rectangle, img image.Image) {
	c.Push()
	c.SetColor(color.Black) // or the image would have the last colour's opacity
	c.takePen()
	c.images++
	name, size := strconv.Itoa(c.images), box.Size()
	options := fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.file.RegisterImageOptionsReader(name, options, bytes.NewReader(smoothPNG(img, size)))
	left, top := c.fromTop(vg.Point{X: box.Min.X, Y: box.Max.Y})
	c.file.ImageOptions(name, left, top, size.X.Points(), size.Y.Points(), false, options, 0, "")
	c.Pop()
}

// fromTop returns a position as fpdf takes it. It writes it from the bottom again, which is what transforms act on.
func (c *PDF) fromTop(at vg.Point) (x, y float64) { return at.X.Points(), c.height - at.Y.Points() }

// pdfPath traces a path that is enlarged by a factor and then moved to an origin.
type pdfPath struct {
	*PDF
	factor vg.Length
	origin vg.Point
}

func (p pdfPath) place(at vg.Point) (x, y float64) {
	return p.fromTop(p.origin.Add(at.Scale(p.factor)))
}

func (p pdfPath) move(to vg.Point) { p.file.MoveTo(p.place(to)) }
func (p pdfPath) line(to vg.Point) { p.file.LineTo(p.place(to)) }
func (p pdfPath) close()           { p.file.ClosePath() }

func (p pdfPath) curve(first, second, to vg.Point) {
	x1, y1 := p.place(first)
	x2, y2 := p.place(second)
	x, y := p.place(to)
	p.file.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
}
