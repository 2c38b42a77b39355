package mixture

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// pickAxis chooses a column in one of the lists of plotted columns.
func pickAxis(t *testing.T, s lab.State, name string, column int) lab.State {
	t.Helper()
	scene := labtest.Scene(t, Experiment, s)
	for _, control := range Experiment.RowsWith(s, &scene) {
		if list, ok := control.(*lab.List); ok && list.Name == name {
			return Experiment.Change(s, list.Pick(s, column))
		}
	}
	t.Fatalf("there is no list %s", name)
	return s
}

// The first component is the setosas, whose means are R's colMeans.
func TestEveryColumnIsFittedWhicheverArePlotted(t *testing.T) {
	s := compare.Set(labtest.State(t, Experiment, Experiment.Presets[4].Set), false)
	sepals := labtest.Scene(t, Experiment, s)
	labtest.Check(t, sepals, 1e-4, labtest.Facts{"mean_x_1": 5.006, "mean_y_1": 3.428})
	s = pickAxis(t, pickAxis(t, s, "x_axis", 2), "y_axis", 3)
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-4, labtest.Facts{
		"mean_x_1": 1.462, "mean_y_1": 0.246, "log_likelihood": sepals.Facts["log_likelihood"],
	})
	if across, up := plotted(pickAxis(t, s, "x_axis", 3)); across != 3 || up != 2 {
		t.Errorf("choosing the other axis's column plots %d and %d", across, up)
	}

	pointer := lab.Pointer{X: 2, Y: 1}
	if got := means(dragMean(s, pointer))[0]; !slices.Equal(got, []float64{5, 3.4, 2, 1}) {
		t.Errorf("the dragged mean is %v", got)
	}
	if got := movePoint(s, pointer).Data.Row(0); !slices.Equal(got, []float64{5.1, 3.5, 2, 1}) {
		t.Errorf("the moved row is %v", got)
	}
	if addPoint(s, pointer).Data != s.Data || sepals.Figures[0].Tap != "" {
		t.Error("a click adds a row that lacks two of its values")
	}
}

func TestTakesTenColumnsAndSuggestsTwo(t *testing.T) {
	random, columns := rand.New(rand.NewPCG(1, 1)), make([][]float64, mostColumns)
	for j := range columns {
		for row := range 100 {
			columns[j] = append(columns[j], random.NormFloat64()+float64(row%2*10))
		}
	}
	s := compare.Set(labtest.Own(t, Experiment, columns...), false)
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-9, labtest.Facts{"weight_1": 0.5, "converged": 1})
	labtest.Check(t, labtest.Scene(t, Experiment, hard.Set(s, true)), 0, labtest.Facts{"mass_1": 50, "converged": 1})
	restored, err := Experiment.Restore(Experiment.Changes(s))
	if err != nil || len(restored.Data.Columns) != mostColumns || restored.Data.Problem != nil {
		t.Errorf("it does not come back whole: %v", err)
	}

	picks := input.Picks(input.Suggest(s.Data.Table.Cells))
	if picks[1] == lab.NoColumn || picks[2] != lab.NoColumn || !input.Offers(picks, 2) || input.Offers(picks, 3) {
		t.Errorf("the suggested columns are %v", picks)
	}
}
