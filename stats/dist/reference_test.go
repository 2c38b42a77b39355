package dist_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// The expected values are those of mpmath at 120 digits; see testdata/reference.py.
func TestAgainstMpmath(t *testing.T) {
	contents, err := os.ReadFile("testdata/reference.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Family, Event       string
		Args                dist.Args
		Y, Value            float64
		Gradient, Curvature []float64
	}
	if err := json.Unmarshal(contents, &cases); err != nil || len(cases) == 0 {
		t.Fatal(len(cases), err)
	}
	events := map[string]dist.Event{"exactly": dist.Exactly, "at most": dist.AtMost, "above": dist.Above}
	for _, c := range cases {
		f, _ := dist.Lookup(c.Family)
		d := f.Derive(events[c.Event], c.Y, c.Args)
		if !near(d.Value, c.Value, 1e-10, 1e-300) {
			t.Errorf("%v%v %s %v: %v, want %v", f, c.Args, c.Event, c.Y, d.Value, c.Value)
		}
		for j := range c.Gradient {
			// A derivative cannot be told from 0 if doubling its argument would move the value
			// by only a rounding error.
			size := math.Abs(c.Args[j])
			if size < 1e-6 && f.Arguments()[j].Range.Min < 0 {
				size = 1
			}
			floor := 1e-13*math.Abs(c.Value)/size + 1e-300
			if !near(d.Gradient[j], c.Gradient[j], 1e-7, floor) ||
				!near(d.Hessian[j][j], c.Curvature[j], 1e-6, floor/size) {
				t.Errorf("%v%v %s %v: derivatives in argument %d are %v and %v, want %v and %v",
					f, c.Args, c.Event, c.Y, j, d.Gradient[j], d.Hessian[j][j], c.Gradient[j], c.Curvature[j])
			}
		}
	}
}
