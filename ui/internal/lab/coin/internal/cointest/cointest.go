// Package cointest helps to test the Coin tab's experiments.
package cointest

import (
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// Press returns the state after a press of a button.
func Press(e *lab.Experiment, s lab.State, b *lab.Button) lab.State { return e.Change(s, b.Do(s)) }

// Drag returns the state after a move of a handle, and fails if an axis moved with it.
func Drag(t *testing.T, e *lab.Experiment, s lab.State, name figure.Gesture, p lab.Pointer) lab.State {
	t.Helper()
	next := labtest.Gesture(e, s, name, p)
	before := labtest.Scene(t, e, s).Figures
	for i, f := range labtest.Scene(t, e, next).Figures {
		if !reflect.DeepEqual([]figure.Axis{f.X, f.Y}, []figure.Axis{before[i].X, before[i].Y}) {
			t.Errorf("dragging %s moved the axes of %q", name, f.Title)
		}
	}
	return next
}

// CheckEstimate fails unless a row of the scene's estimates has the value and the standard error, to six decimals.
func CheckEstimate(t *testing.T, scene lab.Scene, row int, value, stdError float64) {
	t.Helper()
	got := scene.Estimates.Rows[row]
	if !floats.EqualApprox([]float64{got.Value, got.StdError}, []float64{value, stdError}, 5e-7) {
		t.Errorf("got %+v, want %v ± %v", got, value, stdError)
	}
}
