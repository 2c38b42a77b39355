package lab

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Run is one computation of a scene.
type Run struct {
	State
	Lang i18n.Language
	// Context is cancelled when the scene is no longer wanted.
	Context context.Context

	cache *Cache
}

// Say returns a message in the run's language.
func (r *Run) Say(key string, args ...any) string { return r.Lang.Say(key, args...) }

// Cache keeps one experiment's slow results from one scene to the next. Only one
// scene at a time may use it. The zero value does background work on the spot.
type Cache struct {
	// Progressed, if set, lets background work run on goroutines of its own, which
	// call it when they have more to show.
	Progressed func()

	memos   map[string]memo
	jobs    map[string]*job
	running sync.WaitGroup
}

type memo struct{ key, value any }

type job struct {
	key    any
	cancel context.CancelFunc

	mu    sync.Mutex
	value any
	done  bool
	fault *Fault
}

// Close stops the background work and waits for it.
func (c *Cache) Close() {
	for _, j := range c.jobs {
		j.cancel()
	}
	c.running.Wait()
	c.memos, c.jobs = nil, nil
}

// Fault is a panic that was contained.
type Fault struct {
	Value any
	Stack []byte
}

func (f *Fault) Error() string { return fmt.Sprintf("panic: %v\n\n%s", f.Value, f.Stack) }

// abandoned unwinds a Show whose scene is no longer wanted.
type abandoned struct{}

// Contain runs f, and returns its panic if it has one.
func Contain(f func()) (fault *Fault) {
	defer func() {
		switch value := recover().(type) {
		case nil, abandoned:
		case *Fault:
			fault = value
		default:
			fault = &Fault{Value: value, Stack: debug.Stack()}
		}
	}()
	f()
	return nil
}

// Scene computes the scene of a state. The error is the context's, or a [*Fault].
func (e *Experiment) Scene(ctx context.Context, s State, lang i18n.Language, cache *Cache) (scene Scene, err error) {
	finished := false
	if fault := Contain(func() { scene, finished = e.Show(&Run{State: s, Lang: lang, Context: ctx, cache: cache}), true }); fault != nil {
		return scene, fault
	}
	if !finished {
		return scene, ctx.Err()
	}
	for _, j := range cache.jobs {
		j.mu.Lock()
		scene.Unfinished = scene.Unfinished || !j.done
		j.mu.Unlock()
	}
	return scene, nil
}

// Memo returns what compute gave for this name and key in an earlier scene, or else calls
// it. The key holds everything that the result depends on; that is how a drag of the
// guess avoids a new fit. If the run is cancelled meanwhile, Memo does not return, so
// compute need not care for the context's error.
func Memo[K comparable, T any](r *Run, name string, key K, compute func() T) T {
	if kept, ok := r.cache.memos[name]; ok && kept.key == any(key) {
		return kept.value.(T)
	}
	value := compute()
	if r.Context.Err() != nil {
		panic(abandoned{})
	}
	if r.cache.memos == nil {
		r.cache.memos = map[string]memo{}
	}
	r.cache.memos[name] = memo{key, value}
	return value
}

// Background is [Memo] for work too slow to wait for. It returns at once with what the work
// last published, the zero T at first, and the scene is computed again as more comes.
// The work must stop soon after its context is cancelled, and must not use the Run.
// A published value must not change afterwards.
func Background[K comparable, T any](r *Run, name string, key K, work func(ctx context.Context, publish func(T)) T) (latest T, done bool) {
	c := r.cache
	if c.Progressed == nil {
		return Memo(r, name, key, func() T { return work(r.Context, func(T) {}) }), true
	}
	j := c.jobs[name]
	if j == nil || j.key != any(key) {
		if j != nil {
			j.cancel()
		} else if c.jobs == nil {
			c.jobs = map[string]*job{}
		}
		j = c.start(key, func(ctx context.Context, publish func(any)) any {
			return work(ctx, func(value T) { publish(value) })
		})
		c.jobs[name] = j
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.fault != nil {
		panic(j.fault)
	}
	latest, _ = j.value.(T)
	return latest, j.done
}

const (
	// publishInterval is the least time between redraws for background work.
	publishInterval = 40 * time.Millisecond
	// headStart is how long a scene waits for new background work, so that quick work never flickers.
	headStart = 5 * time.Millisecond
)

func (c *Cache) start(key any, work func(context.Context, func(any)) any) *job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{key: key, cancel: cancel}
	c.running.Go(func() {
		defer cancel()
		var told time.Time
		var result any
		fault := Contain(func() {
			result = work(ctx, func(value any) {
				j.mu.Lock()
				j.value = value
				j.mu.Unlock()
				if time.Since(told) >= publishInterval && ctx.Err() == nil {
					told = time.Now()
					c.Progressed()
				}
			})
		})
		j.mu.Lock()
		j.value, j.done, j.fault = result, true, fault
		j.mu.Unlock()
		if ctx.Err() == nil {
			c.Progressed()
		}
	})
	select {
	case <-ctx.Done():
	case <-time.After(headStart):
	}
	return j
}

// Sized is [Memo] for data of up to [MaxDrawn] rows, so that the result follows a drag
// frame by frame, and [Background] for more, so that the rest of the scene does.
func Sized[K comparable, T any](r *Run, name string, key K, work func(context.Context) T) (latest T, done bool) {
	return BackgroundIf(r.Data.Rows() > MaxDrawn, r, name, key, func(ctx context.Context, _ func(T)) T { return work(ctx) })
}

// BackgroundIf is [Background] for work that is slow, and [Memo] for work that is quick
// enough to wait for. Quick work stops the slow work that it replaces.
func BackgroundIf[K comparable, T any](slow bool, r *Run, name string, key K, work func(ctx context.Context, publish func(T)) T) (latest T, done bool) {
	if slow {
		return Background(r, name, key, work)
	}
	if j := r.cache.jobs[name]; j != nil {
		j.cancel()
		delete(r.cache.jobs, name)
	}
	return Memo(r, name, key, func() T { return work(r.Context, func(T) {}) }), true
}
