package model_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
)

// textbookCase is an entry of testdata/textbook.json, which testdata/textbook.py writes with SciPy.
type textbookCase struct {
	Name, Text, Status   string
	Columns              []textbookColumn
	LogLikelihood        float64
	Estimates, StdErrors map[string]float64
	Intervals            map[string][2]float64
	Findings             map[string]string
}

type textbookColumn struct {
	Name   string
	Values []float64
	Labels []string
}

func textbook(t testing.TB) []textbookCase {
	var cases []textbookCase
	if err := json.Unmarshal(emtest.Must(os.ReadFile("testdata/textbook.json")), &cases); err != nil {
		t.Fatal(err)
	}
	return cases
}

func (c textbookCase) model() *model.Model {
	var columns []model.Column
	for _, column := range c.Columns {
		if column.Labels != nil {
			columns = append(columns, model.Labels(column.Name, column.Labels...))
		} else {
			columns = append(columns, model.Numbers(column.Name, column.Values...))
		}
	}
	return emtest.Must(model.New(c.Text, columns...))
}

func within(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g", name, got, want)
	}
}

var seeds = flag.Uint64("seeds", 1, "multiplies the number of random cases, for a harder and slower test")

func TestTextbookModelsAgainstSciPy(t *testing.T) {
	for _, c := range textbook(t) {
		t.Run(c.Name, func(t *testing.T) {
			m := c.model()
			for seed := range *seeds {
				fit, err := m.Fit(t.Context(), mle.Options{Seed: seed})
				if err != nil {
					t.Fatal(err)
				}
				c.check(t, emtest.Must(fit.WithIntervals(t.Context(), mle.IntervalOptions{})))
				if t.Failed() {
					t.Fatalf("seed %d: %v", seed, fit.Estimates)
				}
			}
		})
	}
}

func (c textbookCase) check(t *testing.T, fit *mle.Fit) {
	if fit.Status.String() != c.Status {
		t.Errorf("status %v, want %s", fit.Status, c.Status)
	}
	switch c.Status {
	case "unbounded":
	case "no_maximum": // the limit is approached only as far as the formula keeps its digits
		within(t, "log L", fit.LogLikelihood, c.LogLikelihood, 1e-4)
	default:
		within(t, "log L", fit.LogLikelihood, c.LogLikelihood, 1e-6)
	}
	for name, want := range c.Findings {
		if got := fit.Estimate(name).Finding.String(); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	for name, want := range c.Estimates {
		within(t, name, fit.Estimate(name).Value, want, max(1e-5*c.StdErrors[name], 1e-8*math.Abs(want)))
	}
	for name, want := range c.StdErrors {
		within(t, "the standard error of "+name, fit.Estimate(name).StdError, want, 2e-4*want)
	}
	for name, want := range c.Intervals {
		within(t, "the low end of "+name, fit.Estimate(name).Low, want[0], 1e-4*c.StdErrors[name])
		within(t, "the high end of "+name, fit.Estimate(name).High, want[1], 1e-4*c.StdErrors[name])
	}
}
