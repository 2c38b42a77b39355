// Package labtest helps to test experiments.
package labtest

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Restarts is the number of starts of a search in tests: see [lab.Cache].
const Restarts = 12

// State returns the opening state with the settings applied.
func State(tb testing.TB, e *lab.Experiment, settings lab.Settings) lab.State {
	tb.Helper()
	s, err := e.Apply(e.Opening(), settings)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// Scene computes a state's scene in English, with its estimates and all its background work.
func Scene(tb testing.TB, e *lab.Experiment, s lab.State) lab.Scene {
	tb.Helper()
	request := lab.Request{Experiment: e, State: s, Lang: i18n.English, Estimates: true}
	scene, err := request.Scene(tb.Context(), &lab.Cache{Restarts: Restarts})
	if err != nil {
		tb.Fatal(err)
	}
	return scene
}

// Show computes the scene of the opening state with the settings applied.
func Show(tb testing.TB, e *lab.Experiment, settings lab.Settings) lab.Scene {
	tb.Helper()
	return Scene(tb, e, State(tb, e, settings))
}

// Facts are expected numbers by name.
type Facts map[string]float64

// Check fails unless the scene has each fact within the tolerance.
func Check(tb testing.TB, scene lab.Scene, tolerance float64, want Facts) {
	tb.Helper()
	for name, value := range want {
		if got, ok := scene.Facts[name]; !ok || got != value && !(math.Abs(got-value) <= tolerance) {
			tb.Errorf("%s = %v (present: %t), want %v", name, got, ok, value)
		}
	}
}

// Warns fails unless the scene's notice is the warning with the given message.
func Warns(tb testing.TB, scene lab.Scene, key string, args ...any) {
	tb.Helper()
	if want := i18n.English.Say(key, args...); !scene.Notice.Warning || scene.Notice.Text != want {
		tb.Errorf("notice = %+v, want the warning %q", scene.Notice, want)
	}
}

// Own returns the opening state with columns of numbers as if from a file.
func Own(tb testing.TB, e *lab.Experiment, columns ...[]float64) lab.State {
	tb.Helper()
	return OwnLabelled(tb, e, nil, nil, columns...)
}

// OwnLabelled is [Own] with a column of classes.
func OwnLabelled(tb testing.TB, e *lab.Experiment, classes []string, labels []int, columns ...[]float64) lab.State {
	tb.Helper()
	var own []table.Column
	roles := lab.Roles{Classes: lab.NoColumn, Counts: lab.NoColumn}
	for j, values := range columns {
		roles.Numbers = append(roles.Numbers, j)
		own = append(own, table.Column{Name: string(rune('a' + j)), Numbers: values})
	}
	if classes != nil {
		names := make([]string, len(labels))
		for row, label := range labels {
			names[row] = classes[label]
		}
		roles.Classes = len(own)
		own = append(own, table.Column{Name: "class", Text: names})
	}
	s := e.UseTable(e.Opening(), lab.NewTable(table.New("mine.csv", own...)), roles)
	if s.Data.Problem != nil {
		tb.Fatal(s.Data.Problem)
	}
	return s
}

// Gesture returns the state after one moment of a gesture, whether or not the data are locked.
func Gesture(e *lab.Experiment, s lab.State, name figure.Gesture, p lab.Pointer) lab.State {
	return e.Change(s, e.Gestures[name](s, p))
}
