// Package formula lays out the formulas that MathJax has typeset into assets/formulas,
// with computed numbers in their slots.
package formula

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/srwiley/oksvg"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Formula is blocks of lines. The lines of a block are aligned with each other.
type Formula [][]line

// line and mark are as typeset.js writes them, in thousandths of an em.
type line struct {
	Width, Above, Below vg.Length
	// Align, if set, is the place that stands under that of the other lines.
	Align *vg.Length
	// Marks are in order from the left.
	Marks []mark
}

// mark is a glyph, a slot for a number, or else a rule.
type mark struct {
	Glyph, Number, Role       string
	X, Y, Size, Width, Height vg.Length
}

const em = 1000

var roles = map[string]figure.Role{
	"": figure.Ink, "data": figure.Data, "guess": figure.Guess, "fit": figure.Fit, "truth": figure.Truth,
	"second": figure.Second, "third": figure.Third, "alert": figure.Alert,
}

type library struct {
	// Source is the SHA-256 of the TeX that the rest was made from.
	Source   string
	Formulas map[string]Formula
	Numerals map[string]struct {
		Glyph string
		Width vg.Length
	}
	Glyphs map[string]*outline
}

var typeset = sync.OnceValue(func() (all library) {
	contents, err := assets.Files.ReadFile("formulas/formulas.json")
	if err == nil {
		err = json.Unmarshal(contents, &all)
	}
	if err != nil {
		panic(fmt.Sprintf("formulas: %v", err)) // embedded, and read by the tests
	}
	return all
})

// Named returns the formula with the given name, or nil.
func Named(name string) Formula { return typeset().Formulas[name] }

// Slots returns the placeholders of the formula's numbers.
func (f Formula) Slots() (slots []string) {
	for _, block := range f {
		for _, l := range block {
			for _, m := range l.Marks {
				if m.Number != "" {
					slots = append(slots, m.Number)
				}
			}
		}
	}
	return slots
}

// outline is a glyph's shape for a font of size 1. It is a [rasterx.Adder], to receive a parsed path.
type outline struct{ path vg.Path }

// UnmarshalText reads an SVG path.
func (o *outline) UnmarshalText(data []byte) error {
	var cursor oksvg.PathCursor
	err := cursor.CompilePath(string(data))
	cursor.AddTo(o)
	return err
}

func point(p fixed.Point26_6) vg.Point {
	return vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)}.Scale(1. / 64 / em)
}

func (o *outline) Start(a fixed.Point26_6)            { o.path.Move(point(a)) }
func (o *outline) Line(b fixed.Point26_6)             { o.path.Line(point(b)) }
func (o *outline) QuadBezier(b, c fixed.Point26_6)    { o.path.QuadTo(point(b), point(c)) }
func (o *outline) CubeBezier(b, c, d fixed.Point26_6) { o.path.CubeTo(point(b), point(c), point(d)) }

func (o *outline) Stop(closed bool) {
	if closed {
		o.path.Close()
	}
}
