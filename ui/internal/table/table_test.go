package table

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func parse(t *testing.T, text string, options Options) *Table {
	t.Helper()
	table, err := Parse(t.Context(), "data.csv", []byte(text), options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func wantNumbers(t *testing.T, table *Table, want ...[]float64) Selection {
	t.Helper()
	s, err := table.Select([]int{0, 1}[:len(want)], NoLabel)
	if err != nil || !reflect.DeepEqual(s.Numbers, want) {
		t.Fatalf("columns %q: got %v, %v; want %v", table.Columns, s.Numbers, err, want)
	}
	return s
}

// wantMessage checks that both languages name all the given words.
func wantMessage(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", words)
	}
	for _, language := range i18n.Languages {
		said := language.Explain(err)
		for _, word := range words {
			if !strings.Contains(said, word) || strings.Contains(said, "<no value>") {
				t.Errorf("%q lacks %q", said, word)
			}
		}
	}
}

func TestFormsOfOneTable(t *testing.T) {
	forms := map[string]struct {
		text       string
		passedOver []int
	}{
		"clean":             {text: "x,y\n3.6,1200\n-1.8,54\n0.25,7\n"},
		"BOM and CRLF":      {text: "\ufeffx,y\r\n3.6,1200\r\n-1.8,54\r\n0.25,7"},
		"CR":                {text: "x,y\r3.6,1200\r-1.8,54\r0.25,7\r"},
		"pasted":            {text: "x\ty\r\n3.6\t1,200\r\n-1.8\t54\r\n0.25\t7\r\n"},
		"semicolons":        {text: "x;y\n3,6;1.200\n-1,8;54\n0,25;7\n"},
		"quoted commas":     {text: "x,y\n\"3,6\",1200\n\"-1,8\",54\n\"0,25\",7\n"},
		"thousands":         {text: "x,y\n3.6,\"1,200\"\n-1.8,54\n0.25,7\n"},
		"thin spaces":       {text: "x;y\n3,6;1\u202f200\n−1,8;54\n0,25;7\n"},
		"formats":           {text: "x,y\n3.6E+00,\"$1,200.00\"\n(1.8),５４\n25%,+7\n"},
		"trailing minus":    {text: "x,y\n3.6,1'200\n1.8-,54\n.25,7.\n"},
		"stray spaces":      {text: " x , y \n 3.6, \"1200\"\n-1.8 ,54\u00a0\n  \n0.25, 7\n"},
		"empty cells":       {text: ",,,\n,x,,y,\n,3.6,,1200,\n,,,\n,-1.8,,54,\n,0.25,,7,\n\n"},
		"trailing commas":   {text: "x,y\n3.6,1200,\n-1.8,54,\n0.25,7,\n"},
		"sep line":          {text: "sep=;\nx;y\n3.6;1200\n-1.8;54\n0.25;7\n"},
		"fence":             {text: "```csv\nx,y\n3.6,1200\n-1.8,54\n0.25,7\n```\n"},
		"write.csv":         {text: "\"\",\"x\",\"y\"\n\"1\",3.6,1200\n\"2\",-1.8,54\n\"5\",0.25,7\n"},
		"write.table":       {text: "\"x\" \"y\"\n\"a b\" 3.6 1200\n\"c\" -1.8 54\n\"d\" 0.25 7\n"},
		"R print":           {text: "     x    y\n1  3.6 1200\n2 -1.8   54\n3 0.25    7\n"},
		"pandas":            {text: ",x,y\n0,3.6,1200\n1,-1.8,54\n2,0.25,7\n"},
		"aligned":           {text: "   x     y \n 3.6  1200 \n-1.8    54\n0.25     7\n"},
		"aligned, commas":   {text: "   x     y\n 3,6  1200\n-1,8    54\n0,25     7\n"},
		"aligned, titled":   {"A table of things\nx y\n3.6 1200\n-1.8 54\n0.25 7\n", []int{1}},
		"title":             {"Report, 2024\n,\nx,y\n3.6,1200\n-1.8,54\n0.25,7\n", []int{1}},
		"title, semicolons": {"Old, new\nx;y\n3,6;1200\n-1,8;54\n0,25;7\n", []int{1}},
		"metadata":          {"# made 2024\nSource,lab\nRows,3\nx,y\n3.6,1200\n-1.8,54\n0.25,7\n", []int{1, 2, 3}},
		"units":             {"x,y\nmin,(kg)\n3.6,1200\n-1.8,54\n0.25,7\n", []int{2}},
		"total":             {"x,y\n3.6,1200\n-1.8,54\n0.25,7\nTotal,1261\n", []int{5}},
		"note":              {"x,y\n3.6,1200\n-1.8,54\n0.25,7\n\nSource: a survey\n", []int{6}},
		"Markdown":          {"| x | y |\n|---|--:|\n| 3.6 | 1200 |\n| -1.8 | 54 |\n| 0.25 | 7 |\n", []int{2}},
	}
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			table := parse(t, form.text, Options{})
			s := wantNumbers(t, table, []float64{3.6, -1.8, 0.25}, []float64{1200, 54, 7})
			if !slices.Equal(table.Columns, []string{"x", "y"}) || !slices.Equal(table.PassedOver, form.passedOver) ||
				s.Skipped != nil {
				t.Errorf("columns %q, passed over %v, skipped %v", table.Columns, table.PassedOver, s.Skipped)
			}
			// A preview shows the options in effect, and may pass them back.
			wantNumbers(t, parse(t, form.text, table.Options), s.Numbers...)
		})
	}
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		text    string
		options Options
		columns []string
		first   string
		rows    int
	}{
		{"1,2\n3,4\n", Options{}, []string{"1", "2"}, "1", 2},
		{"My data\n1.5,2\n3,4\n", Options{}, []string{"1", "2"}, "1.5", 2},
		{"5,\n1,2\n3,4\n", Options{}, []string{"1", "2"}, "5", 3},
		{"a,1\nb,2\na,3\n", Options{}, []string{"1", "2"}, "a", 3},
		{"toss\nH\nT\nH\n", Options{}, []string{"toss"}, "H", 3},
		{"H\nT\nT\nH\n", Options{}, []string{"1"}, "H", 4},
		{"Tosses\n\ntoss\nH\nT\nH\n", Options{}, []string{"toss"}, "H", 3},
		{"sky\npartly cloudy\nclear sky\nclear sky\n", Options{}, []string{"sky"}, "partly cloudy", 3},
		{"kind\nType 1\nType 2\nType 1\n", Options{}, []string{"kind"}, "Type 1", 3},
		{"body mass\n3.5\n4\n5\n", Options{}, []string{"body mass"}, "3.5", 3},
		{"x\n3,6\n1,8\n", Options{}, []string{"x"}, "3,6", 2},
		{"x\n9 172\n9 350\n", Options{}, []string{"x"}, "9 172", 2},
		{"\"x\"\n\"1\" 3.5\n\"2\" 4\n", Options{}, []string{"x"}, "3.5", 2},
		{
			"city name   body mass\nNew York    3.5\nSeoul       4\n",
			Options{}, []string{"city name", "body mass"}, "New York", 2,
		},
		{"a,b,note\n1,2,x;y\n3,4,z;w\n", Options{}, []string{"a", "b", "note"}, "1", 2},
		{"kind;sex;x\nbig one;m;3,6\nbig two;f;1,8\n", Options{}, []string{"kind", "sex", "x"}, "big one", 2},
		{"note,x\n\"two\nlines\",1\n5\" disk,2\n", Options{}, []string{"note", "x"}, "two\nlines", 2},
		{"land,2019,2020\nA,1,2\nB,3,4\n", Options{}, []string{"land", "2019", "2020"}, "A", 2},
		{",flow\n1871,1120\n1872,1160\n", Options{}, []string{"1", "flow"}, "1871", 2},
		{"age,male\n30,male\n40,female\n", Options{}, []string{"age", "male"}, "30", 2},
		{"Year,2024\nSite,7\n\nkind,x\na,1\nb,2\nc,3\n", Options{}, []string{"kind", "x"}, "a", 3},
		{"Test 1,Test 2\n1,2\n3,4\n", Options{}, []string{"Test 1", "Test 2"}, "1", 2},
		{"10,20\n1,2\n", Options{HeaderRow: 1}, []string{"10", "20"}, "1", 1},
		{"a,b\nc,d\n", Options{HeaderRow: NoHeader}, []string{"1", "2"}, "a", 2},
		{"x\n3,6\n1,8\n", Options{Separator: ','}, []string{"1", "2"}, "3", 2},
	} {
		table := parse(t, c.text, c.options)
		if !slices.Equal(table.Columns, c.columns) || table.Cell(0, 0) != c.first || table.Rows() != c.rows {
			t.Errorf("%q: columns %q, first cell %q, %d rows", c.text, table.Columns, table.Cell(0, 0), table.Rows())
		}
	}
}

