package fit

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

func sceneOf(t *testing.T, settings lab.Settings) lab.Scene {
	return labtest.Show(t, Experiment, settings)
}

// control returns the list or the dial of a name.
func control[T lab.Control](t *testing.T, s lab.State, name string) (found T) {
	t.Helper()
	scene := labtest.Scene(t, Experiment, s)
	for _, c := range Experiment.RowsWith(s, &scene) {
		list, isList := c.(*lab.List)
		dial, isDial := c.(*lab.Dial)
		if isList && list.Name == name || isDial && dial.Name == name {
			return c.(T)
		}
	}
	t.Fatalf("there is no control %q", name)
	return found
}

func choose(t *testing.T, s lab.State, name, option string) lab.State {
	t.Helper()
	list := control[*lab.List](t, s, name)
	return Experiment.Change(s, list.Pick(s, slices.Index(list.Options, option)))
}

func press(t *testing.T, s lab.State, button *lab.Button) lab.State {
	t.Helper()
	scene := labtest.Scene(t, Experiment, s)
	return Experiment.Change(s, scene.Action(button)(s))
}

func withTable(cells *table.Table) lab.State {
	return Experiment.UseTable(Experiment.Opening(), lab.NewTable(cells), input.Suggest(cells))
}

// R's glm and MASS::dose.p give −60.7175 + 34.2703 dose, and an LD50 of 1.771721 ± 0.003858.
func TestItOpensFitted(t *testing.T) {
	scene := sceneOf(t, nil)
	labtest.Check(t, scene, 1e-4, labtest.Facts{"estimate_a": -60.7175, "estimate_b": 34.2703, "gap": 0})
	labtest.Check(t, scene, 1e-6, labtest.Facts{"estimate_ld50": 1.771721, "std_error_ld50": 0.003858})
}

func TestEveryClassicHasTheStatusThatItIsThereToShow(t *testing.T) {
	statuses := map[string]string{"own.classic.tanks": "boundary", "own.classic.unidentified": "unidentified"}
	for _, preset := range Experiment.Presets {
		status, special := statuses[preset.Label]
		if !special {
			status = "regular"
		}
		scene := sceneOf(t, preset.Set)
		if scene.Facts["status_"+status] != 1 || scene.Notice.Warning != special {
			t.Errorf("%s is not %s: %s", preset.Label, status, scene.Notice.Text)
		}
	}
}

// SciPy's gamma.fit, with the profile interval by root finding.
func TestFromAColumnToAGammaByTheLists(t *testing.T) {
	hours := []float64{3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487}
	s := withTable(table.New("own.csv", table.Column{Name: "고장 간격", Numbers: hours}))
	s = choose(t, s, "family", "gamma")
	if source := text.Get(s); source != "`고장 간격` ~ gamma(shape, rate)" {
		t.Errorf("the text is %q", source)
	}
	want := labtest.Facts{"estimate_shape": 0.706493, "low_shape": 0.334301, "high_shape": 1.316981}
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-6, want)
}

func TestEveryFamilyOfTheListsGivesAModel(t *testing.T) {
	cells := table.New("own.csv",
		table.Column{Name: "rate", Numbers: []float64{0.2, 0.5, 0.3, 0.9, 0.6, 0.7}},
		table.Column{Name: "a", Numbers: []float64{0, 1, 0, 1, 1, 0}},
		table.Column{Name: "if", Numbers: []float64{1, 2, 3, 4, 5, 6}},
		table.Column{Name: "p", Text: []string{"u", "u", "u", "v", "v", "v"}})
	for _, family := range typed.Families {
		for _, predictor := range []int{-1, 2, 3} {
			recipe := typed.Recipe{Family: family, Predictor: predictor}
			if family.Discrete() {
				recipe.Response = 1
			}
			source := recipe.Write(cells)
			read := typed.ReadRecipe(cells, source)
			if _, err := bind(cells, source); err != nil || read.Family != family || read.Predictor != predictor {
				t.Errorf("%s is read as %+v: %v", source, read, err)
			}
		}
	}
}

// The mean of the horse kicks is 0.61. Against 0.5, twice the fall is 2(122 log(0.61/0.5) − 22), by hand.
func TestAPinIsAHypothesis(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "horse_kicks", "detail": "test"})
	dial := control[*lab.Dial](t, s, "mean")
	s = dial.TogglePin(dial.Set(s, 0.5))
	want := labtest.Facts{"estimate_mean": 0.5, "statistic_likelihood_ratio": 2 * (122*math.Log(0.61/0.5) - 22)}
	scene := labtest.Scene(t, Experiment, s)
	labtest.Check(t, scene, 1e-7, want)
	const flags = "--model 'deaths ~ poisson(mean); weight by corps_years' --test 'mean=0.5'"
	if !strings.HasSuffix(scene.Code.Command, flags) {
		t.Errorf("the command is %s", scene.Code.Command)
	}
}

// At the end of the interval, the profile has fallen by half of χ²₁'s 3.841459.
func TestDraggingAlongTheProfile(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "aircondit", "quantity": "shape"})
	scene := labtest.Scene(t, Experiment, s)
	s, _ = Experiment.GestureIn(&scene, s, dragGuess, lab.Pointer{X: 1.316981})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-4, labtest.Facts{"gap": 3.841459 / 2})
	labtest.Check(t, labtest.Scene(t, Experiment, press(t, s, fitButton)), 0, labtest.Facts{"gap": 0})
}

