package table

import (
	"errors"
	"math"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// explained reports whether there is an error, which must then be a message.
func explained(t *testing.T, err error) bool {
	t.Helper()
	_, isMessage := errors.AsType[*i18n.Error](err)
	if err != nil && (!isMessage || i18n.Korean.Explain(err) == "") {
		t.Fatalf("not a message: %v", err)
	}
	return err != nil
}

// checkTable holds that every row is used or reported as skipped, that every number
// is finite, and that the table can be described, written and saved.
func checkTable(t *testing.T, table *Table) {
	t.Helper()
	table.Decisions(i18n.Korean)
	explained(t, table.Question())
	ClipboardText(table.Export())
	reopened(t, table)
	for _, column := range append(table.Measurements(), table.Categories()...) {
		_, err := table.Find(table.Columns[column])
		explained(t, err)
	}
	for column := range min(len(table.Columns), 4) {
		s, err := table.Select(nil, column)
		if !explained(t, err) && len(s.Labels)+len(s.Skipped) != table.Rows() {
			t.Fatal("rows of labels were lost")
		}
		s, err = table.Select([]int{column}, NoLabel)
		if explained(t, err) {
			continue
		}
		if len(s.Numbers[0])+len(s.Skipped) != table.Rows() {
			t.Fatal("rows of numbers were lost")
		}
		for _, x := range s.Numbers[0] {
			if math.IsNaN(x) || math.IsInf(x, 0) {
				t.Fatalf("read %v", x)
			}
		}
	}
}

// FuzzParse holds that any bytes give either a message or a sound table.
func FuzzParse(f *testing.F) {
	for i, seed := range []string{
		"x,y\n1,2\n3,NA\n", "Title\n\nx;y\nkg;(m)\n1,5;1.200\nTotal;3\n", "\"\",\"x\"\n\"1\",3.6\n",
		"  x   y\n1  2.5 a\n2 (3) b\n", "sep=|\n\"a\nb\"|１\r\n", "\xff\xfeH\x00\n\x00T\x00",
		"a\t2019\t2020\nb\t5%\t$1\n\n# note\n", "d,x\n1/2/03 4:05 PM,-\n2024년 1월 5일,2\nMin,1\nMax,2", "[1, 2.5]",
		string(makeWorkbook(f, sheet{"a", [][]any{{"x"}, {1.5}}})),
	} {
		f.Add([]byte(seed), uint8(0), uint8(0))
		f.Add([]byte(seed), uint8(37*i), uint8(23*i))
	}
	f.Fuzz(func(t *testing.T, data []byte, choice, more uint8) {
		options := Options{
			Separator: append([]rune{0}, Separators...)[choice%6],
			Decimal:   []rune{0, '.', ','}[choice/6%3],
			HeaderRow: []int{0, NoHeader, 1, 2}[choice/18%4],
			FirstRow:  int(more % 4),
			LastRow:   []int{0, 1, 4}[more/4%3],
			Missing:   [][]string{nil, {"-", "1"}}[more/12%2],
			DateOrder: append([]DateOrder{""}, DateOrders...)[more/24%4],
		}
		if table, err := Parse(t.Context(), "data", data, options, nil); !explained(t, err) {
			checkTable(t, table)
		}
		if table, err := ParsePasted(t.Context(), "data", string(data), options, nil); !explained(t, err) {
			checkTable(t, table)
		}
	})
}

// FuzzSheet does the same for a sheet's XML, which FuzzParse cannot reach through the archive's checksums.
func FuzzSheet(f *testing.F) {
	f.Add(sheetOf(`<c s="1"><v>39448</v></c>`, `<c t="b"><f>1</f><v>0</v></c>`, "") + `<mergeCell ref="A3:A4"/>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		data := zipped(t, workbookParts(`<calcPr fullCalcOnLoad="1"/>`, sheet))
		if table, err := Parse(t.Context(), "book", data, Options{}, nil); !explained(t, err) {
			checkTable(t, table)
		}
	})
}

// FuzzSaved does the same for a table in a saved file.
func FuzzSaved(f *testing.F) {
	f.Add(`{"name":"a","rows":2,"missing":"-","lines":"2,4","left_out":"2","misfits":"0,3","file_width":2,` +
		`"columns":[{"name":"x","kind":"date","decimal":"comma","date_order":"dmy","cells":"1/2/03|a\\p"}]}`)
	f.Fuzz(func(t *testing.T, saved string) {
		table := new(Table)
		if !explained(t, table.UnmarshalJSON([]byte(saved))) {
			checkTable(t, table)
		}
	})
}
