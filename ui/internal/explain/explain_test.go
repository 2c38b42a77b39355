package explain

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/stats/coin"
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func TestFit(t *testing.T) {
	for cause, word := range map[error]string{
		&stats.ConstantError{Column: 1}:      `"dose"`,
		&stats.ConstantError{Column: 8}:      `"9"`,
		&stats.TooFewError{Have: 6, Need: 7}: "7",
		&stats.DomainError{Value: 1.0000001}: "1.0000001",
		&stats.DomainError{Value: 12345678}:  "12345678",
		stats.ErrOneClass:                    `"passed"`,
		stats.ErrSingular:                    `"age", "dose"`,
		stats.ErrNotFinite:                   "",
		stats.ErrShape:                       "",
		classify.ErrSeparated:                "",
		regression.ErrExact:                  "",
		errors.New("out of luck"):            "out of luck",
		coin.ErrImpossible:                   "",
	} {
		err := Fit(fmt.Errorf("wrapped: %w", cause), []string{"age", "dose", "passed"})
		english, korean := i18n.English.Explain(err), i18n.Korean.Explain(err)
		named := strings.Contains(english, word) && strings.Contains(korean, word)
		if !errors.Is(err, cause) || english == korean || !named {
			t.Errorf("%v: %q, %q", cause, english, korean)
		}
	}
}

func TestCancellationPassesThrough(t *testing.T) {
	both := errors.Join(context.Canceled, stats.ErrNotFinite)
	for _, err := range []error{nil, context.Canceled, context.DeadlineExceeded, both} {
		got := Fit(err, nil)
		if _, explained := errors.AsType[*i18n.Error](got); explained || !errors.Is(got, err) {
			t.Errorf("%v became %v", err, got)
		}
	}
}