// R's glm gives the Poisson an AIC of 2664.01, and MASS::glm.nb the negative binomial 1122.27.
func TestRankingEveryFamily(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "absences", "detail": "compare"})
	s = press(t, choose(t, s, "family", "poisson"), familiesButton)
	scene := labtest.Scene(t, Experiment, s)
	labtest.Check(t, scene, 0.005, labtest.Facts{"aic": 2664.01, "rank": 3})
	s, _ = Experiment.GestureIn(&scene, s, pickModel, lab.Pointer{Index: 1})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 0.005, labtest.Facts{"aic": 1122.27, "rank": 2})
}

func TestModelsOfOtherDataAreNotRanked(t *testing.T) {
	others := "log(hours) ~ normal(m, s)\nhours ~ poisson(m)\nhours ~ nonsense"
	ranking := sceneOf(t, lab.Settings{"source": "aircondit", "detail": "compare", "kept": others}).Figures[1].Table
	for row := 1; row <= 3; row++ {
		if ranking.Cell(row, 2) != "" {
			t.Errorf("%s is ranked, with %s", ranking.Cell(row, 0), ranking.Cell(row, 1))
		}
	}
}

func TestEachTroubleGetsAPlainSentence(t *testing.T) {
	for _, c := range []struct {
		settings lab.Settings
		want     string
	}{
		{lab.Settings{"text": "killed ~ binomial(exposed, "}, "missing after"},
		{lab.Settings{"text": "kiled ~ poisson(m)"}, "Did you mean killed"},
		{lab.Settings{"text": "killed ~ normal(a + b*dse, s)"}, `column "dose"`},
		{lab.Settings{"text": "dose ~ poisson(m)"}, "row 2"},
		{lab.Settings{"text": "dose > 1.8 ~ bernoulli(invlogit(a + b*dose))"}, "no maximum"},
		{lab.Settings{"source": "tanks", "guess": "top=150"}, "row 6"},
		{lab.Settings{"source": "tanks", "guess": "top=150", "pins": "top"}, "row 6"},
	} {
		if notice := sceneOf(t, c.settings).Notice; !notice.Warning || !strings.Contains(notice.Text, c.want) {
			t.Errorf("%v: %+v", c.settings, notice)
		}
	}
}

func TestAMistakeIsUnderlinedAndShowsNoNumbers(t *testing.T) {
	scene := sceneOf(t, lab.Settings{"text": "killed ~ poison(m)"})
	last := scene.Code.Marks[len(scene.Code.Marks)-1]
	if last != (lab.CodeMark{Start: 9, End: 15, Role: figure.Alert}) || !scene.Outdated || len(scene.Facts) > 0 {
		t.Errorf("the mark is %+v, and the facts are %v", last, scene.Facts)
	}
	if scene.Readouts[1].Value != i18n.Undefined {
		t.Errorf("the best log L reads %s", scene.Readouts[1].Value)
	}
}

func TestSimulatedDataComeFromTheGuess(t *testing.T) {
	for _, source := range []string{"beetles", "horse_kicks", "leukaemia", "puromycin"} {
		s := labtest.State(t, Experiment, lab.Settings{"source": source})
		before := labtest.Scene(t, Experiment, s)
		after := labtest.Scene(t, Experiment, press(t, s, simulateButton))
		// Twice the gap is χ² with at most 4 degrees of freedom, whose 99.9% point is 18.5.
		gap := after.Facts["gap"]
		sameData := bytes.Equal(labtest.Pixels(before), labtest.Pixels(after))
		if after.Facts["n"] != before.Facts["n"] || gap <= 0 || 2*gap > 18.5 || sameData {
			t.Errorf("%s: %v observations, at a gap of %v", source, after.Facts["n"], gap)
		}
	}
}

func TestDraggingAPointRefits(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "tanks", "edit": true})
	scene := labtest.Scene(t, Experiment, s)
	s, err := Experiment.GestureIn(&scene, s, lab.Move, lab.Pointer{Index: 0, X: 240})
	if err != nil {
		t.Fatal(err)
	}
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-6, labtest.Facts{"estimate_top": 240})
}

// R's survreg gives log L = −106.57949 with a scale for each group, and −116.40541 with one for both.
func TestTwoGroupsAreComparedByAnEquation(t *testing.T) {
	for _, equal := range []string{"scale[treated] = scale[control]", "scale[treated]/scale[control] = 1"} {
		scene := sceneOf(t, lab.Settings{"source": "leukaemia", "detail": "test", "hypothesis": equal})
		labtest.Check(t, scene, 1e-4, labtest.Facts{"statistic_likelihood_ratio": 2 * (116.40541 - 106.57949)})
		if !strings.HasSuffix(scene.Code.Command, "--test 'difference_of_sides=0'") {
			t.Errorf("the command is %s", scene.Code.Command)
		}
	}
	for _, mistaken := range []string{"shape = shap", "shape = weeks"} {
		scene := sceneOf(t, lab.Settings{"source": "leukaemia", "detail": "test", "hypothesis": mistaken})
		if said := scene.Figures[1].Prose; !strings.Contains(said, "shape, scale[control], scale[treated]") {
			t.Errorf("%s gets %q", mistaken, said)
		}
	}
}

func TestTheNoticeCountsWhatIsCensored(t *testing.T) {
	labtest.Says(t, sceneOf(t, lab.Settings{"source": "leukaemia"}), "Censored: 12.")
}

func TestCountsStartAsPoisson(t *testing.T) {
	s := withTable(table.New("own.csv", table.Column{Name: "days", Numbers: []float64{2, 0, 14, 5}}))
	if source := text.Get(s); source != "days ~ poisson(mean)" {
		t.Errorf("the text is %q", source)
	}
}

func TestTheListsOutlastAHalfTypedLine(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"text": "killed ~ poisson(m)\ncensored above if "})
	if list := control[*lab.List](t, s, "family"); list.Index < 0 || list.Options[list.Index] != "poisson" {
		t.Errorf("the family is option %d", list.Index)
	}
}
