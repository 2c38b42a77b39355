package moves

import (
	"context"
	"errors"
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Parameter is one named number of a model.
type Parameter[Model any] struct {
	Name string
	Of   func(Model) float64
}

// Columns returns each parameter along a run.
func Columns[Model any](steps []Model, parameters []Parameter[Model]) []table.Column {
	var columns []table.Column
	for _, p := range parameters {
		columns = append(columns, table.Column{Name: p.Name, Numbers: Along(steps, p.Of)})
	}
	return columns
}

// Estimates lists the parameters after a move. At the end of a run that converged, findErrors
// is called in the background for their standard errors, each in its parameter's place.
func Estimates[Model any](
	r *lab.Run, run stats.Trace[Model], move int,
	parameters []Parameter[Model], findErrors func(context.Context) (Model, error),
) *lab.Estimates {
	model := &run.Params[move/2] // the cache keeps the run, so this pointer identifies the model
	estimates := &lab.Estimates{Note: r.Say("em.estimates.no_maximum")}
	var stdErrors lab.Outcome[Model]
	if move == 2*run.Steps() && run.Stop == stats.Converged {
		stdErrors = lab.Compute(r, lab.Job[Model]{
			Name: "standard errors", Key: model, Slow: true,
			Do: func(ctx context.Context, _ func(Model)) (Model, error) { return findErrors(ctx) },
		})
		estimates.Note = r.Say(errorsNote(stdErrors.Done, stdErrors.Err))
	}
	for _, p := range parameters {
		row := lab.Estimate{Name: p.Name, Value: p.Of(*model), StdError: math.NaN()}
		// A number that is held fixed gets 0.
		if stdErrors.Done && stdErrors.Err == nil && p.Of(stdErrors.Value) > 0 {
			row.StdError = p.Of(stdErrors.Value)
		}
		estimates.Rows = append(estimates.Rows, row)
	}
	return estimates
}

func errorsNote(done bool, err error) string {
	switch {
	case !done:
		return "lab.working"
	case err == nil:
		return "em.estimates.observed"
	case errors.Is(err, stats.ErrSingular):
		return "cli.em.flat"
	case errors.Is(err, stats.ErrNotFinite):
		return "cli.em.too_tight"
	}
	return "cli.em.too_many"
}
