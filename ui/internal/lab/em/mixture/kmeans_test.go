package mixture

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The expected values are from R's kmeans.
func TestKMeansOnOldFaithful(t *testing.T) {
	show, s := sharedScenes(t), labtest.State(t, Experiment, lab.Settings{"hard": true})
	end := show(s)
	labtest.Check(t, end, 1e-6, labtest.Facts{
		"sum_of_squares": 8901.768721, "least_sum_of_squares": 8901.768721, "mass_1": 172, "mass_2": 100,
	})
	if sum := floats.Sum(end.PerRow()[0].Numbers); math.Abs(sum-8901.768721) > 1e-6 || end.Notice.Warning {
		t.Errorf("the rows' squares add up to %v, under %+v", sum, end.Notice)
	}
	if shares := sharesOf(show(s.AtStep(1))); floats.Sum(shares) != 272 || floats.Dot(shares, shares) != 272 {
		t.Errorf("the first E-step does not give each point to one mean: %v", shares)
	}
}

// Of three pairs, a start that splits the first leaves 4·5² + 4·½² = 101, and the best 6·½² = 1.5.
func TestKMeansFindsALocalMinimumAndAnEmptyCluster(t *testing.T) {
	from := func(means ...float64) lab.State {
		own := labtest.Own(t, Experiment, []float64{0, 1, 20, 21, 30, 31})
		s, err := Experiment.Apply(own, lab.Settings{"hard": true, "components": 3, "means": means})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	stuck := labtest.Scene(t, Experiment, from(0, 1, 25))
	labtest.Warns(t, stuck, "em.kmeans.higher", "gap", 99.5)
	restarted := labtest.Scene(t, Experiment, stuck.Action(bestStart)(from(0, 1, 25)))
	labtest.Check(t, restarted, 1e-9, labtest.Facts{"sum_of_squares": 1.5})
	labtest.Warns(t, labtest.Scene(t, Experiment, from(0, 25, 1e6)), "em.kmeans.emptied")
	labtest.Warns(t, labtest.Show(t, Experiment, lab.Settings{"hard": true, "source": "blank"}), "em.mixture.no_points")
}

func TestARegionEndsHalfwayBetweenMeans(t *testing.T) {
	square := []r2.Vec{{X: 0, Y: 0}, {X: 4, Y: 0}, {X: 4, Y: 4}, {X: 0, Y: 4}}
	got := nearerPart(square, r2.Vec{X: 0, Y: 1}, r2.Vec{X: 2, Y: 1})
	if want := []r2.Vec{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 4}, {X: 0, Y: 4}}; !slices.Equal(got, want) {
		t.Errorf("corners %v, want %v", got, want)
	}
}
