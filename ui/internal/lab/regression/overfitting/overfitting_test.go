package overfitting

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

func TestTrainingLikelihoodNeverFalls(t *testing.T) {
	for _, source := range input.Sources {
		for seed := range 10 {
			scores := labtest.Show(t, Experiment, lab.Settings{"source": source.ID, "seed": seed}).Trace()[1].Numbers
			if slices.ContainsFunc(scores, math.IsNaN) || !slices.IsSorted(scores) {
				t.Errorf("%s, seed %d: %v", source.ID, seed, scores)
			}
		}
	}
}

// gonum's Nelder–Mead finds the posterior mode, from the σ and τ that the scene reports.
func TestRidgeShowsThePosteriorMode(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"degree": 3, "ridge": 2})
	scene := labtest.Scene(t, Experiment, s)
	x, y := s.Data.Columns[0].Values, s.Data.Columns[1].Values
	mean, sd := stat.PopMeanStdDev(x, nil)
	logLikelihood := func(b, x, y []float64) (sum float64) {
		for i := range x {
			z := (x[i] - mean) / sd
			sum += distuv.Normal{Mu: b[0] + z*(b[1]+z*(b[2]+z*b[3])), Sigma: scene.Facts["sigma"]}.LogProb(y[i])
		}
		return sum
	}
	mode, err := optimize.Minimize(optimize.Problem{Func: func(b []float64) float64 {
		return floats.Dot(b[1:], b[1:])/(2*scene.Facts["tau"]*scene.Facts["tau"]) - logLikelihood(b, x, y)
	}}, make([]float64, 4), nil, &optimize.NelderMead{})
	if err != nil {
		t.Fatal(err)
	}
	fresh := splitPoints(s).heldOut
	labtest.Check(t, scene, 1e-5, labtest.Facts{
		"training": logLikelihood(mode.X, x, y) / 20, "held_out": logLikelihood(mode.X, fresh.x, fresh.y) / 200,
	})
}

// Closed forms: the criteria count the coefficients and σ, and the true curve scores −log(σ√(2πe)) a point.
func TestOverfittingScores(t *testing.T) {
	scene := labtest.Show(t, Experiment, nil)
	logL := scene.Facts["log_likelihood"]
	labtest.Check(t, scene, 1e-10, labtest.Facts{
		"aic": 28 - 2*logL, "bic": 14*math.Log(20) - 2*logL, "log_likelihood": floats.Sum(scene.PerRow()[3].Numbers),
	})
	truth := -math.Log(0.3 * math.Sqrt(2*math.Pi*math.E))
	large := labtest.Show(t, Experiment, lab.Settings{"n": 20_000})
	labtest.Check(t, large, 3*math.Sqrt(0.5/20_000), labtest.Facts{"training": truth})
	labtest.Check(t, large, 3*math.Sqrt(0.5/200), labtest.Facts{"held_out": truth})
	best := labtest.Scene(t, Experiment, scene.Action(pickByHeldOut)(Experiment.Opening()))
	if best.Facts["held_out"] <= scene.Facts["held_out"] || best.Facts["training"] >= scene.Facts["training"] {
		t.Errorf("the opening degree does not overfit:\n%s%s", scene.Summary(), best.Summary())
	}
}

func TestOverfittingEdges(t *testing.T) {
	for _, n := range []int{16, 8} {
		s := labtest.State(t, Experiment, lab.Settings{"n": n, "degree": 15})
		scene := labtest.Scene(t, Experiment, s)
		if n == 16 {
			labtest.Warns(t, scene, "regression.overfitting.exact", "n", 16)
			labtest.Check(t, scene, 0, labtest.Facts{"sigma": 0, "log_likelihood": math.Inf(1)})
		} else {
			labtest.Warns(t, scene, "regression.overfitting.not_unique", "coefficients", 16, "distinct", 8)
		}
		mended := labtest.Scene(t, Experiment, scene.Remedy.Do(s))
		if mended.Notice.Warning || mended.Facts["sigma"] <= 0 {
			t.Errorf("n = %d with ridge: %s", n, mended.Summary())
		}
	}
	s := labtest.Own(t, Experiment, []float64{2, 2, 2, 2}, []float64{1, 2, 3, 5})
	labtest.Warns(t, labtest.Scene(t, Experiment, s), "regression.overfitting.one_x")
	labtest.Warns(t, labtest.Scene(t, Experiment, addRidge.Do(s)), "regression.overfitting.one_x")
	s = labtest.Gesture(Experiment, s, lab.Erase, lab.Pointer{ReachX: 100, ReachY: 100})
	labtest.Warns(t, labtest.Scene(t, Experiment, s), "regression.squares.no_points")
}

