// Package explain turns the typed errors of the stats packages into messages.
package explain

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Fit returns an [i18n.Error] that says why a fit failed, and still wraps err.
// columnNames are those of the model's x columns in order, followed by that of the
// response or the labels, if any. A cancellation, an error that is already a message,
// and nil are returned as they are.
func Fit(err error, columnNames []string) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	err = placedMistake(err)
	if _, explained := errors.AsType[*i18n.Error](err); explained {
		return err
	}
	if explained := likelihoodError(err); explained != nil {
		return explained
	}
	say := func(key string, args ...any) error { return i18n.NewError(key, append(args, "cause", err)...) }

	if e, ok := errors.AsType[*stats.ConstantError](err); ok {
		name := strconv.Itoa(e.Column + 1)
		if e.Column < len(columnNames) {
			name = columnNames[e.Column]
		}
		return say("fit.constant", "column", name)
	}
	if e, ok := errors.AsType[*stats.TooFewError](err); ok {
		return say("fit.too_few", "have", e.Have, "need", e.Need)
	}
	if e, ok := errors.AsType[*stats.DomainError](err); ok {
		return say("fit.domain", "name", e.Name, "value", exact(e.Value), "domain", e.Domain)
	}
	switch {
	case errors.Is(err, stats.ErrOneClass) && len(columnNames) > 0:
		return say("fit.one_class_in", "column", columnNames[len(columnNames)-1])
	case errors.Is(err, stats.ErrOneClass):
		return say("fit.one_class")
	case errors.Is(err, stats.ErrSingular) && len(columnNames) > 1:
		predictors := columnNames[:len(columnNames)-1]
		return say("fit.singular_in", "columns", `"`+strings.Join(predictors, `", "`)+`"`)
	case errors.Is(err, stats.ErrSingular):
		return say("fit.singular")
	case errors.Is(err, stats.ErrNotFinite):
		return say("fit.not_finite")
	case errors.Is(err, stats.ErrShape):
		return say("fit.shape")
	case errors.Is(err, classify.ErrSeparated):
		return say("fit.separated")
	case errors.Is(err, regression.ErrExact):
		return say("fit.exact")
	case errors.Is(err, glm.ErrNotConverged):
		return say("glm.not_converged")
	case errors.Is(err, glm.ErrDiverges):
		return say("glm.diverges")
	case errors.Is(err, glm.ErrOtherData):
		return say("glm.other_data")
	case errors.Is(err, glm.ErrNotNested):
		return say("glm.not_nested")
	case errors.Is(err, coin.ErrImpossible):
		return say("fit.impossible")
	}
	return say("fit.unknown", "detail", err.Error())
}

// exact writes a value with all its digits, since rounding could move it into its domain.
func exact(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e18 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// NotACount says that a row of a file holds a value that Poisson emissions cannot give.
func NotACount(value float64, column string, line int) error {
	return i18n.NewError("fit.not_a_count", "value", exact(value), "column", column, "row", strconv.Itoa(line))
}
