package glm

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/design"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// quickWork is the greatest rows × terms² of a fit that is done within a frame.
const quickWork = 500_000

// model is a spec with its rows, and later with its fit.
type model struct {
	spec   spec
	design *design.Design
	fit    *glm.Model
	// averages holds the mean of each of a predictor's terms: for a factor, the shares of its levels.
	averages [][]float64
}

// models holds the current model and the kept one, on the rows that both can use.
type models struct {
	cells   *table.Table
	current model
	// kept has no design if there is none, or if keptErr says why it cannot be fitted.
	kept    model
	keptErr error
	// unshared counts the rows that only the kept model's columns rule out.
	unshared int

	test    glm.Test
	testErr error
	// typed is the current model in the language of typed models, or empty if it is too large for that.
	typed string
}

func (m *models) compares() bool { return m.kept.fit != nil }

// rowsKey identifies models on a table.
type rowsKey struct {
	cells *table.Table
	specs string
}

func rowsKeyOf(s lab.State, specs ...spec) rowsKey { return rowsKey{cellsOf(s), fmt.Sprint(specs)} }

// fitModels returns the fits, which are not done while they run in the background.
func fitModels(r *lab.Run) lab.Outcome[*models] {
	cells, specs := cellsOf(r.State), []spec{currentSpec(r.State)}
	if kept.Get(r.State) {
		specs = append(specs, keptSpec(r.State))
	}
	rows := lab.Compute(r, lab.Job[*models]{
		Name: "rows", Key: rowsKeyOf(r.State, specs...), Slow: r.Data.Large(),
		Do: func(context.Context, func(*models)) (*models, error) { return readModels(cells, specs) },
	})
	if !rows.Done || rows.Err != nil {
		return rows
	}
	work := rows.Value.current.work() + rows.Value.kept.work()
	return lab.Compute(r, lab.Job[*models]{
		Name: "fit", Key: rows.Value, Slow: r.Data.Large() || work > quickWork,
		Do: func(ctx context.Context, _ func(*models)) (*models, error) { return rows.Value.fitted(ctx) },
	})
}

func (m *model) read(cells *table.Table) (err error) {
	m.design, err = design.Read(cells, m.spec.Roles, m.spec.Options)
	return err
}

// work returns rows × terms², to which the time of a fit is proportional.
func (m *model) work() int {
	if m.design == nil {
		return 0
	}
	terms := 1
	for _, p := range m.design.Data.Predictors {
		terms += max(len(p.Levels)-1, 1)
	}
	return m.design.Selection.Rows * terms * terms
}

func readModels(cells *table.Table, specs []spec) (*models, error) {
	m := &models{cells: cells, current: model{spec: specs[0]}}
	if m.current.spec.Response == design.None {
		return nil, i18n.NewError("regression.glm.choose_response")
	}
	if err := m.current.read(cells); err != nil {
		return nil, err
	}
	if len(specs) > 1 {
		m.keptErr = m.readKept(specs[1])
	}
	return m, nil
}

// readKept adds the kept model, and narrows both to the rows that they share. After an error nothing has changed.
func (m *models) readKept(s spec) error {
	current, earlier := m.current, model{spec: s}
	if err := earlier.read(m.cells); err != nil {
		return err
	}
	skippedNow, skippedEarlier := current.design.Selection.Skipped, earlier.design.Selection.Skipped
	if !slices.Equal(skippedNow, skippedEarlier) {
		shared := m.cells.WithLeftOut(true, slices.Concat(skippedNow, skippedEarlier)...)
		if err := errors.Join(current.read(shared), earlier.read(shared)); err != nil {
			return err
		}
	}
	m.unshared = m.current.design.Selection.Rows - current.design.Selection.Rows
	m.current, m.kept = current, earlier
	return nil
}

