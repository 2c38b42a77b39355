package missing

import (
	"math"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

func sceneOf(t *testing.T, settings lab.Settings) lab.Scene {
	return labtest.Show(t, Experiment, settings)
}

func withTable(columns ...table.Column) lab.State {
	cells := table.New("own.csv", columns...)
	return Experiment.UseTable(Experiment.Opening(), lab.NewTable(cells), input.Suggest(cells)).AtStep(lab.End)
}

func numbers(name string, values ...float64) table.Column {
	return table.Column{Name: name, Numbers: values}
}

// Dempster, Laird and Rubin (1977), table 1.
func TestLinkageMoveByMove(t *testing.T) {
	for move, want := range map[int]labtest.Facts{
		1:       {"expected": 25, "estimate_theta": 0.5},
		2:       {"expected": 25, "estimate_theta": 0.608247},
		4:       {"estimate_theta": 0.624321},
		14:      {"error_ratio": 0.132779, "missing_information": 0.132779},
		lab.End: {"estimate_theta": 0.626821, "best_theta": 0.626821},
	} {
		labtest.Check(t, sceneOf(t, lab.Settings{"step": move}), 1e-6, want)
	}
	afterE := sceneOf(t, nil).Figures[2].Table.Footer
	if !slices.Equal(afterE, []string{"1", "25.000", "", "", ""}) {
		t.Errorf("after the first E-step the table ends in %q", afterE)
	}
}

// The values were computed independently.
func TestEndsAndShortcuts(t *testing.T) {
	end := func(source string) lab.Scene { return sceneOf(t, lab.Settings{"source": source, "step": "end"}) }
	labtest.Check(t, end("blood"), 1e-6, labtest.Facts{"estimate_p": 0.213591, "estimate_q": 0.050145})
	labtest.Check(t, end("leukaemia"), 5e-4, labtest.Facts{
		"estimate_mean": 39.889, "filled_mean": 17.095, "missing_information": 12.0 / 21,
	})
	labtest.Check(t, end("ozone"), 1e-4, labtest.Facts{"estimate_mean": 41.5995, "dropped_mean": 42.1293})
	labtest.Check(t, end("ozone"), 5e-3, labtest.Facts{"estimate_variance": 1068.37, "filled_variance": 817.93})
}

// Of the 12 intervals, the study sees 3, 5 and 7 end, and cuts the other nine at 7: (15 + 63)/3 = 26.
func TestHidingMoreSlowsEMDown(t *testing.T) {
	last := 0.0
	for _, share := range []float64{0, 0.25, 0.5, 0.75} {
		scene := sceneOf(t, lab.Settings{"source": "aircondit", "hide": share})
		labtest.Check(t, scene, 1e-12, labtest.Facts{"missing_information": share})
		if scene.Facts["iterations"] <= last {
			t.Errorf("with %v hidden EM takes %v iterations, after %v", share, scene.Facts["iterations"], last)
		}
		last = scene.Facts["iterations"]
	}
	scene := sceneOf(t, lab.Settings{"source": "aircondit", "hide": 0.75})
	labtest.Check(t, scene, 1e-9, labtest.Facts{"best_mean": 26, "unhidden_mean": 1297.0 / 12})
}

func TestOwnTablesAreRecognised(t *testing.T) {
	gap := math.NaN()
	for _, c := range []struct {
		columns []table.Column
		want    labtest.Facts
	}{
		{[]table.Column{numbers("n", 125, 18, 20, 34)}, labtest.Facts{"best_theta": 0.626821}},
		{
			[]table.Column{{Name: "혈액형", Text: []string{"O", "AB", "A", "B"}}, numbers("n", 284, 13, 186, 38)},
			labtest.Facts{"best_p": 0.213591},
		},
		// The total time over the deaths.
		{[]table.Column{numbers("died", 1, 0, 1, 0, 1), numbers("t", 2, 9, 4, 8, 7)}, labtest.Facts{"best_mean": 10}},
		// The line through the complete rows is y = 1 + 0.6x, and the mean of all x is 3.5.
		{
			[]table.Column{numbers("y", 2, 1, 4, 3, gap, gap), numbers("x", 1, 2, 3, 4, 5.5, 5.5)},
			labtest.Facts{"best_mean": 3.1, "dropped_mean": 2.5},
		},
	} {
		labtest.Check(t, labtest.Scene(t, Experiment, withTable(c.columns...)), 1e-6, c.want)
	}
}

func TestGapsAreFilledBesideTheirRows(t *testing.T) {
	s := withTable(numbers("y", math.NaN(), 2, 1, 4, 3), numbers("x", 5.5, 1, 2, 3, 4))
	completed := labtest.Scene(t, Experiment, s).PerRow()[0].Numbers
	if math.Abs(completed[0]-4.3) > 1e-9 || completed[1] != 2 {
		t.Errorf("the completed column is %v, want 1 + 0.6 × 5.5 and then 2", completed)
	}
}

func TestEdgesAreExplained(t *testing.T) {
	gap := math.NaN()
	warns := func(s lab.State, key string, args ...any) {
		t.Helper()
		labtest.Warns(t, labtest.Scene(t, Experiment, s), key, args...)
	}
	warns(withTable(numbers("n", 5, 0, 0, 3)), "em.missing.boundary")
	warns(withTable(numbers("n", 5, 1.5, 0, 3)), "lab.bad_count", "column", "n", "row", "2", "cell", "1.5")
	warns(withTable(numbers("t", 2, 9, 4), numbers("died", 0, 0, 0)), "em.missing.all_censored")
	warns(withTable(numbers("t", 2, -9, 4)), "em.missing.bad_time", "column", "t", "row", "2", "cell", "-9")
	warns(withTable(numbers("y", 2, 4, 6, gap, gap), numbers("x", 1, 2, 3, 7, 9)), "em.missing.on_a_line")
	warns(withTable(numbers("y", 2, 4, 6, gap, gap), numbers("x", 2, 2, 2, 7, 9)), "em.missing.no_slope", "column", "x")
	warns(withTable(table.Column{Name: "words", Text: []string{"a", "b"}}), "em.missing.choose_columns")
	warns(startMean.Set(withTable(numbers("t", 2, 9, 4)), -1), "em.missing.bad_start")
	s := withTable(numbers("t", 2, 9, 4))
	warns(Experiment.Change(s, chosenKind.Set(s, linkageKind)), "em.missing.four_rows", "column", "t", "have", 3)

	crawl := sceneOf(t, lab.Settings{"source": "cars", "hide": 0.85, "step": "end"})
	share := i18n.Percent(crawl.Facts["missing_information"])
	labtest.Warns(t, crawl, "em.missing.crawling", "steps", moves.MostIterations, "share", share)
	labtest.Says(t, sceneOf(t, lab.Settings{"source": "cars"}), i18n.English.Say("em.missing.nothing_missing"))
}

// With nothing in the first class, nothing is pooled, and θ is 34/72.
func TestDraggingACountAndTheStart(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"edit": true})
	scene := labtest.Scene(t, Experiment, s)
	s, _ = Experiment.GestureIn(&scene, s, lab.Move, lab.Pointer{Index: 0, Y: 0.2})
	s, _ = Experiment.GestureIn(&scene, s, dragStart, lab.Pointer{Y: 0.2})
	want := labtest.Facts{"estimate_theta": 0.2, "next_theta": 34.0 / 72, "missing_information": 0}
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, want)
}
