package explain

import (
	"errors"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// List joins names for a message, and cuts a long list short.
func List(names []string) string {
	const most = 25
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, runewidth.Truncate(printable(name), excerptWidth, "…"))
	}
	if len(names) > most {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

var modelRowKeys = map[model.Problem]string{
	model.NotFinite:    "model.row.not_finite",
	model.Impossible:   "model.row.impossible",
	model.BadArgument:  "model.row.argument",
	model.BadWeight:    "model.row.weight",
	model.Truncated:    "model.row.truncated",
	model.CensoredBoth: "model.row.censored_both",
}

// ModelRow says what is wrong with a value, which stands in the given line of a file.
func ModelRow(e *model.RowError, file string, line int) error {
	key, name := modelRowKeys[e.Problem], e.Name
	if family, found := dist.Lookup(name); found && e.Problem == model.Impossible {
		name = signature(name)
		switch values := family.Values(); {
		case values.Contains(e.Value):
		case family == dist.Bernoulli:
			key = "model.row.not_outcome"
		case family == dist.Beta:
			key = "model.row.not_share"
		case values.Whole:
			key = "model.row.not_count"
		default:
			key = "model.row.not_positive"
		}
	}
	return i18n.NewError(key, "file", file, "row", strconv.Itoa(line), "name", name, "value", exact(e.Value), "cause",
		e)
}

// likelihoodError explains the errors of package mle. It returns nil for any other.
func likelihoodError(err error) error {
	if e, ok := errors.AsType[*mle.NameError](err); ok {
		key, nearest := "model.unknown_name", syntax.Nearest(e.Name, e.Known)
		if nearest != "" {
			key = "model.misspelt_name"
		}
		return i18n.NewError(key, "name", e.Name, "nearest", nearest, "known", List(e.Known), "cause", err)
	}
	if _, ok := errors.AsType[*mle.ImpossibleError](err); ok {
		return i18n.NewError("model.impossible", "cause", err)
	}
	for cause, key := range map[error]string{
		mle.ErrNoDistribution: "model.no_distribution",
		mle.ErrWeights:        "model.weights_not_counts",
		mle.ErrNotOrdinary:    "model.not_ordinary",
		mle.ErrFixed:          "model.tests_fixed",
		mle.ErrTwoDerived:     "model.tests_two_derived",
	} {
		if errors.Is(err, cause) {
			return i18n.NewError(key, "cause", err)
		}
	}
	return nil
}
