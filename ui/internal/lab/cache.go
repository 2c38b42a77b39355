package lab

import (
	"context"
	"maps"
	"sync"
	"time"
)

const (
	// publishInterval is the least time between redraws for background work.
	publishInterval = 40 * time.Millisecond
	// headStart is how long a scene waits for new background work, so that quick work never flickers.
	headStart = 5 * time.Millisecond
	// Work that is replaced within dragTime is taken to be under a drag. Its successor
	// then waits for restTime first, and so costs nothing until the pointer rests.
	dragTime = 150 * time.Millisecond
	restTime = 70 * time.Millisecond
)

// Cache keeps the outcomes of one experiment's jobs. Only one scene at a time may use it.
// The zero value does slow jobs on the spot.
type Cache struct {
	// Progressed, if set, lets slow jobs run on goroutines of their own, which
	// call it when they have more to show.
	Progressed func()
	// Restarts, if positive, limits the starts of a search. A full search takes about a
	// second, which is too long for a test that visits many states.
	Restarts int

	mu      sync.Mutex
	entries map[string]*entry
	// borrowed holds another cache's entries, which may still be running.
	borrowed map[string]*entry
	running  sync.WaitGroup
	// gate is shut while the background work is paused.
	gate gate
}

// task is a [Job] of any type.
type task struct {
	name string
	key  any
	slow bool
	do   func(ctx context.Context, publish func(any)) (any, error)
}

// progress is an [Outcome] of any type.
type progress struct {
	value, earlier any
	err            error
	done           bool
	fault          *Fault
}

// entry is a job that is running or done.
type entry struct {
	key any
	// began, cancel and ended are set only for a job in the background.
	began  time.Time
	cancel context.CancelFunc
	ended  chan struct{}

	mu       sync.Mutex
	progress progress
}

func (e *entry) read() progress {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.progress
}

func (e *entry) stop() {
	if e != nil && e.cancel != nil {
		e.cancel()
	}
}

// Borrow returns a cache that does its jobs on the spot, but takes over the results that c has
// or is working on. Any goroutine may call it.
func (c *Cache) Borrow() *Cache {
	c.mu.Lock()
	defer c.mu.Unlock()
	return &Cache{Restarts: c.Restarts, borrowed: maps.Clone(c.entries)}
}

// Close stops the background work, waits for it, and empties the cache.
func (c *Cache) Close() {
	c.mu.Lock()
	entries := c.entries
	c.entries = nil
	c.mu.Unlock()
	for _, e := range entries {
		e.stop()
	}
	c.running.Wait()
}

func (c *Cache) lookUp(name string) *entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries[name]
}

// keep stores an entry, and stops the one that it replaces.
func (c *Cache) keep(name string, e *entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[string]*entry{}
	}
	c.entries[name].stop()
	c.entries[name] = e
}

func (c *Cache) progress(ctx context.Context, t task) progress {
	kept := c.lookUp(t.name)
	if kept != nil && kept.key == t.key {
		return kept.read()
	}
	if t.slow && ctx.Err() != nil {
		return progress{err: ctx.Err()}
	}
	if t.slow && c.Progressed != nil {
		return c.start(t, kept).read()
	}
	result := c.awaitBorrowed(ctx, t)
	if !result.done {
		result.value, result.err = t.do(ctx, func(any) {})
		result.done = true
	}
	// After a cancellation even a finished job may stand on the remains of an unfinished one.
	if ctx.Err() == nil {
		c.keep(t.name, &entry{key: t.key, progress: result})
	}
	return result
}

// awaitBorrowed returns the other cache's result for the task, which is not done if there is none.
func (c *Cache) awaitBorrowed(ctx context.Context, t task) progress {
	other := c.borrowed[t.name]
	if other == nil || other.key != t.key {
		return progress{}
	}
	if other.ended != nil {
		select {
		case <-other.ended:
		case <-ctx.Done():
		}
	}
	return other.read()
}

// start runs a task in the background, in the place of an entry that may be nil.
func (c *Cache) start(t task, replaced *entry) *entry {
	ctx, cancel := context.WithCancel(context.Background())
	e := &entry{key: t.key, began: time.Now(), cancel: cancel, ended: make(chan struct{})}
	dragged := false
	if replaced != nil {
		dragged = time.Since(replaced.began) < dragTime
		last := replaced.read()
		e.progress.earlier = last.earlier
		if last.done {
			e.progress.earlier = last.value
		}
	}
	c.keep(t.name, e)
	c.running.Go(func() {
		defer close(e.ended)
		defer cancel()
		if dragged {
			waitFor(ctx.Done(), restTime)
		}
		if ctx.Err() == nil {
			c.carryOut(ctx, t, e)
		}
	})
	if !dragged {
		waitFor(e.ended, headStart)
	}
	return e
}

func (c *Cache) carryOut(ctx context.Context, t task, e *entry) {
	var lastRedraw time.Time
	publish := func(value any) {
		c.gate.pass(ctx)
		e.mu.Lock()
		e.progress.value = value
		e.mu.Unlock()
		if time.Since(lastRedraw) >= publishInterval && ctx.Err() == nil {
			lastRedraw = time.Now()
			c.Progressed()
		}
	}
	result := progress{done: true}
	result.fault = Contain(func() { result.value, result.err = t.do(ctx, publish) })
	if ctx.Err() != nil {
		return
	}
	e.mu.Lock()
	e.progress = result
	e.mu.Unlock()
	c.Progressed()
}

// waitFor returns when the channel is closed or the time is up.
func waitFor(closed <-chan struct{}, most time.Duration) {
	select {
	case <-closed:
	case <-time.After(most):
	}
}
