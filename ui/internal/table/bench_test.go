package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
)

// BenchmarkRead parses two columns of numbers and one of labels, and selects all three.
func BenchmarkRead(b *testing.B) {
	for _, format := range []string{"csv", "xlsx"} {
		for _, n := range []int{10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", format, n), func(b *testing.B) {
				data := sampleFile(b, format, n)
				before := liveBytes()
				var table *Table
				for b.Loop() {
					var err error
					if table, err = Parse(b.Context(), "data", data, Options{}, nil); err != nil {
						b.Fatal(err)
					}
					if s, err := table.Select([]int{0, 1}, 2); err != nil || s.Rows != n {
						b.Fatal(s.Rows, err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/row")
				b.ReportMetric((liveBytes()-before)/float64(n), "kept-B/row")
				b.ReportMetric(float64(len(data))/float64(n), "file-B/row")
				runtime.KeepAlive(table)
				runtime.KeepAlive(data)
			})
		}
	}
}

func liveBytes() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied by the second collection
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}

func sampleFile(b *testing.B, format string, n int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() float64 { return math.Round(1e6*random.Float64()) / 1e4 }
	rows := [][]any{{"x", "y", "class"}}
	for range n {
		rows = append(rows, []any{number(), number(), []string{"yes", "no"}[random.IntN(2)]})
	}
	if format == "xlsx" {
		return makeWorkbook(b, sheet{"data", rows})
	}
	var text []byte
	for _, row := range rows {
		text = fmt.Appendf(text, "%v,%v,%v\n", row...)
	}
	return text
}
