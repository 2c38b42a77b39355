package missing

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/missing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// problem is a model on its incomplete data, with how to speak of it and how to draw it.
type problem struct {
	model missing.Model
	// fit is the maximum.
	fit *missing.Fit
	// quantities are what is read out. The first is the model's first parameter.
	quantities []quantity
	// parameters holds the key of each parameter's name.
	parameters []string
	// expected is the number that stands for an E-step, as a function of the complete data.
	expected quantity
	words    words

	observations, incomplete float64
	start                    func(lab.State) []float64
	// draw sets the expected complete data beside those that were seen.
	draw func(*view) figure.Figure
	// eachRow, if set, visits each row of the table with its value, or else the value expected at theta.
	eachRow func(theta []float64, visit func(index int, value float64))
}

// quantity is a function of the parameters. name is that of its facts, and label a message key.
type quantity struct {
	name, label string
	of          func(theta []float64) float64
}

func element(k int) func([]float64) float64 { return func(list []float64) float64 { return list[k] } }

// words holds the keys of the messages that depend on the kind of data.
type words struct{ afterE, afterM, dropped, filled, shortcuts string }

// readRows returns the rows in use, in the order in which they are hidden from the end.
func readRows(r *lab.Run, key rowsKey) lab.Outcome[[]row] {
	return lab.Compute(r, lab.Job[[]row]{
		Name: "rows", Key: key,
		Do: func(context.Context, func([]row)) ([]row, error) {
			rows, err := key.read()
			switch key.kind {
			case lifetimesKind:
				slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.value, b.value) })
			case pairsKind:
				slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.companion, b.companion) })
			}
			return rows, err
		},
	})
}

// pose returns the problem in which a share of the complete rows is hidden.
func pose(r *lab.Run, job string, key rowsKey, rows []row, share float64) lab.Outcome[*problem] {
	return lab.Compute(r, lab.Job[*problem]{
		Name: job, Key: [2]any{key, share},
		Do: func(ctx context.Context, _ func(*problem)) (p *problem, err error) {
			switch key.kind {
			case linkageKind:
				p, err = linkageProblem(key, rows)
			case bloodKind:
				p, err = bloodProblem(key, rows)
			case lifetimesKind:
				p, err = lifetimesProblem(key, rows, share)
			case pairsKind:
				p, err = pairsProblem(key, rows, share)
			}
			if err == nil {
				p.fit, err = missing.Maximise(ctx, p.model)
			}
			return p, key.explain(err)
		},
	})
}

// kept returns how many of the complete rows stay so when a share is hidden.
func kept(complete int, share float64, fewest int) int {
	return min(max(int(math.Round((1-share)*float64(complete))), fewest), complete)
}

// explain says why the rows have no estimate.
func (k rowsKey) explain(err error) error {
	_, isConstant := errors.AsType[*stats.ConstantError](err)
	switch {
	case errors.Is(err, missing.ErrAllCensored):
		return i18n.NewError("em.missing.all_censored")
	case errors.Is(err, missing.ErrUnbounded) && k.kind == lifetimesKind:
		return i18n.NewError("em.missing.all_zero")
	case errors.Is(err, missing.ErrUnbounded):
		return i18n.NewError("em.missing.on_a_line")
	case isConstant:
		return i18n.NewError("em.missing.no_slope", "column", k.cells.Columns[k.companion])
	}
	return explain.Fit(err, nil)
}
