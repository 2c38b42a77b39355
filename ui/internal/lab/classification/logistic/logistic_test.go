package logistic

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The Challenger's values were computed independently.
const challengerLogL = -10.157596

func TestChallenger(t *testing.T) {
	s := Experiment.Opening()
	scene := labtest.Scene(t, Experiment, s)
	labtest.Check(t, scene, 1e-6, labtest.Facts{
		"best_w0": 15.042902, "best_w1": -0.232163,
		"best_log_likelihood": challengerLogL, "best_cross_entropy": -challengerLogL / 23,
	})
	labtest.Check(t, scene, 5e-5, labtest.Facts{"predicted": 0.9996})
	labtest.Check(t, scene, 1e-12, labtest.Facts{
		"cross_entropy": -scene.Facts["log_likelihood"] / 23, "log_likelihood": -floats.Sum(scene.PerRow()[0].Numbers),
	})
	// At the maximum, the fitted probabilities add up to the 7 damaged flights.
	results := scene.PerRow()
	damaged, loss := floats.Sum(results[2].Numbers), floats.Sum(results[4].Numbers)
	if math.Abs(damaged-7) > 1e-6 || math.Abs(loss+challengerLogL) > 1e-6 {
		t.Errorf("the best fit's rows add up to %v damaged flights and the loss %v", damaged, loss)
	}
	if !strings.Contains(scene.Notice.Text, "extrapolation") {
		t.Errorf("31 °F is not flagged: %q", scene.Notice.Text)
	}
	if text := labtest.Scene(t, Experiment, probe.Set(s, 65)).Notice.Text; strings.Contains(text, "extrapolation") {
		t.Errorf("65 °F is flagged: %q", text)
	}
	fitted := labtest.Scene(t, Experiment, Experiment.Change(s, scene.Action(fit)(s)))
	labtest.Check(t, fitted, 1e-6, labtest.Facts{"log_likelihood": challengerLogL, "gap": 0})
}

// At 80 °F the independently computed fit 15.042902 − 0.232163 x gives 1/(1 + e^3.530138) = 0.0285.
func TestHoverGivesTheModelsProbability(t *testing.T) {
	plane := labtest.Scene(t, Experiment, Experiment.Opening()).Figures[0]
	for _, height := range []float64{0.1, 0.9} {
		if text := plane.Hover(80, height); !strings.Contains(text, "Best fit: P(Damaged) = 0.0285") {
			t.Errorf("at height %v: %q", height, text)
		}
	}
}

func TestBothOptimisersReachTheMaximum(t *testing.T) {
	for _, how := range []string{"descent", "newton"} {
		scene := labtest.Show(t, Experiment, lab.Settings{"method": how, "step": "end"})
		labtest.Check(t, scene, 1e-5, labtest.Facts{"log_likelihood": challengerLogL, "diverged": 0})
	}
}

func TestDiverges(t *testing.T) {
	for _, settings := range []lab.Settings{Experiment.Presets[1].Set, {"rate": 100, "ridge": 100, "step": "end"}} {
		scene := labtest.Show(t, Experiment, settings)
		labtest.Warns(t, scene, "classification.logistic.diverged")
		if !(scene.Facts["final_loss"] > scene.Facts["best_cross_entropy"]+0.1) {
			t.Errorf("%v: the loss ends at %v", settings, scene.Facts["final_loss"])
		}
	}
}

func TestRidgeMendsSeparation(t *testing.T) {
	s := labtest.State(t, Experiment, Experiment.Presets[2].Set)
	scene := labtest.Scene(t, Experiment, s)
	labtest.Warns(t, scene, "classification.logistic.separated")
	if _, ok := scene.Facts["best_w1"]; ok || scene.Action(fit) != nil {
		t.Error("a best fit is offered where none exists")
	}
	if mended := labtest.Remedied(t, Experiment, s); mended.Notice.Warning || mended.Action(fit) == nil {
		t.Errorf("with ridge: %+v", mended.Notice)
	}
	// For one point of each class at ±1 and λ = 1, the slope solves w = 2/(1 + eʷ).
	pair := labtest.OwnLabelled(t, Experiment, []string{"a", "b"}, []int{0, 1}, []float64{-1, 1})
	mended := labtest.Remedied(t, Experiment, pair)
	labtest.Check(t, mended, 1e-8, labtest.Facts{"best_w0": 0, "best_w1": 2 / (1 + math.Exp(mended.Facts["best_w1"]))})
}

