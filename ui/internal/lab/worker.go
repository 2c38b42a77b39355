package lab

import (
	"context"
	"errors"
	"sync"
	"time"
)

// Result answers a request with a scene or a fault.
type Result struct {
	Request
	Scene Scene
	Fault *Fault
	// Current says that no later request has been made.
	Current bool

	serial int
}

// patience is how long a superseded computation may run. Without it, a steady drag
// would cancel every fit before it ended.
const patience = 250 * time.Millisecond

// Worker computes scenes on a goroutine of its own, one at a time and in order.
// Of the requests that arrive meanwhile, only the latest is computed.
type Worker struct {
	ready   func()
	cache   Cache
	wake    chan struct{}
	stop    context.CancelFunc
	stopped chan struct{}

	mu      sync.Mutex
	request Request
	serial  int
	result  *Result
	waiter  chan struct{}
	// supersede cancels the computation under way, once it has had its time.
	supersede func(next Request)
}

// NewWorker starts a worker, which calls ready from its goroutine when there is a result to take.
// The restarts are as for [Cache].
func NewWorker(ready func(), restarts int) *Worker {
	ctx, stop := context.WithCancel(context.Background())
	w := &Worker{ready: ready, wake: make(chan struct{}, 1), stop: stop, stopped: make(chan struct{})}
	w.cache.Progressed, w.cache.Restarts = w.poke, restarts
	go w.loop(ctx)
	return w
}

// Close ends the worker and its background work, and waits for that up to the given time.
func (w *Worker) Close(wait time.Duration) {
	w.stop()
	waitFor(w.stopped, wait)
}

// Ask requests a scene, and waits for a result up to the given time. One that comes in
// that time is there for [Worker.Take] at once, and ready is not called for it.
func (w *Worker) Ask(request Request, wait time.Duration) {
	waiter := make(chan struct{})
	w.mu.Lock()
	w.request, w.waiter = request, waiter
	w.serial++
	if w.supersede != nil {
		w.supersede(request)
	}
	w.mu.Unlock()
	w.poke()
	waitFor(waiter, wait)
	w.mu.Lock()
	w.waiter = nil
	w.mu.Unlock()
}

// Pause holds the background work where it is, or lets it go on.
func (w *Worker) Pause(paused bool) { w.cache.gate.set(paused) }

// Borrow returns a cache for another goroutine, with the results that the worker has or is working on.
func (w *Worker) Borrow() *Cache { return w.cache.Borrow() }

// Take returns the newest result, once.
func (w *Worker) Take() (Result, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.result == nil {
		return Result{}, false
	}
	result := *w.result
	result.Current, w.result = result.serial == w.serial, nil
	return result, true
}

func (w *Worker) poke() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *Worker) loop(ctx context.Context) {
	defer close(w.stopped)
	defer w.cache.Close()
	var last *Experiment
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.wake:
		}
		job, cancel := context.WithCancel(ctx)
		result := w.begin(cancel)
		if result.Experiment != last {
			w.cache.Close()
			last = result.Experiment
		}
		var err error
		result.Scene, err = result.Request.Scene(job, &w.cache)
		cancel()
		result.Fault, _ = errors.AsType[*Fault](err)
		if err == nil || result.Fault != nil {
			w.deliver(&result)
		}
	}
}

func (w *Worker) begin(cancel context.CancelFunc) Result {
	w.mu.Lock()
	defer w.mu.Unlock()
	request, deadline := w.request, time.Now().Add(patience)
	w.supersede = func(next Request) {
		if next.Experiment != request.Experiment {
			cancel()
		} else {
			time.AfterFunc(time.Until(deadline), cancel)
		}
	}
	return Result{Request: request, serial: w.serial}
}

func (w *Worker) deliver(result *Result) {
	w.mu.Lock()
	waiter := w.waiter
	w.result, w.waiter, w.supersede = result, nil, nil
	w.mu.Unlock()
	if waiter != nil {
		close(waiter)
	} else {
		w.ready()
	}
}
