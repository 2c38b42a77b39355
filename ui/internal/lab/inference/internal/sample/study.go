package sample

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Study is the sample with its model, in one scene.
type Study struct {
	*lab.Run
	Family *Family
	Model  iid.Model
	X      []float64
	// Fit has its intervals. It is nil if there is no one best point, or none yet, and Missing then says so.
	Fit     *mle.Fit
	Missing string
	// Truth is nil unless the data are simulated.
	Truth []float64
}

type problem struct {
	data  *lab.Data
	model iid.Model
	level float64
}

// Study fits the model. If that gives no estimate, it tells the scene why.
func (p *Picker) Study(r *lab.Run, scene *lab.Scene) Study {
	state := r.State
	s := Study{Run: r, Family: p.Family.Get(state), Model: p.Model(state), X: Values(state), Truth: p.Truth(state)}
	key := problem{r.Data, s.Model, r.Level()}
	search := lab.Compute(r, lab.Job[*mle.Fit]{Name: "fit", Key: key, Slow: r.Data.Large(), Do: key.fit})
	bad, impossible := errors.AsType[*model.RowError](search.Err)
	s.Missing = r.Say("inference.no_estimate")
	switch {
	case !search.Done:
		s.Missing, scene.Outdated = r.Say("lab.working"), true
		scene.Tell(s.Missing)
	case len(s.X) == 0:
		scene.Warn(r.Say("inference.no_values"))
	case impossible:
		scene.Warn(s.explainValue(bad))
		p.offerFamily(r, scene)
	case search.Err != nil:
		scene.Warn(r.Explain(search.Err, r.Data.Names(r.Lang)))
	case search.Value.Status.Ordinary():
		s.Fit, s.Missing = search.Value, ""
	case slices.Min(s.X) == slices.Max(s.X):
		scene.Warn(r.Say("inference.all_equal"))
	default:
		scene.Warn(strings.Join(explain.Diagnosis(r.Lang, search.Value), " "))
	}
	return s
}

func (key problem) fit(ctx context.Context, _ func(*mle.Fit)) (*mle.Fit, error) {
	likelihood, err := key.model.Likelihood(key.data.Columns[0].Values)
	if err != nil {
		return nil, err
	}
	fit, err := likelihood.Fit(ctx, mle.Options{})
	if err != nil {
		return nil, err
	}
	return fit.WithIntervals(ctx, mle.IntervalOptions{Level: key.level})
}

func (s Study) explainValue(bad *model.RowError) string {
	key := "inference.not_positive"
	switch allowed := s.Model.Values(); {
	case s.Family == Bernoulli:
		key = "inference.not_outcome"
	case s.Family == Beta:
		key = "inference.not_share"
	case allowed.Whole:
		key = "inference.not_count"
	case allowed.HasMin:
		key = "inference.negative"
	}
	return s.Say(key, "value", i18n.Short(bad.Value), "family", s.Say(s.Family.Label))
}

func (p *Picker) offerFamily(r *lab.Run, scene *lab.Scene) {
	family := lab.Memo(r, "suitable family", r.Data, func() *Family { return p.suitable(Values(r.State)) })
	if family != nil {
		scene.Remedy = p.Remedy
		scene.Offer(p.Remedy, func(s lab.State) lab.State { return p.Family.Set(s, family) })
	}
}

// Value returns log L.
func (s Study) Value(theta ...float64) float64 { return s.Fit.Likelihood().Value(theta) }

// Name returns the name of a parameter.
func (s Study) Name(parameter int) string { return s.Say(s.Family.Parameters[parameter]) }

// Total returns the sum of the values.
func (s Study) Total() float64 {
	return lab.Memo(s.Run, "total", s.Data, func() float64 { return floats.Sum(s.X) })
}

// Placeholder returns a figure that only says why it has nothing to show.
func (s Study) Placeholder(cell figure.Cell, title string) figure.Figure {
	bare := figure.Axis{Max: 1, Bare: true}
	return figure.Figure{Cell: cell, Title: s.Say(title), X: bare, Y: bare, Message: s.Missing}
}

// Row returns an estimate as a row of the table.
func Row(name string, e mle.Estimate) lab.Estimate {
	return lab.Estimate{Name: name, Value: e.Value, StdError: e.StdError, Low: e.Low, High: e.High}
}

// Estimates returns the table of the fit's parameters.
func (s Study) Estimates() *lab.Estimates {
	note := s.Say("inference.estimates_note", "family", s.Say(s.Family.Label))
	estimates := &lab.Estimates{Level: s.Level(), Note: note}
	for j := range s.Family.Parameters {
		estimates.Rows = append(estimates.Rows, Row(s.Name(j), s.Fit.Estimates[j]))
	}
	if s.Fit.Status != mle.Regular {
		estimates.Note += " " + s.Say("inference.estimates_edge")
	}
	return estimates
}

// PerRow returns the function that gives each value's term of log L: at the best fit, and at a guess if there is one.
func (s Study) PerRow(guessLabel string, guess ...float64) func() []table.Column {
	terms := func(label string, theta []float64) table.Column {
		args := s.Model.Args(theta...)
		logDensity := func(x float64) float64 { return s.Model.Family.LogDensity(x, args) }
		return table.Column{Name: s.Say(label), Numbers: figure.Apply(s.X, logDensity)}
	}
	return func() []table.Column {
		columns := []table.Column{terms("inference.term_best", s.Fit.Theta)}
		if guess != nil {
			columns = append(columns, terms(guessLabel, guess))
		}
		return columns
	}
}

// Play gives the scene the player of a simulation, of whose repeats some are ready. While more are to
// come the player can pause the work. Play returns the number of repeats to show.
func Play(r *lab.Run, scene *lab.Scene, ready int, done bool) int {
	shown := min(lab.Repeated(r.State), ready)
	scene.Steps = lab.RepeatSteps(r)
	scene.Steps.Caption = r.Say("repeats.drawn", "count", shown)
	if !done {
		scene.Steps.Last, scene.Steps.Growing = ready, true
	}
	return shown
}
