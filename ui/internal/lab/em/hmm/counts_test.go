package hmm

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The expected values are from R: optim on a forward recursion with dpois.
func TestOnTheDiscoveries(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"source": "discoveries", "compare": true})
	scene := labtest.Scene(t, Experiment, s)
	labtest.Check(t, scene, 1e-4, labtest.Facts{
		"log_likelihood": -206.0541, "mean_1": 2.5115, "mean_2": 5.8410, "bic": 435.13405, "best_states": 2,
	})
	terms := scene.PerRow()[3].Numbers
	firstTerm := 5*math.Log(2.511512) - 2.511512 - math.Log(120) // the first count is 5, in the quiet state
	if math.Abs(floats.Sum(terms)+206.0541) > 1e-4 || math.Abs(terms[0]-firstTerm) > 1e-5 {
		t.Errorf("the terms begin with %v and add up to %v", terms[0], floats.Sum(terms))
	}
	if nile, _ := Experiment.Apply(s, lab.Settings{"source": "nile"}); observesCounts(nile) {
		t.Error("the Nile keeps Poisson emissions")
	}
}

func TestAValueThatIsNoCountIsNamed(t *testing.T) {
	s := isPoisson.Set(labtest.Own(t, Experiment, []float64{1, 4, -2, 3}), true)
	notice := labtest.Scene(t, Experiment, s).Notice
	if !notice.Warning || !strings.Contains(notice.Text, `of column "a" holds -2.`) {
		t.Errorf("notice %+v", notice)
	}
}

func TestEachBarHoldsWholeCounts(t *testing.T) {
	bars := countHistogram([]float64{0, 0, 1, 3})
	if !slices.Equal(bars.X, []float64{0, 1, 2, 3}) || !slices.Equal(bars.Y, []float64{0.5, 0.25, 0, 0.25}) {
		t.Errorf("bars %+v", bars)
	}
}
