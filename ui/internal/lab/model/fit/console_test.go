package fit_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/cli"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/model/fit"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// consoleFit is what the console program prints of a fit. A number that does not exist is nil.
type consoleFit struct {
	Status        string
	Estimates     map[string]*float64
	StdErrors     map[string]*float64 `json:"std_errors"`
	Intervals     map[string][2]*float64
	LogLikelihood *float64 `json:"log_likelihood"`
	AIC, BIC, N   *float64
	Tests         struct {
		LikelihoodRatio consoleTest `json:"likelihood_ratio"`
		Wald, Score     consoleTest
	}
}

type consoleTest struct{ Statistic, P *float64 }

// facts returns the numbers under the names that a scene has for them.
func (c consoleFit) facts() map[string]*float64 {
	facts := map[string]*float64{"best_log_likelihood": c.LogLikelihood, "aic": c.AIC, "bic": c.BIC, "n": c.N}
	for name, estimate := range c.Estimates {
		facts["estimate_"+name], facts["std_error_"+name] = estimate, c.StdErrors[name]
		facts["low_"+name], facts["high_"+name] = c.Intervals[name][0], c.Intervals[name][1]
	}
	tests := map[string]consoleTest{
		"likelihood_ratio": c.Tests.LikelihoodRatio, "wald": c.Tests.Wald, "score": c.Tests.Score,
	}
	for name, test := range tests {
		facts["statistic_"+name], facts["p_"+name] = test.Statistic, test.P
	}
	return facts
}

// checkAgainstConsole fails unless a model on a file has the very same numbers in the window as in the
// console, or is refused by both.
func checkAgainstConsole(t *testing.T, path, source, tested string) {
	t.Helper()
	contents, readErr := os.ReadFile(path)
	cells, parseErr := table.Parse(t.Context(), path, contents, table.Options{}, nil)
	if err := errors.Join(readErr, parseErr); err != nil {
		t.Fatal(err)
	}
	settings := lab.Settings{"text": source}
	arguments := []string{"fit", "model", path, "--model", source, "--json"}
	if tested != "" {
		settings["detail"], settings["hypothesis"] = "test", tested
		arguments = append(arguments, "--test", tested)
	}
	e := fit.Experiment
	s, err := e.Apply(e.UseTable(e.Opening(), lab.NewTable(cells), e.Input().Suggest(cells)), settings)
	if err != nil {
		t.Fatal(err)
	}
	scene := labtest.Scene(t, e, s)
	var output, messages bytes.Buffer
	if cli.Run(arguments, &output, &messages) != 0 {
		if !scene.Notice.Warning || len(scene.Facts) > 0 {
			t.Errorf("the console says %q, and the window %q", messages.String(), scene.Notice.Text)
		}
		return
	}
	var console consoleFit
	if err := json.Unmarshal(output.Bytes(), &console); err != nil {
		t.Fatal(err)
	}
	labtest.Check(t, scene, 0, labtest.Facts{"status_" + console.Status: 1})
	for name, want := range console.facts() {
		got, exists := scene.Facts[name]
		if want != nil {
			labtest.Check(t, scene, 0, labtest.Facts{name: *want})
		} else if exists && !math.IsInf(got, 0) {
			t.Errorf("%s = %v, but the console has none", name, got)
		}
	}
}

func TestTheWindowAgreesWithTheConsole(t *testing.T) {
	const folder = "../../../../../assets/data/"
	for _, classic := range fit.Experiment.Presets {
		t.Run(classic.Label, func(t *testing.T) {
			s := labtest.State(t, fit.Experiment, classic.Set)
			checkAgainstConsole(t, folder+s.Data.Table.Cells.Name, fit.Experiment.Document().Get(s), "")
		})
	}
	births := folder + lab.BirthWeight.File
	checkAgainstConsole(t, births, "low ~ bernoulli(invlogit(a + b*lwt + c*age + d*smoke))", "c=0, d=0")
	checkAgainstConsole(t, births, "lwt > 130 ~ bernoulli(invlogit(a + b*lwt))", "")
	checkAgainstConsole(t, births, "lwt ~ nromal(m, s)", "")
}
