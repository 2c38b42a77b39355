package table

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// naive is a table as plain lists, which every edit copies whole.
type naive struct {
	names []string
	cells [][]string // by row
	out   []bool
}

func (n naive) clone() naive {
	copied := naive{names: slices.Clone(n.names), out: slices.Clone(n.out)}
	for _, row := range n.cells {
		copied.cells = append(copied.cells, slices.Clone(row))
	}
	return copied
}

// selection reads the first column as numbers and the second as labels. It reports false for a fault.
func (n naive) selection() (rows []int, numbers []float64, labels []string, ok bool) {
	for row, cells := range n.cells {
		if n.out[row] || cells[0] == "" {
			continue
		}
		x, err := strconv.ParseFloat(cells[0], 64)
		if err != nil {
			return nil, nil, nil, false
		}
		if cells[1] != "" {
			rows, numbers, labels = append(rows, row), append(numbers, x), append(labels, cells[1])
		}
	}
	return rows, numbers, labels, len(rows) > 0
}

func (n naive) check(t *testing.T, table *Table) {
	t.Helper()
	if table.Rows() != len(n.cells) || !slices.Equal(table.Columns, n.names) {
		t.Fatalf("%d rows of %q, want %d of %q", table.Rows(), table.Columns, len(n.cells), n.names)
	}
	for row, cells := range n.cells {
		for column, want := range cells {
			if table.Cell(row, column) != want || table.LeftOut(row) != n.out[row] {
				t.Fatalf("row %d, column %d: %q, want %q", row, column, table.Cell(row, column), want)
			}
		}
	}
	rows, numbers, labels, ok := n.selection()
	s, err := table.Select([]int{0}, 1)
	if ok != (err == nil) || ok && !slices.Equal(s.Numbers[0], numbers) {
		t.Fatalf("selected %d rows, want %d: %v", s.Rows, len(rows), err)
	}
	for i, row := range rows {
		used, isUsed := s.UsedRow(row)
		if s.TableRow(i) != row || used != i || !isUsed || s.Classes[s.Labels[i]] != labels[i] {
			t.Fatalf("row %d is not the %d-th row used", row, i)
		}
	}
	for _, row := range append(s.Skipped, -1, table.Rows()) {
		if _, isUsed := s.UsedRow(row); isUsed {
			t.Fatalf("row %d is used", row)
		}
	}
}