func TestFaultsNameRowAndCell(t *testing.T) {
	for _, c := range []struct {
		text  string
		words []string
		kind  error
	}{
		{"x,y\n1,2\n\n3.6o,4\n5,6\n7,8\n", []string{"data.csv", "4", "3.6o", `"x"`}, nil},
		{"x,y\n3.6o,4\n5,6\n7,8\n", []string{"2", "3.6o"}, nil},
		{"3.6o,4\n5,6\n7,8\n", []string{"1", "3.6o"}, ErrLayout},
		{"x,y\nabout 3,no\n5,yes\n7,no\n", []string{"2", "about 3"}, nil},
		{"x\n3.6o\n5\n7\n", []string{"2", "3.6o"}, nil},
		{"3.6o\n5\n7\n", []string{"1", "3.6o"}, nil},
		{"x\n#DIV/0!\n5\n7\n", []string{"2", "#DIV/0!"}, nil},
		{"x,y\n1,2\nInf,4\n5,6\n", []string{"3", "Inf"}, nil},
		{"x,y\n1,2\n1e999,4\n5,6\n", []string{"3", "1e999"}, nil},
		{"x,y\n1,2\n10²,4\n5,6\n", []string{"3", "10²"}, nil},
		{"x,y\n1,2\n\"1,23,4\",4\n5,6\n", []string{"3", "1,23,4"}, nil},
		{"x;y\n1,234;2\n5,678;4\n", []string{"2", "1,234"}, ErrDecimal},
		{"x;y\n1.234;2\n5.678;4\n", []string{"2", "1.234"}, ErrDecimal},
		{"x\ty\n1.234\t2\n5.678\t4\n3,6\t1\n", []string{"2", "1.234"}, ErrDecimal},
		{"x;y\n1.5;2\n2.5;4\n3,5;1\n", []string{"4", "3,5", "1.5"}, nil},
		{"x,y\n1,2\n3,4,500\n5,6\n", []string{"3", "500"}, ErrLayout},
		{"x y\n1 2\n3\n5 6\n7 8\n", []string{"3"}, ErrLayout},
		{"x,y\n1,2\n3,\"4\n5,6\n", []string{"3"}, ErrLayout},
		{"x,y\n,2\nNA,3\n", []string{`"x"`}, nil},
		{"x,y\n", []string{"data.csv"}, nil},
		{" \n,,\n", []string{"data.csv"}, nil},
		{"x,y\n1,2\n\xb4\xeb,3\n", []string{"UTF-8", "CP949", "3"}, ErrEncoding},
		{"\ufeffx,y\n\xb4\xeb,3\n", []string{"UTF-8", "2"}, ErrEncoding},
		{"x\x00,\x00y\x00\n\x001\x00,\x002\x00", []string{"UTF-8"}, ErrEncoding},
	} {
		t.Run(c.text, func(t *testing.T) {
			table, err := Parse(t.Context(), "folder/data.csv", []byte(c.text), Options{}, nil)
			if err == nil {
				_, err = table.Select([]int{0}, NoLabel)
			}
			wantMessage(t, err, c.words...)
			if c.kind != nil && !errors.Is(err, c.kind) {
				t.Errorf("%v is not %v", err, c.kind)
			}
		})
	}
}

