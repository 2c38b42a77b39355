package formula

import (
	"testing"
	"time"
)

// TestMain keeps a busy machine from deciding what is typeset. The time limit has a test of its own.
func TestMain(m *testing.M) {
	shared.limit = time.Hour
	m.Run()
}
