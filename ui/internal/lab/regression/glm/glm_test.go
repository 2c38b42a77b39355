package glm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

func own(t *testing.T, csv string, settings lab.Settings) lab.State {
	t.Helper()
	cells, err := table.Parse(t.Context(), "own.csv", []byte(csv), table.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Experiment.Apply(Experiment.UseTable(Experiment.Opening(), lab.NewTable(cells), lab.Roles{}), settings)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// choose picks or ticks an option of the control with a name, as a user would.
func choose(t *testing.T, s lab.State, name, option string) lab.State {
	t.Helper()
	for _, control := range Experiment.Rows(s) {
		if c, ok := control.(*lab.List); ok && c.Name == name && slices.Contains(c.Options, option) {
			return Experiment.Change(s, c.Pick(s, slices.Index(c.Options, option)))
		}
		if c, ok := control.(*lab.Ticks); ok && c.Name == name && slices.Contains(c.Options, option) {
			return Experiment.Change(s, c.Toggle(s, slices.Index(c.Options, option)))
		}
	}
	t.Fatalf("%s does not offer %s", name, option)
	return s
}

var flippers = lab.Settings{"source": "penguins", "predictors": "flipper_length_mm\nsex"}

// The expected values in this file are those of R's glm, lm, confint, anova and predict.
func TestSamplesAgainstR(t *testing.T) {
	for _, c := range []struct {
		settings  lab.Settings
		tolerance float64
		want      labtest.Facts
	}{
		{lab.Settings{"at": 100}, 1e-6, labtest.Facts{
			"coefficient_intercept": -0.1092208, "coefficient_race_2": 1.2900945, "std_error_smoke": 0.3783229,
			"p_value_lwt": 0.0356163, "log_likelihood": -107.507329, "aic": 225.014657, "bic": 241.223393,
			// At lwt = 100, with the other columns of the design at their means.
			"prediction": 0.3778652, "prediction_low": 0.2777627, "prediction_high": 0.4895886,
		}},
		{nil, 1e-4, labtest.Facts{"low_race_2": 0.291215, "high_race_2": 2.310784}}, // R interpolates the profile
		{lab.Settings{"source": "beetles"}, 5e-4, labtest.Facts{
			"coefficient_intercept": -60.7175, "coefficient_dose": 34.2703, "deviance": 11.232,
		}},
		{lab.Settings{"source": "beetles", "link": "probit"}, 5e-4, labtest.Facts{"deviance": 10.120}},
		{lab.Settings{"source": "beetles", "link": "cloglog"}, 5e-4, labtest.Facts{"deviance": 3.446}},
		{lab.Settings{"source": "ships"}, 1e-6, labtest.Facts{
			"coefficient_type_B": -0.7429608, "coefficient_period_75": 0.5030348, "log_likelihood": -83.9847177,
		}},
		{flippers, 1e-5, labtest.Facts{
			"rows": 333, "coefficient_sex_male": 347.850254, "low_sex_male": 268.491204, "log_likelihood": -2427.24213,
		}},
	} {
		labtest.Check(t, labtest.Show(t, Experiment, c.settings), c.tolerance, c.want)
	}
}

func TestDroppingAFactorFromABareTable(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "beetles"})
	s = Experiment.UseTable(s, lab.NewTable(lab.BirthWeight.Table().Cells), lab.Roles{})
	if response.First(s) != "low" || family.Get(s) != glm.Binomial || trials.Get(s) != nil {
		t.Fatalf("the first model is %v", s.Values)
	}
	for _, name := range []string{"age", "lwt", "race", "smoke"} {
		s = choose(t, s, "predictors", name)
	}
	labtest.Check(t, labtest.Remedied(t, Experiment, s), 1e-6, labtest.Facts{"aic": 225.014657})
	s = Experiment.Change(s, keep(choose(t, s, "factors", "race")))
	scene := labtest.Scene(t, Experiment, choose(t, s, "predictors", "race"))
	labtest.Check(t, scene, 1e-6, labtest.Facts{
		"test_statistic": 9.325993, "test_df": 2, "test_p": 0.0094381, "aic_change": 5.325993,
	})
	labtest.Says(t, scene, "χ² = 9.33 on 2 df, p = 0.0094", "smaller model is rejected")
	if kept.Get(choose(t, s, "response", "age")) {
		t.Error("a model of another response is still kept")
	}
}

