package network

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The maximum was computed independently. At the start, log L is n log ⅓.
func TestSoftmaxReachesThePenguinsMaximum(t *testing.T) {
	s := labtest.State(t, Experiment, Experiment.Presets[1].Set)
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-6, labtest.Facts{
		"log_likelihood": -39.064102, "linear_log_likelihood": -39.064102, "cross_entropy": 39.064102 / 342,
		"rows": 342, "held_out_rows": 0, "weights": 9,
	})
	start := labtest.Scene(t, Experiment, s.AtStep(0))
	labtest.Check(t, start, 1e-9, labtest.Facts{"log_likelihood": -342 * math.Log(3)})
	for step, want := range map[float64]string{lab.End: "has reached its maximum", 1: "short of it"} {
		if got := labtest.Scene(t, Experiment, s.AtStep(step)).Notice.Text; !strings.Contains(got, want) {
			t.Errorf("at step %v: %q lacks %q", step, got, want)
		}
	}
}

func TestXORNeedsAHiddenLayer(t *testing.T) {
	s := labtest.State(t, Experiment, Experiment.Presets[0].Set)
	labtest.Check(t, labtest.Scene(t, Experiment, s), 0.02, labtest.Facts{"cross_entropy": math.Ln2})
	labtest.Check(t, labtest.Remedied(t, Experiment, s), 0.1, labtest.Facts{"cross_entropy": 0, "accuracy": 1})
}

func TestOverfits(t *testing.T) {
	scene := labtest.Show(t, Experiment, Experiment.Presets[2].Set)
	labtest.Warns(t, scene, "classification.network.overfit", "step", int(scene.Facts["best_epoch"]))
	if opening := labtest.Show(t, Experiment, nil); opening.Notice.Warning || opening.Facts["accuracy"] < 0.9 {
		t.Errorf("opens with accuracy %v and %+v", opening.Facts["accuracy"], opening.Notice)
	}
}

func TestDivergesAndRecovers(t *testing.T) {
	for _, source := range []string{"spirals", "xor", "penguins"} {
		s := labtest.State(t, Experiment, lab.Settings{"source": source, "rate": 100})
		labtest.Warns(t, labtest.Scene(t, Experiment, s), "classification.network.diverged")
		labtest.Check(t, labtest.Remedied(t, Experiment, s), 0, labtest.Facts{"diverged": 0})
	}
}

func TestEdges(t *testing.T) {
	two := []string{"a", "b"}
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"source": "blank"}), "classification.no_points")
	oneClass := labtest.OwnLabelled(t, Experiment, two, []int{1, 1}, []float64{1, 2}, []float64{3, 5})
	labtest.Warns(t, labtest.Scene(t, Experiment, oneClass), "classification.one_class")
	constant := labtest.OwnLabelled(t, Experiment, two, []int{0, 1}, []float64{1, 2}, []float64{3, 3})
	labtest.Warns(t, labtest.Scene(t, Experiment, constant), "classification.network.constant", "column", "b")
	apart := labtest.Show(t, Experiment, lab.Settings{"source": "blobs", "noise": 0, "n": 30, "hidden": 0})
	labtest.Warns(t, apart, "classification.network.separated")
}

func TestPaintingFiveClasses(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "blank", "held_out": 50})
	for i, class := range []int{4, 1, 0, 3, 2} {
		s = brush.Set(s, class)
		s = labtest.Gesture(Experiment, s, lab.Paint, lab.Pointer{X: float64(1 + 2*class), Y: float64(1 + i*i%7)})
		scene := labtest.Scene(t, Experiment, s)
		labtest.Check(t, scene, 0, labtest.Facts{"classes": float64(i + 1), "held_out_rows": 0})
	}
	if !slices.Equal(s.Data.Labels, []int{4, 1, 0, 3, 2}) || !slices.Equal(s.Data.Classes, classes.Letters) {
		t.Errorf("labels %v of %v", s.Data.Labels, s.Data.Classes)
	}
	labtest.Check(t, labtest.Scene(t, Experiment, s), 0, labtest.Facts{"accuracy": 1})
	s = brush.Set(s, classes.Eraser)
	s = labtest.Gesture(Experiment, s, lab.Paint, lab.Pointer{X: 9, Y: 1, ReachX: 0.3, ReachY: 0.3})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 0, labtest.Facts{"classes": 4, "rows": 4})
}

func TestTermsAddUp(t *testing.T) {
	s := labtest.Gesture(Experiment, Experiment.Opening(), "step", lab.Pointer{X: 29.6})
	scene := labtest.Scene(t, Experiment, s)
	sheet, sums := scene.PerRow(), map[string]float64{}
	for row, part := range sheet[0].Text {
		sums[part] += sheet[5].Numbers[row]
		qs := []float64{sheet[1].Numbers[row], sheet[2].Numbers[row], sheet[3].Numbers[row]}
		if math.Abs(floats.Sum(qs)-1) > 1e-12 || sheet[4].Text[row] != classes.Letters[floats.MaxIdx(qs)] {
			t.Errorf("row %d has the probabilities %v and the class %s", row, qs, sheet[4].Text[row])
		}
	}
	// A quarter of each of 67, 67 and 66 points, rounded down.
	labtest.Check(t, scene, 1e-9, labtest.Facts{
		"epoch": 30, "held_out_rows": 48,
		"log_likelihood": -sums["Training"], "held_out_cross_entropy": sums["Held out"] / 48,
	})
}

func TestLongTrainingRunsInTheBackground(t *testing.T) {
	cache := &lab.Cache{Progressed: func() {}}
	defer cache.Close()
	s := labtest.State(t, Experiment, lab.Settings{"n": 100_000, "epochs": 5000})
	scene, err := Experiment.Scene(t.Context(), s, i18n.English, cache)
	if err != nil || !scene.Unfinished {
		t.Errorf("unfinished: %t, error %v", scene.Unfinished, err)
	}
}

// Part of the way through, a run that will overfit looks like one that stops there.
func TestHidingWhatLiesAheadHidesTheEnd(t *testing.T) {
	losses := func(lastEpoch float64) figure.Figure {
		s := epochs.Set(labtest.State(t, Experiment, Experiment.Presets[2].Set), lastEpoch).AtStep(15)
		hidden := lab.Hidden{aheadLayer.PartID: true}
		request := lab.Request{Experiment: Experiment, State: s, Lang: i18n.English, Hidden: hidden}
		scene, err := request.Scene(t.Context(), &lab.Cache{})
		if err != nil {
			t.Fatal(err)
		}
		return scene.Figures[2]
	}
	long, short := losses(200), losses(15)
	if long.Y.Max != short.Y.Max || !reflect.DeepEqual(long.Layers, short.Layers) {
		t.Errorf("the losses differ, on axes up to %v and %v", long.Y.Max, short.Y.Max)
	}
}

// Before training every class has the same score. After it, the scores give the probabilities by the softmax.
func TestTheScoresAtTheRingGiveItsProbabilities(t *testing.T) {
	labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"step": 0}), 1e-12, labtest.Facts{
		"score_1": 0, "score_3": 0, "probability_2": 1.0 / 3,
	})
	scene := labtest.Show(t, Experiment, lab.Settings{"step": 20})
	scores := []float64{scene.Facts["score_1"], scene.Facts["score_2"], scene.Facts["score_3"]}
	labtest.Check(t, scene, 1e-12, labtest.Facts{
		"probability_2": math.Exp(scores[1] - floats.LogSumExp(scores)), "score_3": -scores[0] - scores[1],
	})
}
