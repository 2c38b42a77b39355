package squares

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// The values for the stopping distances were computed independently.
func TestSquaresValues(t *testing.T) {
	labtest.Check(t, labtest.Show(t, Experiment, nil), 5e-7, labtest.Facts{
		"best_intercept": -17.579095, "best_slope": 3.932409, "best_log_likelihood": -206.578432,
	})
	labtest.Check(t, labtest.Show(t, Experiment, lab.Settings{"noise": "laplace"}), 5e-7, labtest.Facts{
		"best_log_likelihood": -205.791188,
	})
	for noise, level := range map[string]float64{"normal": 42.98, "laplace": 36} { // the mean and the median
		scene := labtest.Show(t, Experiment, lab.Settings{"model": "constant", "noise": noise})
		labtest.Check(t, scene, 1e-9, labtest.Facts{"best_intercept": level})
	}
}

func TestFitReachesTheBestAndTheTermsAddUp(t *testing.T) {
	for _, source := range input.Sources[:7] {
		for _, noise := range noise.Options {
			for _, model := range degree.Options {
				s := labtest.State(t, Experiment, lab.Settings{
					"source": source.ID, "noise": noise.Name, "model": model.Name,
				})
				scene := labtest.Scene(t, Experiment, s)
				labtest.Check(t, scene, 1e-7, labtest.Facts{"log_likelihood": floats.Sum(scene.PerRow()[1].Numbers)})
				labtest.Check(t, scene, 1e-7, labtest.Facts{
					"best_log_likelihood": floats.Sum(scene.PerRow()[4].Numbers),
				})
				if scene.Facts["gap"] <= 0 {
					t.Errorf("%s opens on the best fit", source.ID)
				}
				fitted := Experiment.Change(s, scene.Action(fitButton)(s))
				labtest.Check(t, labtest.Scene(t, Experiment, fitted), 1e-7, labtest.Facts{"gap": 0})
			}
		}
	}
}

func TestSquaresEdges(t *testing.T) {
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"source": "blank"}), "regression.squares.no_points")
	for _, kind := range noise.Options {
		show := func(x, y []float64) lab.Scene {
			return labtest.Scene(t, Experiment, noise.Set(labtest.Own(t, Experiment, x, y), kind.Value))
		}
		labtest.Warns(t, show([]float64{1}, []float64{2}), "regression.squares.not_unique")
		labtest.Warns(t, show([]float64{1, 1, 1}, []float64{2, 3, 5}), "regression.squares.not_unique")
		labtest.Warns(t, show([]float64{1, 2, 3}, []float64{2, 4, 6}), "regression.squares.exact")
	}
}

func TestDraggingTheLine(t *testing.T) {
	for _, source := range []string{"cars", "galton"} {
		s := labtest.State(t, Experiment, lab.Settings{"source": source})
		y := s.Data.Columns[1]
		for i := range handleShares {
			before := labtest.Scene(t, Experiment, s)
			to := before.Figures[0].Handles[i].Y + y.Span()/7
			s = labtest.Gesture(Experiment, s, "line", lab.Pointer{Index: i, Y: to})
			after := labtest.Scene(t, Experiment, s)
			handles := after.Figures[0].Handles
			if math.Abs(handles[i].Y-to) > y.Span()/500 ||
				i != 1 && math.Abs(handles[2-i].Y-before.Figures[0].Handles[2-i].Y) > y.Span()/500 {
				t.Errorf("%s: dragging handle %d to %v gives %+v", source, i, to, handles)
			}
			labtest.Check(t, after, 0, labtest.Facts{"best_slope": before.Facts["best_slope"]})
		}
		s = labtest.Gesture(Experiment, s, "surface", lab.Pointer{X: y.Middle(), Y: 0.5})
		h := labtest.Scene(t, Experiment, s).Figures[1].Handles[0]
		if math.Abs(h.X-y.Middle()) > y.Span()/500 || h.Y != 0.5 {
			t.Errorf("%s: the point on the surface is at (%v, %v)", source, h.X, h.Y)
		}
	}
}

// The lines through these few points are closed forms.
func TestEditingPointsRefits(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "blank"})
	for _, p := range []lab.Pointer{{X: 1, Y: 1}, {X: 2, Y: 4}, {X: 3, Y: 3}} {
		s = labtest.Gesture(Experiment, s, lab.Paint, p)
	}
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{
		"best_slope": 1, "best_intercept": 2. / 3, "best_cost": 8. / 3,
	})
	s = labtest.Gesture(Experiment, s, lab.Move, lab.Pointer{Index: 2, X: 3, Y: 9})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{"best_slope": 4})
	s = labtest.Gesture(Experiment, s, lab.Erase, lab.Pointer{X: 1, Y: 1, ReachX: 0.2, ReachY: 0.2})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{"best_slope": 5, "rows": 2})
}

func TestAClickOnAFullTableSaysWhyItAddsNothing(t *testing.T) {
	column := make([]float64, table.MaxRows)
	full := labtest.Own(t, Experiment, column, column)
	after, err := Experiment.Gesture(full, lab.Paint, lab.Pointer{X: 1, Y: 1})
	if err == nil || !strings.Contains(err.Error(), "1,000,000") || after.Data != full.Data {
		t.Errorf("the click gave %v", err)
	}
}

func TestAnOutlierPullsOnlyUnderNormalNoise(t *testing.T) {
	for kind, pulls := range map[string]bool{"normal": true, "laplace": false} {
		s := labtest.State(t, Experiment, lab.Settings{"source": "outlier", "noise": kind})
		moved := labtest.Gesture(Experiment, s, lab.Move, lab.Pointer{Index: 12, X: s.Data.Columns[0].Values[12], Y: 3})
		slope := labtest.Scene(t, Experiment, s).Facts["best_slope"]
		change := labtest.Scene(t, Experiment, moved).Facts["best_slope"] - slope
		if (math.Abs(change) > 1e-9) != pulls {
			t.Errorf("%s noise: the slope moves by %v", kind, change)
		}
	}
}

// R: summary(lm(dist ~ speed, cars)), and σ̂ = √(RSS/50) with the standard error σ̂/√100.
func TestEstimatesAreThoseOfR(t *testing.T) {
	rows := labtest.Show(t, Experiment, nil).Estimates.Rows
	for i, want := range [][]float64{{-17.5791, 6.7584}, {3.9324, 0.4155}, {15.0689, 1.5069}} {
		if !floats.EqualApprox([]float64{rows[i].Value, rows[i].StdError}, want, 5e-5) {
			t.Errorf("got %+v, want %v", rows[i], want)
		}
	}
	if rows[1].Name != "Speed (mph)" {
		t.Errorf("the slope is named %q", rows[1].Name)
	}
}
