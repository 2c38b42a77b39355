package glm_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// referenceCase is an entry of testdata/reference.json, which testdata/reference.R writes with R's glm.
type referenceCase struct {
	Name, Family, Link string
	Predictors         []struct {
		Name   string
		Values []float64
		Labels []string
	}
	Y, Trials, Exposure, Weights []float64

	Aliased, Diverging                 []int
	Estimates, StdErrors, P, Low, High []float64
	Totals, FirstRow                   []float64
}

func (c referenceCase) problem() (glm.Data, glm.Options) {
	data := glm.Data{Y: c.Y, Trials: c.Trials, Exposure: c.Exposure, Weights: c.Weights}
	for _, p := range c.Predictors {
		predictor := glm.Predictor{Name: p.Name, Values: p.Values}
		if p.Labels != nil {
			predictor = glm.Factor(p.Name, p.Labels)
		}
		data.Predictors = append(data.Predictors, predictor)
	}
	families := map[string]glm.Family{"normal": glm.Normal, "binomial": glm.Binomial, "poisson": glm.Poisson}
	links := map[string]glm.Link{"logit": glm.Logit, "probit": glm.Probit, "cloglog": glm.CLogLog}
	return data, glm.Options{Family: families[c.Family], Link: links[c.Link]}
}

func within(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g", name, got, want)
	}
}

func TestAgainstR(t *testing.T) {
	var cases []referenceCase
	if err := json.Unmarshal(emtest.Must(os.ReadFile("testdata/reference.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			data, options := c.problem()
			m, err := glm.Fit(t.Context(), data, options)
			if err != nil {
				t.Fatal(err)
			}
			if len(m.Terms) != len(c.Estimates) || m.Separated != (len(c.Diverging) > 0) {
				t.Fatalf("terms %v, separated %v", m.Terms, m.Separated)
			}
			for k := range m.Terms {
				c.checkTerm(t, m, k)
			}
			s := m.Summary()
			totals := []float64{m.LogLikelihood, m.Deviance, m.NullDeviance, m.Pearson, s.AIC(), s.BIC()}
			for i, name := range []string{"log L", "deviance", "null deviance", "Pearson", "AIC", "BIC"} {
				tolerance := 1e-7 * math.Abs(c.Totals[i])
				if m.Family != glm.Normal {
					tolerance += 1e-7
				}
				within(t, name, totals[i], c.Totals[i], tolerance)
			}
			if !m.Separated {
				c.checkFirstRow(t, m, data)
			}
		})
	}
}

func (c referenceCase) checkTerm(t *testing.T, m *glm.Model, k int) {
	term, want := m.Terms[k], glm.Estimated
	if slices.Contains(c.Aliased, k) {
		want = glm.Aliased
	} else if slices.Contains(c.Diverging, k) {
		want = glm.Diverging
	}
	low, high, err := m.Interval(t.Context(), k, 0.95)
	if err != nil || term.State != want {
		t.Fatalf("%+v, %v; want state %v", term, err, want)
	}
	if want != glm.Estimated {
		for _, x := range []float64{term.Estimate, term.StdError, term.P, low, high} {
			if !math.IsNaN(x) {
				t.Errorf("%s has the number %v", term.Name, x)
			}
		}
		return
	}
	tolerance := 1e-6 * c.StdErrors[k]
	within(t, term.Name, term.Estimate, c.Estimates[k], tolerance)
	within(t, term.Name+" standard error", term.StdError, c.StdErrors[k], tolerance)
	within(t, term.Name+" p", term.P, c.P[k], 1e-5*c.P[k])
	within(t, term.Name+" low", low, c.Low[k], tolerance)
	within(t, term.Name+" high", high, c.High[k], tolerance)
}

func (c referenceCase) checkFirstRow(t *testing.T, m *glm.Model, data glm.Data) {
	var values []float64
	for _, p := range data.Predictors {
		values = append(values, p.Values[0])
	}
	prediction, residual := emtest.Must(m.Predict(0.95, values...)), m.Residuals(0)[0]
	tolerance := 1e-6 * c.FirstRow[1]
	within(t, "η", prediction.Eta, c.FirstRow[0], tolerance)
	within(t, "its standard error", prediction.StdError, c.FirstRow[1], tolerance)
	within(t, "Pearson residual", residual.Pearson, c.FirstRow[2], tolerance+1e-6*math.Abs(c.FirstRow[2]))
	within(t, "deviance residual", residual.Deviance, c.FirstRow[3], tolerance+1e-6*math.Abs(c.FirstRow[3]))
}
