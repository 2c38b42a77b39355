package mixture

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// sharedScenes computes scenes that share their restarts, as those in the window do.
func sharedScenes(t *testing.T) func(lab.State) lab.Scene {
	cache := lab.Cache{Restarts: labtest.Restarts}
	return func(s lab.State) lab.Scene {
		scene, err := Experiment.Scene(t.Context(), s, i18n.English, &cache)
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}
}

func sharesOf(scene lab.Scene) []float64 {
	layers := scene.Figures[0].Layers
	return layers[slices.IndexFunc(layers, func(l figure.Layer) bool {
		points, ok := l.(figure.Points)
		return ok && points.Drag == lab.Move
	})].(figure.Points).Shares
}

// The value of log L is scikit-learn's.
func TestOnOldFaithful(t *testing.T) {
	show, s := sharedScenes(t), Experiment.Opening()
	end := show(s)
	labtest.Check(t, end, 5e-6, labtest.Facts{
		"log_likelihood": -1130.26396, "best_log_likelihood": -1130.26396, "converged": 1,
	})
	labtest.Check(t, end, 0, labtest.Facts{"best_components": 2})
	if end.Notice.Warning {
		t.Error(end.Notice.Text)
	}

	before := show(s.AtStep(0))
	for move := 1; move <= 10; move++ {
		after := show(s.AtStep(float64(move)))
		gain := after.Facts["log_likelihood"] - before.Facts["log_likelihood"]
		recoloured := !slices.Equal(sharesOf(before), sharesOf(after))
		if isE := move%2 == 1; isE != recoloured || isE != (gain == 0) || gain < 0 || gain != after.Facts["gain"] {
			t.Errorf("move %d gains %v, shows %v and recolours: %t", move, gain, after.Facts["gain"], recoloured)
		}
		before = after
	}
}

func TestGalaxiesEndOnALowerMaximum(t *testing.T) {
	show, s := sharedScenes(t), labtest.State(t, Experiment, Experiment.Presets[1].Set)
	scene := show(s)
	gap := scene.Facts["best_log_likelihood"] - scene.Facts["log_likelihood"]
	if gap < 1 || scene.Facts["converged"] != 1 {
		t.Fatalf("facts = %v", scene.Facts)
	}
	labtest.Warns(t, scene, "em.mixture.lower", "gap", gap)
	restarted := show(scene.Action(bestStart)(s))
	labtest.Check(t, restarted, 1e-6, labtest.Facts{"log_likelihood": scene.Facts["best_log_likelihood"]})
}

func TestEdges(t *testing.T) {
	own := func(settings lab.Settings, columns ...[]float64) lab.Scene {
		s, err := Experiment.Apply(labtest.Own(t, Experiment, columns...), settings)
		if err != nil {
			t.Fatal(err)
		}
		return labtest.Scene(t, Experiment, s)
	}
	spread := []float64{1, 2, 3, 5, 8, 13, 21}
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"source": "blank"}), "em.mixture.no_points")
	twoRows := own(lab.Settings{"components": 3}, []float64{1, 2})
	labtest.Warns(t, twoRows, "em.mixture.too_few", "have", 2, "need", 3)
	labtest.Warns(t, own(nil, []float64{1, 2, 4}, []float64{7, 7, 7}), "em.mixture.constant", "column", "b")
	loner := own(lab.Settings{"means": []float64{2, 9}}, []float64{0, 1, 2, 3, 4, 10})
	labtest.Warns(t, loner, "em.mixture.collapsed")
	labtest.Warns(t, own(lab.Settings{"means": []float64{5, 1e6}}, spread), "em.mixture.emptied")

	twins := own(lab.Settings{"means": []float64{2, 2}}, []float64{0, 0, 0, 5, 5, 5})
	labtest.Warns(t, twins, "em.mixture.coincided")
	labtest.Check(t, twins, 0, labtest.Facts{"converged": 0, "best_components": 1})
	if best, ok := twins.Facts["best_log_likelihood"]; ok {
		t.Errorf("no ordinary fit exists, and yet the best is %v", best)
	}
}

