package lab

import (
	"context"
	"sync"
	"time"
)

const (
	// publishInterval is the least time between redraws for background work.
	publishInterval = 40 * time.Millisecond
	// headStart is how long a scene waits for new background work, so that quick work never flickers.
	headStart = 5 * time.Millisecond
	// Work that is replaced within restlessTime is taken to be under a drag. Its successor
	// then waits for restTime first, and so costs nothing until the pointer rests.
	restlessTime = 150 * time.Millisecond
	restTime     = 70 * time.Millisecond
)

// job is one piece of background work.
type job struct {
	key    any
	began  time.Time
	cancel context.CancelFunc
	// earlier is the last result that was completed under the same name.
	earlier any

	mu    sync.Mutex
	value any
	done  bool
	fault *Fault
}

// Background is [Memo] for work too slow to wait for. It returns at once with what the work
// last published, the zero T at first, and the scene is computed again as more comes.
// The work must stop soon after its context is cancelled, and must not use the Run.
// A published value must not change afterwards.
func Background[K comparable, T any](r *Run, name string, key K, work func(ctx context.Context, publish func(T)) T) (latest T, done bool) {
	return BackgroundIf(true, r, name, key, work)
}

// Sized is [Memo] for data of up to [MaxDrawn] rows, so that the result follows a drag
// frame by frame, and [Background] for more, so that the rest of the scene does.
func Sized[K comparable, T any](r *Run, name string, key K, work func(context.Context) T) (latest T, done bool) {
	return BackgroundIf(r.Data.Rows() > MaxDrawn, r, name, key, func(ctx context.Context, _ func(T)) T { return work(ctx) })
}

// BackgroundIf is [Background] for work that is slow, and [Memo] for work that is quick
// enough to wait for. Quick work stops the slow work that it replaces.
func BackgroundIf[K comparable, T any](slow bool, r *Run, name string, key K, work func(ctx context.Context, publish func(T)) T) (latest T, done bool) {
	c := r.cache
	j := c.jobs[name]
	if j != nil && (!slow || j.key != any(key)) {
		j.cancel()
		delete(c.jobs, name)
	}
	if !slow || c.Progressed == nil {
		return Memo(r, name, key, func() T { return work(r.Context, func(T) {}) }), true
	}
	if c.jobs[name] == nil {
		j = c.start(name, key, j, func(ctx context.Context, publish func(any)) any {
			return work(ctx, func(value T) { publish(value) })
		})
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.fault != nil {
		panic(j.fault)
	}
	if !j.done {
		r.unfinished = true
	}
	latest, _ = j.value.(T)
	return latest, j.done
}

// Earlier returns the last result that background work of this name completed for another
// key, or the zero T. It is out of date, and serves only to keep a picture up meanwhile.
func Earlier[T any](r *Run, name string) (result T) {
	if j := r.cache.jobs[name]; j != nil {
		result, _ = j.earlier.(T)
	}
	return result
}

func (c *Cache) start(name string, key any, replaced *job, work func(context.Context, func(any)) any) *job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{key: key, began: time.Now(), cancel: cancel}
	restless := replaced != nil && time.Since(replaced.began) < restlessTime
	if replaced != nil {
		replaced.mu.Lock()
		if j.earlier = replaced.earlier; replaced.done {
			j.earlier = replaced.value
		}
		replaced.mu.Unlock()
	}
	if c.jobs == nil {
		c.jobs = map[string]*job{}
	}
	c.jobs[name] = j
	c.running.Go(func() {
		defer cancel()
		if !restless || !cancelledWithin(ctx, restTime) {
			c.carryOut(ctx, j, work)
		}
	})
	if !restless {
		cancelledWithin(ctx, headStart) // work that ends cancels its own context
	}
	return j
}

func cancelledWithin(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return true
	case <-time.After(wait):
		return false
	}
}

func (c *Cache) carryOut(ctx context.Context, j *job, work func(context.Context, func(any)) any) {
	var (
		told   time.Time
		result any
	)
	fault := Contain(func() {
		result = work(ctx, func(value any) {
			c.gate.pass(ctx)
			j.mu.Lock()
			j.value = value
			j.mu.Unlock()
			if time.Since(told) >= publishInterval && ctx.Err() == nil {
				told = time.Now()
				c.Progressed()
			}
		})
	})
	if ctx.Err() == nil {
		j.mu.Lock()
		j.value, j.done, j.fault = result, true, fault
		j.mu.Unlock()
		c.Progressed()
	}
}

// gate holds up background work, at its next publication, while it is shut.
type gate struct {
	mu     sync.Mutex
	opened chan struct{} // nil while open
}

func (g *gate) set(shut bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case shut && g.opened == nil:
		g.opened = make(chan struct{})
	case !shut && g.opened != nil:
		close(g.opened)
		g.opened = nil
	}
}

func (g *gate) pass(ctx context.Context) {
	g.mu.Lock()
	opened := g.opened
	g.mu.Unlock()
	if opened != nil {
		select {
		case <-opened:
		case <-ctx.Done():
		}
	}
}
