package em_test

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/cli"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

type consoleFit struct {
	LogLikelihood float64 `json:"log_likelihood"`
	BIC           float64 `json:"bic"`
}

func fitAtConsole(t *testing.T, model, arguments string) (fit consoleFit) {
	t.Helper()
	var output, messages bytes.Buffer
	command := "fit " + model + " ../../../../assets/data/" + arguments + " --json"
	if cli.Run(strings.Fields(command), &output, &messages) != 0 {
		t.Fatal(messages.String())
	}
	if err := json.Unmarshal(output.Bytes(), &fit); err != nil {
		t.Fatal(err)
	}
	return fit
}

// checkBestFit searches from as many starts as the window does, and then presses "Best restart".
// It returns the scene from before the press.
func checkBestFit(t *testing.T, e *lab.Experiment, settings lab.Settings, want consoleFit) lab.Scene {
	t.Helper()
	var cache lab.Cache
	show := func(s lab.State) lab.Scene {
		scene, err := e.Scene(t.Context(), s, i18n.English, &cache)
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}
	s := labtest.State(t, e, settings)
	scene := show(s)
	labtest.Check(t, scene, 1e-6, labtest.Facts{"best_log_likelihood": want.LogLikelihood})
	press := scene.Action(e.Button("best_start", s, &scene))
	labtest.Check(t, show(e.Change(s, press(s))), 1e-4, labtest.Facts{"log_likelihood": want.LogLikelihood})
	return scene
}

func TestTheMixtureAgreesWithTheConsole(t *testing.T) {
	t.Parallel()
	want := fitAtConsole(t, "mixture", "penguins.csv --x bill_length_mm,flipper_length_mm --components 5")
	scene := checkBestFit(t, mixture.Experiment, lab.Settings{"source": "penguins", "components": 5}, want)
	if charted := scene.Figures[2].Layers[1].(figure.Line).Y[4]; math.Abs(charted-want.BIC) > 1e-6 {
		t.Errorf("the chart has BIC %v, want %v", charted, want.BIC)
	}
}

func TestTheHMMAgreesWithTheConsole(t *testing.T) {
	t.Parallel()
	want := fitAtConsole(t, "hmm", "geyser.csv --x waiting --states 3")
	checkBestFit(t, hmm.Experiment, lab.Settings{"source": "geyser", "states": 3}, want)
}