func TestModelsAreComparedOnTheSameRows(t *testing.T) {
	s := labtest.State(t, Experiment, flippers)
	scene := labtest.Scene(t, Experiment, choose(t, keep(s), "predictors", "sex"))
	labtest.Check(t, scene, 1e-5, labtest.Facts{"rows": 333, "log_likelihood": -2461.07284})
	labtest.Check(t, scene, 1e-22, labtest.Facts{"test_p": 2.78188187e-16})
	labtest.Says(t, scene, "9 are left out")
	if len(scene.Skipped) != 11 || !slices.Equal(scene.Used, []int{4, 3}) {
		t.Errorf("skipped %v, used %v", scene.Skipped, scene.Used)
	}
	fitted := scene.PerRow()[0]
	if len(fitted.Numbers) != 344 || !math.IsNaN(fitted.Numbers[scene.Skipped[0]]) || math.IsNaN(fitted.Numbers[0]) {
		t.Error("the fitted values do not stand beside their rows")
	}
}

func TestWhatGoesWrongIsSaid(t *testing.T) {
	for _, c := range []struct {
		csv      string
		settings lab.Settings
		want     string
	}{
		{"x,y\n1,0\n2,0\n3,1\n4,1", nil, "separated"},
		{"x,y\n1,3\n2,5\n3,7", nil, i18n.English.Say("fit.exact")},
		{"x,y\n1,3\n2,5\n3,9", lab.Settings{"family": "binomial"}, "choose the column of Trials"},
		{"x,y\n1,3\n2,5.5\n3,9", lab.Settings{"family": "poisson"}, "row 3: 5.5"},
		{"x,z,y\n1,2,3\n2,4,5\n3,6,9\n4,8,9", lab.Settings{"predictors": "x\nz"}, "Aliased: z"},
		{"x,y\n1,3\n2,5", lab.Settings{"response": "gone"}, "Choose the column"},
		{
			"x,c,y\n1,a,3\n2,a,5\n4,a,6", lab.Settings{"kept": true, "kept_predictors": "c"},
			"The kept model cannot be compared",
		},
	} {
		s := own(t, c.csv, c.settings)
		scene := labtest.Scene(t, Experiment, s)
		labtest.CheckScene(t, Experiment, s, scene)
		labtest.Says(t, scene, c.want)
		if !scene.Notice.Warning {
			t.Errorf("%q is no warning", scene.Notice.Text)
		}
	}
	labtest.Says(t, labtest.Show(t, Experiment, lab.Settings{"source": "absences"}), "vary 15.0 times")
}

func TestTheTypedModelHasTheSameLikelihood(t *testing.T) {
	var states []lab.State
	for _, e := range examples {
		states = append(states, labtest.State(t, Experiment, lab.Settings{"source": e.id}))
	}
	for _, name := range []string{"probit", "cloglog"} {
		states = append(states, labtest.State(t, Experiment, lab.Settings{"source": "beetles", "link": name}))
	}
	random, csv := rand.New(rand.NewPCG(1, 2)), "체중 (g),집단,eta,b0,weight,twice,day,결과,coded\n"
	for i := range 60 {
		x, group := random.IntN(50), []string{`"a ""b"""`, "처리군", "c's"}[i%3]
		csv += fmt.Sprintf("%d,%s,%v,%d,%d,%d,2024-03-0%d,%s,%d\n", x, group, []float64{-1.5, 0.1}[random.IntN(2)],
			random.IntN(9), 1+random.IntN(3), 2*x, 1+random.IntN(3),
			[]string{"no", "yes"}[random.IntN(2)], 1+random.IntN(2))
	}
	for name, familyName := range map[string]string{"결과": "binomial", "coded": "binomial", "b0": "poisson"} {
		states = append(states, own(t, csv, lab.Settings{
			"response": name, "family": familyName, "weights": "weight",
			"predictors": "체중 (g)\n집단\neta\ntwice\nday", "factors": "eta\nday",
		}))
	}
	for _, s := range states {
		scene := labtest.Scene(t, Experiment, s)
		text, _ := scene.Opening(typedButton)["text"].(string)
		m, err := typed.Read(cellsOf(s), text)
		if err != nil {
			t.Fatalf("%s: %v (%s)", text, err, scene.Notice.Text)
		}
		fit, err := m.Fit(t.Context(), mle.Options{})
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		summary := fit.Summary()
		want := labtest.Facts{"log_likelihood": summary.LogLikelihood, "parameters": float64(summary.Parameters)}
		labtest.Check(t, scene, 1e-6, want)
	}
}

