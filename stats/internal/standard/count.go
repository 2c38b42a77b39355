package standard

import (
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// MustHave panics, with an error that wraps [stats.ErrShape], unless a caller has given
// as many values as are wanted.
func MustHave(what string, got, want int) {
	if got != want {
		panicShape(what, got, want)
	}
}

// panicShape stands apart so that MustHave is small enough to be inlined.
func panicShape(what string, got, want int) {
	panic(fmt.Errorf("%w: %d %s, want %d", stats.ErrShape, got, what, want))
}
