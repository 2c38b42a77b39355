//go:build !screen

package ui

import (
	"testing"

	"go.uber.org/goleak"
)

// TestMain fails if a goroutine outlives its window.
func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreCurrent())
}
