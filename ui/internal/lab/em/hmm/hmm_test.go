package hmm

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The expected values come from a sum over all 2⁷ paths.
func TestAgreesWithEveryPath(t *testing.T) {
	tosses, heads, stay := []int{0, 0, 0, 1, 1, 0, 1}, []float64{0.3, 0.9}, 0.7
	var total, best float64
	var second [7]float64
	var bestPath int
	for path := range 1 << len(tosses) {
		p := 0.5
		for i, toss := range tosses {
			state := path >> i & 1
			p *= []float64{heads[state], 1 - heads[state]}[toss]
			if i > 0 {
				p *= []float64{stay, 1 - stay}[state^path>>(i-1)&1]
			}
		}
		total += p
		if p > best {
			best, bestPath = p, path
		}
		for i := range second {
			second[i] += p * float64(path>>i&1)
		}
	}
	s := labtest.OwnLabelled(t, Experiment, []string{"H", "T"}, tosses)
	s = startStay.Set(startEmissions.Set(s, []float64{0.3, 0.7, 0.9, 0.1}), stay)
	scene := labtest.Scene(t, Experiment, s.AtStep(1))
	labtest.Check(t, scene, 1e-12, labtest.Facts{"log_likelihood": math.Log(total), "gain": 0})
	sheet := scene.PerRow()
	for i := range tosses {
		got := []float64{sheet[1].Numbers[i], sheet[2].Numbers[i]}
		want := []float64{second[i] / total, float64(1 + bestPath>>i&1)}
		if !floats.EqualApprox(got, want, 1e-12) {
			t.Errorf("toss %d has the posterior and state %v, want %v", i, got, want)
		}
	}
}

// Both values of log L are hmmlearn's.
func TestOnTheNileAndTheGeyser(t *testing.T) {
	nile := labtest.Show(t, Experiment, Experiment.Presets[0].Set)
	labtest.Check(t, nile, 1e-4, labtest.Facts{
		"log_likelihood": -629.804456, "best_log_likelihood": -629.804456, "changes": 1, "first_change": 1899,
	})
	if !strings.Contains(nile.Notice.Text, "1899") {
		t.Errorf("notice %q", nile.Notice.Text)
	}
	geyser := labtest.Show(t, Experiment, Experiment.Presets[1].Set)
	labtest.Check(t, geyser, 1e-4, labtest.Facts{"log_likelihood": -1092.399468, "stay_1": 0, "converged": 1})
}

func TestMovesOnlyInMSteps(t *testing.T) {
	s, before := Experiment.Opening(), math.Inf(-1)
	for move := range 9 {
		logL := labtest.Scene(t, Experiment, s.AtStep(max(float64(move)-0.5, 0))).Facts["log_likelihood"]
		if move%2 == 1 && logL != before || move%2 == 0 && !(logL > before) {
			t.Errorf("move %d takes log L from %v to %v", move, before, logL)
		}
		before = logL
	}
}

// With 20,000 tosses each standard error is under 0.007.
func TestFindsTheDealer(t *testing.T) {
	if opening := labtest.Show(t, Experiment, nil); opening.Notice.Warning || opening.Facts["agreement"] < 0.85 {
		t.Errorf("opens with agreement %v and %+v", opening.Facts["agreement"], opening.Notice)
	}
	scene := labtest.Show(t, Experiment, lab.Settings{"n": 20_001, "first": 19_802})
	labtest.Check(t, scene, 0.02, labtest.Facts{
		"first_symbol_1": 0.5, "first_symbol_2": 0.95, "stay_1": 0.96, "stay_2": 0.96,
	})
	if f := scene.Figures[0]; !strings.Contains(f.Title, "19,802 to 20,001 of 20,001") || f.X.Max-f.X.Min != shortRows {
		t.Errorf("%q spans %+v", f.Title, f.X)
	}
}

func TestTwinsPartWhenDragged(t *testing.T) {
	s := labtest.State(t, Experiment, Experiment.Presets[2].Set)
	labtest.Warns(t, labtest.Scene(t, Experiment, s), "em.hmm.twins")
	s = Experiment.Change(s, dragEmission(s, lab.Pointer{Index: 2, Y: 0.75}))
	if got := startEmissions.Get(s); !slices.Equal(got, []float64{0.5, 0.5, 0.75, 0.25}) {
		t.Errorf("the start is %v", got)
	}
	scene := labtest.Scene(t, Experiment, s)
	labtest.Check(t, scene, 1e-4, labtest.Facts{"log_likelihood": scene.Facts["best_log_likelihood"]})
}

