package display

import "testing"

func TestAScaleSinglesOutAScreenOrNone(t *testing.T) {
	const unknown = -1
	for _, c := range []struct {
		name    string
		scale   float32
		screens []float32
		want    int
	}{
		{"the only screen", 1, []float32{2}, 0},
		{"a dense laptop", 2, []float32{2, 1}, 0},
		{"its projector", 1, []float32{2, 1}, 1},
		{"a fractional scale", 1.25, []float32{1, 2}, 1},
		{"two alike", 1, []float32{1, 1}, unknown},
		{"two alike among three", 1, []float32{2, 1, 1}, unknown},
		{"no screen", 1, nil, unknown},
	} {
		got, known := screenWithScale(c.scale, c.screens)
		if !known {
			got = unknown
		}
		if got != c.want {
			t.Errorf("%s: screen %d, want %d", c.name, got, c.want)
		}
	}
}
