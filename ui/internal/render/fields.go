package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// The colour scales of surfaces, even in perceived lightness. High values are the
// furthest from the paper, and stay quiet enough for amber and blue marks to stand out.
var (
	lightScale = sync.OnceValue(func() []color.Color { return reversed(evenScale(0x62B5AC, 0xB4DDCB, 0xF6FAF3)) })
	darkScale  = sync.OnceValue(func() []color.Color { return evenScale(0x1A212D, 0x1F4551, 0x357F77) })
)

func evenScale(darkest, middle, lightest uint32) []color.Color {
	scale, err := moreland.NewLuminance([]color.Color{rgb(darkest), rgb(middle), rgb(lightest)})
	if err != nil {
		panic(err) // the colours above rise in lightness
	}
	return scale.Palette(256).Colors()
}

func reversed(colours []color.Color) []color.Color {
	slices.Reverse(colours)
	return colours
}

// drawField stretches one pixel a node over the plot.
func (p *pen) drawField(panel *Panel, grid figure.Grid, colour func(node int) color.NRGBA) {
	nodes := grid.Columns * grid.Rows
	if nodes == 0 {
		return
	}
	p.field = image.RGBA{
		Pix:    slices.Grow(p.field.Pix[:0], 4*nodes)[:4*nodes],
		Stride: 4 * grid.Columns,
		Rect:   image.Rect(0, 0, grid.Columns, grid.Rows),
	}
	for node := range nodes {
		p.field.SetRGBA(node%grid.Columns, grid.Rows-1-node/grid.Columns, color.RGBA(colour(node)))
	}
	p.canvas.DrawImage(panel.Plot, &p.field)
}

func (p *pen) drawSurface(panel *Panel, l figure.Surface) {
	scale := lightScale
	if p.look.Dark {
		scale = darkScale
	}
	colours := scale()
	p.drawField(panel, l.Grid, func(node int) color.NRGBA {
		level := 0
		if share := (l.Values[node] - l.Low) / (l.High - l.Low); share > 0 {
			level = int(255 * min(share, 1))
		}
		r, g, b, _ := colours[level].RGBA()
		return color.NRGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: 255}
	})
}

func (p *pen) drawClassMap(panel *Panel, l figure.ClassMap) {
	classes, paper, strength := len(l.Values)/max(l.Columns*l.Rows, 1), p.look.Colour(figure.Paper), l.Alpha
	if strength == 0 {
		strength = 0.3
	}
	shares := make([]float64, classes)
	p.drawField(panel, l.Grid, func(node int) color.NRGBA {
		// A class tints by its lead over an even split, so doubt shows as bare paper.
		values := l.Values[node*classes : (node+1)*classes]
		least := slices.Min(values)
		for i, share := range values {
			shares[i] = strength * (share - least)
		}
		return p.look.mixture(paper, shares, l.Roles)
	})
}

// drawContours draws level lines by marching squares.
func (p *pen) drawContours(panel *Panel, l figure.Contours) {
	p.setStroke(l.Style)
	size := panel.Plot.Size()
	step := vg.Point{X: size.X / vg.Length(l.Columns-1), Y: size.Y / vg.Length(l.Rows-1)}
	offsets := [4]vg.Point{{}, {X: step.X}, step, {Y: step.Y}}
	for row := range l.Rows - 1 {
		for column := range l.Columns - 1 {
			node := row*l.Columns + column
			v := [4]float64{l.Values[node], l.Values[node+1], l.Values[node+l.Columns+1], l.Values[node+l.Columns]}
			low, high := min(v[0], v[1], v[2], v[3]), max(v[0], v[1], v[2], v[3])
			origin := panel.Plot.Min.Add(vg.Point{X: vg.Length(column) * step.X, Y: vg.Length(row) * step.Y})
			for _, level := range l.Levels {
				if !(low <= level && level < high) || math.IsInf(high-low, 0) {
					continue
				}
				// The level crosses two sides or four, and the crossings pair up in order.
				for a := range 4 {
					if b := (a + 1) % 4; (v[a] > level) != (v[b] > level) {
						crossing := origin.Add(along(offsets[a], offsets[b], vg.Length((level-v[a])/(v[b]-v[a]))))
						if len(p.path)%2 == 0 {
							p.path.Move(crossing)
						} else {
							p.path.Line(crossing)
						}
					}
				}
			}
		}
	}
	p.stroke()
}
