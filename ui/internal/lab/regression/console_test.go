package regression_test

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/cli"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression/overfitting"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression/squares"
)

func TestTheWindowAgreesWithTheConsole(t *testing.T) {
	const cars, motorcycle = "cars.csv --x speed --y dist", "mcycle.csv --x times --y accel"
	allRows := func(degree, ridge float64) lab.Settings {
		return lab.Settings{"source": "motorcycle", "hold_out": false, "degree": degree, "ridge": ridge}
	}
	for _, c := range []struct {
		arguments  string
		experiment *lab.Experiment
		settings   lab.Settings
		fact       string
	}{
		{cars, squares.Experiment, nil, "best_log_likelihood"},
		{cars + " --noise laplace", squares.Experiment, lab.Settings{"noise": "laplace"}, "best_log_likelihood"},
		{cars + " --degree 0", squares.Experiment, lab.Settings{"model": "constant"}, "best_log_likelihood"},
		{motorcycle + " --degree 5", overfitting.Experiment, allRows(5, 0), "log_likelihood"},
		{motorcycle + " --degree 9 --ridge 2", overfitting.Experiment, allRows(9, 2), "log_likelihood"},
	} {
		var output, messages bytes.Buffer
		command := "fit regression ../../../../assets/data/" + c.arguments + " --json"
		if cli.Run(strings.Fields(command), &output, &messages) != 0 {
			t.Fatal(messages.String())
		}
		var console struct {
			Coefficients  []float64 `json:"coefficients"`
			LogLikelihood float64   `json:"log_likelihood"`
		}
		if err := json.Unmarshal(output.Bytes(), &console); err != nil {
			t.Fatal(err)
		}
		scene := labtest.Show(t, c.experiment, c.settings)
		labtest.Check(t, scene, 1e-9, labtest.Facts{c.fact: console.LogLikelihood})
		for i, want := range console.Coefficients {
			if got := scene.Estimates.Rows[i]; math.Abs(got.Value/want-1) > 1e-9 {
				t.Errorf("%s: the window has %+v, and the console %v", c.arguments, got, want)
			}
		}
	}
}
