package regression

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
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

func TestTrainingLikelihoodNeverFalls(t *testing.T) {
	for _, source := range curveData.Sources {
		for seed := range 10 {
			scores := labtest.Show(t, Overfitting, lab.Settings{"source": source.ID, "seed": seed}).Trace()[1+trainingScore].Numbers
			if slices.ContainsFunc(scores, math.IsNaN) || !slices.IsSorted(scores) {
				t.Errorf("%s, seed %d: %v", source.ID, seed, scores)
			}
		}
	}
}

// gonum's Nelder–Mead finds the posterior mode, from the σ and τ that the scene reports.
func TestRidgeShowsThePosteriorMode(t *testing.T) {
	s := labtest.State(t, Overfitting, lab.Settings{"degree": 3, "ridge": 2})
	scene := labtest.Scene(t, Overfitting, s)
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
	labtest.Check(t, scene, 1e-5, labtest.Facts{"training": logLikelihood(mode.X, x, y) / 20, "held_out": logLikelihood(mode.X, fresh.x, fresh.y) / 200})
}

// Closed forms: the criteria count the coefficients and σ, and the true curve scores −log(σ√(2πe)) a point.
func TestOverfittingScores(t *testing.T) {
	scene := labtest.Show(t, Overfitting, nil)
	logL := scene.Facts["log_likelihood"]
	labtest.Check(t, scene, 1e-10, labtest.Facts{"aic": 28 - 2*logL, "bic": 14*math.Log(20) - 2*logL, "log_likelihood": floats.Sum(scene.Terms()[4].Numbers)})
	truth := -math.Log(0.3 * math.Sqrt(2*math.Pi*math.E))
	large := labtest.Show(t, Overfitting, lab.Settings{"n": 20_000})
	labtest.Check(t, large, 3*math.Sqrt(0.5/20_000), labtest.Facts{"training": truth})
	labtest.Check(t, large, 3*math.Sqrt(0.5/200), labtest.Facts{"held_out": truth})
	best := labtest.Scene(t, Overfitting, scene.Action(bestDegree)(Overfitting.Opening()))
	if best.Facts["held_out"] <= scene.Facts["held_out"] || best.Facts["training"] >= scene.Facts["training"] {
		t.Errorf("the opening degree does not overfit:\n%s%s", scene.Summary(), best.Summary())
	}
}

func TestOverfittingEdges(t *testing.T) {
	for _, n := range []int{16, 8} {
		s := labtest.State(t, Overfitting, lab.Settings{"n": n, "degree": 15})
		scene := labtest.Scene(t, Overfitting, s)
		if n == 16 {
			labtest.Warns(t, scene, "regression.overfitting.exact", "n", 16)
			labtest.Check(t, scene, 0, labtest.Facts{"sigma": 0, "log_likelihood": math.Inf(1)})
		} else {
			labtest.Warns(t, scene, "regression.overfitting.not_unique", "coefficients", 16, "distinct", 8)
		}
		if mended := labtest.Scene(t, Overfitting, scene.Remedy.Do(s)); mended.Notice.Warning || mended.Facts["sigma"] <= 0 {
			t.Errorf("n = %d with ridge: %s", n, mended.Summary())
		}
	}
	s := labtest.Own(t, Overfitting, []float64{2, 2, 2, 2}, []float64{1, 2, 3, 5})
	labtest.Warns(t, labtest.Scene(t, Overfitting, s), "regression.overfitting.one_x")
	labtest.Warns(t, labtest.Scene(t, Overfitting, addRidge.Do(s)), "regression.overfitting.one_x")
	s = labtest.Gesture(Overfitting, s, lab.Erase, lab.Pointer{ReachX: 100, ReachY: 100})
	labtest.Warns(t, labtest.Scene(t, Overfitting, s), "regression.squares.no_points")
}

func TestRivalCurvesPassThroughEveryPoint(t *testing.T) {
	// With the axis from 0 to 1, both points lie on nodes of the drawn curves.
	s := Overfitting.Opening().WithData(&lab.Data{Columns: []lab.Column{
		{Values: []float64{0.25, 0.5}, High: 1}, {Values: []float64{0.3, 0.9}, High: 1},
	}})
	var ends []float64
	for _, layer := range labtest.Scene(t, Overfitting, s).Figures[0].Layers {
		if line, ok := layer.(figure.Line); ok {
			if ends = append(ends, line.Y[0]); !floats.EqualApprox([]float64{line.Y[90], line.Y[180]}, []float64{0.3, 0.9}, 1e-12) {
				t.Errorf("a curve passes through %v and %v", line.Y[90], line.Y[180])
			}
		}
	}
	if len(slices.Compact(ends)) != 5 {
		t.Errorf("the curves start at %v", ends)
	}
}

func TestHeldOutRowsFollowTheSeedAndNeverTrain(t *testing.T) {
	s := labtest.State(t, Overfitting, lab.Settings{"source": "motorcycle"})
	scene, held := labtest.Scene(t, Overfitting, s), splitPoints(s).isHeldOut
	if !strings.Contains(scene.Notice.Text, "44 of the 133 rows") || slices.Equal(held, splitPoints(s.Reseeded()).isHeldOut) {
		t.Errorf("the split is not stated, or ignores the seed: %s", scene.Summary())
	}
	if added := labtest.Gesture(Overfitting, s, lab.Paint, lab.Pointer{X: 9}); !slices.Equal(held, splitPoints(added).isHeldOut[:133]) {
		t.Error("adding a point changes the split")
	}
	for _, heldOut := range []bool{true, false} {
		moved := labtest.Scene(t, Overfitting, labtest.Gesture(Overfitting, s, lab.Move, lab.Pointer{Index: slices.Index(held, heldOut), X: 30, Y: -100}))
		if (moved.Facts["training"] == scene.Facts["training"]) != heldOut || moved.Facts["held_out"] == scene.Facts["held_out"] {
			t.Errorf("moving a point (held out: %t) gives %s", heldOut, moved.Summary())
		}
	}
	labtest.Check(t, labtest.Scene(t, Overfitting, labtest.Gesture(Overfitting, s, "degree", lab.Pointer{X: 4.4})), 0, labtest.Facts{"freedom": 5})
}

// R gives AIC(lm(dist ~ speed, cars)) = 419.1569.
func TestWithNothingHeldOutAICIsThatOfR(t *testing.T) {
	cars := lab.Cars.Source("cars", "", "speed", "dist").Make(lab.State{})
	s := labtest.Own(t, Overfitting, cars.Columns[0].Values, cars.Columns[1].Values)
	scene := labtest.Scene(t, Overfitting, curveDegree.Set(holdOut.Set(s, false), 1))
	labtest.Check(t, scene, 1e-4, labtest.Facts{"aic": 419.1569, "training_rows": 50, "held_out_rows": 0})
}
