package formula

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

func typesetModel(t *testing.T, text string) Formula {
	t.Helper()
	model, err := syntax.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	f := mustTypeset(t, model.TeX(func(_, tex string) string { return `\data{` + tex + "}" })...)
	if len(f) != 1 || len(f[0]) != len(model.Statements) || len(f.Slots()) > 0 {
		t.Fatalf("%s gives %d blocks, and the slots %q", text, len(f), f.Slots())
	}
	checkInside(t, text, f.LayOut(nil))
	return f
}

func TestTextbookModels(t *testing.T) {
	var cases []struct{ Text string }
	contents, err := os.ReadFile("../../../stats/model/testdata/textbook.json")
	if err != nil || json.Unmarshal(contents, &cases) != nil || len(cases) < 20 {
		t.Fatalf("%d models: %v", len(cases), err)
	}
	for _, c := range cases {
		typesetModel(t, c.Text)
	}
}

func randomExpression(random *rand.Rand, depth int) string {
	leaves := []string{
		"x", "b0", "theta_1", "σ", "Omega", "체중", "용량2", "log_dose", "`체중 (g)`", "`a & b`", "`\\num{x}`", "`50% $ #~^`",
		"`{`", "`\\`", "`体重 🙂`", "`é'`", "m[집단]", "2.5", "1e-7", "pi", `(집단 = "처리_군}")`,
	}
	forms := []string{
		"(%s + %s)", "(%s - %s)", "%s * %s", "(%s) / (%s)", "(%s)^(%s)", "min(%s, %s)", "(%s <= %s)", "(%s and not %s)",
		"if(%s != 0, %s, 1)", "sqrt(%s) * abs(%s)", "invlogit(%s) * lgamma(%s)", "log10(-%s) * normal_cdf(%s)",
	}
	if depth == 0 {
		return leaves[random.IntN(len(leaves))]
	}
	form := forms[random.IntN(len(forms))]
	return fmt.Sprintf(form, randomExpression(random, depth-1), randomExpression(random, random.IntN(depth)))
}

func TestRandomModels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	forms := []string{
		"log(`키 (cm)`) ~ mixture(w, normal(%s, s), point(0)); 0 < w <= 1", "loglik = %s\nweight by 도수",
		"y ~ gamma(m, k); m = %s; k > 1e-3", "t ~ weibull(k, s); censored above if %s; truncated below 1",
	}
	for i := range 80 {
		f := typesetModel(t, fmt.Sprintf(forms[i%len(forms)], randomExpression(random, i%5)))
		room := vg.Point{X: vg.Length(5 + 40*random.Float64()), Y: vg.Length(1 + 5*random.Float64())}
		layout := f.Flow(room, nil)
		if layout.Width > room.X || layout.Height > room.Y || len(layout.Pieces) != len(f.LayOut(nil).Pieces) {
			t.Fatalf("model %d takes %v × %v of %v", i, layout.Width, layout.Height, room)
		}
		checkInside(t, fmt.Sprint("model ", i), layout)
	}
}

func TestLongAndDeepModels(t *testing.T) {
	var terms []string
	for i := range 200 {
		terms = append(terms, fmt.Sprintf("b%d*변수%d", i, i))
	}
	typesetModel(t, "y ~ normal("+strings.Join(terms, " + ")+", s)")
	for _, level := range [][2]string{{"exp(", ")"}, {"1/(", ")"}, {"x^", ""}, {"sqrt(", ")"}, {"if(x, 1, ", ")"}} {
		typesetModel(t, "loglik = "+nested(level[0], level[1], syntax.MaxDepth))
	}
}

func TestFlow(t *testing.T) {
	// A digit is 0.5 em wide, so that each line is 5 em.
	f := mustTypeset(t, "1111111111", "1111111111")
	for _, c := range []struct {
		room  vg.Point
		rows  int
		small bool
	}{
		{vg.Point{X: 12, Y: 9}, 1, false}, {vg.Point{X: 11, Y: 9}, 2, false},
		{vg.Point{X: 11, Y: 1}, 1, true}, {vg.Point{X: 4, Y: 9}, 2, true},
	} {
		pieces := f.Flow(c.room, nil).Pieces
		var baselines []vg.Length
		for _, piece := range pieces {
			baselines = append(baselines, piece.Box.Min.Y)
		}
		if rows := len(slices.Compact(baselines)); rows != c.rows || pieces[0].Size < 1 != c.small {
			t.Errorf("%+v: %d rows of size %v", c, rows, pieces[0].Size)
		}
	}
	long := mustTypeset(t, strings.Repeat("1+", 30)+"1")
	if size := long.Flow(vg.Point{X: 15, Y: 5}, nil).Pieces[0].Size; size < 0.7 {
		t.Errorf("a long sum shrinks to %v, though it could wrap", size)
	}
	if pieces := long.Flow(vg.Point{X: -1}, nil).Pieces; pieces != nil {
		t.Errorf("%d pieces in no room", len(pieces))
	}
}
