package formula

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/srwiley/oksvg"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

// fontOutlines holds the outlines of MathJax's fonts by their SVG paths. A glyph has one address in every
// formula, by which the screen finds its sprite.
var fontOutlines sync.Map

// findOutline gives a character its outline.
func (m *mark) findOutline() error {
	if m.Character == "" {
		return nil
	}
	if m.Shape == "" {
		character, _ := utf8.DecodeRuneInString(m.Character)
		m.outline = &weight(m.Bold).Glyph(character).Outline
		return nil
	}
	known, found := fontOutlines.Load(m.Shape)
	if !found {
		outline, err := parseOutline(m.Shape)
		if err != nil {
			return err
		}
		known, _ = fontOutlines.LoadOrStore(m.Shape, outline)
	}
	m.outline = known.(*vg.Path)
	return nil
}

func weight(bold bool) *typeface.Typeface {
	if bold {
		return typeface.Bold
	}
	return typeface.Regular
}

// parseOutline reads an SVG path, as a glyph of a font of size 1.
func parseOutline(shape string) (*vg.Path, error) {
	var cursor oksvg.PathCursor
	if err := cursor.CompilePath(shape); err != nil {
		return nil, err
	}
	var traced tracer
	cursor.AddTo(&traced)
	return &traced.path, nil
}

// movedShape returns the SVG path of an outline whose every point is moved, in thousandths of an em.
func movedShape(outline vg.Path, move func(vg.Point) vg.Point) string {
	var shape strings.Builder
	write := func(p vg.Point) {
		p = move(p.Scale(em))
		fmt.Fprintf(&shape, "%d %d ", int(math.Round(float64(p.X))), int(math.Round(float64(p.Y))))
	}
	for _, part := range outline {
		switch part.Type {
		case vg.CloseComp:
			shape.WriteByte('Z')
			continue
		case vg.MoveComp:
			shape.WriteByte('M')
		default:
			shape.WriteByte("LQC"[len(part.Control)])
		}
		for _, control := range part.Control {
			write(control)
		}
		write(part.Pos)
	}
	return shape.String()
}

// tracer is a [rasterx.Adder], to receive a parsed path.
type tracer struct{ path vg.Path }

func point(p fixed.Point26_6) vg.Point {
	return vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)}.Scale(1. / 64 / em)
}

func (t *tracer) Start(a fixed.Point26_6)            { t.path.Move(point(a)) }
func (t *tracer) Line(b fixed.Point26_6)             { t.path.Line(point(b)) }
func (t *tracer) QuadBezier(b, c fixed.Point26_6)    { t.path.QuadTo(point(b), point(c)) }
func (t *tracer) CubeBezier(b, c, d fixed.Point26_6) { t.path.CubeTo(point(b), point(c), point(d)) }

func (t *tracer) Stop(closed bool) {
	if closed {
		t.path.Close()
	}
}
