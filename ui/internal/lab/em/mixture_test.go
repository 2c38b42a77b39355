package em

import (
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// mixtureScenes computes scenes that share their restarts, as those in the window do.
func mixtureScenes(t *testing.T) func(lab.State) lab.Scene {
	cache := lab.Cache{Restarts: labtest.Restarts}
	return func(s lab.State) lab.Scene {
		scene, err := Mixture.Scene(t.Context(), s, i18n.English, &cache)
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}
}

func mixtureShares(scene lab.Scene) []float64 {
	layers := scene.Figures[0].Layers
	return layers[slices.IndexFunc(layers, func(l figure.Layer) bool {
		points, ok := l.(figure.Points)
		return ok && points.Drag == lab.Move
	})].(figure.Points).Shares
}

func TestMixtureOnOldFaithful(t *testing.T) {
	show, s := mixtureScenes(t), Mixture.Opening()
	end := show(s)
	labtest.Check(t, end, 5e-6, labtest.Facts{"log_likelihood": -1130.26396, "best_log_likelihood": -1130.26396, "converged": 1}) // scikit-learn
	labtest.Check(t, end, 0, labtest.Facts{"best_components": 2})
	if end.Notice.Warning {
		t.Error(end.Notice.Text)
	}

	before := show(s.AtStep(0))
	for move := 1; move <= 10; move++ {
		after := show(s.AtStep(float64(move)))
		gain, recoloured := after.Facts["log_likelihood"]-before.Facts["log_likelihood"], !slices.Equal(mixtureShares(before), mixtureShares(after))
		if isE := move%2 == 1; isE != recoloured || isE != (gain == 0) || gain < 0 || gain != after.Facts["gain"] {
			t.Errorf("move %d gains %v, shows %v and recolours: %t", move, gain, after.Facts["gain"], recoloured)
		}
		before = after
	}
}

func TestMixtureGalaxiesEndOnALowerMaximum(t *testing.T) {
	show, s := mixtureScenes(t), labtest.State(t, Mixture, Mixture.Presets[1].Set)
	scene := show(s)
	gap := scene.Facts["best_log_likelihood"] - scene.Facts["log_likelihood"]
	if gap < 1 || scene.Facts["converged"] != 1 {
		t.Fatalf("facts = %v", scene.Facts)
	}
	labtest.Warns(t, scene, "em.mixture.lower", "gap", gap)
	labtest.Check(t, show(scene.Action(bestStart)(s)), 1e-6, labtest.Facts{"log_likelihood": scene.Facts["best_log_likelihood"]})
}

func TestMixtureEdges(t *testing.T) {
	own := func(settings lab.Settings, columns ...[]float64) lab.Scene {
		s, err := Mixture.Apply(labtest.Own(t, Mixture, columns...), settings)
		if err != nil {
			t.Fatal(err)
		}
		return labtest.Scene(t, Mixture, s)
	}
	spread := []float64{1, 2, 3, 5, 8, 13, 21}
	labtest.Warns(t, labtest.Show(t, Mixture, lab.Settings{"source": "blank"}), "em.mixture.no_points")
	labtest.Warns(t, own(lab.Settings{"components": 3}, []float64{1, 2}), "em.mixture.too_few", "have", 2, "need", 3)
	labtest.Warns(t, own(nil, []float64{1, 2, 4}, []float64{7, 7, 7}), "em.mixture.constant", "column", "b")
	labtest.Warns(t, own(lab.Settings{"means": []float64{2, 9}}, []float64{0, 1, 2, 3, 4, 10}), "em.mixture.collapsed")
	labtest.Warns(t, own(lab.Settings{"means": []float64{5, 1e6}}, spread), "em.mixture.emptied")

	twins := own(lab.Settings{"means": []float64{2, 2}}, []float64{0, 0, 0, 5, 5, 5})
	labtest.Warns(t, twins, "em.mixture.coincided")
	labtest.Check(t, twins, 0, labtest.Facts{"converged": 0, "best_components": 1})
	if best, ok := twins.Facts["best_log_likelihood"]; ok {
		t.Errorf("no ordinary fit exists, and yet the best is %v", best)
	}
}

func TestMixtureGestures(t *testing.T) {
	do := func(s lab.State, gesture figure.Gesture, p lab.Pointer) lab.State {
		return Mixture.Change(s, Mixture.Gestures[gesture](s, p))
	}
	opening := Mixture.Opening()
	if got := means(do(opening, "mean", lab.Pointer{Index: 1, X: 4, Y: 80})); !slices.Equal(got[1], []float64{4, 80}) || !slices.Equal(got[0], means(opening)[0]) {
		t.Errorf("means = %v", got)
	}
	if got := do(opening, lab.Move, lab.Pointer{Index: 5, X: 3, Y: 60}).Data.Row(5); !slices.Equal(got, []float64{3, 60}) {
		t.Errorf("the moved row = %v", got)
	}

	brush := lab.Pointer{X: 5, Y: 5, ReachX: 0.2, ReachY: 0.2}
	s := do(do(labtest.State(t, Mixture, lab.Settings{"source": "blank"}), "add", brush), lab.Paint, brush)
	if s.Data.Rows() != 2 || !slices.Equal(s.Data.Row(0), []float64{5, 5}) || slices.Equal(s.Data.Row(1), s.Data.Row(0)) {
		t.Errorf("after a click and a stroke: %v", s.Data.Numbers())
	}
	if left := do(s, lab.Erase, lab.Pointer{X: 5, Y: 5, ReachX: 3, ReachY: 3}).Data.Rows(); left != 0 {
		t.Errorf("%d rows were not erased", left)
	}

	line := do(labtest.Own(t, Mixture, []float64{1, 2, 3, 9}), lab.Erase, lab.Pointer{X: 2, Y: 0.3, ReachX: 0.5, ReachY: 0.01})
	if got := line.Data.Columns[0].Values; !slices.Equal(got, []float64{1, 3, 9}) {
		t.Errorf("one column after erasing: %v", got)
	}
	if got := means(Mixture.Change(opening, components.Set(opening, 5))); len(got) != 5 {
		t.Errorf("five components start at %v", got)
	}
}
