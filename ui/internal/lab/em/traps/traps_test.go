package traps

import (
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The ends of the two coins were computed independently.
func TestSaddleAndMaximum(t *testing.T) {
	saddle := labtest.Show(t, Experiment, Experiment.Presets[0].Set)
	labtest.Check(t, saddle, 5e-7, labtest.Facts{"x": 0.66, "y": 0.66, "log_likelihood": -10.278498})
	labtest.Check(t, saddle, 1e-6, labtest.Facts{"saddle": 1, "slope": 0, "best_log_likelihood": -9.796924})
	labtest.Warns(t, saddle, "em.traps.is_saddle")
	top := labtest.Show(t, Experiment, Experiment.Presets[1].Set)
	labtest.Check(t, top, 5e-7, labtest.Facts{"x": 0.796789, "y": 0.519583, "log_likelihood": -9.796924})
	labtest.Says(t, top, "\t0.7968\n", "\t0.5196\n", "\t-9.7969\n", i18n.English.Say("em.traps.is_global"))
	if saddle.Facts["curvature"] <= 0 || top.Facts["curvature"] >= 0 {
		t.Errorf("top curvatures %v at the saddle and %v at the maximum",
			saddle.Facts["curvature"], top.Facts["curvature"])
	}
}

func TestLowerMaximum(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"map": false})
	lower := labtest.Scene(t, Experiment, s)
	highest := labtest.Scene(t, Experiment, Experiment.Gestures["start"](s, lab.Pointer{X: 1, Y: -1}))
	labtest.Check(t, highest, 1e-8, labtest.Facts{
		"global_maximum": 1, "log_likelihood": lower.Facts["best_log_likelihood"],
	})
	labtest.Warns(t, lower, "em.traps.is_lower", "best", i18n.Fixed(highest.Facts["log_likelihood"], 4))
	// Freeing both means gains a little on the ends with μ₂ = −μ₁, which were computed independently.
	labtest.Check(t, lower, 0.01, labtest.Facts{
		"log_likelihood": -17.679499 + 0.01, "best_log_likelihood": -13.335398 + 0.009,
	})
}

func TestFalseConvergence(t *testing.T) {
	s := showMap.Set(labtest.State(t, Experiment, Experiment.Presets[2].Set), false)
	scene := labtest.Scene(t, Experiment, s)
	labtest.Check(t, scene, 1e-3, labtest.Facts{
		"not_stationary": 1, "log_likelihood": -10.278498, "gain_left": 10.278498 - 9.796924,
	})
	labtest.Warns(t, scene, "em.traps.is_false", "tolerance", "0.01", "gain", scene.Facts["gain_left"])
	carriedOn := labtest.Scene(t, Experiment, scene.Remedy.Do(s))
	labtest.Check(t, carriedOn, 1e-6, labtest.Facts{"global_maximum": 1, "log_likelihood": -9.796924})
}

func TestCollapse(t *testing.T) {
	scene := labtest.Show(t, Experiment, Experiment.Presets[3].Set)
	labtest.Check(t, scene, 1e-5, labtest.Facts{"collapse": 1, "x": 10, "y": 0})
	labtest.Warns(t, scene, "em.traps.is_collapse", "value", "10")
	if best, ok := scene.Facts["best_log_likelihood"]; ok {
		t.Errorf("a likelihood with no bound has the best value %v", best)
	}
	from := func(mean, sigma float64) lab.Scene {
		return labtest.Show(t, Experiment, lab.Settings{"model": "normals", "mean": mean, "sigma": sigma, "map": false})
	}
	labtest.Warns(t, from(2, 2), "em.traps.is_collapse", "value", "10")
	labtest.Warns(t, from(-2, 0.1), "em.traps.is_collapse", "value", "0")
}

func TestOnlyMMovesThePoint(t *testing.T) {
	at := func(step int) lab.Scene { return labtest.Show(t, Experiment, lab.Settings{"step": step, "map": false}) }
	start := at(0).Facts
	labtest.Check(t, at(1), 0, labtest.Facts{
		"x": start["x"], "y": start["y"], "log_likelihood": start["log_likelihood"],
	})
	if after := at(2).Facts["log_likelihood"]; after <= start["log_likelihood"] {
		t.Errorf("M took log L from %v to %v", start["log_likelihood"], after)
	}
}

func TestMapFillsInFromCoarseToFine(t *testing.T) {
	var sides []int
	final := problem{example: twoMeans}.chart(t.Context(), figure.Contours{}, func(m endingsMap) {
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
		if tints.Values[node*len(looks)+int(want)] == 0 {
			t.Fatalf("node %d is not tinted as %v", node, want)
		}
	}
}

func TestMapSurvivesADrag(t *testing.T) {
	var cache lab.Cache
	backdrop := func(s lab.State) *figure.Backdrop {
		scene, err := Experiment.Scene(t.Context(), s, i18n.English, &cache)
		if err != nil {
			t.Fatal(err)
		}
		return scene.Figures[0].Backdrop
	}
	s := Experiment.Opening()
	if backdrop(s) != backdrop(Experiment.Gestures["start"](s, lab.Pointer{X: 2, Y: 1})) {
		t.Error("a drag of the start made the map anew")
	}
}