func TestRivalCurvesPassThroughEveryPoint(t *testing.T) {
	// With the axis from 0 to 1, both points lie on nodes of the drawn curves.
	s := Experiment.Opening().WithData(&lab.Data{Columns: []lab.Column{
		{Values: []float64{0.25, 0.5}, High: 1}, {Values: []float64{0.3, 0.9}, High: 1},
	}})
	var ends []float64
	for _, layer := range labtest.Scene(t, Experiment, s).Figures[0].Layers {
		if line, ok := layer.(figure.Line); ok {
			ends = append(ends, line.Y[0])
			if !floats.EqualApprox([]float64{line.Y[90], line.Y[180]}, []float64{0.3, 0.9}, 1e-12) {
				t.Errorf("a curve passes through %v and %v", line.Y[90], line.Y[180])
			}
		}
	}
	if len(slices.Compact(ends)) != 5 {
		t.Errorf("the curves start at %v", ends)
	}
}

func TestHeldOutRowsFollowTheSeedAndNeverTrain(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "motorcycle"})
	scene, held := labtest.Scene(t, Experiment, s), splitPoints(s).isHeldOut
	if !strings.Contains(scene.Notice.Text, "44 of the 133 rows") ||
		slices.Equal(held, splitPoints(s.Reseeded()).isHeldOut) {
		t.Errorf("the split is not stated, or ignores the seed: %s", scene.Summary())
	}
	added := labtest.Gesture(Experiment, s, lab.Paint, lab.Pointer{X: 9})
	if !slices.Equal(held, splitPoints(added).isHeldOut[:133]) {
		t.Error("adding a point changes the split")
	}
	for _, heldOut := range []bool{true, false} {
		to := lab.Pointer{Index: slices.Index(held, heldOut), X: 30, Y: -100}
		moved := labtest.Scene(t, Experiment, labtest.Gesture(Experiment, s, lab.Move, to))
		if (moved.Facts["training"] == scene.Facts["training"]) != heldOut ||
			moved.Facts["held_out"] == scene.Facts["held_out"] {
			t.Errorf("moving a point (held out: %t) gives %s", heldOut, moved.Summary())
		}
	}
	dragged := labtest.Gesture(Experiment, s, "degree", lab.Pointer{X: 4.4})
	labtest.Check(t, labtest.Scene(t, Experiment, dragged), 0, labtest.Facts{"freedom": 5})
}

// R gives AIC(lm(dist ~ speed, cars)) = 419.1569.
func TestWithNothingHeldOutAICIsThatOfR(t *testing.T) {
	cars := lab.Cars.Source("cars", "", "speed", "dist").Make(lab.State{})
	s := labtest.Own(t, Experiment, cars.Columns[0].Values, cars.Columns[1].Values)
	scene := labtest.Scene(t, Experiment, degree.Set(holdOut.Set(s, false), 1))
	labtest.Check(t, scene, 1e-4, labtest.Facts{"aic": 419.1569, "training_rows": 50, "held_out_rows": 0})
}

func TestAICSaysWhichRowsItIsOf(t *testing.T) {
	for holds, want := range map[bool]string{true: "\nAIC of training rows\t", false: "\nAIC\t"} {
		scene := labtest.Show(t, Experiment, lab.Settings{"source": "motorcycle", "hold_out": holds})
		if !strings.Contains(scene.Summary(), want) {
			t.Errorf("%q is not in %q", want, scene.Summary())
		}
	}
}

func TestWithNothingHeldOutAICNamesTheBestDegree(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "motorcycle", "hold_out": false, "degree": 0})
	scene := labtest.Scene(t, Experiment, s)
	picked := scene.Action(Experiment.Button("pick_by_aic", s, &scene))(s)
	scores := scene.Trace()[3].Numbers
	if degree.Int(picked) != floats.MaxIdx(scores) {
		t.Errorf("degree %d is picked from the scores %v", degree.Int(picked), scores)
	}
	for _, key := range slices.Concat(scene.Figures[0].Legend, scene.Figures[1].Legend) {
		if key.Name == "Held out" {
			t.Error("a legend names held-out points")
		}
	}
}

func TestCriteriaNeedTwoRowsForEachCoefficient(t *testing.T) {
	for seed := range 40 {
		facts := labtest.Show(t, Experiment, lab.Settings{"n": 21, "seed": seed}).Facts
		if facts["aic_degree"] < 1 || facts["aic_degree"] > 9 || facts["bic_degree"] > facts["aic_degree"] {
			t.Errorf("seed %d: AIC chooses %v and BIC %v on 21 points", seed, facts["aic_degree"], facts["bic_degree"])
		}
	}
}

func TestDistinctXFollowTheSwitch(t *testing.T) {
	s := labtest.Own(t, Experiment, figure.Span(1, 9, 9), figure.Span(1, 9, 9))
	cache := new(lab.Cache)
	for holds, distinct := range map[bool]int{true: 6, false: 9} {
		scene, err := Experiment.Scene(t.Context(), holdOut.Set(s, holds), i18n.English, cache)
		if err != nil {
			t.Fatal(err)
		}
		labtest.Warns(t, scene, "regression.overfitting.not_unique", "coefficients", 13, "distinct", distinct)
	}
}
