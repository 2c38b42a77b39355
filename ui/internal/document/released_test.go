package document

import (
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// The fixtures were saved by the releases of their versions, and never change.
const (
	version1Fixture = "testdata/version-1.likelihood"
	version2Fixture = "testdata/version-2.likelihood"
	openingsFixture = "testdata/openings.json"
)

// The line through (1, 1), (2, 2) and (3, 9) is −4 + 4x, by hand.
var threePoints = labtest.Facts{"best_intercept": -4, "best_slope": 4}

func open(t *testing.T, path string) Document {
	t.Helper()
	d, _, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func readJSON(t *testing.T, path string, into any) {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(contents, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// asJSON returns a value as it is after a trip through JSON.
func asJSON(value any) (decoded any) {
	encoded, _ := json.Marshal(value)
	_ = json.Unmarshal(encoded, &decoded)
	return decoded
}

// Every value and every number of the fixture must survive, also when it is saved again.
func TestVersion1OpensWhole(t *testing.T) {
	var stored struct{ Experiments map[string]stateV1 }
	readJSON(t, version1Fixture, &stored)
	opened := open(t, version1Fixture)
	encoded, _ := opened.Encode()
	reopened, err := decode("saved again", encoded)
	if err != nil || len(stored.Experiments) == 0 {
		t.Fatal(err)
	}
	for _, d := range []Document{opened, reopened} {
		labtest.Check(t, labtest.Scene(t, d.Current, d.State()), 1e-9, threePoints)
		for id, was := range stored.Experiments {
			e, _ := catalog.Find(id)
			is := d.StateOf(e)
			for key, value := range was.Values {
				if !reflect.DeepEqual(asJSON(is.Values[key]), value) {
					t.Errorf("%s: %s was %.80v and is %.80v", id, key, value, is.Values[key])
				}
			}
			if float64(is.Seed) != was.Seed || is.Step != was.Step {
				t.Errorf("%s: seed %v and step %v are now %v and %v", id, was.Seed, was.Step, is.Seed, is.Step)
			}
			if old := was.Data; old != nil && (!old.equals(is.Data) || old.Skipped != is.Data.Skipped) {
				t.Errorf("%s: the data were %.200v and are %.200v", id, old, is.Data)
			}
		}
	}
}

func TestVersion2OpensWhole(t *testing.T) {
	d := open(t, version2Fixture)
	labtest.Check(t, labtest.Scene(t, d.Current, d.State()), 1e-9, threePoints)
	var stored, written any
	readJSON(t, version2Fixture, &stored)
	encoded, _ := d.Encode()
	if err := json.Unmarshal(encoded, &written); err != nil || !reflect.DeepEqual(stored, written) {
		t.Errorf("it is saved again as %s: %v", encoded, err)
	}
}

var addOpenings = flag.Bool("add-openings", false, "add new experiments and controls to "+openingsFixture)

// A file holds only what differs from the opening state, so a change of that state would change old files.
func TestOpeningStatesStayAsReleased(t *testing.T) {
	released := map[string]map[string]any{}
	readJSON(t, openingsFixture, &released)
	for _, e := range catalog.All() {
		if released[e.ID] == nil {
			released[e.ID] = map[string]any{}
		}
		for key, value := range openingValues(e) {
			was, known := released[e.ID][key]
			switch {
			case !known && *addOpenings:
				released[e.ID][key] = value
			case !known:
				t.Errorf("%s: %s is new, so run this test with -add-openings", e.ID, key)
			case !nearlyEqual(was, asJSON(value)):
				t.Errorf("%s: %s opened as %.80v, and now as %.80v", e.ID, key, was, value)
			}
		}
	}
	if *addOpenings {
		encoded, _ := json.MarshalIndent(released, "", " ")
		if err := os.WriteFile(openingsFixture, append(encoded, '\n'), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func openingValues(e *lab.Experiment) map[string]any {
	s := e.Opening()
	values := map[string]any{"seed": s.Seed, "step": s.Step}
	for key, value := range s.Values {
		values[key] = value
	}
	if s.Data != nil {
		values["source"] = s.Data.Source
	}
	return values
}

// nearlyEqual allows for the last digits of computed values, which differ between processors.
func nearlyEqual(a, b any) bool {
	switch a := a.(type) {
	case float64:
		b, ok := b.(float64)
		return ok && (a-b)*(a-b) <= 1e-20*a*a
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, nearlyEqual)
	}
	return a == b
}
