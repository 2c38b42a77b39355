package catalog

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

func TestEveryIntervalFollowsTheLevel(t *testing.T) {
	eachExperiment(t, func(t *testing.T, e *lab.Experiment) {
		cache := &lab.Cache{Restarts: labtest.Restarts}
		show := func(s lab.State) lab.Scene {
			request := lab.Request{Experiment: e, State: s, Lang: i18n.English, Estimates: true}
			scene, err := request.Scene(t.Context(), cache)
			if err != nil {
				t.Fatal(err)
			}
			return scene
		}
		usual := show(e.Opening())
		if !e.HasIntervals {
			if text := strings.Join(labtest.Texts(usual), "\n"); strings.Contains(text, "95% ") {
				t.Errorf("the level cannot be chosen, but the scene says:\n%s", text)
			}
			return
		}
		s := e.Opening().WithLevel(0.8)
		narrow := show(s)
		checkSameScene(t, narrow, labtest.Scene(t, e, s)) // nothing of the other level was kept
		text := strings.Join(labtest.Texts(narrow), "\n")
		if strings.Contains(text, "95% ") || !strings.Contains(text, "80%") {
			t.Errorf("at 80%% the scene says:\n%s", text)
		}
		if bytes.Equal(labtest.Pixels(narrow), labtest.Pixels(usual)) {
			t.Error("the plots are as at 95%")
		}
	})
}

// The ends solve 7 log(p/0.7) + 3 log((1−p)/0.3) = −z²/2 with z = Φ⁻¹(0.9), by bisection in Python.
func TestTheCoinsIntervalAtAnotherLevel(t *testing.T) {
	e, _ := Find("coin/likelihood")
	scene := labtest.Scene(t, e, labtest.State(t, e, lab.Settings{"n": 10, "k": 7}).WithLevel(0.8))
	labtest.Check(t, scene, 1e-8, labtest.Facts{"interval_low": 0.5002053025, "interval_high": 0.8581531009})
}

func TestTheViewWorksInEveryExperiment(t *testing.T) {
	eachExperiment(t, func(t *testing.T, e *lab.Experiment) {
		cache := &lab.Cache{Restarts: labtest.Restarts}
		show := func(s lab.State) lab.Scene {
			scene, err := e.Scene(t.Context(), s, i18n.English, cache)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := e.Restore(e.Changes(s)); err != nil {
				t.Errorf("the view would not open again: %v", err)
			}
			return scene
		}
		plain := show(e.Opening())

		s := e.Opening()
		s.View.FitShown = new(false)
		for _, readout := range show(s).Readouts {
			if slices.Contains(e.FitParts(), lab.PartID{Kind: lab.ReadoutKind, Name: readout.Name}) {
				t.Errorf("the fit is hidden, but %q is read out", readout.Name)
			}
		}

		for _, f := range plain.Figures {
			s = e.Opening()
			s.View.Enlarged = f.Name
			if figures := show(s).Figures; len(figures) != 1 || figures[0].Name != f.Name {
				t.Errorf("enlarging %q leaves %d figures", f.Name, len(figures))
			}
			if !f.HasScale() {
				continue
			}
			frame := lab.FrameOf(&f, i18n.English)
			frame.X[0] = figure.Between(frame.X[0], frame.X[1], 0.25)
			s.View = s.View.WithAxes(f.Name, &frame)
			if got := show(s).Figures[0].X; f.X.HasScale() && got.Min != frame.X[0] {
				t.Errorf("the axis of %q starts at %v, want %v", f.Name, got.Min, frame.X[0])
			}
		}

		pinned, found := e.Pinned(e.Opening(), &plain, i18n.English)
		if found && bytes.Equal(labtest.Pixels(show(pinned)), labtest.Pixels(plain)) {
			t.Error("pinned curves leave no mark")
		}
	})
}
