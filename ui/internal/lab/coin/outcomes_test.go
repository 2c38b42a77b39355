package coin

import (
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// O-rings were damaged on 7 of 23 flights (Dalal, Fowlkes and Hoadley 1989).
func TestOutcomesFromASample(t *testing.T) {
	s := labtest.State(t, Likelihood, lab.Settings{"source": "challenger", "hold_ratio": true})
	labtest.Check(t, labtest.Scene(t, Likelihood, s), 1e-12, labtest.Facts{"estimate": 7.0 / 23})
	if s = Likelihood.Change(s, tosses.Set(s, 46)); s.Data.Rows() != 0 || heads.Int(s) != 14 {
		t.Errorf("after moving n: %d rows, k = %d", s.Data.Rows(), heads.Int(s))
	}
}

func TestWhichOutcomeIsHeads(t *testing.T) {
	for classes, want := range map[[2]string]float64{{"H", "T"}: 0.75, {"0", "1"}: 0.25, {"no", "yes"}: 0.25, {"뒤", "앞"}: 0.25, {"F", "T"}: 0.25, {"a", "b"}: 0.25} {
		s := labtest.OwnLabelled(t, Likelihood, classes[:], []int{0, 0, 1, 0})
		labtest.Check(t, labtest.Scene(t, Likelihood, s), 0, labtest.Facts{"estimate": want})
	}
	for class, want := range map[string]float64{"H": 1, "0": 0} {
		s := labtest.OwnLabelled(t, Likelihood, []string{class}, make([]int, 1_000_000))
		labtest.Check(t, labtest.Scene(t, Likelihood, s), 1e-15, labtest.Facts{"estimate": want, "exact_area": 1.0 / 1_000_001})
	}
}
