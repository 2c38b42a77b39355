package lab

import (
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func stateOf(c *Slider) State { return (&Experiment{Controls: []Control{c}}).Opening() }

func TestTracksRiseFromEndToEnd(t *testing.T) {
	for _, c := range []*Slider{
		{Min: 0.05, Max: 3, Default: 1},
		{Min: 0.01, Max: 100, Scale: Log, Off: true},
		{Max: 100_000, Scale: Count, Whole: true},
		{Min: -4e-9, Max: 4e-9, Scale: Angle},
	} {
		c.Label = "lab.points"
		s, last := stateOf(c), math.Inf(-1)
		for pixel := range 201 {
			s = c.Move(s, float64(pixel)/200)
			if v := c.Get(s); v < last || !c.accepts(v) || math.Abs(c.Position(s)-float64(pixel)/200) > 0.035 {
				t.Fatalf("%+v: pixel %d gives %v, at %v", c, pixel, v, c.Position(s))
			}
			last = c.Get(s)
			if typed, err := c.Enter(s, c.Format(s, i18n.Korean), i18n.Korean); err != nil || c.Get(typed) != last {
				t.Fatalf("%+v: typing %q gives %v, %v", c, c.Format(s, i18n.Korean), c.Get(typed), err)
			}
			if pixel < 200 && last < c.Max && c.Get(c.Nudge(s, 1)) <= last {
				t.Fatalf("%+v: the arrow key is stuck at %v", c, last)
			}
		}
		if last != c.Max {
			t.Errorf("%+v ends at %v", c, last)
		}
	}
}

func TestSmallCountsAreEasyToHit(t *testing.T) {
	c, hit := &Slider{Max: 100_000, Scale: Count, Whole: true}, map[int]bool{}
	for pixel := range 205 {
		hit[c.Int(c.Move(stateOf(c), float64(pixel)/204))] = true
	}
	for n := range 13 {
		if !hit[n] {
			t.Errorf("no pixel of the track gives %d", n)
		}
	}
}
