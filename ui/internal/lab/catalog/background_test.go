package catalog

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// slowStates returns the opening state and, where data are simulated, one with more rows than are drawn.
func slowStates(t *testing.T, e *lab.Experiment) []lab.State {
	states := []lab.State{e.Opening()}
	if e.Input() == nil {
		return states
	}
	for _, source := range e.Input().Sources {
		if source.Random {
			return append(states, labtest.State(t, e, lab.Settings{"source": source.ID, "n": lab.MaxDrawn + 100}))
		}
	}
	return states
}

func checkSameScene(t *testing.T, got, want lab.Scene) {
	t.Helper()
	if got.Summary() != want.Summary() || !reflect.DeepEqual(got.Facts, want.Facts) {
		t.Errorf("got\n%s%v\nwant\n%s%v", got.Summary(), got.Facts, want.Summary(), want.Facts)
	}
	if !bytes.Equal(labtest.Pixels(got), labtest.Pixels(want)) {
		t.Error("the figures differ")
	}
}

// The window's way: slow jobs run in the background, and scenes are cancelled at any moment.
func TestBackgroundWorkEndsInTheSameScene(t *testing.T) {
	eachExperiment(t, func(t *testing.T, e *lab.Experiment) {
		progressed := make(chan struct{}, 1)
		cache := &lab.Cache{Restarts: labtest.Restarts, Progressed: func() {
			select {
			case progressed <- struct{}{}:
			default:
			}
		}}
		defer cache.Close()
		for _, s := range slowStates(t, e) {
			request := lab.Request{Experiment: e, State: s, Lang: i18n.English, Estimates: true}
			want, err := request.Scene(t.Context(), &lab.Cache{Restarts: labtest.Restarts})
			if err != nil {
				t.Fatal(err)
			}
			cancelSoon(t, request, cache)
			for {
				scene, err := request.Scene(t.Context(), cache)
				if err != nil {
					t.Fatal(err)
				}
				labtest.CheckScene(t, e, s, scene)
				if !scene.Unfinished {
					checkSameScene(t, scene, want)
					break
				}
				if scene.Notice.Warning && !want.Notice.Warning {
					t.Errorf("on the way, the scene warns: %s", scene.Notice.Text)
				}
				<-progressed
			}
		}
	})
}

// cancelSoon starts the scene several times, and gives each a little longer before it is cancelled.
func cancelSoon(t *testing.T, request lab.Request, cache *lab.Cache) {
	t.Helper()
	for _, microseconds := range []time.Duration{0, 20, 200, 2000} {
		ctx, cancel := context.WithTimeout(t.Context(), microseconds*time.Microsecond)
		_, err := request.Scene(ctx, cache)
		cancel()
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			t.Fatal(err)
		}
	}
}
