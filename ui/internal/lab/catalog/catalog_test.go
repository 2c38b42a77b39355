package catalog

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

var actions = flag.Int("actions", 120, "random actions for each experiment")

func eachExperiment(t *testing.T, test func(*testing.T, *lab.Experiment)) {
	for _, e := range All() {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			test(t, e)
		})
	}
}

// namedStates returns the opening state, the presets and each source of data.
func namedStates(t *testing.T, e *lab.Experiment) []lab.State {
	states := []lab.State{e.Opening()}
	for _, preset := range e.Presets {
		states = append(states, labtest.State(t, e, preset.Set))
	}
	if in := e.Input(); in != nil {
		for _, source := range in.Sources[1:] {
			states = append(states, labtest.State(t, e, lab.Settings{"source": source.ID}))
		}
	}
	return states
}

func TestNamedStatesAreSound(t *testing.T) {
	eachExperiment(t, func(t *testing.T, e *lab.Experiment) {
		if len(e.Presets) < 2 {
			t.Errorf("%d presets, want at least 2", len(e.Presets))
		}
		for _, s := range namedStates(t, e) {
			cache := lab.Cache{Restarts: labtest.Restarts}
			for _, lang := range i18n.Languages {
				scene, err := e.Scene(t.Context(), s, lang, &cache)
				if err != nil {
					t.Fatal(err)
				}
				labtest.CheckScene(t, e, s, scene)
			}
		}
	})
}

func TestDeclarationsAreTrue(t *testing.T) {
	eachExperiment(t, labtest.CheckParts)
}

func TestRandomInput(t *testing.T) {
	eachExperiment(t, func(t *testing.T, e *lab.Experiment) {
		random := rand.New(rand.NewPCG(1, uint64(len(e.ID))))
		s, cache, screen := e.Opening(), &lab.Cache{Restarts: labtest.Restarts}, &render.Screen{}
		hasPlayer := labtest.Scene(t, e, s).Steps != nil
		for action := range *actions {
			lang := i18n.Languages[random.IntN(2)]
			request := lab.Request{Experiment: e, State: s, Lang: lang, Estimates: action%2 == 0}
			scene, err := request.Scene(t.Context(), cache)
			if err != nil {
				t.Error(err)
			} else if (scene.Steps != nil) != hasPlayer {
				t.Error("the player comes and goes")
			} else if fault := lab.Contain(func() {
				labtest.CheckScene(t, e, s, scene)
				view := render.Viewport{Width: 1 + random.IntN(700), Height: 1 + random.IntN(500), Scale: 1}
				screen.DrawBoard(scene.Figures, view, render.Overlay{})
			}); fault != nil {
				t.Error(fault)
			}
			if t.Failed() {
				values, _ := json.Marshal(s)
				t.Fatalf("after %d actions, in the state %.1500s", action, values)
			}
			s = labtest.RandomChange(e, s, scene, random)
		}
	})
}

func TestEveryExperimentFollowsAnEditOfItsTable(t *testing.T) {
	eachExperiment(t, func(t *testing.T, e *lab.Experiment) {
		for _, s := range namedStates(t, e) {
			if s.Data == nil || s.Data.Table == nil {
				continue
			}
			edited := s.Data.Table.Corrected(s.Data.Table.Cells.WithoutRows(0))
			followed := e.Follow(s, edited)
			reopened, err := e.Restore(e.Changes(followed))
			if err != nil || followed.Data.Table != edited || reopened.Data.Table != edited {
				t.Errorf("%s lost its edit: %v", s.Data.Source, err)
			}
		}
	})
}

// A scene can be on show for a moment after its table has been replaced.
func TestAPointOfAnEarlierTableDoesNotMoveThisOne(t *testing.T) {
	eachExperiment(t, func(t *testing.T, e *lab.Experiment) {
		if e.Gestures[lab.Move] == nil || e.Input() == nil || e.Opening().Data.Table == nil {
			return
		}
		scene, data := labtest.Scene(t, e, e.Opening()), e.Opening().Data
		shorter := lab.NewTable(data.Table.Cells.WithoutRows(0))
		s := e.UseTable(e.Opening(), shorter, data.Roles)
		s = s.WithData(s.Data.WithLock(false))
		faded := labtest.Scene(t, e, s)
		faded.KeepPicture(&scene)
		for name, shown := range map[string]*lab.Scene{"earlier": &scene, "faded": &faded} {
			next, _ := e.GestureIn(shown, s, lab.Move, lab.Pointer{Index: data.Rows() - 1, X: 1, Y: 1})
			if next.Data.Table != shorter {
				t.Errorf("the %s scene has changed the table", name)
			}
		}
	})
}
