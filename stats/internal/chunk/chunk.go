// Package chunk spreads a pass over many rows across the cores.
//
// The rows are cut into pieces of a fixed size. A caller keeps one partial result
// a piece and adds them in order, so the sum does not depend on the number of cores.
package chunk

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Size is the number of rows in every piece but the last.
const Size = 4096

// Count returns the number of pieces that n rows make.
func Count(n int) int { return (n + Size - 1) / Size }

// Each calls work once for every piece, with its index and its rows [lo, hi),
// and returns when all are done. A panic in work is raised again in the caller.
func Each(n int, work func(piece, lo, hi int)) {
	if Count(n) == 1 {
		work(0, 0, n)
		return
	}
	Tasks(Count(n), func(piece int) { work(piece, piece*Size, min(n, (piece+1)*Size)) })
}

// Tasks is [Each] for tasks of any kind, numbered from 0.
func Tasks(pieces int, work func(piece int)) {
	var (
		next    atomic.Int64
		fault   atomic.Pointer[any]
		helpers sync.WaitGroup
	)
	drain := func() {
		defer func() {
			if r := recover(); r != nil {
				fault.Store(&r)
			}
		}()
		for piece := int(next.Add(1)) - 1; piece < pieces; piece = int(next.Add(1)) - 1 {
			work(piece)
		}
	}
	for range min(pieces, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
	if r := fault.Load(); r != nil {
		panic(*r)
	}
}