func TestThousandsInOneColumnOfCSV(t *testing.T) {
	wantNumbers(t, parse(t, "x\n\"9,172\"\n\"9,350\"\n", Options{}), []float64{9172, 9350})
}

func TestChosenDecimalMark(t *testing.T) {
	const text = "x;y\n1,234;2\n5,678;4\n"
	wantNumbers(t, parse(t, text, Options{Decimal: ','}), []float64{1.234, 5.678})
	wantNumbers(t, parse(t, text, Options{Decimal: '.'}), []float64{1234, 5678})
	_, err := parse(t, "x;y\n1,5;2\n", Options{Decimal: '.'}).Select([]int{0}, NoLabel)
	wantMessage(t, err, "1,5", "2")
}

func TestMissingValues(t *testing.T) {
	table := parse(t, "x,y,z\n1,2,NA\n,3,a\nNA,4,a\n\n5,nan,a\n#N/A,6,a\n7\n8,9,a\n", Options{})
	s := wantNumbers(t, table, []float64{1, 8}, []float64{2, 9})
	if s.Rows != 2 || !slices.Equal(s.Skipped, []int{1, 2, 3, 4, 5}) || table.Line(3) != 6 {
		t.Errorf("%d rows, skipped %v, line %d", s.Rows, s.Skipped, table.Line(3))
	}
	if !table.Numeric(0) || table.Numeric(2) {
		t.Error("x holds numbers and z does not")
	}
}