func TestRolesFollowARenamedColumn(t *testing.T) {
	s := keep(Experiment.Opening())
	renamed := s.Data.Table.Corrected(cellsOf(s).WithColumnName(3, "group").WithColumnName(0, "저체중"))
	scene := labtest.Scene(t, Experiment, Experiment.Follow(s, renamed))
	labtest.Check(t, scene, 1e-6, labtest.Facts{"coefficient_group_2": 1.2900945, "kept_log_likelihood": -107.507329})
}

func TestDraggingAPoint(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "beetles"})
	s = labtest.Gesture(Experiment, s, lab.Move, lab.Pointer{Index: 1, Y: 0.5})
	if got := cellsOf(s).Cell(1, 2); got != "30" {
		t.Errorf("half of 60 beetles are %s", got)
	}
	s = own(t, "x,y\n1,3\n2,5\n3,9\n4,8", nil)
	axis := labtest.Scene(t, Experiment, s).Figures[0].Y
	s = labtest.Gesture(Experiment, s, lab.Move, lab.Pointer{Index: 2, Y: axis.Max})
	s = labtest.Gesture(Experiment, s, lab.Move, lab.Pointer{Index: 0, Y: 6})
	if after := labtest.Scene(t, Experiment, s).Figures[0].Y; after.Min != axis.Min || after.Max != axis.Max {
		t.Errorf("the axis moved from %v to %v", axis, after)
	}
}

func TestWeightsCountLikeRepeatedRows(t *testing.T) {
	settings := lab.Settings{"response": "y", "predictors": "g", "family": "poisson", "weights": "w"}
	weighted := labtest.Scene(t, Experiment, own(t, "g,w,y\na,1,2\na,1,4\nb,3,7\nc,1,1", settings))
	repeated := labtest.Scene(t, Experiment, own(t, "g,w,y\na,1,2\na,1,4\nb,1,7\nb,1,7\nb,1,7\nc,1,1", settings))
	delete(repeated.Facts, "rows")
	labtest.Check(t, weighted, 1e-6, repeated.Facts)
	labtest.Check(t, weighted, 1e-8, labtest.Facts{"prediction": 3}) // the mean of the baseline
}

func TestALargeTableNeverShowsAnEarlierFit(t *testing.T) {
	random, csv := rand.New(rand.NewPCG(3, 4)), new(strings.Builder)
	csv.WriteString("x,z,y\n")
	for range 20_000 {
		x := random.NormFloat64()
		fmt.Fprintf(csv, "%.4f,%d,%.4f\n", x, random.IntN(99), 2*x+random.NormFloat64())
	}
	cache := &lab.Cache{Progressed: func() {}}
	defer cache.Close()
	s := own(t, csv.String(), lab.Settings{"plot": "residuals"})
	for _, name := range []string{"z", "x", "x"} {
		s = choose(t, s, "predictors", name)
		want := labtest.Scene(t, Experiment, s)
		for unfinished := true; unfinished; {
			scene, err := Experiment.Scene(t.Context(), s, i18n.English, cache)
			if err != nil {
				t.Fatal(err)
			}
			labtest.Check(t, want, 0, scene.Facts)
			if scene.Outdated != (scene.Facts == nil) {
				t.Fatalf("outdated: %t, with the facts %v", scene.Outdated, scene.Facts)
			}
			unfinished = scene.Unfinished
		}
		qq := want.Figures[1].Layers[1].(figure.Points)
		middle := len(qq.X) * 3 / 4
		if len(qq.X) > 500 || math.Abs(qq.X[middle]-qq.Y[middle]) > 0.1 {
			t.Errorf("%d points, of which one lies at %v, %v", len(qq.X), qq.X[middle], qq.Y[middle])
		}
	}
}

func TestAWideTableOffersAList(t *testing.T) {
	var columns []table.Column
	for j := range 2 * mostTicks {
		columns = append(columns, table.Column{Name: fmt.Sprint("v", j), Numbers: []float64{1.5, 2, float64(j), 7}})
	}
	s := Experiment.UseTable(Experiment.Opening(), lab.NewTable(table.New("wide.csv", columns...)), lab.Roles{})
	s = choose(t, choose(t, s, "add_predictor", "v30"), "predictors", "v0")
	if got := predictors.Get(s); !slices.Equal(got, []string{"v30"}) {
		t.Errorf("the predictors are %q", got)
	}
}
