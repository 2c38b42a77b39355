// Package typeface gives the outlines and widths of the embedded font's glyphs, with the system's for Hanja
// and whatever else it lacks.
// All lengths are for a font of size 1, with y upwards from the baseline.
package typeface

import (
	"sync"
	"unicode"

	textfont "github.com/go-text/typesetting/font"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/assets"
)

// Typeface is one weight of the font. It is safe for concurrent use.
type Typeface struct {
	weight xfont.Weight
	font   func() *sfnt.Font

	mu     sync.Mutex
	glyphs map[rune]*Glyph
}

// Glyph is the shape of one character.
type Glyph struct {
	Outline vg.Path
	Bounds  vg.Rectangle
	Advance vg.Length
	// Missing means that the embedded font lacks the character. The shape then comes from a font of
	// the system's or, if none has it either, is a placeholder.
	Missing bool
}

// The two weights of Pretendard.
var (
	Regular = newTypeface(assets.FontRegular, xfont.WeightNormal)
	Bold    = newTypeface(assets.FontBold, xfont.WeightBold)
)

func newTypeface(ttf []byte, weight xfont.Weight) *Typeface {
	return &Typeface{weight: weight, glyphs: map[rune]*Glyph{}, font: sync.OnceValue(func() *sfnt.Font {
		parsed, err := sfnt.Parse(ttf)
		if err != nil {
			panic(err) // the font is embedded
		}
		return parsed
	})}
}

// Of returns the typeface with the font's weight.
func Of(f font.Font) *Typeface {
	if f.Weight == xfont.WeightBold {
		return Bold
	}
	return Regular
}

// Face returns the typeface in the form that gonum/plot takes.
func (t *Typeface) Face(size vg.Length) font.Face {
	return font.Face{Font: font.Font{Typeface: "Pretendard", Weight: t.weight, Size: size}, Face: t.font()}
}

// Glyph returns the shape of r. The same pointer is returned every time.
func (t *Typeface) Glyph(r rune) *Glyph {
	t.mu.Lock()
	defer t.mu.Unlock()
	glyph := t.glyphs[r]
	if glyph == nil {
		glyph = t.find(r)
		t.glyphs[r] = glyph
	}
	return glyph
}

func (t *Typeface) find(r rune) *Glyph {
	own := load(t.font(), r)
	if !own.Missing || !unicode.IsGraphic(r) {
		return own
	}
	if unicode.IsSpace(r) {
		own.Outline = nil
		return own
	}
	weight := textfont.WeightNormal
	if t.weight == xfont.WeightBold {
		weight = textfont.WeightBold
	}
	borrowed := borrow(systemFonts(), r, weight)
	if borrowed == nil {
		return own
	}
	borrowed.Missing = true
	return borrowed
}

// load reads a glyph. What the font cannot give is left empty, and so is not drawn.
func load(f *sfnt.Font, r rune) *Glyph {
	var buffer sfnt.Buffer
	em := fixed.Int26_6(f.UnitsPerEm())
	point := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: vg.Length(p.X) / vg.Length(em), Y: -vg.Length(p.Y) / vg.Length(em)}
	}
	index, _ := f.GlyphIndex(&buffer, r)
	advance, _ := f.GlyphAdvance(&buffer, index, em, xfont.HintingNone)
	segments, _ := f.LoadGlyph(&buffer, index, em, nil)
	bounds := segments.Bounds()
	topLeft, bottomRight := point(bounds.Min), point(bounds.Max)
	glyph := &Glyph{
		Advance: vg.Length(advance) / vg.Length(em),
		Bounds: vg.Rectangle{
			Min: vg.Point{X: topLeft.X, Y: bottomRight.Y},
			Max: vg.Point{X: bottomRight.X, Y: topLeft.Y},
		},
		Missing: index == 0,
	}
	var pen vg.Point
	for _, s := range segments {
		a, b, c := point(s.Args[0]), point(s.Args[1]), point(s.Args[2])
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			glyph.Outline.Move(a)
			pen = a
		case sfnt.SegmentOpLineTo:
			glyph.Outline.Line(a)
			pen = a
		case sfnt.SegmentOpQuadTo:
			// Raised to a cubic, because PDF has no quadratic curve.
			glyph.Outline.CubeTo(pen.Add(a.Scale(2)).Scale(1./3), b.Add(a.Scale(2)).Scale(1./3), b)
			pen = b
		case sfnt.SegmentOpCubeTo:
			glyph.Outline.CubeTo(a, b, c)
			pen = c
		}
	}
	return glyph
}
