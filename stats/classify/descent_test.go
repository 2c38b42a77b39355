package classify

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestNewtonDescendsFromAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for _, l := range []*Logistic{logistic(challenger(), 0), logistic(challenger(), 2), logistic(species(), 0)} {
		best := emtest.Must(l.Fit(t.Context()))
		for trial := range 60 {
			start := randomWeights(len(best.Weights), math.Pow(10, float64(trial%4)), random)
			path := emtest.Must(l.Newton(t.Context(), start, 100))
			var heights []float64
			for _, w := range path.Params {
				heights = append(heights, -l.Loss(w))
			}
			emtest.NeverFalls(t, heights)
			check.AllClose(t, "start", path.Params[0], start, 0)
			if w, _ := path.Last(); path.Stop != stats.Converged || !floats.EqualApprox(w, best.Weights, 1e-3) {
				t.Fatalf("from %v: %v at %v", start, path.Stop, w)
			}
		}
	}
}

func TestHowPathsEnd(t *testing.T) {
	apart := logistic(Data{[][]float64{{1, 2, 3, 4, 5, 6}}, []int{0, 0, 0, 1, 1, 1}}, 0)
	// Here the weights swing between two sides of exactly equal loss.
	even := logistic(Data{[][]float64{{1, 2, 1, 2}}, []int{0, 0, 1, 1}}, 0)
	shuttle := logistic(challenger(), 0)
	for name, c := range map[string]struct {
		model *Logistic
		rate  float64
		want  stats.Stop
	}{
		"slow":                  {shuttle, 0.01, stats.StepLimit},
		"good":                  {shuttle, 4, stats.Converged},
		"swinging":              {shuttle, 20, stats.Diverged},
		"wild":                  {shuttle, 1e6, stats.Diverged},
		"even swing":            {even, 12, stats.Diverged},
		"exploding":             {logistic(challenger(), 100), 10, stats.Diverged},
		"separated":             {apart, 1, stats.Separated},
		"separated, long steps": {apart, 1e4, stats.Separated},
	} {
		path := emtest.Must(c.model.Descend(t.Context(), Weights{1, 0}, c.rate, 200))
		if path.Stop != c.want || path.Steps() < 3 {
			t.Errorf("%s: %v after %d steps", name, path.Stop, path.Steps())
		}
		for step, w := range path.Params[:path.Steps()] {
			check.Close(t, name+" log L", path.LogLikelihood[step], c.model.LogLikelihood(w), 0)
			emtest.AllNear(t, name+" step", path.Params[step+1],
				floats.AddScaledTo(c.model.Zero(), w, -c.rate, c.model.Gradient(w)), 1e-9)
		}
	}
	path := emtest.Must(apart.Newton(t.Context(), apart.Zero(), 100))
	if _, last := path.Last(); path.Stop != stats.Separated || last < -1e-6 {
		t.Errorf("Newton on separated classes: %v at %v", path.Stop, last)
	}
	check.Refused(t, "start", check.Err(apart.Newton(t.Context(), Weights{1}, 5)), stats.ErrShape)
	check.Refused(t, "rate", check.Err(apart.Descend(t.Context(), apart.Zero(), 0, 5)),
		&stats.DomainError{Name: "rate", Domain: "(0, 1e6]"})
}
