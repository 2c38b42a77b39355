package render

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
)

func TestPassagesBreakOnlyAtSpaces(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	words := []string{"최대가능도법은", "관측한", "p̂", "likelihood", "θ̂입니다."}
	for range 200 {
		var chosen []string
		for range 1 + random.IntN(30) {
			chosen = append(chosen, words[random.IntN(len(words))])
		}
		width := vg.Length(100 + random.IntN(200))
		runs, height := Passage{Text: strings.Join(chosen, " ")}.flow(width)
		if !slices.EqualFunc(runs, chosen, func(r run, word string) bool {
			return r.text == word && r.at.X+r.style.width(word) <= width && r.at.Y > -height
		}) {
			t.Fatalf("at width %v, %q became %+v", width, chosen, runs)
		}
	}
}

func TestPassageMarkup(t *testing.T) {
	runs, _ := Passage{Text: "a *b c*d k = 7"}.flow(200)
	var got []string
	for _, r := range runs {
		got = append(got, r.text)
		if r.style.bold {
			got[len(got)-1] = strings.ToUpper(r.text)
		}
	}
	if want := []string{"a", "B", "C", "d", "k\u00a0=\u00a07"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if long, _ := (Passage{Text: strings.Repeat("가", 9)}).flow(1); len(long) != 9 {
		t.Errorf("a word wider than the line became %d lines", len(long))
	}
}

func TestFormulasTakeTheColoursOfTheMarks(t *testing.T) {
	layout := formula.Named("likelihood").LayOut(func(string) string { return "0.5" })
	for _, look := range []Look{{}, {Dark: true}} {
		view := Viewport{Width: 1000, Height: int(4 * FormulaHeight(layout, 250)), Scale: 4, Look: look}
		picture, count := new(Screen).DrawFormula(layout, look.Colour(figure.Paper), view), map[color.NRGBA]int{}
		for pixel := range slices.Chunk(picture.Pix, 4) {
			count[color.NRGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: pixel[3]}]++
		}
		if count[look.Lettering(figure.Guess)] < 500 || count[look.Lettering(figure.Ink)] < 500 ||
			count[look.Lettering(figure.Fit)] > 0 {
			t.Errorf("%+v: want the guess's amber and ink, and no blue", look)
		}
	}
}

// BenchmarkLiveFormula is the cost that a formula adds to each frame of a drag.
func BenchmarkLiveFormula(b *testing.B) {
	f, screen := formula.Named("likelihood"), new(Screen)
	for b.Loop() {
		layout := f.LayOut(func(string) string { return "0.1172" })
		view := Viewport{Width: 260, Height: int(FormulaHeight(layout, 260)), Scale: 1}
		screen.DrawFormula(layout, color.NRGBA{A: 255}, view)
	}
}
