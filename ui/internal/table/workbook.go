package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var (
	zipSignature = []byte("PK\x03\x04")
	oleSignature = []byte("\xd0\xcf\x11\xe0") // .xls, or .xlsx with a password
)

func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, zipSignature) || bytes.HasPrefix(data, oleSignature)
}

// workbook is an open XLSX file.
type workbook struct {
	reader
	file     *excelize.File
	sheets   []string
	unpacked uint64 // bytes
	cells    int    // read so far
}

func (r reader) readWorkbook(data []byte) (t *Table, err error) {
	if bytes.HasPrefix(data, oleSignature) {
		return nil, i18n.NewError("table.old_workbook", "file", r.name)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, r.damaged(err)
	}
	r.options.Encoding, r.options.Separator = "", 0
	w := workbook{reader: r}
	for _, part := range archive.File {
		if w.unpacked += min(part.UncompressedSize64, maxUnpacked+1); w.unpacked > maxUnpacked {
			return nil, w.tooLargeUnpacked()
		}
	}
	// The last defence against a damaged workbook that excelize does not expect.
	defer func() {
		if recover() != nil {
			t, err = nil, r.damaged(nil)
		}
	}()
	w.file, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpacked})
	if w.file != nil {
		defer func() { _ = w.file.Close() }() // removes its temporary files
	}
	if err != nil {
		return nil, r.damaged(err)
	}
	if w.sheets = w.file.GetSheetList(); len(w.sheets) == 0 {
		return nil, r.damaged(nil)
	}
	if r.options.Sheet == "" {
		return w.readDataSheet()
	}
	index := slices.IndexFunc(w.sheets, func(sheet string) bool { return fold(sheet) == fold(r.options.Sheet) })
	if number, err := strconv.Atoi(r.options.Sheet); index < 0 && err == nil {
		index = number - 1
	}
	if index < 0 || index >= len(w.sheets) {
		return nil, i18n.NewError("table.no_sheet", "file", r.name, "sheet", clip(r.options.Sheet), "sheets", list(w.sheets))
	}
	return w.readSheet(w.sheets[index])
}

// readDataSheet reads the first visible sheet with a column of numbers, so that a
// cover sheet is passed over. If there is none, it reads the one with most rows.
func (w *workbook) readDataSheet() (*Table, error) {
	var longest *Table
	failure := i18n.NewError("table.empty", "file", w.name)
	for _, sheet := range w.sheets {
		if visible, err := w.file.GetSheetVisible(sheet); err == nil && !visible {
			continue
		}
		t, err := w.readSheet(sheet)
		switch {
		case errors.Is(err, errNoData):
			failure = err
		case err != nil:
			return nil, err
		case t.Rows() > 1 && len(t.Measurements()) > 0:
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

func (w *workbook) readSheet(sheet string) (*Table, error) {
	// The number of rows is not known ahead, so progress rests on a cell's usual size in XML.
	const bytesPerCell = 45
	rows, err := w.file.Rows(sheet)
	if err != nil {
		return nil, w.damaged(err)
	}
	defer func() { _ = rows.Close() }()
	g := new(grid)
	for line := 1; rows.Next(); line++ {
		if line%checkEvery == 1 {
			if err := w.ctx.Err(); err != nil {
				return nil, err
			}
			w.progress(min(0.99, bytesPerCell*float64(w.cells)/float64(w.unpacked)))
		}
		cells, err := rows.Columns()
		if err != nil {
			return nil, w.damaged(err)
		}
		if err := g.add(w.name, line, cells); err != nil {
			return nil, err
		}
		if g.bytes() > maxUnpacked { // one shared string can fill any number of cells
			return nil, w.tooLargeUnpacked()
		}
		w.cells += len(cells)
	}
	if err := rows.Error(); err != nil {
		return nil, w.damaged(err)
	}
	r := w.reader
	r.options.Sheet = sheet
	return r.arrange(g, w.sheets)
}

func (r reader) damaged(cause error) error {
	return i18n.NewError("table.damaged_workbook", "file", r.name, "cause", cause)
}

func (w *workbook) tooLargeUnpacked() error {
	return i18n.NewError("table.too_large_unpacked", "file", w.name, "limit", maxUnpacked/megabyte)
}
