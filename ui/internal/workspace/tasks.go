package workspace

import (
	"context"
	"sync"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Tasks runs work in the background, brings its results back, and contains panics.
type Tasks struct {
	dispatch func(func())
	failed   func(*lab.Fault)
	// life ends when the workspace closes.
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup
}

func newTasks(dispatch func(func()), failed func(*lab.Fault)) *Tasks {
	t := &Tasks{dispatch: dispatch, failed: failed}
	t.life, t.end = context.WithCancel(context.Background())
	return t
}

// Ended reports whether the workspace has closed. Any goroutine may call it.
func (t *Tasks) Ended() bool { return t.life.Err() != nil }

// Guard runs f, and contains its panic if it has one.
func (t *Tasks) Guard(f func()) {
	if fault := lab.Contain(f); fault != nil {
		t.failed(fault)
	}
}

// Later runs f on the workspace's goroutine, unless that has closed. Any goroutine may call it.
func (t *Tasks) Later(f func()) {
	if t.Ended() {
		return
	}
	t.dispatch(func() {
		if !t.Ended() {
			t.Guard(f)
		}
	})
}

// start runs work on a goroutine, and then what it returns on the workspace's, unless it was cancelled.
func (t *Tasks) start(work func(context.Context) (then func())) context.CancelFunc {
	ctx, cancel := context.WithCancel(t.life)
	t.running.Go(func() {
		var then func()
		if fault := lab.Contain(func() { then = work(ctx) }); fault != nil {
			then = func() { t.failed(fault) }
		}
		t.Later(func() {
			if ctx.Err() == nil {
				cancel()
				then()
			}
		})
	})
	return cancel
}

// Background runs work on a goroutine, and then what it returns on the workspace's.
func (t *Tasks) Background(work func() (then func())) {
	t.start(func(context.Context) func() { return work() })
}

// progressInterval is the least time between two reports of progress.
const progressInterval = 100 * time.Millisecond

// reporter returns a function by which one goroutine reports progress, as often as it likes.
func (t *Tasks) reporter(ctx context.Context, show func(share float64)) func(share float64) {
	last := time.Now()
	return func(share float64) {
		if time.Since(last) < progressInterval {
			return
		}
		last = time.Now()
		t.Later(func() {
			if ctx.Err() == nil {
				show(share)
			}
		})
	}
}

// Wait returns when no work is running. Its results may still wait to be dispatched.
func (t *Tasks) Wait() { t.running.Wait() }

func (t *Tasks) waitAtMost(most time.Duration) {
	done := make(chan struct{})
	go func() {
		t.running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(most):
	}
}

// queue lets actions take turns with writes, so that an older write never lands last.
type queue struct {
	writing bool
	waiting []func()
}

// inTurn runs an action once no write is under way and the earlier actions have had their turn.
func (q *queue) inTurn(action func()) {
	q.waiting = append(q.waiting, action)
	q.advance()
}

func (q *queue) advance() {
	for !q.writing && len(q.waiting) > 0 {
		next := q.waiting[0]
		q.waiting = q.waiting[1:]
		next()
	}
}

// write is [Tasks.start] for an action whose turn it is. The queue waits until the work has ended.
func (q *queue) write(t *Tasks, work func(context.Context) (then func())) {
	q.writing = true
	t.start(func(ctx context.Context) func() {
		var then func()
		if fault := lab.Contain(func() { then = work(ctx) }); fault != nil {
			then = func() { t.failed(fault) }
		}
		return func() {
			q.writing = false
			t.Guard(then)
			q.advance()
		}
	})
}
