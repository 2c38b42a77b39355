package table

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"
)

func TestEncodings(t *testing.T) {
	// The bytes of 대기, from Python's codecs.
	for text, encoding := range map[string]string{
		"\xb4\xeb\xb1\xe2\n1\n":               "CP949",
		"\xff\xfe\x00\xb3\x30\xae\n\x001\x00": "",
		"\xfe\xff\xb3\x00\xae\x30\x00\n\x001": "",
		"\ufeff대기\n1\n":                       "cp949",
	} {
		if table := parse(t, text, Options{Encoding: encoding}); table.Columns[0] != "대기" {
			t.Errorf("%q: %q", text, table.Columns)
		}
	}
	for _, encoding := range Encodings {
		if _, err := DecodeText("a.txt", []byte("ab"), encoding); err != nil {
			t.Error(err)
		}
	}
	_, err := DecodeText("a.txt", nil, "klingon")
	wantMessage(t, err, "klingon", "CP949")
}

func TestDecodeText(t *testing.T) {
	text, err := DecodeText("a.txt", []byte("\ufeff"+norm.NFD.String("한글")+"\r\n\ufffd\rc\n"), "")
	if text != "한글\n\ufffd\nc\n" || err != nil {
		t.Errorf("%q, %v", text, err)
	}
	_, err = DecodeText("a.txt", make([]byte, MaxTextBytes+1), "")
	wantMessage(t, err, "a.txt", "5 MB")
}

func TestLoad(t *testing.T) {
	path := filepath.Join(t.TempDir(), "자료.csv")
	_, err := Load(path)
	wantMessage(t, err, "자료.csv")
	_, err = Load(filepath.Dir(path))
	wantMessage(t, err, filepath.Dir(path))
	if err := os.WriteFile(path, []byte("x\n1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if data, err := Load(path); string(data) != "x\n1\n" || err != nil {
		t.Errorf("%q, %v", data, err)
	}
	if err := os.Truncate(path, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	_, err = Load(path)
	wantMessage(t, err, "100 MB")
	_, err = LoadText(path)
	wantMessage(t, err, "5 MB")
}

func TestLimits(t *testing.T) {
	full := "x\n" + strings.Repeat("1\n", MaxRows)
	wide := strings.Repeat("1,", MaxColumns-1) + "1"
	if parse(t, full, Options{}).Rows() != MaxRows || len(parse(t, wide, Options{}).Columns) != MaxColumns {
		t.Error("a table at a limit is not read whole")
	}
	for _, c := range [][2]string{
		{full + "1\n", "1,000,000"}, {full + full, "1,000,000"},
		{wide + ",1", "1,000"}, {wide + "," + wide, "1,000"}, {strings.Repeat("1,", maxLine), "1 MB"},
	} {
		_, err := Parse(t.Context(), "data.csv", []byte(c[0]), Options{}, nil)
		wantMessage(t, err, c[1])
	}
}

func TestProgressAndCancelling(t *testing.T) {
	rows := slices.Repeat([][]any{{1.5, 2}}, 3*checkEvery)
	for _, data := range [][]byte{[]byte(strings.Repeat("1.5,2\n", len(rows))), makeWorkbook(t, sheet{"a", rows})} {
		var shares []float64
		_, err := Parse(t.Context(), "data", data, Options{}, func(share float64) { shares = append(shares, share) })
		if err != nil || len(shares) < 4 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
			t.Errorf("progress %v, %v", shares, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		_, err = Parse(ctx, "data", data, Options{}, func(float64) { calls++; cancel() })
		if !errors.Is(err, context.Canceled) || calls != 1 {
			t.Errorf("after cancelling: %d calls, %v", calls, err)
		}
	}
}

type sheet struct {
	name string
	rows [][]any
}

// makeWorkbook writes sheets that start at B2 and show numbers without decimals.
func makeWorkbook(t testing.TB, sheets ...sheet) []byte {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	file := excelize.NewFile()
	rounded, err := file.NewStyle(&excelize.Style{NumFmt: 1})
	must(err)
	for _, s := range sheets {
		_, err := file.NewSheet(s.name)
		must(err)
		stream, err := file.NewStreamWriter(s.name)
		must(err)
		for i, row := range s.rows {
			cell, _ := excelize.CoordinatesToCellName(2, i+2)
			must(stream.SetRow(cell, row, excelize.RowOpts{StyleID: rounded}))
		}
		must(stream.Flush())
	}
	data, err := file.WriteToBuffer()
	must(errors.Join(err, file.Close()))
	return data.Bytes()
}

func TestWorkbook(t *testing.T) {
	data := string(makeWorkbook(t,
		sheet{"Read me", [][]any{{"Made by"}, {"the lab"}}},
		sheet{"자료", [][]any{{"Title"}, {}, {"x", "y"}, {3.333, "1,5"}, {1.234, "2,25"}}},
		sheet{"Typo", [][]any{{"x"}, {1}, {}, {"2o"}, {3}, {4}}},
		sheet{"Mixed", [][]any{{"x"}, {3.333}, {"3,6"}, {"1,8"}}}))

	table := parse(t, data, Options{})
	wantNumbers(t, table, []float64{3.333, 1.234}, []float64{1.5, 2.25})
	if table.Options.Sheet != "자료" || table.Options.HeaderRow != 4 || table.Line(0) != 5 || len(table.Sheets) != 5 {
		t.Errorf("options %+v, line %d, sheets %q", table.Options, table.Line(0), table.Sheets)
	}
	wantNumbers(t, parse(t, data, Options{Sheet: "3", Decimal: ','}), []float64{3.333, 1.234}, []float64{1.5, 2.25})

	_, err := parse(t, data, Options{Sheet: "typo"}).Select([]int{0}, NoLabel)
	wantMessage(t, err, "5", "2o")
	_, err = parse(t, data, Options{Sheet: "Mixed"}).Select([]int{0}, NoLabel)
	wantMessage(t, err, "3.333", "3,6")
	_, err = Parse(t.Context(), "a.xlsx", []byte(data), Options{Sheet: "Plan"}, nil)
	wantMessage(t, err, "Plan", "자료")
}

func TestBadWorkbooks(t *testing.T) {
	var swollen bytes.Buffer
	archive := zip.NewWriter(&swollen)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: maxUnpacked + 1})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	for word, data := range map[string][]byte{
		"512 MB": swollen.Bytes(),
		".xlsx":  makeWorkbook(t)[:500],
		".xls ":  oleSignature,
		"book":   makeWorkbook(t),
	} {
		_, err := Parse(t.Context(), "book", data, Options{}, nil)
		wantMessage(t, err, word)
	}
}
