package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var (
	zipSignature = []byte("PK\x03\x04")
	oleSignature = []byte("\xd0\xcf\x11\xe0") // .xls, or .xlsx with a password
)

func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, zipSignature) || bytes.HasPrefix(data, oleSignature)
}

// workbook is an open XLSX file, which is a zip archive of XML parts (ECMA-376).
// They are read with encoding/xml, because the streaming reader of excelize gives
// neither a cell's type nor its format, and takes broken XML for the end of the sheet.
type workbook struct {
	reader
	parts  map[string]*zip.File // by path, in lower case
	sheets []sheetEntry
	names  []string // of the sheets

	sharedTexts []string
	dateStyles  []bool  // by a cell's style number
	epoch       float64 // the serial number of 1970-01-01
	recalculate bool    // its writer asks for every formula to be calculated on opening

	shown float64 // the progress so far
}

type sheetEntry struct {
	path   string
	hidden bool
}

func (r reader) readWorkbook(data []byte) (*Table, error) {
	if bytes.HasPrefix(data, oleSignature) {
		return nil, i18n.NewError("table.old_workbook", "file", r.name)
	}
	r.options.Encoding, r.options.Separator = "", 0
	w := &workbook{reader: r}
	if err := w.open(data); err != nil {
		return nil, err
	}
	if r.options.Sheet == "" {
		return w.readDataSheet()
	}
	index := slices.IndexFunc(w.names, func(name string) bool { return fold(name) == fold(r.options.Sheet) })
	number, err := strconv.Atoi(r.options.Sheet)
	if index < 0 && err == nil {
		index = number - 1
	}
	if index < 0 || index >= len(w.names) {
		return nil, i18n.NewError("table.no_sheet", "file", r.name,
			"sheet", clip(r.options.Sheet), "sheets", list(w.names))
	}
	return w.readSheet(index)
}

// readDataSheet reads the first visible sheet with a column of numbers, so that a
// cover sheet is passed over. If there is none, it reads the one with most rows.
func (w *workbook) readDataSheet() (*Table, error) {
	var longest *Table
	failure := i18n.NewError("table.empty", "file", w.name)
	read := map[string]bool{}
	for index, sheet := range w.sheets {
		if sheet.hidden || read[sheet.path] {
			continue
		}
		read[sheet.path] = true
		t, err := w.readSheet(index)
		switch {
		case errors.Is(err, errNoData):
			failure = err
		case err != nil:
			return nil, err
		case t.Rows() > 1 && slices.ContainsFunc(t.formats, func(f format) bool { return f.kind == Number }):
			return t, nil
		case longest == nil || t.Rows() > longest.Rows():
			longest = t
		}
	}
	if longest == nil {
		return nil, failure
	}
	return longest, nil
}

func (w *workbook) readSheet(index int) (*Table, error) {
	s := &sheetReader{workbook: w}
	if err := s.read(w.sheets[index].path); err != nil {
		return nil, err
	}
	// Programs that cannot calculate store 0 for every formula, and ask for a calculation.
	if w.recalculate && s.zeroResults > 0 && s.otherResults == 0 {
		s = &sheetReader{workbook: w, distrustResults: true}
		if err := s.read(w.sheets[index].path); err != nil {
			return nil, err
		}
	}
	filled, err := s.fillMerged()
	if err != nil {
		return nil, err
	}
	r := w.reader
	r.options.Sheet = w.names[index]
	t, err := r.arrange(s.grid, w.names)
	if err != nil {
		return nil, err
	}
	t.hidden, t.merged = t.amongRows(s.hidden), t.amongRows(filled)
	return t, nil
}

// amongRows returns those of some rising line numbers that lie among a new table's rows.
func (t *Table) amongRows(lines []int) []int {
	first, _ := slices.BinarySearch(lines, t.Line(0))
	end, _ := slices.BinarySearch(lines, t.lastLine+1)
	return lines[first:max(first, end)]
}

func (r reader) damaged(cause error) error {
	return i18n.NewError("table.damaged_workbook", "file", r.name, "cause", cause)
}

func (r reader) tooLargeUnpacked() error {
	return i18n.NewError("table.too_large_unpacked", "file", r.name, "limit", maxUnpacked/megabyte)
}
