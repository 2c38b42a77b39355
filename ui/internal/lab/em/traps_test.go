package em

import (
	"context"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The ends of the two coins were computed independently.
func TestTrapsSaddleAndMaximum(t *testing.T) {
	saddle := labtest.Show(t, Traps, Traps.Presets[0].Set)
	wantOnScreen(t, saddle, "0.660000", "-10.278498")
	labtest.Check(t, saddle, 1e-6, labtest.Facts{"saddle": 1, "slope": 0, "best_log_likelihood": -9.796924})
	labtest.Warns(t, saddle, "em.traps.is_saddle")
	top := labtest.Show(t, Traps, Traps.Presets[1].Set)
	wantOnScreen(t, top, "0.796789", "0.519583", "-9.796924", i18n.English.Say("em.traps.is_global"))
	if saddle.Facts["curvature"] <= 0 || top.Facts["curvature"] >= 0 {
		t.Errorf("top curvatures %v at the saddle and %v at the maximum", saddle.Facts["curvature"], top.Facts["curvature"])
	}
}

func TestTrapsLowerMaximum(t *testing.T) {
	s := labtest.State(t, Traps, lab.Settings{"map": false})
	lower, highest := labtest.Scene(t, Traps, s), labtest.Scene(t, Traps, Traps.Gestures["start"](s, lab.Pointer{X: 1, Y: -1}))
	labtest.Check(t, highest, 1e-8, labtest.Facts{"global_maximum": 1, "log_likelihood": lower.Facts["best_log_likelihood"]})
	labtest.Warns(t, lower, "em.traps.is_lower", "best", i18n.Fixed(highest.Facts["log_likelihood"], 6))
	// Freeing both means gains a little on the ends with μ₂ = −μ₁, which were computed independently.
	labtest.Check(t, lower, 0.01, labtest.Facts{"log_likelihood": -17.679499 + 0.01, "best_log_likelihood": -13.335398 + 0.009})
}

func TestTrapsFalseConvergence(t *testing.T) {
	s := trapsShowMap.Set(labtest.State(t, Traps, Traps.Presets[2].Set), false)
	scene := labtest.Scene(t, Traps, s)
	labtest.Check(t, scene, 1e-3, labtest.Facts{"not_stationary": 1, "log_likelihood": -10.278498, "gain_left": 10.278498 - 9.796924})
	labtest.Warns(t, scene, "em.traps.is_false", "tolerance", "0.01", "gain", scene.Facts["gain_left"])
	labtest.Check(t, labtest.Scene(t, Traps, scene.Remedy.Do(s)), 1e-6, labtest.Facts{"global_maximum": 1, "log_likelihood": -9.796924})
}

func TestTrapsCollapse(t *testing.T) {
	scene := labtest.Show(t, Traps, Traps.Presets[3].Set)
	labtest.Check(t, scene, 1e-5, labtest.Facts{"collapse": 1, "x": 10, "y": 0})
	labtest.Warns(t, scene, "em.traps.is_collapse", "value", "10")
	if best, ok := scene.Facts["best_log_likelihood"]; ok {
		t.Errorf("a likelihood with no bound has the best value %v", best)
	}
	labtest.Warns(t, labtest.Show(t, Traps, lab.Settings{"model": "normals", "mean": 2, "sigma": 2, "map": false}), "em.traps.is_collapse", "value", "10")
	labtest.Warns(t, labtest.Show(t, Traps, lab.Settings{"model": "normals", "mean": -2, "sigma": 0.1, "map": false}), "em.traps.is_collapse", "value", "0")
}

func TestTrapsOnlyMMovesThePoint(t *testing.T) {
	at := func(step int) lab.Scene { return labtest.Show(t, Traps, lab.Settings{"step": step, "map": false}) }
	start := at(0).Facts
	labtest.Check(t, at(1), 0, labtest.Facts{"x": start["x"], "y": start["y"], "log_likelihood": start["log_likelihood"]})
	if after := at(2).Facts["log_likelihood"]; after <= start["log_likelihood"] {
		t.Errorf("M took log L from %v to %v", start["log_likelihood"], after)
	}
}

func TestTrapsMapFillsInFromCoarseToFine(t *testing.T) {
	var sides []int
	final := trapsProblem{trapsCase: trapsMeans}.chart(t.Context(), figure.Contours{}, func(m trapsMap) {
		sides = append(sides, m.backdrop.Layers[0].(figure.ClassMap).Columns)
	})
	if !slices.Equal(sides, []int{5, 9, 17, 33, 65, 129, 257}) {
		t.Errorf("sides = %v", sides)
	}
	// EM keeps the order of two means with equal variances, so the diagonal parts the basins.
	tints := final.backdrop.Layers[0].(figure.ClassMap)
	for node := range tints.Columns * tints.Rows {
		want := landscape.Saddle
		if column, row := node%tints.Columns, node/tints.Columns; column > row {
			want = landscape.GlobalMaximum
		} else if column < row {
			want = landscape.LowerMaximum
		}
		if tints.Values[node*len(trapsLooks)+int(want)] == 0 {
			t.Fatalf("node %d is not tinted as %v", node, want)
		}
	}
}

func TestTrapsMapSurvivesADrag(t *testing.T) {
	var cache lab.Cache
	backdrop := func(s lab.State) *figure.Backdrop {
		scene, err := Traps.Scene(context.Background(), s, i18n.English, &cache)
		if err != nil {
			t.Fatal(err)
		}
		return scene.Figures[0].Backdrop
	}
	if s := Traps.Opening(); backdrop(s) != backdrop(Traps.Gestures["start"](s, lab.Pointer{X: 2, Y: 1})) {
		t.Error("a drag of the start made the map anew")
	}
}
