package formula

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

func TestOutlinesAreThoseOfTheSource(t *testing.T) {
	source, err := os.ReadFile("../../../assets/formulas/formulas.tex")
	if err != nil {
		t.Fatal(err)
	}
	if fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")))) != typeset().Source {
		t.Error(`formulas.tex has changed: run "npm run typeset" in assets/formulas`)
	}
}

func TestPiecesStayInsideTheLayout(t *testing.T) {
	for name, f := range typeset().Formulas {
		height := f.LayOut(func(string) string { return "0" }).Height
		for _, number := range []string{"7", "−1,130.26", "1.122 × 10⁻²⁶⁵³", "—", "−∞", "95.0%"} {
			layout := f.LayOut(func(string) string { return number })
			if layout.Height != height {
				t.Errorf("%s changes its height for %s", name, number)
			}
			for _, piece := range layout.Pieces {
				if piece.Outline == nil {
					continue
				}
				for _, part := range *piece.Outline {
					const overhang = 0.4 // of italics and exponents
					p := piece.Box.Min.Add(part.Pos.Scale(piece.Size))
					if part.Type != vg.CloseComp &&
						(max(p.X, -p.X) > layout.Width/2+overhang || p.Y > overhang || p.Y < -layout.Height-overhang) {
						t.Fatalf("%s with %s reaches %v, outside %v × %v", name, number, p, layout.Width, layout.Height)
					}
				}
			}
		}
	}
}

func TestANumberMakesRoomForItself(t *testing.T) {
	// "− □ +", with the widths of TeX's font: 0.5 a digit, 0.278 a point, 0.778 a sign and 0.389 a bracket.
	f := Formula{
		{
			{
				Width: 2056,
				Marks: []mark{
					{Glyph: "2212", Size: 1},
					{Number: "x", Role: "fit", X: 778, Size: 1},
					{Glyph: "2B", X: 1278, Size: 1},
				},
			},
		},
	}
	for number, want := range map[string]struct {
		pieces int
		width  float64
	}{
		"7": {1, 0.5}, "0.25": {4, 1.778}, "−3": {4, 2.056}, "2e9": {5, 2.278 + 0.707*0.5},
	} {
		layout := f.LayOut(func(string) string { return number })
		pieces := layout.Pieces
		room := float64(pieces[len(pieces)-1].Box.Min.X - pieces[1].Box.Min.X)
		if len(pieces) != want.pieces+2 || math.Abs(room-want.width) > 1e-9 || pieces[1].Role != figure.Fit ||
			pieces[0].Role != figure.Ink {
			t.Errorf("%s: %d pieces in %v em, want %+v", number, len(pieces)-2, room, want)
		}
	}
}