func TestRemedyReachesTheBestFit(t *testing.T) {
	for _, settings := range []lab.Settings{
		{"source": "geyser", "stay": 0.8},
		{"source": "nile", "emissions": []float64{-1e5, 900}},
	} {
		s := labtest.State(t, Experiment, settings)
		scene := labtest.Scene(t, Experiment, s)
		if !scene.Notice.Warning || scene.Remedy == nil {
			t.Fatalf("%v: %+v", settings, scene.Notice)
		}
		mended := labtest.Scene(t, Experiment, Experiment.Change(s, scene.Action(scene.Remedy)(s)))
		labtest.Check(t, mended, 1e-9, labtest.Facts{"log_likelihood": scene.Facts["best_log_likelihood"]})
	}
}

func TestEdges(t *testing.T) {
	own := func(values ...float64) lab.Scene {
		return labtest.Scene(t, Experiment, labtest.Own(t, Experiment, values))
	}
	labtest.Warns(t, own(), "em.hmm.too_few", "have", 0, "need", 2)
	labtest.Warns(t, own(3), "em.hmm.too_few", "have", 1, "need", 2)
	labtest.Warns(t, own(3, 3, 3), "em.hmm.constant")
	labtest.Warns(t, own(0, 1, 2, 3, 4, 1e6), "em.hmm.collapsed")
	farOff := labtest.Show(t, Experiment, lab.Settings{"source": "nile", "emissions": []float64{-1e5, 900}})
	labtest.Warns(t, farOff, "em.hmm.emptied")
	oneSymbol := labtest.OwnLabelled(t, Experiment, []string{"x"}, []int{0, 0, 0})
	labtest.Warns(t, labtest.Scene(t, Experiment, oneSymbol), "em.hmm.one_symbol")
}

func TestObservesEitherColumn(t *testing.T) {
	numbers := []float64{1, 2, 3, 101, 102, 103}
	s := labtest.OwnLabelled(t, Experiment, []string{"a", "b"}, []int{0, 0, 0, 1, 1, 1}, numbers)
	scene := labtest.Scene(t, Experiment, s)
	labtest.Check(t, scene, 1e-6, labtest.Facts{"mean_1": 2, "mean_2": 102, "first_change": 4})
	// Each state emits its own symbol, and the first stays twice and leaves once.
	symbols := labtest.Scene(t, Experiment, Experiment.Change(s, observesSymbols.Set(s, true)))
	labtest.Check(t, symbols, 1e-6, labtest.Facts{"log_likelihood": math.Log(2. / 3 * 2 / 3 / 3)})
}

func TestLongSequenceRunsInTheBackground(t *testing.T) {
	cache := &lab.Cache{Progressed: func() {}}
	defer cache.Close()
	s := labtest.State(t, Experiment, lab.Settings{"n": 100_000, "states": 4})
	scene, err := Experiment.Scene(t.Context(), s, i18n.English, cache)
	if err != nil || !scene.Unfinished || !(scene.Facts["log_likelihood"] < 0) {
		t.Errorf("unfinished: %t, facts %v, error %v", scene.Unfinished, scene.Facts, err)
	}
}

func TestEveryArrowHasItsOwnLabel(t *testing.T) {
	for k := 2; k <= mostStates; k++ {
		var places []r2.Vec
		for _, layer := range labtest.Show(t, Experiment, lab.Settings{"states": k}).Figures[1].Layers {
			if label, ok := layer.(figure.Label); ok && label.Role != figure.Paper {
				places = append(places, r2.Vec{X: label.X, Y: label.Y})
			}
		}
		if len(places) != k*k {
			t.Errorf("%d states have %d labels", k, len(places))
		}
		for i, place := range places {
			isNear := func(other r2.Vec) bool { return r2.Norm(r2.Sub(place, other)) < nodeRadius }
			if slices.ContainsFunc(places[:i], isNear) {
				t.Errorf("with %d states, two labels meet at %v", k, place)
			}
		}
	}
}
