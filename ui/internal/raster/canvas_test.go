package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

const side = 120

// difference draws on our canvas and on gonum/plot's, and returns how much the pictures
// differ as a share of the ink in gonum/plot's.
func difference(draw func(vg.Canvas)) float64 {
	var ours Canvas
	ours.Reset(2*side, 2*side, 2)
	ours.SetColor(color.White)
	ours.Fill(vg.Rectangle{Max: vg.Point{X: side, Y: side}}.Path())
	stock := vgimg.NewWith(vgimg.UseWH(side, side), vgimg.UseDPI(144))
	for _, canvas := range []vg.Canvas{&ours, stock} {
		canvas.SetColor(color.NRGBA{R: 200, G: 40, B: 90, A: 180})
		draw(canvas)
	}
	var apart, ink float64
	for i, want := range stock.Image().(*image.RGBA).Pix {
		apart += math.Abs(float64(ours.Image().Pix[i]) - float64(want))
		ink += 255 - float64(want)
	}
	return apart / ink
}

func TestAgreesWithTheStockCanvas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() vg.Point {
		return vg.Point{X: vg.Length(random.Float64()*160 - 20), Y: vg.Length(random.Float64()*160 - 20)}
	}
	for range 20 {
		var polygon, wave, disc vg.Path
		polygon.Move(point())
		polygon.Line(vg.Point{X: 60, Y: 60})
		polygon.CubeTo(point(), point(), point())
		polygon.Close()
		phase := 6 * random.Float64()
		wave.Move(vg.Point{Y: 60})
		for x := 2.0; x < side; x += 2 {
			wave.Line(vg.Point{X: vg.Length(x), Y: vg.Length(60 + 30*math.Sin(x/20)*math.Cos(phase))})
		}
		disc.Arc(vg.Point{X: 50, Y: 70}, vg.Length(20+phase), 0, 2*math.Pi)
		box := vg.Rectangle{Min: point().Scale(0.3), Max: vg.Point{X: 70.3, Y: 140}}.Path()
		for name, c := range map[string]struct {
			most float64
			draw func(vg.Canvas)
		}{
			"polygon": {0.04, func(c vg.Canvas) { c.Fill(polygon) }},
			"disc":    {0.02, func(c vg.Canvas) { c.Fill(disc) }},
			"box":     {0.01, func(c vg.Canvas) { c.Fill(box) }},
			"turned":  {0.01, func(c vg.Canvas) { c.Translate(vg.Point{X: 40}); c.Rotate(0.4); c.Fill(box) }},
			"stroke":  {0.05, func(c vg.Canvas) { c.SetLineWidth(3); c.Stroke(wave) }},
			"dashes": {0.15, func(c vg.Canvas) {
				c.SetLineWidth(3)
				c.SetLineDash([]vg.Length{12, 6}, 0)
				c.Stroke(wave)
			}},
			"text": {0.15, func(c vg.Canvas) { c.FillString(typeface.Bold.Face(40), vg.Point{X: 4, Y: 40}, "가능θ") }},
		} {
			if got := difference(c.draw); !(got <= c.most) {
				t.Errorf("%s differs by %.3f of its ink", name, got)
			}
		}
	}
}

func TestDrawImageInterpolatesBetweenCorners(t *testing.T) {
	source := image.NewRGBA(image.Rect(0, 0, 2, 3))
	for y := range 3 {
		source.SetRGBA(0, y, color.RGBA{G: uint8(100 * y), A: 255})
		source.SetRGBA(1, y, color.RGBA{R: 200, G: uint8(100 * y), A: 255})
	}
	var c Canvas
	c.Reset(100, 100, 1)
	c.DrawImage(vg.Rectangle{Max: vg.Point{X: 100, Y: 100}}, source)
	for i := range 100 * 100 {
		x, y := i%100, i/100
		got := c.Image().RGBAAt(x, y)
		if math.Abs(float64(got.R)-float64(2*x+1)) > 2 || math.Abs(float64(got.G)-float64(2*y+1)) > 2 {
			t.Fatalf("pixel (%d, %d) is %v", x, y, got)
		}
	}
}
