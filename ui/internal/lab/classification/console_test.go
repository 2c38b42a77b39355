package classification_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/cli"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/language"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/logistic"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/network"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

func TestTheWindowAgreesWithTheConsole(t *testing.T) {
	const shuttle = "challenger.csv --y failure --x temperature"
	for _, c := range []struct {
		model, arguments string
		experiment       *lab.Experiment
		settings         lab.Settings
		fact             string
	}{
		{"logistic", shuttle, logistic.Experiment, nil, "best_log_likelihood"},
		{"logistic", shuttle + " --ridge 2", logistic.Experiment, lab.Settings{"ridge": 2}, "best_log_likelihood"},
		{
			"logistic", "penguins.csv --y species --x bill_length_mm,flipper_length_mm",
			network.Experiment, lab.Settings{"source": "penguins", "held_out": 0}, "linear_log_likelihood",
		},
		{"ngram", "village.en.txt --order 2", language.Experiment, nil, "log_likelihood"},
	} {
		var output, messages bytes.Buffer
		command := "fit " + c.model + " ../../../../assets/data/" + c.arguments + " --json"
		if cli.Run(strings.Fields(command), &output, &messages) != 0 {
			t.Fatal(messages.String())
		}
		var console struct {
			LogLikelihood float64         `json:"log_likelihood"`
			StdErrors     json.RawMessage `json:"std_errors"`
		}
		if err := json.Unmarshal(output.Bytes(), &console); err != nil {
			t.Fatal(err)
		}
		scene := labtest.Show(t, c.experiment, c.settings)
		labtest.Check(t, scene, 1e-9, labtest.Facts{c.fact: console.LogLikelihood})
		if c.arguments != shuttle {
			continue
		}
		var want []float64
		if err := json.Unmarshal(console.StdErrors, &want); err != nil {
			t.Fatal(err)
		}
		got := []float64{scene.Estimates.Rows[0].StdError, scene.Estimates.Rows[1].StdError}
		if !floats.EqualApprox(got, want, 1e-9) {
			t.Errorf("the window has the standard errors %v, and the console %v", got, want)
		}
	}
}