// fitted returns a copy with the fits and their test.
func (m models) fitted(ctx context.Context) (*models, error) {
	if err := m.current.solve(ctx); err != nil {
		return nil, err
	}
	m.typed = typedText(m.cells, m.current)
	if m.kept.design != nil {
		m.keptErr = m.kept.solve(ctx)
	}
	if m.compares() {
		m.test, m.testErr = glm.Compare(ctx, m.kept.fit, m.current.fit)
	}
	return &m, nil
}

func (m *model) solve(ctx context.Context) (err error) {
	m.fit, err = m.design.Fit(ctx)
	if err != nil {
		return err
	}
	sizes := make([]float64, len(m.design.Data.Y))
	for row := range sizes {
		sizes[row] = m.size(row) * valueOrOne(m.design.Data.Weights, row)
	}
	for _, p := range m.design.Data.Predictors {
		m.averages = append(m.averages, termAverages(p, sizes))
	}
	return nil
}

func termAverages(p glm.Predictor, sizes []float64) []float64 {
	if p.Levels == nil {
		return []float64{stat.Mean(p.Values, sizes)}
	}
	shares, total := make([]float64, len(p.Levels)), floats.Sum(sizes)
	for row, index := range p.Values {
		shares[int(index)] += sizes[row] / total
	}
	return shares[1:]
}

// withIndicatorLevels gives a predictor of 0 and 1 those as its levels, since nothing lies between them.
func withIndicatorLevels(p glm.Predictor) glm.Predictor {
	if p.Levels == nil && isIndicator(p.Values) {
		p.Levels = []string{"0", "1"}
	}
	return p
}

func valueOrOne(values []float64, row int) float64 {
	if values == nil {
		return 1
	}
	return values[row]
}

// size returns a row's trials or exposure.
func (m *model) size(row int) float64 {
	return valueOrOne(m.design.Data.Trials, row) * valueOrOne(m.design.Data.Exposure, row)
}

// observed returns a row's response for one trial, or one unit of exposure.
func (m *model) observed(row int) float64 { return m.design.Data.Y[row] / m.size(row) }

// predict returns the fit at each value of one column, with the others at their averages. It is NaN
// where there is none.
func (m *model) predict(level float64, column int, values ...float64) []glm.Prediction {
	points := make([][]float64, len(values))
	for i := range points {
		for j, p := range m.design.Data.Predictors {
			terms := m.averages[j]
			if m.spec.Predictors.Columns[j] == column {
				p.Values = values[i : i+1]
				terms = slices.Concat(p.Columns()...)
			}
			points[i] = append(points[i], terms...)
		}
	}
	predictions, err := m.fit.PredictTerms(level, points)
	if err != nil {
		return slices.Repeat([]glm.Prediction{{Mean: math.NaN(), Low: math.NaN(), High: math.NaN()}}, len(values))
	}
	return predictions
}

// interval is the profile-likelihood interval of a term. Its ends are NaN if it has none.
type interval struct {
	low, high float64
	// failed says that one exists, but could not be computed.
	failed bool
}

type intervalsKey struct {
	fit   *glm.Model
	level float64
}

// profileIntervals returns the intervals of the first terms: of all, unless the rest are still being computed.
func profileIntervals(r *lab.Run, m *model) []interval {
	fit, level := m.fit, r.Level()
	const fitsInProfile = 4 // in the time of as many fits from nothing
	return lab.Compute(r, lab.Job[[]interval]{
		Name: "intervals", Key: intervalsKey{fit, level},
		Slow: r.Data.Large() || fitsInProfile*len(fit.Terms)*m.work() > quickWork,
		Do: func(ctx context.Context, publish func([]interval)) (found []interval, _ error) {
			for term := range fit.Terms {
				low, high, err := fit.Interval(ctx, term, level)
				if ctx.Err() != nil {
					return nil, ctx.Err()
				}
				if err != nil {
					low, high = math.NaN(), math.NaN()
				}
				found = append(found, interval{low, high, err != nil})
				publish(slices.Clone(found))
			}
			return found, nil
		},
	}).Value
}
