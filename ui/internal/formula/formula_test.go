package formula

import (
	"bytes"
	"io/fs"
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

func TestBuiltInFormulasAreCurrent(t *testing.T) {
	paths, err := Sources(assets.Formulas)
	if err != nil || len(paths) < 10 {
		t.Fatalf("found %d files: %v", len(paths), err)
	}
	homes := map[string]string{}
	for _, path := range paths {
		source, _ := fs.ReadFile(assets.Formulas, path)
		kept, _ := fs.ReadFile(assets.Formulas, CompiledPath(path))
		fresh, err := Compile(t.Context(), string(source))
		if err != nil || !bytes.Equal(fresh, kept) {
			t.Fatalf(`%s has changed: run "go generate ./ui/internal/formula" (%v)`, path, err)
		}
		for _, s := range sections(string(source)) {
			if homes[s.name] != "" {
				t.Errorf("the name %s is used in %s and in %s", s.name, homes[s.name], path)
			}
			homes[s.name] = path
			seven := func(string) string { return "7" }
			if !reflect.DeepEqual(Named(s.name).LayOut(seven), mustTypeset(t, s.lines...).LayOut(seven)) {
				t.Errorf("%s differs from the same TeX typeset now", s.name)
			}
		}
	}
}

func TestPiecesStayInsideTheLayout(t *testing.T) {
	for name := range library() {
		f := Named(name)
		height := f.LayOut(func(string) string { return "0" }).Height
		for _, number := range []string{"7", "−1,130.26", "1.122 × 10⁻²⁶⁵³", "—", "−∞", "95.0%"} {
			layout := f.LayOut(func(string) string { return number })
			if layout.Height != height {
				t.Errorf("%s changes its height for %s", name, number)
			}
			checkInside(t, name+" with "+number, layout)
		}
	}
}

func checkInside(t *testing.T, name string, layout figure.Formula) {
	t.Helper()
	const overhang = 0.4 // of italics and exponents
	for _, piece := range layout.Pieces {
		corners := []vg.Point{piece.Box.Min, piece.Box.Max}
		if piece.Outline != nil {
			corners = nil
			for _, part := range *piece.Outline {
				if part.Type != vg.CloseComp {
					corners = append(corners, piece.Box.Min.Add(part.Pos.Scale(piece.Size)))
				}
			}
		}
		for _, p := range corners {
			if max(p.X, -p.X) > layout.Width/2+overhang || p.Y > overhang || p.Y < -layout.Height-overhang {
				t.Fatalf("%s reaches %v, outside %v × %v", name, p, layout.Width, layout.Height)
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
					{Character: "−", Size: 1},
					{Number: "x", Role: "fit", X: 778, Size: 1},
					{Character: "+", X: 1278, Size: 1},
				},
			},
		},
	}
	for number, want := range map[string]struct {
		pieces int
		width  float64
	}{
		"7": {1, 0.5}, "0.25": {4, 1.778}, "−3": {4, 2.056}, "2 × 10⁹": {5, 2.278 + 0.707*0.5},
		"2 × 10⁻¹⁴": {7, 2.278 + 0.707*1.778},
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