func TestEdges(t *testing.T) {
	own := func(labels []int, columns ...[]float64) lab.Scene {
		s := labtest.OwnLabelled(t, Experiment, []string{"no", "yes"}, labels, columns...)
		return labtest.Scene(t, Experiment, s)
	}
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"source": "blank"}), "classification.no_points")
	labtest.Warns(t, own([]int{1}, []float64{1}), "classification.one_class")
	labtest.Warns(t, own([]int{0, 0}, []float64{1, 2}), "classification.one_class")
	labtest.Warns(t, own([]int{1, 1}, []float64{1, 2}), "classification.one_class")
	labtest.Warns(t, own([]int{0, 1}, []float64{1, 2}, []float64{4, 4}), "classification.constant", "column", "b")
	onALine := own([]int{0, 1, 0, 1}, []float64{1, 2, 3, 4}, []float64{2, 4, 6, 8})
	labtest.Warns(t, onALine, "classification.logistic.collinear")
}

func TestPaintingMendsOneClass(t *testing.T) {
	for _, columns := range [][][]float64{{{1, 2, 3}}, {{1, 2, 3}, {5, 7, 4}}} {
		s := labtest.OwnLabelled(t, Experiment, []string{"only"}, []int{0, 0, 0}, columns...)
		s = labtest.Gesture(Experiment, brush.Set(s, 1), lab.Paint, lab.Pointer{X: 2, Y: 5})
		if scene := labtest.Scene(t, Experiment, s); scene.Notice.Warning {
			t.Errorf("with a point of the second class: %q", scene.Notice.Text)
		}
	}
}

func TestDraggingTheCurve(t *testing.T) {
	before := Experiment.Opening().AtStep(5)
	after := labtest.Gesture(Experiment, before, "curve", lab.Pointer{Y: 0.9})
	was := labtest.Scene(t, Experiment, before).Figures[0].Handles
	is := labtest.Scene(t, Experiment, after).Figures[0].Handles
	if math.Abs(is[0].Y-0.9) > 0.002 || math.Abs(is[1].Y-was[1].Y) > 0.002 || after.Step != 0 {
		t.Errorf("handles went from %v to %v, at step %v", was, is, after.Step)
	}
}

func TestHandlesFollowThePointer(t *testing.T) {
	for _, c := range []struct {
		source         string
		figure, handle int
		x, y           float64
	}{
		{"challenger", 1, 0, -1, -0.2}, {"overlapping", 1, 0, 2, 1},
		{"penguins", 0, 0, 18, 4000}, {"penguins", 0, 1, 18.5, 5000},
	} {
		s := labtest.State(t, Experiment, lab.Settings{"source": c.source})
		drag := labtest.Scene(t, Experiment, s).Figures[c.figure].Handles[c.handle].Gesture
		dragged := labtest.Gesture(Experiment, s, drag, lab.Pointer{X: c.x, Y: c.y})
		f := labtest.Scene(t, Experiment, dragged).Figures[c.figure]
		h := f.Handles[c.handle]
		if math.Hypot(f.X.Share(h.X)-f.X.Share(c.x), f.Y.Share(h.Y)-f.Y.Share(c.y)) > 0.003 {
			t.Errorf("%+v: the handle is at (%v, %v)", c, h.X, h.Y)
		}
	}
}

func TestPaintingAndErasingOneFeature(t *testing.T) {
	s := labtest.Gesture(Experiment, Experiment.Opening(), lab.Paint, lab.Pointer{X: 40, Y: 0.8})
	if s.Data.Rows() != 24 || s.Data.Labels[23] != 1 || s.Data.Row(23)[0] != 40 {
		t.Fatalf("labels %v", s.Data.Labels)
	}
	missed := labtest.Gesture(Experiment, s, lab.Erase, lab.Pointer{X: 40, Y: 0, ReachX: 1, ReachY: 0.1})
	labtest.Check(t, labtest.Scene(t, Experiment, missed), 0, labtest.Facts{"rows": 24})
	erased := labtest.Gesture(Experiment, s, lab.Erase, lab.Pointer{X: 40, Y: 1, ReachX: 1, ReachY: 0.1})
	labtest.Check(t, labtest.Scene(t, Experiment, erased), 1e-6, labtest.Facts{
		"rows": 23, "best_log_likelihood": challengerLogL,
	})
}

// With one value of x for each share of successes, the fit passes through both: the
// log-odds rise from −log 3 to log 3.
func TestTheEquationNamesItsColumns(t *testing.T) {
	labels := []int{0, 0, 0, 1, 0, 1, 1, 1}
	says := func(want string, columns ...[]float64) {
		t.Helper()
		s := labtest.OwnLabelled(t, Experiment, []string{"no", "yes"}, labels, columns...)
		labtest.Says(t, labtest.Scene(t, Experiment, s), want)
	}
	x := []float64{0, 0, 0, 0, 2, 2, 2, 2}
	says("= −1.099 + 1.099 × a.", x)
	far := figure.Apply(x, func(x float64) float64 { return 1.7e9 + 100*x + 50 })
	says("= 0.5493 + 0.01099 × (a − 1700000200.0).", far)
	penguins := labtest.Show(t, Experiment, lab.Settings{"source": "penguins"})
	labtest.Says(t, penguins, "× Bill depth (mm) + ", "× Body mass (g).")
}
