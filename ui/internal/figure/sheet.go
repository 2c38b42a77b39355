package figure

// Sheet is a grid of cells of any size. Its functions are asked only for what is in view.
type Sheet struct {
	Columns []SheetColumn
	Rows    int
	// Snug gives the first column all the width that the others leave.
	Snug bool
	// Row, if set, labels the rows.
	Row  func(row int) SheetRow
	Cell func(row, column int) SheetCell
}

// SheetColumn is the head of a column.
type SheetColumn struct {
	// Note stands under the name, in small type.
	Name, Note string
	// Numeric sets the cells flush right.
	Numeric bool
	// Used marks a column that a fit reads, and Result one that it gives.
	Used, Result bool
	// Spare makes it the narrow place where a column can be added.
	Spare bool
}

// SheetRow is the head of a row.
type SheetRow struct {
	Label string
	// Skipped says that it lacks a value, and LeftOut that the user has set it aside.
	Skipped, LeftOut bool
}

// SheetCell is the text of a cell.
type SheetCell struct {
	Text string
	// Bad marks text that its column cannot take.
	Bad bool
}

// Head is the row of the columns' heads, and the column of the rows' heads.
const Head = -1

// Place is a cell of a sheet.
type Place struct{ Row, Column int }

// Block is the rectangle of cells between two corners, both included. The cursor is at From.
type Block struct{ From, To Place }

// BlockAt returns the block of one cell.
func BlockAt(row, column int) Block { return Block{Place{row, column}, Place{row, column}} }

// First returns the top left corner.
func (b Block) First() Place {
	return Place{min(b.From.Row, b.To.Row), min(b.From.Column, b.To.Column)}
}

// Last returns the bottom right corner.
func (b Block) Last() Place { return Place{max(b.From.Row, b.To.Row), max(b.From.Column, b.To.Column)} }

// HasRow reports whether the block reaches into a row.
func (b Block) HasRow(row int) bool { return row >= b.First().Row && row <= b.Last().Row }

// HasColumn reports whether the block reaches into a column.
func (b Block) HasColumn(column int) bool {
	return column >= b.First().Column && column <= b.Last().Column
}
