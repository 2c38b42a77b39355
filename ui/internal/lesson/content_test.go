package lesson

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
)

func eachLesson(t *testing.T, test func(*testing.T, *Lesson)) {
	for _, id := range IDs() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			l, err := Find(id)
			if err != nil {
				t.Fatal(err)
			}
			test(t, l)
		})
	}
}

func TestLessons(t *testing.T) {
	eachLesson(t, func(t *testing.T, l *Lesson) {
		for _, fault := range Check(t.Context(), l, Trial{Seeds: 200, House: true}) {
			t.Error(fault)
		}
	})
}

// TestStepsCanBeSaved also prints, with -v, the names that each step can use.
func TestStepsCanBeSaved(t *testing.T) {
	eachLesson(t, func(t *testing.T, l *Lesson) {
		for i, step := range l.Steps {
			e := step.Experiment
			start := step.Start(e.Opening(), i18n.English, 1)
			if _, err := e.Restore(e.Changes(start)); err != nil {
				t.Errorf("step %d: %v", i+1, err)
			}
			if !testing.Verbose() {
				continue
			}
			for _, kind := range lab.HideableKinds {
				if i == 0 || l.Steps[i-1].Experiment != e {
					t.Logf("%s: %v", kind, Names(e, kind))
				}
			}
			if outcome, err := step.Work(t.Context(), start, &lab.Cache{}, func(*Reading) {}); err == nil {
				t.Logf("step %d has the values %v", i+1, slices.Sorted(maps.Keys(start.Values)))
				t.Logf("at its start: %v\nat its outcome: %v", outcome.Start.Facts, outcome.Facts)
			}
		}
	})
}

func TestTheCourseIsWhole(t *testing.T) {
	paths, _ := fs.Glob(assets.Files, "lessons/*/*")
	for _, path := range paths {
		id := strings.TrimSuffix(strings.TrimPrefix(path, "lessons/"), ".toml")
		if !slices.Contains(IDs(), id) && !strings.HasPrefix(id, "glossary/") {
			t.Errorf("%s is not in the course", id)
		}
	}
	for _, e := range catalog.All() {
		if _, err := For(e); err != nil {
			t.Error(err)
		}
	}
	for _, route := range Routes() {
		for i, id := range route.Lessons {
			l, err := Find(id)
			if err != nil {
				t.Fatal(err)
			}
			for _, need := range l.Needs {
				if !slices.Contains(route.Lessons[:i], need) {
					t.Errorf("on the route %q, %s needs %s", route.Name.En, id, need)
				}
			}
		}
	}
}

func TestGlossaryAndHistory(t *testing.T) {
	for _, read := range []func() ([]Entry, error){Glossary, History} {
		all, err := read()
		if err != nil || len(all) == 0 {
			t.Fatalf("%d entries, %v", len(all), err)
		}
		for i, entry := range all {
			none := &Reading{}
			for _, fault := range slices.Concat(entry.Name.faults(none, true), entry.Text.faults(none, true)) {
				t.Error(fault)
			}
			name := entry.Name
			sameName := func(other Entry) bool { return other.Name.En == name.En || other.Name.Ko == name.Ko }
			if slices.ContainsFunc(all[:i], sameName) {
				t.Errorf("%q is there twice", entry.Name.En)
			}
		}
	}
}