func TestLabels(t *testing.T) {
	for _, c := range []struct {
		cells, classes []string
		labels         []int
	}{
		{
			[]string{"YES", "no", "yes ", "NA", "yes", "No", "ｎｏ", "no"},
			[]string{"no", "yes"}, []int{1, 0, 1, 1, 0, 0, 0},
		},
		{[]string{"b", "Z", "a", "b"}, []string{"a", "b", "Z"}, []int{1, 2, 0, 1}},
		{[]string{"1.0", "0", "1", "-1"}, []string{"-1", "0", "1"}, []int{2, 1, 2, 0}},
		{[]string{"01", "1", "1"}, []string{"01", "1"}, []int{0, 1, 1}},
		{[]string{norm.NFD.String("합격"), "합격", "None"}, []string{"None", "합격"}, []int{1, 1, 0}},
	} {
		s, err := parse(t, "x,y\n1,"+strings.Join(c.cells, "\n1,"), Options{}).Select([]int{0}, 1)
		if err != nil || !slices.Equal(s.Classes, c.classes) || !slices.Equal(s.Labels, c.labels) {
			t.Errorf("%q: %q %v %v", c.cells, s.Classes, s.Labels, err)
		}
	}
	_, err := parse(t, "x,y\n1,male\n2,male.\n", Options{}).Select(nil, 1)
	wantMessage(t, err, "3", "male.")
}

func TestAColumnOfNamesIsNotClasses(t *testing.T) {
	var text strings.Builder
	for i := range maxLabels {
		fmt.Fprintf(&text, "p%d\n", i)
	}
	if s, err := parse(t, "id\n"+text.String(), Options{}).Select(nil, 0); err != nil || len(s.Classes) != maxLabels {
		t.Errorf("%d classes, error %v", len(s.Classes), err)
	}
	_, err := parse(t, "id\n"+text.String()+"q\n", Options{}).Select(nil, 0)
	wantMessage(t, err, `"id"`, "10,000")
}

func TestFind(t *testing.T) {
	table := parse(t, norm.NFD.String("대기")+",Body Mass,a,A,b,b\n1,2,3,4,5,6\n", Options{})
	columns := map[string]int{
		"대기": 0, norm.NFD.String("대기"): 0, "body mass": 1, "body_mass": 1, "a": 2, "A": 3, "6": 5,
	}
	for name, want := range columns {
		if got, err := table.Find(" " + name + " "); got != want || err != nil {
			t.Errorf("Find(%q) = %d, %v; want %d", name, got, err, want)
		}
	}
	_, err := table.Find("B")
	wantMessage(t, err, "5", "6")
	for _, name := range []string{"mass", "0", "7", ""} {
		_, err = table.Find(name)
		wantMessage(t, err, name, "Body Mass")
	}
}
