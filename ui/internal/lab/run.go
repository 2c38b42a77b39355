package lab

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Run is one computation of a scene.
type Run struct {
	State
	Lang i18n.Language
	// Context is cancelled when the scene is no longer wanted.
	Context context.Context

	cache *Cache
	// unfinished says that some background work was not done when the scene asked for it.
	unfinished bool
}

// Say returns a message in the run's language.
func (r *Run) Say(key string, args ...any) string { return r.Lang.Say(key, args...) }

// Restarts returns the number of starts for a search. Zero leaves that to the search.
func (r *Run) Restarts() int { return r.cache.Restarts }

// Cache keeps one experiment's slow results from one scene to the next. Only one
// scene at a time may use it. The zero value does background work on the spot.
type Cache struct {
	// Progressed, if set, lets background work run on goroutines of its own, which
	// call it when they have more to show.
	Progressed func()
	// Restarts, if positive, limits the starts of a search. A full search takes about a
	// second, which is too long for a test that visits many states.
	Restarts int

	memos   map[string]memo
	jobs    map[string]*job
	running sync.WaitGroup
	// gate is shut while the background work is paused.
	gate gate
}

type memo struct{ key, value any }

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
	run, finished := &Run{State: s, Lang: lang, Context: ctx, cache: cache}, false
	if fault := Contain(func() { scene, finished = e.Show(run), true }); fault != nil {
		return scene, fault
	}
	if !finished {
		return scene, ctx.Err()
	}
	scene.Unfinished = run.unfinished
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
