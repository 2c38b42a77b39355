// Package check holds assertions for tests of results at any magnitude.
package check

import (
	"math"
	"reflect"
	"testing"
)

// Close fails unless got equals want or is within the relative tolerance of it.
func Close(t testing.TB, name string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got/want-1) <= tolerance) {
		t.Errorf("%s = %.16g, want %.16g", name, got, want)
	}
}

// AllClose is [Close] for lists.
func AllClose(t testing.TB, name string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s = %v, want %v", name, got, want)
	}
	for i, value := range got {
		Close(t, name, value, want[i], tolerance)
	}
}

// Refused fails unless the error has the type and the fields of want.
func Refused(t testing.TB, name string, got, want error) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: error %v, want %v", name, got, want)
	}
}

// Err keeps only the error of a call.
func Err[T any](_ T, err error) error { return err }
