// Package design turns chosen columns of a table into the data of a generalised linear
// model, for the window and the command line alike. Every error but a context's is a message.
package design

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// None stands for a role that no column has.
const None = -1

// Roles says what the columns of a table are used for.
type Roles struct {
	Response   int
	Predictors Predictors
	// Each of these may be None. Only the binomial family reads Trials, and only the Poisson reads Exposure.
	Trials, Exposure, Weights int
}

// Design is a model with its data.
type Design struct {
	Options glm.Options
	Data    glm.Data
	// Selection says which rows of the table are used. Its columns are in Data.
	Selection table.Selection
	// Failure and Success are the two values of a binomial response without trials.
	Failure, Success string

	table *table.Table
	roles Roles
}

// Read takes the rows that have a value in every column that is used.
func Read(t *table.Table, roles Roles, options glm.Options) (*Design, error) {
	if options.Family != glm.Binomial {
		roles.Trials = None
	}
	if options.Family != glm.Poisson {
		roles.Exposure = None
	}
	if slices.Contains(roles.Predictors.Columns, roles.Response) {
		return nil, i18n.NewError("glm.response_as_predictor", "column", t.Columns[roles.Response])
	}
	twoOutcomes := options.Family == glm.Binomial && roles.Trials == None
	numbers := []int{roles.Response, roles.Trials, roles.Exposure, roles.Weights}
	var labels []int
	if twoOutcomes && !t.Numeric(roles.Response) {
		numbers[0], labels = None, []int{roles.Response}
	}
	numbers = slices.DeleteFunc(numbers, func(column int) bool { return column == None })
	predictors, s, err := roles.Predictors.Select(t, numbers, labels)
	if err != nil {
		return nil, err
	}
	values := func(column int) []float64 {
		if i := slices.Index(numbers, column); i >= 0 {
			return s.Numbers[i]
		}
		return nil
	}
	d := &Design{Options: options, table: t, roles: roles}
	d.Selection = table.Selection{Rows: s.Rows, Skipped: s.Skipped, LeftOut: s.LeftOut}
	d.Data = glm.Data{
		Predictors: predictors, Y: values(roles.Response),
		Trials: values(roles.Trials), Exposure: values(roles.Exposure), Weights: values(roles.Weights),
	}
	switch {
	case labels != nil:
		err = d.setOutcomes(labelFactor(s.Factors[0]))
	case twoOutcomes:
		err = d.setNumberedOutcomes()
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// setNumberedOutcomes reads a response of 0 and 1, or of two other whole numbers, of which the larger is the success.
func (d *Design) setNumberedOutcomes() error {
	if !slices.ContainsFunc(d.Data.Y, func(y float64) bool { return y != 0 && y != 1 }) {
		d.Failure, d.Success = "0", "1"
		return nil
	}
	outcomes := numberFactor(d.Data.Y, table.Number)
	if len(outcomes.Levels) > 2 || slices.ContainsFunc(d.Data.Y, func(y float64) bool { return y != math.Floor(y) }) {
		return i18n.NewError("glm.counts_need_trials", "column", d.Response(), "cause", ErrNoTrials)
	}
	return d.setOutcomes(outcomes)
}

// ErrNoTrials is the cause of refusing a binomial response that holds counts, when no column gives the trials.
var ErrNoTrials = errors.New("design: counts without trials")

func (d *Design) setOutcomes(outcomes glm.Predictor) error {
	levels := outcomes.Levels
	switch {
	case len(levels) == 1:
		return i18n.NewError("fit.one_class_in", "column", d.Response())
	case len(levels) > 2:
		return i18n.NewError("glm.not_two_outcomes", "column", d.Response(), "have", len(levels),
			"first", levels[0], "second", levels[1], "third", levels[2])
	}
	d.Data.Y, d.Failure, d.Success = outcomes.Values, levels[0], levels[1]
	return nil
}

// Response returns the name of the response's column.
func (d *Design) Response() string { return d.table.Columns[d.roles.Response] }

// Fit fits the model. A value that it cannot use is named by its row in the file.
func (d *Design) Fit(ctx context.Context) (*glm.Model, error) {
	terms := 1
	for _, p := range d.Data.Predictors {
		terms += len(p.Terms())
	}
	if terms > glm.MaxTerms {
		return nil, i18n.NewError("cli.too_many_coefficients", "have", terms, "limit", glm.MaxTerms)
	}
	m, err := glm.Fit(ctx, d.Data, d.Options)
	bad, inRow := errors.AsType[*glm.RowError](err)
	if !inRow {
		return m, explain.Fit(err, nil)
	}
	column := d.roles.Response
	switch bad.Problem {
	case glm.BadTrials:
		column = d.roles.Trials
	case glm.BadExposure:
		column = d.roles.Exposure
	case glm.BadWeight:
		column = d.roles.Weights
	}
	line := d.table.Line(d.Selection.TableRow(bad.Row))
	return nil, explain.GLMRow(bad, d.table.Name, line, d.table.Columns[column])
}
