package mixture

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestSearchIsFitWithoutThePath(t *testing.T) {
	large, _ := blobs(9000, 1, 3, 1)
	for _, x := range [][][]float64{faithful(), large} {
		options := Options{Steps: 50, Seed: 3}
		var last stats.Progress
		fit := emtest.Must(Search(t.Context(), x, 3, options, func(p stats.Progress) { last = p }))
		whole := emtest.Must(Fit(t.Context(), x, 3, options))
		end, _ := whole.Last()
		sameEnds := reflect.DeepEqual(fit.Model, end) && reflect.DeepEqual(fit.Start, whole.Params[0])
		if !sameEnds || !slices.Equal(fit.Trace, whole.LogLikelihood) {
			t.Errorf("Search ends at %v, and Fit at %v", fit.Model, end)
		}
		if last.Starts != last.PlannedStarts || last.Starts != fit.Starts || len(fit.OtherTraces) == 0 {
			t.Errorf("the last progress is %+v, with %d other traces", last, len(fit.OtherTraces))
		}
	}
}

func TestMemoryGrowsOnlyByTheTraceOfLogL(t *testing.T) {
	const steps = 4000
	x := faithful()
	var live []int
	measure := func(p stats.Progress) {
		if p.Steps == 1 || p.Steps == steps {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			live = append(live, int(memory.HeapAlloc))
		}
	}
	start := emtest.Must(Start(x, 8, Full, 1))
	emtest.Must(Climb(t.Context(), x, start, Options{Steps: steps, ExactSteps: true}, measure))
	if perStep := (live[1] - live[0]) / steps; perStep > 64 { // the parameters take 900
		t.Errorf("%d bytes are kept of each step", perStep)
	}
}
