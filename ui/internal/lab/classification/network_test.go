package classification

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// remedied returns the scene after a press of the scene's remedy.
func remedied(t *testing.T, e *lab.Experiment, s lab.State) lab.Scene {
	t.Helper()
	scene := labtest.Scene(t, e, s)
	if scene.Remedy == nil {
		t.Fatalf("no remedy beside %q", scene.Notice.Text)
	}
	return labtest.Scene(t, e, e.Change(s, scene.Action(scene.Remedy)(s)))
}

// The maximum was computed independently. At the start, log L is n log ⅓.
func TestSoftmaxReachesThePenguinsMaximum(t *testing.T) {
	s := labtest.State(t, Network, Network.Presets[1].Set)
	labtest.Check(t, labtest.Scene(t, Network, s), 1e-6, labtest.Facts{
		"log_likelihood": -39.064102, "linear_log_likelihood": -39.064102, "cross_entropy": 39.064102 / 342, "rows": 342, "held_out_rows": 0, "weights": 9,
	})
	labtest.Check(t, labtest.Scene(t, Network, s.AtStep(0)), 1e-9, labtest.Facts{"log_likelihood": -342 * math.Log(3)})
	for step, want := range map[float64]string{lab.End: "has reached its maximum", 1: "short of it"} {
		if got := labtest.Scene(t, Network, s.AtStep(step)).Notice.Text; !strings.Contains(got, want) {
			t.Errorf("at step %v: %q lacks %q", step, got, want)
		}
	}
}

func TestXORNeedsAHiddenLayer(t *testing.T) {
	s := labtest.State(t, Network, Network.Presets[0].Set)
	labtest.Check(t, labtest.Scene(t, Network, s), 0.02, labtest.Facts{"cross_entropy": math.Ln2})
	labtest.Check(t, remedied(t, Network, s), 0.1, labtest.Facts{"cross_entropy": 0, "accuracy": 1})
}

func TestNetworkOverfits(t *testing.T) {
	scene := labtest.Show(t, Network, Network.Presets[2].Set)
	labtest.Warns(t, scene, "classification.network.overfit", "step", int(scene.Facts["best_epoch"]))
	if opening := labtest.Show(t, Network, nil); opening.Notice.Warning || opening.Facts["accuracy"] < 0.9 {
		t.Errorf("opens with accuracy %v and %+v", opening.Facts["accuracy"], opening.Notice)
	}
}

func TestNetworkDivergesAndRecovers(t *testing.T) {
	for _, source := range []string{"spirals", "xor", "penguins"} {
		s := labtest.State(t, Network, lab.Settings{"source": source, "rate": 100})
		labtest.Warns(t, labtest.Scene(t, Network, s), "classification.network.diverged")
		labtest.Check(t, remedied(t, Network, s), 0, labtest.Facts{"diverged": 0})
	}
}

func TestNetworkEdges(t *testing.T) {
	two := []string{"a", "b"}
	labtest.Warns(t, labtest.Show(t, Network, lab.Settings{"source": "blank"}), "classification.no_points")
	labtest.Warns(t, labtest.Scene(t, Network, labtest.OwnLabelled(t, Network, two, []int{1, 1}, []float64{1, 2}, []float64{3, 5})), "classification.one_class")
	labtest.Warns(t, labtest.Scene(t, Network, labtest.OwnLabelled(t, Network, two, []int{0, 1}, []float64{1, 2}, []float64{3, 3})), "classification.network.constant", "column", "b")
	labtest.Warns(t, labtest.Show(t, Network, lab.Settings{"source": "blobs", "noise": 0, "n": 30, "hidden": 0}), "classification.network.separated")
}

func TestPaintingFiveClasses(t *testing.T) {
	s := labtest.State(t, Network, lab.Settings{"source": "blank", "held_out": 50})
	for i, class := range []int{4, 1, 0, 3, 2} {
		s = networkBrush.Set(s, networkBrush.Options[class].Value)
		s = labtest.Gesture(Network, s, lab.Paint, lab.Pointer{X: float64(1 + 2*class), Y: float64(1 + i*i%7)})
		labtest.Check(t, labtest.Scene(t, Network, s), 0, labtest.Facts{"classes": float64(i + 1), "held_out_rows": 0})
	}
	if !slices.Equal(s.Data.Labels, []int{4, 1, 0, 3, 2}) || !slices.Equal(s.Data.Classes, classLetters) {
		t.Errorf("labels %v of %v", s.Data.Labels, s.Data.Classes)
	}
	labtest.Check(t, labtest.Scene(t, Network, s), 0, labtest.Facts{"accuracy": 1})
	s = labtest.Gesture(Network, networkBrush.Set(s, "erase"), lab.Paint, lab.Pointer{X: 9, Y: 1, ReachX: 0.3, ReachY: 0.3})
	labtest.Check(t, labtest.Scene(t, Network, s), 0, labtest.Facts{"classes": 4, "rows": 4})
}

func TestNetworkTermsAddUp(t *testing.T) {
	scene := labtest.Scene(t, Network, labtest.Gesture(Network, Network.Opening(), "step", lab.Pointer{X: 29.6}))
	sheet, sums := scene.Terms(), map[string]float64{}
	for row, part := range sheet[3].Text {
		sums[part] += sheet[4].Numbers[row]
	}
	// A quarter of each of 67, 67 and 66 points, rounded down.
	labtest.Check(t, scene, 1e-9, labtest.Facts{"epoch": 30, "held_out_rows": 48, "log_likelihood": -sums["Training"], "held_out_cross_entropy": sums["Held out"] / 48})
}

func TestLongTrainingRunsInTheBackground(t *testing.T) {
	cache := &lab.Cache{Progressed: func() {}}
	defer cache.Close()
	scene, err := Network.Scene(t.Context(), labtest.State(t, Network, lab.Settings{"n": 100_000, "epochs": 5000}), i18n.English, cache)
	if err != nil || !scene.Unfinished {
		t.Errorf("unfinished: %t, error %v", scene.Unfinished, err)
	}
}
