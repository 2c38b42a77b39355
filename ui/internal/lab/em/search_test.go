package em

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// fullScenes computes scenes with as many starts as the window tries.
func fullScenes(t *testing.T, e *lab.Experiment) func(lab.State) lab.Scene {
	var cache lab.Cache
	return func(s lab.State) lab.Scene {
		scene, err := e.Scene(t.Context(), s, i18n.English, &cache)
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}
}

// The console fits with the zero options.
func TestMixtureAgreesWithTheConsole(t *testing.T) {
	show := fullScenes(t, Mixture)
	s := labtest.State(t, Mixture, lab.Settings{"source": "penguins", "components": 5})
	want, err := mixture.Fit(t.Context(), s.Data.Numbers(), 5, mixture.Options{})
	if err != nil {
		t.Fatal(err)
	}
	model, logL := want.Last()
	scene := show(s)
	labtest.Check(t, scene, 1e-9, labtest.Facts{"best_log_likelihood": logL})
	labtest.Check(t, show(scene.Action(bestStart)(s)), 1e-4, labtest.Facts{"log_likelihood": logL})

	wantBIC := model.BIC(mixture.Full, logL, s.Data.Rows())
	charted := scene.Figures[2].Layers[1].(figure.Line).Y[4]
	if math.Abs(charted-wantBIC) > 1e-6 {
		t.Errorf("the chart has BIC %v, want %v", charted, wantBIC)
	}
}

func TestHMMAgreesWithTheConsole(t *testing.T) {
	s := labtest.State(t, HiddenMarkov, lab.Settings{"source": "geyser", "states": 3})
	want, err := hmm.Fit(t.Context(), hmm.Sequence{Values: s.Data.Columns[0].Values}, 3, hmm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	_, logL := want.Last()
	labtest.Check(t, fullScenes(t, HiddenMarkov)(s), 1e-6, labtest.Facts{"best_log_likelihood": logL})
}

func TestACancelledMixtureShowsNoDataError(t *testing.T) {
	cache := &lab.Cache{Progressed: func() {}}
	defer cache.Close()
	s := labtest.State(t, Mixture, lab.Settings{"source": "simulated", "n": 100_000, "components": 8})
	if _, err := Mixture.Scene(t.Context(), s, i18n.English, cache); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	scene, err := Mixture.Scene(ctx, dragMean(s, lab.Pointer{X: 1, Y: 1}), i18n.English, cache)
	if !errors.Is(err, context.Canceled) && scene.Notice.Warning {
		t.Errorf("notice %q, error %v", scene.Notice.Text, err)
	}
}
