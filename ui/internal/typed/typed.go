// Package typed binds a model that the user has typed to a table, for the window and the command
// line alike, and puts its results into words. Every error but a context's is a message.
package typed

import (
	"context"
	"errors"
	"strconv"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Model is a typed model on the rows of a table that have a value in every column that it uses.
type Model struct {
	*model.Model
	Syntax *syntax.Model
	// Uses lists the names that are data. Columns holds their values, in the same order.
	Uses    []Use
	Columns []model.Column
	// Selection says which rows of the table are used.
	Selection table.Selection
	// BindingTime is the part of Read that belongs to the fit, and not to reading the table.
	BindingTime time.Duration

	table *table.Table
}

// Read binds a text to a table. Dates become a spreadsheet's serial numbers. The error for a mistake in
// the text wraps a [*syntax.Error], which has its place and which [explain.Mistake] tells without the place.
func Read(t *table.Table, source string) (*Model, error) {
	m := &Model{table: t}
	var err error
	if m.Syntax, err = syntax.Parse(source); err != nil {
		return nil, m.Explain(err)
	}
	if m.Uses, err = FindUses(t, m.Syntax); err != nil {
		return nil, err
	}
	if err := m.selectColumns(); err != nil {
		return nil, err
	}
	began := time.Now()
	if m.Model, err = model.New(source, m.Columns...); err != nil {
		return nil, m.Explain(err)
	}
	m.BindingTime = time.Since(began)
	if len(m.Uses) == 0 {
		return nil, i18n.NewError("model.no_data", "columns", explain.List(t.Columns))
	}
	return m, nil
}

func (m *Model) selectColumns() error {
	if len(m.Uses) == 0 {
		return nil
	}
	var numbers, labels []int
	for _, use := range m.Uses {
		if use.asLabels {
			labels = append(labels, use.Column)
		} else {
			numbers = append(numbers, use.Column)
		}
	}
	s, err := m.table.SelectAll(numbers, labels)
	if err != nil {
		return err
	}
	m.Selection = table.Selection{Rows: s.Rows, Skipped: s.Skipped, LeftOut: s.LeftOut}
	for _, use := range m.Uses {
		column := model.Column{Name: use.Name}
		if use.asLabels {
			column.Levels = s.Factors[0].Classes
			for _, label := range s.Factors[0].Labels {
				column.Values = append(column.Values, float64(label))
			}
			s.Factors = s.Factors[1:]
		} else {
			column.Values, s.Numbers = s.Numbers[0], s.Numbers[1:]
		}
		if !use.asLabels && m.table.Kind(use.Column) == table.Date {
			floats.AddConst(table.SpreadsheetDays, column.Values)
		}
		m.Columns = append(m.Columns, column)
	}
	return nil
}

// Line returns the number by which messages name one of the rows used.
func (m *Model) Line(row int) int { return m.table.Line(m.Selection.TableRow(row)) }

// Fit is that of package mle, with its errors explained.
func (m *Model) Fit(ctx context.Context, options mle.Options) (*mle.Fit, error) {
	fit, err := m.Model.Fit(ctx, options)
	return fit, m.Explain(err)
}

// Explain turns an error of the model, or of one of its fits, into a message that names rows as the file does.
func (m *Model) Explain(err error) error {
	if _, explained := errors.AsType[*i18n.Error](err); explained {
		return err
	}
	if mistake, ok := errors.AsType[*syntax.Error](err); ok && mistake.Reason == model.NotColumn {
		mistake.Expected = m.table.Columns // the model was given only those that it names
		mistake.Nearest = syntax.Nearest(mistake.Name, m.table.Columns)
	}
	if bad, ok := errors.AsType[*model.RowError](err); ok && len(m.Uses) > 0 {
		return explain.ModelRow(bad, m.table.Name, m.Line(bad.Row))
	}
	if impossible, ok := errors.AsType[*mle.ImpossibleError](err); ok && impossible.Row >= 0 {
		row := strconv.Itoa(m.Line(impossible.Row))
		return i18n.NewError("model.row.never", "file", m.table.Name, "row", row, "cause", err)
	}
	return explain.Fit(err, nil)
}

// ExplainGuess says why log L does not exist at theta. It returns nil if it does.
func (m *Model) ExplainGuess(theta []float64) error {
	_, row := m.Terms(theta)
	if row < 0 {
		return nil
	}
	return i18n.NewError("model.row.guess", "row", strconv.Itoa(m.Line(row)))
}
