package labtest

import (
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// AtLevel is [Show] at another confidence level. The usual level is computed first, in the same
// cache, so that a result whose key lacks the level comes out wrong.
func AtLevel(tb testing.TB, e *lab.Experiment, settings lab.Settings, level float64) (scene lab.Scene) {
	tb.Helper()
	usual, cache := State(tb, e, settings), &lab.Cache{Restarts: Restarts}
	for _, s := range []lab.State{usual, usual.WithLevel(level)} {
		request := lab.Request{Experiment: e, State: s, Lang: i18n.English, Estimates: true}
		var err error
		scene, err = request.Scene(tb.Context(), cache)
		if err != nil {
			tb.Fatal(err)
		}
	}
	if !e.HasIntervals || scene.Estimates.Level != level {
		tb.Errorf("the level cannot be chosen, or the table of estimates has %v", scene.Estimates.Level)
	}
	return scene
}
