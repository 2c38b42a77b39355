package likelihood

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/internal/tosses"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// O-rings were damaged on 7 of 23 flights (Dalal, Fowlkes and Hoadley 1989).
func TestOutcomesFromASample(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "challenger", "hold_ratio": true})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{"estimate": 7.0 / 23})
	s = Experiment.Change(s, tosses.N.Set(s, 46))
	if s.Data.Rows() != 0 || tosses.Heads.Int(s) != 14 {
		t.Errorf("after moving n: %d rows, k = %d", s.Data.Rows(), tosses.Heads.Int(s))
	}
}

func TestWhichOutcomeIsHeads(t *testing.T) {
	for classes, want := range map[[2]string]float64{
		{"H", "T"}: 0.75, {"0", "1"}: 0.25, {"no", "yes"}: 0.25,
		{"뒤", "앞"}: 0.25, {"F", "T"}: 0.25, {"a", "b"}: 0.25,
	} {
		s := labtest.OwnLabelled(t, Experiment, classes[:], []int{0, 0, 1, 0})
		labtest.Check(t, labtest.Scene(t, Experiment, s), 0, labtest.Facts{"estimate": want})
	}
	for class, want := range map[string]float64{"H": 1, "0": 0} {
		s := labtest.OwnLabelled(t, Experiment, []string{class}, make([]int, 1_000_000))
		labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-15, labtest.Facts{
			"estimate": want, "exact_area": 1.0 / 1_000_001,
		})
	}
}

func TestEachRowHasItsTerm(t *testing.T) {
	s := labtest.OwnLabelled(t, Experiment, []string{"H", "T"}, []int{0, 0, 1, 0})
	columns := labtest.Scene(t, Experiment, guess.Set(s, 0.1)).PerRow()
	for i, want := range [][]float64{{0.1, 0.1, 0.9, 0.1}, {0.75, 0.75, 0.25, 0.75}} {
		if !floats.EqualApprox(columns[i].Numbers, figure.Apply(want, math.Log), 1e-14) {
			t.Errorf("%+v, want the logarithms of %v", columns[i], want)
		}
	}
}
