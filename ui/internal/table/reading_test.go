package table

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// picture writes a table with | between its cells and a line for each row, the header first.
func picture(table *Table) string {
	lines := []string{strings.Join(table.Columns, "|")}
	for row := range table.Rows() {
		var cells []string
		for column := range table.Columns {
			cells = append(cells, table.Cell(row, column))
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, "\n")
}

// wantDecisions checks that there is a decision with each of the given phrases, in order, and no other.
func wantDecisions(t *testing.T, table *Table, phrases ...string) {
	t.Helper()
	said := table.Decisions(i18n.English)
	if !slices.EqualFunc(said, phrases, strings.Contains) || len(table.Decisions(i18n.Korean)) != len(said) {
		t.Errorf("said %q, want %q", said, phrases)
	}
}

func TestRulesOfReading(t *testing.T) {
	const xy = "x|y\n1|2\n3|4"
	for name, c := range map[string]struct {
		text    string
		options Options
		want    string
		said    []string
	}{
		"plain":           {text: "x,y\n1,2\n3,4\n", want: xy},
		"tabs and spaces": {text: "a b\tx\nP 1\t6\nP 2\t8\n", want: "a b|x\nP 1|6\nP 2|8"},
		"titled tabs": {
			text: "Plots of 2020\nP\tx\nP 1\t6\nP 2\t8\n", want: "P|x\nP 1|6\nP 2|8", said: []string{"row 2", "row 1"},
		},
		"commas and spaces": {text: "P,x\nP 1,6\nP 2,8\n", want: "P|x\nP 1|6\nP 2|8"},
		"spaced dates": {
			text: "2024. 3. 3.,18\n2024. 3. 6.,15\n", want: "1|2\n2024. 3. 3.|18\n2024. 3. 6.|15",
			said: []string{"row 1 as data"},
		},
		"one column of dates": {text: "the day\nJan 5, 2024\nFeb 6, 2024\n", want: "the day\nJan 5, 2024\nFeb 6, 2024"},
		"dates, no header": {
			text: "2024-01-05 10:00\n2024-01-06 11:00\n", want: "1\n2024-01-05 10:00\n2024-01-06 11:00",
			said: []string{"row 1 as data"},
		},
		"dates as names": {text: "c,2020-01,2020-02\nA,1,2\nB,3,4\n", want: "c|2020-01|2020-02\nA|1|2\nB|3|4"},
		"dates, unnamed": {text: ",x\n2024-01-05,1\n2024-01-06,2\n", want: "1|x\n2024-01-05|1\n2024-01-06|2"},
		"spaced header":  {text: "x   y\n1 \t2\n3 \t4\n", want: xy, said: []string{"spaces"}},
		"R, unquoted":    {text: "x\ty\n1\t1\t2\n2\t3\t4\n", want: xy, said: []string{"row names"}},
		"metric units":   {text: "x,y\nV,mA/cm²\n1,2\n3,4\n", want: xy, said: []string{"row 2"}},
		"decimal comma":  {text: "x;y\n1,5;2\n", want: "x|y\n1,5|2", said: []string{"comma"}},
		"day first":      {text: "d,x\n13/01/2024,1\n", want: "d|x\n13/01/2024|1", said: []string{"day, month"}},
		"total first":    {text: "g,x\n합 계,3\na,1\nb,2\n", want: "g|x\na|1\nb|2", said: []string{"row 2"}},
		"totals twice":   {text: "g,x\nTotal,3\na,1\nb,2\nTotal,3\n", want: "g|x\na|1\nb|2", said: []string{"2, 5"}},
		"mean and SD": {
			text: "g,x\na,1\nb,2\nMean:,1.5\nS.D.,0.7\n", want: "g|x\na|1\nb|2", said: []string{"4, 5"},
		},
		"min and max":     {text: "g,x\na,1\nb,2\nMin,1\nMax,2\n", want: "g|x\na|1\nb|2", said: []string{"4, 5"}},
		"a person, Max":   {text: "g,x\na,1\nMax,2\nTotal,3\n", want: "g|x\na|1\nMax|2", said: []string{"row 4"}},
		"a class":         {text: "g,x\na,1\nmean,2\nb,3\nmean,4\n", want: "g|x\na|1\nmean|2\nb|3\nmean|4"},
		"only summaries":  {text: "g,x\nmean,1\nmedian,2\n", want: "g|x\nmean|1\nmedian|2"},
		"total is wanted": {text: "g,x\na,1\nTotal,1\n", options: Options{LastRow: 3}, want: "g|x\na|1\nTotal|1"},
		"some rows": {
			text: "x,y\n9,9\n1,2\n3,4\n9,9\n\"open", options: Options{FirstRow: 3, LastRow: 4}, want: xy,
		},
		"rows with header": {
			text: "a;b;c\n7;8;9\nx,y\n1,2\n3,4\n", options: Options{FirstRow: 3}, want: xy, said: []string{"row 3"},
		},
		"rows under units": {text: "x,y\nkg,m\n1,2\n3,4\n", options: Options{FirstRow: 3}, want: xy},
		"rows of labels":   {text: "g\na\nb\nc\n", options: Options{FirstRow: 3}, want: "g\nb\nc"},
		"rows of decimals": {
			text: "x\n1,5\n2,5\n3,5\n", options: Options{FirstRow: 3}, want: "x\n2,5\n3,5", said: []string{"comma"},
		},
		"three headers": {
			text:    "x,y\nHours,\"Your\nscore\"\nQ1,Q2\n1,2\n3,4\n",
			options: Options{HeaderRow: 1, FirstRow: 5}, want: xy,
		},
		"long preamble": {
			text:    "\"Report\n" + strings.Repeat("a, b; c\n", 3000) + "1 2\n3 4\n",
			options: Options{HeaderRow: NoHeader, FirstRow: 3002}, want: "1|2\n1|2\n3|4", said: []string{"spaces"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			table := parse(t, c.text, c.options)
			if got := picture(table); got != c.want {
				t.Errorf("read %q, want %q", got, c.want)
			}
			wantDecisions(t, table, c.said...)
			wantDecisions(t, table.WithName("edited"))
		})
	}
}

func TestNamesAreNeverShifted(t *testing.T) {
	for _, text := range []string{"a,x\np,1,2\nq,3,4\n", "id,x\n1,5,0\n2,6,0\n", "a x\np 1 2\nq 3 4\n"} {
		_, err := parse(t, text, Options{HeaderRow: 1}).Select([]int{1}, NoLabel)
		wantMessage(t, err, "2", "3")
		if !errors.Is(err, ErrLayout) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestParseRows(t *testing.T) {
	for text, want := range map[string][2]int{"4-20": {4, 20}, "4 –": {4, 0}, "-20": {0, 20}, "7-7": {7, 7}} {
		if first, last, err := ParseRows(text); [2]int{first, last} != want || err != nil {
			t.Errorf("%q: %d, %d, %v", text, first, last, err)
		}
	}
	for _, text := range []string{"4", "-", "0-3", "5-4", "a-b", "1-2-3"} {
		_, _, err := ParseRows(text)
		wantMessage(t, err, text)
	}
	_, err := Parse(t.Context(), "data.csv", []byte("x\n1\n"), Options{FirstRow: 9}, nil)
	wantMessage(t, err, "data.csv")
}

func TestAddedMissingMarks(t *testing.T) {
	table := parse(t, "x,g\n-,a\n-,a\n-,a\n-99.0,a\n2,-\n3,?\n-990,b\n", Options{Missing: []string{"-", " -99"}})
	s, err := reopened(t, table).Select([]int{0}, 1)
	if err != nil || !slices.Equal(s.Numbers[0], []float64{-990}) || table.Kind(0) != Number {
		t.Errorf("%v, %v", s.Numbers, err)
	}
	wantNumbers(t, table.WithNumber(0, 0, -99), []float64{-99, 2, 3, -990})
}

func TestDates(t *testing.T) {
	// Python: (date(2024, 3, 2) - date(1970, 1, 1)).days is 19784.
	for want, cells := range map[float64][]string{
		19784: {
			"2024-03-02", "2024/3/2", "2024. 3. 2.", "2024년 3월 2일", "24년 3월 2일", "2 Mar 2024", "02-Mar-24",
			"March 2, 2024", "2024-03-02 00:00:00", "2024-03-02 12:00 AM",
		},
		19784.75: {
			"2024-03-02T18:00:00Z", "2024-03-02 18:00", "2024-03-02 6:00 pm", "2024-03-02 오후 6:00:00",
			"2024-03-02T18:00:00.000+09:00",
		},
		19783: {"2024-03", "Mar 2024", "2024년 3월"},
		-1:    {"1969-12-31", "12/31/69", "31.12.1969"},
	} {
		for _, cell := range cells {
			wantNumbers(t, New("dates", Column{Name: "d", Text: []string{cell}}), []float64{want})
		}
	}
	notDates := []string{"2023-02-29", "2024-13-01", "1.5 20", "1 2 24", "2024-03-02 25:00", "10:30", "Ma 2024"}
	for _, cell := range notDates {
		if isDate(cell) {
			t.Errorf("%q is no date", cell)
		}
	}
}

func TestDayAndMonthInDoubt(t *testing.T) {
	const text = "d,x\n02/01/1970,1\n03/01/1970,2\n"
	table := parse(t, text, Options{})
	_, err := table.Select([]int{0}, NoLabel)
	wantMessage(t, err, "02/01/1970", "dmy")
	if !errors.Is(err, ErrDateOrder) || !errors.Is(table.Question(), ErrDateOrder) {
		t.Errorf("%v, %v", err, table.Question())
	}
	wantNumbers(t, parse(t, text, Options{DateOrder: DayFirst}), []float64{1, 2})
	wantNumbers(t, parse(t, text, Options{DateOrder: MonthFirst}), []float64{31, 59})
	if err := parse(t, text+"13/01/1970,3\n", Options{}).Question(); err != nil {
		t.Error(err)
	}
	_, err = parse(t, text+"13/01/1970,3\n14/01/1970,4\n01/15/1970,5\n", Options{}).Select([]int{0}, NoLabel)
	wantMessage(t, err, "6", "01/15/1970")
}

func TestPasted(t *testing.T) {
	pasted := func(text string) *Table {
		table, err := ParsePasted(t.Context(), "pasted", text, Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return table
	}
	for _, text := range []string{
		"2.1, 3.4, 5", "2.1,3.4,5\n", "2.1  3.4 5", "2,1; 3,4; 5", "2,1 3,4 5", "2.1\t3.4\t5\r\n", "[2.1, 3.4, 5]",
		"c(2.1,3.4,5)", "2.1, 3.4, 5,", "x\n2.1\n3.4\n5", "2.1, NA, 3.4, 5",
	} {
		table := pasted(text)
		wantNumbers(t, table, []float64{2.1, 3.4, 5})
		if !slices.Equal(table.Columns, []string{"x"}) {
			t.Errorf("%q: columns %q", text, table.Columns)
		}
	}
	if got := picture(pasted("'a', 'b c', total")); got != "x\na\nb c\ntotal" {
		t.Errorf("read %q", got)
	}
}

func TestExportBesideResults(t *testing.T) {
	table := parse(t, "id;x;d;g\n007;1,5;31.01.2024;=a\n8;-;;1-2\n9;3;01.02.2024;b\n10;4o;;c\n",
		Options{Missing: []string{"-"}}).WithLeftOut(true, 3)
	s, err := table.Select([]int{1}, NoLabel)
	if err != nil {
		t.Fatal(err)
	}
	columns := table.Export(s.Spread(
		Column{Name: "fit", Numbers: []float64{-0.25, math.NaN()}}, Column{Name: "k", Text: []string{"1", "2"}})...)
	want := "id,x,d,g,fit,k\n'007,1.5,2024-01-31,'=a,-0.25,1\n8,NA,,'1-2,,\n9,3,2024-02-01,b,NA,2\n10,4o,,c,,\n"
	if got := ClipboardText(columns); got != strings.ReplaceAll(want, ",", "\t") {
		t.Errorf("copied %q", got)
	}
	if got := written(t, columns...); got != "\ufeff"+strings.ReplaceAll(want, "\n", "\r\n") {
		t.Errorf("wrote %q", got)
	}
}

// Whatever the labels hold, a table written with any sign between its cells is read back cell for cell.
func TestSeparatedTablesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	labels := []string{"Plot 1", "Plot 22", "a b c", "1 a", "x", "3 4 five", "New York", "2024-01-05 10:00"}
	for range 2000 {
		isLabel := []bool{random.IntN(2) == 0, false, random.IntN(2) == 0, random.IntN(2) == 0}[:2+random.IntN(3)]
		lines := []string{strings.Join([]string{"soil type", "height", "dry mass", "site"}[:len(isLabel)], "|")}
		for range 3 + random.IntN(6) {
			var cells []string
			for _, label := range isLabel {
				cell := formatNumber(float64(random.IntN(2000)) / 10)
				if label {
					cell = labels[random.IntN(len(labels))]
				}
				cells = append(cells, cell)
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
		want := strings.Join(lines, "\n")
		text := strings.ReplaceAll(want, "|", []string{"\t", ",", ";", ", "}[random.IntN(4)])
		if got := picture(parse(t, text, Options{})); got != want {
			t.Fatalf("%q was read as %q", text, got)
		}
	}
}
