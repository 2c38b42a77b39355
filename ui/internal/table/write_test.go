package table

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func written(t *testing.T, columns ...Column) string {
	t.Helper()
	var out strings.Builder
	if err := WriteCSV(&out, columns); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWriteCSV(t *testing.T) {
	got := written(t,
		Column{Name: "=1+1", Numbers: []float64{-0.1, 1e6, math.NaN(), 1e-300}},
		Column{Name: "<b>&", Text: []string{"@x", "a,b", "1"}})
	want := "\ufeff'=1+1,<b>&\r\n-0.1,'@x\r\n1000000,\"a,b\"\r\nNA,1\r\n1e-300,\r\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrittenFilesReadBack(t *testing.T) {
	texts := []string{
		"=1+1",
		"+x",
		"-x",
		"@x",
		"'=x",
		"'tis",
		"007",
		"2",
		"1,5",
		"a;b",
		"a b",
		`say "x"`,
		"대기\n시간",
		"<b>&",
		"a|b",
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() string { return texts[random.IntN(len(texts))] }
	for range 300 {
		columns := []Column{{Name: pick()}, {Name: pick() + "y"}}[:1+random.IntN(2)]
		for range 3 + random.IntN(6) {
			x := []float64{1.234, random.NormFloat64() * math.Pow(10, float64(random.IntN(60)-30))}[random.IntN(2)]
			columns[0].Numbers = append(columns[0].Numbers, x)
			if len(columns) > 1 {
				columns[1].Text = append(columns[1].Text, pick())
			}
		}
		text := written(t, columns...)
		table := parse(t, text, Options{})
		if !slices.EqualFunc(table.Columns, columns, func(name string, c Column) bool { return name == c.Name }) {
			t.Fatalf("%q: columns %q", text, table.Columns)
		}
		wantNumbers(t, table, columns[0].Numbers)
		for row, want := range columns[len(columns)-1].Text {
			if got := table.Cell(row, 1); got != want {
				t.Fatalf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}