func TestGestures(t *testing.T) {
	do := func(s lab.State, gesture figure.Gesture, p lab.Pointer) lab.State {
		return Experiment.Change(s, Experiment.Gestures[gesture](s, p))
	}
	opening := Experiment.Opening()
	dragged := means(do(opening, "mean", lab.Pointer{Index: 1, X: 4, Y: 80}))
	if !slices.Equal(dragged[1], []float64{4, 80}) || !slices.Equal(dragged[0], means(opening)[0]) {
		t.Errorf("means = %v", dragged)
	}
	moved := do(opening, lab.Move, lab.Pointer{Index: 5, X: 3, Y: 60}).Data.Row(5)
	if !slices.Equal(moved, []float64{3, 60}) {
		t.Errorf("the moved row = %v", moved)
	}

	brush := lab.Pointer{X: 5, Y: 5, ReachX: 0.2, ReachY: 0.2}
	s := do(do(labtest.State(t, Experiment, lab.Settings{"source": "blank"}), "add", brush), lab.Paint, brush)
	if s.Data.Rows() != 2 || !slices.Equal(s.Data.Row(0), []float64{5, 5}) ||
		slices.Equal(s.Data.Row(1), s.Data.Row(0)) {
		t.Errorf("after a click and a stroke: %v", s.Data.Numbers())
	}
	if left := do(s, lab.Erase, lab.Pointer{X: 5, Y: 5, ReachX: 3, ReachY: 3}).Data.Rows(); left != 0 {
		t.Errorf("%d rows were not erased", left)
	}

	line := labtest.Own(t, Experiment, []float64{1, 2, 3, 9})
	line = do(line, lab.Erase, lab.Pointer{X: 2, Y: 0.3, ReachX: 0.5, ReachY: 0.01})
	if got := line.Data.Columns[0].Values; !slices.Equal(got, []float64{1, 3, 9}) {
		t.Errorf("one column after erasing: %v", got)
	}
	if got := means(Experiment.Change(opening, components.Set(opening, 5))); len(got) != 5 {
		t.Errorf("five components start at %v", got)
	}
}

// Two groups far apart are fitted as separate normals: each has the weight ½, the variance ⅔,
// and a mean with the standard error √(⅔/3).
func TestRowsAndEstimatesOfTwoFarGroups(t *testing.T) {
	x := []float64{1, 101, 2, 102, 3, 103}
	scene := labtest.Scene(t, Experiment, labtest.Own(t, Experiment, x))
	results := scene.PerRow()
	for row, value := range x {
		group := row % 2
		deviation := value - 2 - 100*float64(group)
		term := math.Log(0.5) - math.Log(2*math.Pi*2/3)/2 - deviation*deviation/(2*2.0/3)
		got := []float64{results[0].Numbers[row], results[1+group].Numbers[row], results[3].Numbers[row]}
		if want := []float64{term, 1, float64(group + 1)}; !floats.EqualApprox(got, want, 1e-9) {
			t.Errorf("row %d has the term, responsibility and cluster %v, want %v", row, got, want)
		}
	}
	mean := scene.Estimates.Rows[1]
	if math.Abs(mean.Value-2) > 1e-9 || math.Abs(mean.StdError-math.Sqrt(2.0/9)) > 1e-5 {
		t.Errorf("the first mean is %+v", mean)
	}
	early := labtest.Scene(t, Experiment, labtest.Own(t, Experiment, x).AtStep(2))
	if !math.IsNaN(early.Estimates.Rows[1].StdError) {
		t.Errorf("far from a maximum, the first mean is %+v", early.Estimates.Rows[1])
	}
}

// A drag cancels each scene at some moment of its work on large data.
func TestADragOnLargeDataShowsNoError(t *testing.T) {
	cache := &lab.Cache{Progressed: func() {}}
	defer cache.Close()
	s := labtest.State(t, Experiment, lab.Settings{"source": "simulated", "n": 100_000, "components": 8})
	for frame := range 12 {
		s = dragMean(s, lab.Pointer{X: 1 + float64(frame)/10, Y: 1})
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(frame*frame)*time.Millisecond/2)
		scene, err := Experiment.Scene(ctx, s, i18n.English, cache)
		cancel()
		if scene.Notice.Warning || err != nil && !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("frame %d has the notice %q and the error %v", frame, scene.Notice.Text, err)
		}
	}
	scene, err := Experiment.Scene(t.Context(), s, i18n.English, cache)
	if err != nil || scene.Notice.Warning || !(scene.Facts["log_likelihood"] < 0) {
		t.Errorf("at rest: notice %q, facts %v, error %v", scene.Notice.Text, scene.Facts, err)
	}
}