// randomEdit makes the same edit to both forms of a table.
func randomEdit(random *rand.Rand, table *Table, before naive) (*Table, naive) {
	n, choice := before.clone(), random.IntN(10)
	if choice == 0 || len(n.cells) == 0 {
		at := random.IntN(len(n.cells) + 1)
		n.cells, n.out = slices.Insert(n.cells, at, make([]string, len(n.names))), slices.Insert(n.out, at, false)
		return table.WithRow(at), n
	}
	row, last := random.IntN(len(n.cells)), len(n.names)-1
	run := indices(len(n.cells))[row:min(len(n.cells), row+[]int{1, 3, blockRows + 50}[random.IntN(3)])]
	switch {
	case choice == 1:
		n.cells, n.out = slices.Delete(n.cells, row, row+len(run)), slices.Delete(n.out, row, row+len(run))
		return table.WithoutRows(append(run, row)...), n
	case choice == 2:
		out := random.IntN(2) == 0
		copy(n.out[row:], slices.Repeat([]bool{out}, len(run)))
		return table.WithLeftOut(out, run...), n
	case choice == 3:
		n.names = append(n.names, "new")
		for row := range n.cells {
			n.cells[row] = append(n.cells[row], "")
		}
		return table.WithColumn("new"), n
	case choice == 4 && last > 1:
		n.names = slices.Delete(n.names, 2, 3)
		for row := range n.cells {
			n.cells[row] = slices.Delete(n.cells[row], 2, 3)
		}
		return table.WithoutColumn(2), n
	case choice == 5:
		n.names[last] = fmt.Sprint("name ", row)
		return table.WithColumnName(last, n.names[last]), n
	case choice == 6:
		x := random.NormFloat64()
		table = table.WithNumber(row, 0, x)
		n.cells[row][0] = strconv.FormatFloat(x, 'f', -1, 64)
		return table, n
	}
	column := random.IntN(len(n.names))
	text := []string{"", "7", "8", "9", "10", "11", `a|b`, `\p\`, "두\n줄"}[random.IntN(9)]
	if column == 1 && text != "" {
		text = "class " + text
	}
	n.cells[row][column] = text
	return table.WithCell(row, column, " "+text), n
}

func reopened(t *testing.T, table *Table) *Table {
	t.Helper()
	data, err := json.Marshal(table)
	if err != nil {
		t.Fatal(err)
	}
	var read *Table
	if err := json.Unmarshal(data, &read); err != nil {
		t.Fatal(err)
	}
	if !read.Equal(table) || !table.Equal(read) {
		t.Fatalf("the table changed on the way through %.300s", data)
	}
	return read
}

func TestEditsMatchANaiveTable(t *testing.T) {
	for seed, rows := range []int{1, 5, 40, blockRows, 4*blockRows + 7} {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		n, text := naive{names: []string{"x", "g"}, out: make([]bool, rows)}, []byte("x,g\n")
		for row := range rows {
			n.cells = append(n.cells, []string{strconv.Itoa(row), []string{"a", "b"}[row%2]})
			text = fmt.Appendf(text, "%s,%s\n", n.cells[row][0], n.cells[row][1])
		}
		tables, models := []*Table{parse(t, string(text), Options{})}, []naive{n}
		for range 150 {
			from := max(0, len(tables)-1-random.IntN(4)) // as after undoing
			table, model := randomEdit(random, tables[from], models[from])
			model.check(t, table)
			if table.Equal(tables[from]) != reflect.DeepEqual(model, models[from].clone()) {
				t.Fatal("Equal disagrees with the naive tables")
			}
			tables, models = append(tables, table), append(models, model)
		}
		for i, table := range tables {
			models[i].check(t, table)
			models[i].check(t, reopened(t, table))
		}
	}
}

func TestManyInsertedRows(t *testing.T) {
	table := New("typed", Column{Name: "x"})
	var want []float64
	for i := range 2*blockRows + 10 {
		table = table.WithRow(i/2).WithNumber(i/2, 0, float64(i))
		want = slices.Insert(want, i/2, float64(i))
	}
	wantNumbers(t, table.WithColumn("y"), want)
	if len(table.blocks) != 2 || table.Line(7) != 8 {
		t.Errorf("%d blocks, line %d", len(table.blocks), table.Line(7))
	}
}

func TestNumbersRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []float64{1.234, -12.345, 1234, 999, 0, 1e-300, 1.234e20, math.MaxFloat64}
	for range 300 {
		values = append(values, random.NormFloat64()*math.Pow(10, float64(random.IntN(40)-20)))
	}
	wantNumbers(t, reopened(t, New("new", Column{Name: "x", Numbers: values})), values)
	for _, text := range []string{"x;y\n1.5;1\n", "x;y\n1,5;1\n", "x;y\n1,234;1\n"} {
		table := parse(t, text, Options{})
		for _, x := range values {
			wantNumbers(t, table.WithNumber(0, 0, x), []float64{x})
		}
	}
	dates := parse(t, "x,y\n31/01/2024,1\n", Options{})
	for range 300 {
		x := 1000 + 30000*random.Float64()
		wantNumbers(t, dates.WithNumber(0, 0, x), []float64{x})
	}
	if got := dates.WithNumber(0, 0, 19723.5).Cell(0, 0); got != "2024-01-01 12:00:00" {
		t.Errorf("wrote %q", got)
	}
}

func TestAnEditKeepsTheMeaningOfOtherCells(t *testing.T) {
	wantNumbers(t, parse(t, "x\ty\n1,5\t1\n1,234\t2\n", Options{}).WithoutRows(0), []float64{1.234})
	dates := parse(t, "x,y\n13/01/1970,1\n02/01/1970,2\n", Options{})
	wantNumbers(t, reopened(t, dates.WithoutRows(0)), []float64{1})
}

func TestFaultyRowsCanBeMended(t *testing.T) {
	for _, text := range []string{"x,y\n1,2\n3o,4\n5,6\n", "x,y\n1,2\n3,4,500\n5,6\n"} {
		table := reopened(t, parse(t, text, Options{}))
		_, err := table.Select([]int{0}, NoLabel)
		wantMessage(t, err, "3")
		wantNumbers(t, table.WithCell(1, 0, "3"), []float64{1, 3, 5})
		wantNumbers(t, table.WithoutRows(1), []float64{1, 5})
		if s := wantNumbers(t, table.WithLeftOut(true, 1), []float64{1, 5}); s.LeftOut != 1 || s.Skipped[0] != 1 {
			t.Errorf("%d left out, skipped %v", s.LeftOut, s.Skipped)
		}
		_, err = table.WithLeftOut(true, 0, 1, 2).Select([]int{0}, NoLabel)
		wantMessage(t, err, "data.csv")
	}
}

func TestSeveralFactors(t *testing.T) {
	s, err := parse(t, "x,g,h\n1,a,u\n2,b,?\n3,c,v\n4,a,v\n", Options{}).SelectAll([]int{0}, []int{1, 2})
	want := []Factor{{[]int{0, 1, 0}, []string{"a", "c"}}, {[]int{0, 1, 1}, []string{"u", "v"}}}
	if err != nil || !reflect.DeepEqual(s.Factors, want) {
		t.Errorf("%v, %v", s.Factors, err)
	}
}

func TestKinds(t *testing.T) {
	table := parse(t, "x,g,d\n19700103,a,2024-01-31\n", Options{}).WithColumn("new")
	for column, want := range []Kind{Number, Label, Date, Number} {
		if table.Kind(column) != want {
			t.Errorf("column %d is of kind %d", column, table.Kind(column))
		}
	}
	wantNumbers(t, table, []float64{19700103})
	wantNumbers(t, table.WithKind(0, Date), []float64{2})
	if table.WithCell(0, 3, "yes").Kind(3) != Label || table.WithCell(0, 0, "yes").Kind(0) != Number {
		t.Error("only an empty column takes the kind of what is typed")
	}
}

func TestDefaultColumns(t *testing.T) {
	table := parse(t, `studentID,n,year,passed,height,name,sex,score
907,1,2020,1,170.5,Ann,f,3
312,2,2020,0,165,Bo,m,1
555,3,2021,1,180,Cy,m,2
101,4,2021,1,172,Di,f,3
480,5,2022,0,158,Ed,m,1
`, Options{})
	if got := table.Measurements(); !slices.Equal(got, []int{4, 7, 3, 2, 1, 0}) {
		t.Errorf("measurements %v", got)
	}
	if got := table.Categories(); !slices.Equal(got, []int{6, 3, 2, 7}) {
		t.Errorf("categories %v", got)
	}
}

func TestLongColumnsAreJudgedFairly(t *testing.T) {
	const rows = 10_000
	sparse := make([]string, rows)
	sparse[1234] = "5"
	alternating := slices.Repeat([]string{"f", "m"}, rows/2)
	table := New("long", Column{Name: "x", Text: sparse}, Column{Name: "sex", Text: alternating})
	if table.Kind(0) != Number || !slices.Equal(table.Categories(), []int{1}) {
		t.Errorf("kind %d, categories %v", table.Kind(0), table.Categories())
	}
}

func TestSavedForm(t *testing.T) {
	table := parse(t, "x;g\n1,5;a|b\n2;\n\n3;c\n", Options{}).WithLeftOut(true, 1)
	want := `{"name":"data.csv","rows":3,"lines":"2-3,5","left_out":"2","columns":[` +
		`{"name":"x","kind":"number","decimal":"comma","cells":"1,5|2|3"},` +
		`{"name":"g","kind":"label","decimal":"comma","cells":"a\\pb||c"}]}`
	if got, err := json.Marshal(table); string(got) != want || err != nil {
		t.Errorf("%s, %v", got, err)
	}
}

func TestBadSavedTables(t *testing.T) {
	const column = `{"name":"x","kind":"number","cells":"1|2"}`
	for fields, word := range map[string]string{
		`"rows":1000001`: "1,000,000",
		`"rows":2,"columns":[{"cells":"` + strings.Repeat("|", MaxRows) + `"}]`:        "1,000,000",
		`"rows":2,"columns":[` + strings.Repeat(column+",", MaxColumns) + column + `]`: "1,000",
		`"rows":3,"columns":[` + column + `]`:                                          "columns[0]",
		`"rows":2,"columns":[null,` + column + `]`:                                     "columns",
		`"rows":1,"columns":[{"kind":"colour"}]`:                                       "columns[0]",
		`"rows":-1`:                                                                    "rows",
		`"rows":"2"`:                                                                   "JSON",
		`"rows":2,"lines":"1-2000000000"`:                                              "lines",
		`"rows":2,"left_out":"3"`:                                                      "left_out",
		`"rows":2,"misfits":"1"`:                                                       "misfits",
	} {
		wantMessage(t, json.Unmarshal([]byte(`{"name":"old",`+fields+`}`), new(Table)), "old", word)
	}
}
