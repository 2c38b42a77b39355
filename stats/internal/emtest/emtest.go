// Package emtest holds what the tests of the EM variants share.
package emtest

import (
	"math"
	"testing"
)

// Near fails unless got is within tolerance · max(1, |want|) of want.
func Near(t testing.TB, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*max(1, math.Abs(want))) {
		t.Fatalf("%s = %.15g, want %.15g", name, got, want)
	}
}

// AllNear is [Near] for lists.
func AllNear(t testing.TB, name string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s has %d entries, want %d", name, len(got), len(want))
	}
	for i := range want {
		Near(t, name, got[i], want[i], tolerance)
	}
}

// NeverFalls fails if a trace of log L goes down by more than rounding, or has a NaN.
func NeverFalls(t testing.TB, trace []float64) {
	t.Helper()
	for i := 1; i < len(trace); i++ {
		if !(trace[i] >= trace[i-1]-1e-9*max(1, math.Abs(trace[i-1]))) {
			t.Fatalf("log L falls at step %d, from %.15g to %.15g", i, trace[i-1], trace[i])
		}
	}
}

// Must returns the value of a call that is not expected to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
