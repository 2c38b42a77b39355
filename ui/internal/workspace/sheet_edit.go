package workspace

import (
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// This file has the edits of the table on show. Each is one step to undo. In an area, the row and
// the column after the table's last are those where it grows, and its results come after those.

// revise makes other cells the table's next version, which every experiment follows.
func (s *Sheet) revise(cells *table.Table) {
	old, data := s.Table(), s.Data()
	if cells.Equal(old.Cells) {
		return
	}
	if s.editor.owner != ownWork {
		s.messages.Warn(i18n.NewError("sheet.in_lesson"))
		return
	}
	next := old.Corrected(cells)
	s.editor.Revise(func(d document.Document) document.Document {
		if data == nil {
			s.picked, s.beside = next, s.inView() // of a sample, it is a copy
			return d.WithTable(next)
		}
		followed := d.Current.Follow(d.State().WithData(data), next)
		return d.With(followed).WithTable(next) // the edit lasts even if the experiment has let go of the table
	})
}

// own returns the part of a block that lies within the table.
func (s *Sheet) own(block figure.Block) table.Area {
	cells, first, last := s.Table().Cells, block.First(), block.Last()
	return table.Area{
		Row: first.Row, Rows: max(min(last.Row+1, cells.Rows())-first.Row, 0),
		Column: first.Column, Columns: max(min(last.Column+1, len(cells.Columns))-first.Column, 0),
	}
}

// Write takes text that was typed or pasted, and returns the block that it filled. One value fills
// the whole of the given block. With a line more than the table has rows, the first names the columns.
func (s *Sheet) Write(block figure.Block, text string) (filled figure.Block) {
	cells, lines, first := s.Table().Cells, table.SplitCells(text), block.First()
	if first.Column > len(cells.Columns) {
		s.messages.Warn(i18n.NewError("sheet.results_are_fixed"))
		return block
	}
	var names []string
	if first.Row == 0 && len(lines) == cells.Rows()+1 && cells.Rows() > 0 && namesColumns(lines, cells, first.Column) {
		names, lines = lines[0], lines[1:]
	}
	area := table.Area{Row: first.Row, Column: first.Column, Rows: len(lines), Columns: len(names)}
	for _, line := range lines {
		area.Columns = max(area.Columns, len(line))
	}
	cell := func(row, column int) string {
		if column < len(lines[row]) {
			return lines[row][column]
		}
		return ""
	}
	if own := s.own(block); area.Rows == 1 && area.Columns == 1 && own.Rows*own.Columns > 1 {
		area, cell = own, func(int, int) string { return lines[0][0] }
	}
	next, err := cells.WithCells(area, cell)
	if err != nil {
		s.messages.Warn(err)
		return block
	}
	for j, name := range names {
		next = withName(next, first.Column+j, name)
	}
	s.revise(next)
	last := figure.Place{Row: area.Row + area.Rows - 1, Column: area.Column + area.Columns - 1}
	return figure.Block{From: first, To: last}
}

// namesColumns reports whether the first of the pasted lines is a header: it has no number,
// and it stands over a new column or has a column's own name.
func namesColumns(lines [][]string, cells *table.Table, column int) bool {
	if len(lines[0]) == 0 || slices.ContainsFunc(lines[0], table.IsNumber) {
		return false
	}
	return column == len(cells.Columns) || cells.Numeric(column) || lines[0][0] == cells.Columns[column]
}

// Paste is [Sheet.Write], but cells for an empty table are read like a file, with a preview.
func (s *Sheet) Paste(block figure.Block, text string) (filled figure.Block) {
	if text == "" || s.Table().Cells.Rows() == 0 && strings.ContainsAny(strings.TrimSpace(text), "\t\r\n") {
		s.imports.PasteTable(text)
		return block
	}
	return s.Write(block, text)
}

// Clear empties cells.
func (s *Sheet) Clear(block figure.Block) {
	if area := s.own(block); area.Rows*area.Columns > 0 {
		next, _ := s.Table().Cells.WithCells(area, func(int, int) string { return "" }) // it does not grow
		s.revise(next)
	}
}

func rowsOf(area table.Area) []int {
	rows := make([]int, area.Rows)
	for i := range rows {
		rows[i] = area.Row + i
	}
	return rows
}

// InsertRow puts an empty row above a block.
func (s *Sheet) InsertRow(block figure.Block) {
	cells := s.Table().Cells
	if cells.Rows() >= table.MaxRows {
		s.messages.Warn(table.ErrTooLargeAnEdit)
		return
	}
	s.revise(cells.WithRow(block.First().Row))
}

// DeleteRows deletes the rows of a block.
func (s *Sheet) DeleteRows(block figure.Block) {
	s.revise(s.Table().Cells.WithoutRows(rowsOf(s.own(block))...))
}

// LeaveOut leaves the rows of a block out of every fit, or takes them in again.
func (s *Sheet) LeaveOut(block figure.Block, out bool) {
	s.revise(s.Table().Cells.WithLeftOut(out, rowsOf(s.own(block))...))
}

// NameColumn renames a column, or adds one after the last.
func (s *Sheet) NameColumn(column int, name string) {
	cells := s.Table().Cells
	name = strings.TrimSpace(name)
	twin := slices.IndexFunc(cells.Columns, func(other string) bool { return strings.EqualFold(other, name) })
	switch {
	case name == "":
	case twin >= 0 && twin != column:
		s.messages.Warn(i18n.NewError("sheet.name_taken", "name", name))
	case column >= table.MaxColumns:
		s.messages.Warn(table.ErrTooLargeAnEdit)
	case column == len(cells.Columns):
		s.revise(cells.WithColumn(name))
	default:
		s.revise(cells.WithColumnName(column, name))
	}
}

// withName renames a column, unless the name is empty or taken.
func withName(cells *table.Table, column int, name string) *table.Table {
	if name == "" || slices.Contains(cells.Columns, name) {
		return cells
	}
	return cells.WithColumnName(column, name)
}

// SetKind says what the columns of a block hold.
func (s *Sheet) SetKind(block figure.Block, kind table.Kind) {
	cells, area := s.Table().Cells, s.own(block)
	for j := range area.Columns {
		cells = cells.WithKind(area.Column+j, kind)
	}
	s.revise(cells)
}

// DeleteColumns deletes the columns of a block, unless they are all that the table has.
func (s *Sheet) DeleteColumns(block figure.Block) {
	cells, area := s.Table().Cells, s.own(block)
	if area.Columns == len(cells.Columns) {
		s.messages.Warn(i18n.NewError("sheet.last_column"))
		return
	}
	for range area.Columns {
		cells = cells.WithoutColumn(area.Column)
	}
	s.revise(cells)
}

// Rename gives the table another name.
func (s *Sheet) Rename(name string) {
	if strings.TrimSpace(name) != "" {
		s.revise(s.Table().Cells.WithName(strings.TrimSpace(name)))
	}
}

// New starts an empty table, and gives it to the experiment in view or the nearest that takes one.
func (s *Sheet) New() {
	s.editor.Revise(func(d document.Document) document.Document {
		d = d.Showing(nearestTarget(d.Current)).WithoutEmptyTables()
		cells := d.Current.Input().EmptyTable(s.freeName(d))
		return d.With(d.Current.UseTable(d.State(), lab.NewTable(cells), d.Current.Input().Suggest(cells)))
	})
}

func (s *Sheet) freeName(d document.Document) string {
	for n := 1; ; n++ {
		name := s.messages.say("sheet.new_name", "number", n)
		if !slices.ContainsFunc(d.Tables(), func(t *lab.Table) bool { return t.Cells.Name == name }) {
			return name
		}
	}
}

// Deletable reports whether the table on show is in the document.
func (s *Sheet) Deletable() bool {
	return s.Table() != nil && s.editor.Document().Table(s.Table().ID) != nil
}

// Delete asks, and then takes the table out of the document.
func (s *Sheet) Delete() {
	t, say := s.Table(), s.messages.say
	remove := func() {
		s.editor.Revise(func(d document.Document) document.Document { return d.WithoutTable(t.ID) })
	}
	s.user.Ask(Question{
		Title: say("sheet.delete_title"), Text: say("sheet.delete_text", "name", t.Title(s.messages.lang)),
		Answers: []Answer{{say("sheet.delete"), remove}},
	})
}

// Export asks for a file, and writes the table with its results.
func (s *Sheet) Export() {
	if s.Data() != nil {
		s.exports.Table(TableKinds[0])
	} else {
		s.exports.plainTable(s.Table())
	}
}

// Copy returns a block as text for a spreadsheet. Whole columns come with their names.
func (s *Sheet) Copy(block figure.Block) string {
	t, area := s.Table(), s.own(block)
	columns := t.Cells.ExportArea(area)
	for j := range columns {
		columns[j].Name = t.Term(s.messages.lang, columns[j].Name)
	}
	results, current := s.Results()
	for j, result := range results {
		if current && block.HasColumn(len(t.Cells.Columns)+1+j) {
			columns = append(columns, s.Data().BesideTable([]table.Column{result})[0].Part(area.Row, area.Rows))
		}
	}
	return table.ClipboardCells(columns, area.Rows == t.Cells.Rows() && block.From != block.To)
}
