package lab

import (
	"context"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var valueFact = new(Parts).Fact("value", "")

// await returns the first result that is current and complete, and fails if an older one follows a newer.
func await(t *testing.T, w *Worker, ready <-chan struct{}) Result {
	t.Helper()
	for newest := -1.0; ; {
		result, ok := w.Take()
		if ok && result.State.Step < newest {
			t.Fatalf("step %v came after %v", result.State.Step, newest)
		}
		newest = max(newest, result.State.Step)
		if ok && result.Current && !result.Scene.Unfinished {
			return result
		}
		select {
		case <-ready:
		case <-time.After(time.Minute):
			t.Fatal("no result")
		}
	}
}

func startWorker(t *testing.T) (*Worker, <-chan struct{}) {
	ready := make(chan struct{}, 1000)
	w := NewWorker(func() { ready <- struct{}{} }, 0)
	t.Cleanup(func() { w.Close(time.Minute) })
	return w, ready
}

func TestTheLatestRequestWins(t *testing.T) {
	w, ready := startWorker(t)
	started := make(chan struct{})
	e := &Experiment{Show: func(r *Run) (scene Scene) {
		fit := func(ctx context.Context, _ func(float64)) (float64, error) {
			if r.Step == 0 { // never ends by itself
				close(started)
				<-ctx.Done()
			}
			return r.Step, ctx.Err()
		}
		scene.Record(valueFact, Compute(r, Job[float64]{Name: "fit", Key: r.Step, Do: fit}).Value)
		return scene
	}}
	w.Ask(Request{Experiment: e}, 0)
	<-started
	for step := 1; step <= 50; step++ {
		w.Ask(Request{Experiment: e, State: State{Step: float64(step)}}, 0)
	}
	if result := await(t, w, ready); result.Scene.Facts["value"] != 50 {
		t.Errorf("ended on %v", result.Scene.Facts)
	}
}

func TestBackgroundWorkOutlivesRequestsAndReportsItsPanic(t *testing.T) {
	w, ready := startWorker(t)
	release, starts := make(chan struct{}), 0
	e := &Experiment{Show: func(r *Run) (scene Scene) {
		seed := r.Seed
		work := func(context.Context, func(float64)) (float64, error) {
			starts++
			if seed == 1 {
				panic("fault")
			}
			<-release
			return 7, nil
		}
		scene.Record(valueFact, Compute(r, Job[float64]{Name: "map", Key: seed, Slow: true, Do: work}).Value)
		return scene
	}}
	for step := range 5 {
		w.Ask(Request{Experiment: e, State: State{Step: float64(step)}}, time.Minute)
		if result, _ := w.Take(); !result.Scene.Unfinished {
			t.Fatal("the scene waited for the background")
		}
	}
	close(release)
	if result := await(t, w, ready); result.Scene.Facts["value"] != 7 || starts != 1 {
		t.Errorf("got %v after %d starts", result.Scene.Facts, starts)
	}
	w.Ask(Request{Experiment: e, State: State{Seed: 1}}, 0)
	if result := await(t, w, ready); result.Fault == nil || result.Fault.Value != "fault" {
		t.Errorf("fault = %v", result.Fault)
	}
}

func TestDrawnRowsAreDistinctAndIncludeTheNewest(t *testing.T) {
	for _, n := range []int{MaxDrawn, MaxDrawn + 1, 100_003} {
		data, last := &Data{Labels: make([]int, n)}, -1
		for i := range MaxDrawn {
			if row := data.DrawnRow(i); row <= last {
				t.Fatalf("n = %d: point %d is row %d, after %d", n, i, row, last)
			}
			last = data.DrawnRow(i)
		}
		if last != n-1 {
			t.Errorf("n = %d: the last row drawn is %d", n, last)
		}
	}
}
