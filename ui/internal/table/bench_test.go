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
					table, err = Parse(b.Context(), "data", data, Options{}, nil)
					if err != nil {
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

// BenchmarkDrag moves a point and selects its columns again, as each frame of a drag does.
func BenchmarkDrag(b *testing.B) {
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			table := sampleTable(b, n)
			for x := 0.0; b.Loop(); x += 0.37 {
				table = table.WithNumber(n/2, 0, x).WithNumber(n/2, 1, -x)
				if _, err := table.Select([]int{0, 1}, 2); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkUndo keeps 200 edits of a million rows, each selected once, and reports what a step keeps alive.
func BenchmarkUndo(b *testing.B) {
	const steps = 200
	first := sampleTable(b, MaxRows)
	before := liveBytes()
	var history []*Table
	for b.Loop() {
		history = []*Table{first}
		for step := range steps {
			table, row := history[step], 4999*step
			table = []*Table{table.WithCell(row, 0, "1"), table.WithRow(row), table.WithoutRows(row)}[step%3]
			if _, err := table.Select([]int{0, 1}, 2); err != nil || table.Equal(history[step]) {
				b.Fatal(err)
			}
			history = append(history, table)
		}
	}
	b.ReportMetric((liveBytes()-before)/steps, "kept-B/step")
	runtime.KeepAlive(history)
}

// BenchmarkSave writes a million rows as JSON and reads them again.
func BenchmarkSave(b *testing.B) {
	table := sampleTable(b, MaxRows)
	for b.Loop() {
		data, err := table.MarshalJSON()
		if err != nil {
			b.Fatal(err)
		}
		if err := new(Table).UnmarshalJSON(data); err != nil {
			b.Fatal(err)
		}
	}
}

// sampleTable returns a table that has been selected once.
func sampleTable(b *testing.B, n int) *Table {
	table, err := Parse(b.Context(), "data", sampleFile(b, "csv", n), Options{}, nil)
	if err != nil {
		b.Fatal(err)
	}
	if _, err := table.Select([]int{0, 1}, 2); err != nil {
		b.Fatal(err)
	}
	return table
}
