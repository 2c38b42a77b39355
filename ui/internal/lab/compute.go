package lab

import (
	"context"
)

// Job is a computation whose result is kept from one scene to the next.
type Job[T any] struct {
	// Name tells the job from the experiment's others. One result is kept for each name.
	Name string
	// Key is a comparable value that holds everything the result depends on. While it stays the
	// same the job is not done again, which is how a drag of the guess avoids a new fit.
	Key any
	// Slow moves the job to the background. The scene then goes on without it, and is
	// computed again as more comes.
	Slow bool
	// Do must return soon after its context is cancelled, and must not use the [Run]. It may
	// publish what it has so far, which must not change afterwards.
	Do func(ctx context.Context, publish func(T)) (T, error)
}

// Outcome is how far a [Job] has come.
type Outcome[T any] struct {
	// Value is the result once Done. Until then it is what was last published, or the zero T.
	Value T
	Err   error
	// Done is false only for a slow job.
	Done bool
	// Earlier is the last result that a slow job of this name completed for another key, or the
	// zero T. It is out of date, and serves only to keep a picture up until Done.
	Earlier T
}

// Compute returns the outcome of a job, and starts the job if that is not known.
//
// Cancellation is an error like any other here, and needs no case of its own: the scene of a
// cancelled run is never shown, and nothing that the run computes afterwards is kept.
func Compute[T any](r *Run, job Job[T]) Outcome[T] {
	do := func(ctx context.Context, publish func(any)) (any, error) {
		return job.Do(ctx, func(value T) { publish(value) })
	}
	progress := r.cache.progress(r.ctx, task{name: job.Name, key: job.Key, slow: job.Slow, do: do})
	if progress.fault != nil {
		panic(progress.fault)
	}
	if !progress.done {
		r.unfinished = true
	}
	outcome := Outcome[T]{Err: progress.err, Done: progress.done}
	outcome.Value, _ = progress.value.(T)
	outcome.Earlier, _ = progress.earlier.(T)
	return outcome
}

// Memo is short for [Compute] with a quick job that cannot fail.
func Memo[K comparable, T any](r *Run, name string, key K, compute func() T) T {
	do := func(context.Context, func(T)) (T, error) { return compute(), nil }
	return Compute(r, Job[T]{Name: name, Key: key, Do: do}).Value
}
