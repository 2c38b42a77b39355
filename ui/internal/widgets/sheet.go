package widgets

import (
	"image"

	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Sheet shows a grid of cells as one picture, so that its cost does not grow with the table.
// The toolkit's table makes a widget and a texture for every cell that scrolls into view.
type Sheet struct {
	focusable
	SheetActions
	Picture *Picture
	// Box is where a cell is typed.
	Box *CellBox

	shown  figure.Sheet
	layout render.SheetLayout
	marks  render.SheetMarks
	// editing is the cell or the column's head in Box, while that is visible.
	editing figure.Place
	drag    sheetDrag
}

// SheetActions says what the user can do in a sheet. Each may be nil.
type SheetActions struct {
	// Text returns what a cell or a column's head holds, and whether it can be edited.
	Text    func(figure.Place) (text string, editable bool)
	OnTyped func(at figure.Place, text string)
	// OnSelected is told of every new selection, and OnHovered of the row under the pointer, or [figure.Head].
	OnSelected, OnCleared, OnCopy func(figure.Block)
	OnHovered                     func(row int)
	OnPaste                       func(at figure.Block, text string)
	// OnMenu gets a position in the window.
	OnMenu func(fyne.Position)
}

// NewSheet returns an empty sheet. A panic while drawing goes to failed.
func NewSheet(actions SheetActions, failed func(*lab.Fault)) *Sheet {
	s := &Sheet{SheetActions: actions, marks: render.SheetMarks{Lit: figure.Head}}
	s.Picture = NewPicture(60, s.draw, failed)
	s.Box = newCellBox(s)
	s.extend(s)
	return s
}

func (s *Sheet) draw(screen *render.Screen, view render.Viewport) *image.RGBA {
	s.marks.Focused = s.focused || s.Box.Visible()
	return screen.DrawSheet(s.shown, &s.layout, s.marks, view)
}

// CreateRenderer implements [fyne.Widget].
func (s *Sheet) CreateRenderer() fyne.WidgetRenderer {
	return &painted{
		objects: []fyne.CanvasObject{s.Picture.Raster, s.Box},
		least:   s.Picture.MinSize,
		paint: func(size fyne.Size) {
			s.Picture.Resize(size)
			s.layout.Width, s.layout.Height = s.point(fyne.NewPos(size.Width, size.Height))
			s.layout.Fit(s.shown, true)
		},
	}
}

// point turns a position in the widget into the layout's units.
func (s *Sheet) point(at fyne.Position) (x, y float64) {
	zoom := s.Picture.Zoom()
	return float64(at.X / zoom), float64(at.Y / zoom)
}

// Locate returns where a cell or a head is in the widget.
func (s *Sheet) Locate(at figure.Place) (fyne.Position, fyne.Size) {
	r, zoom := s.layout.Rect(at), s.Picture.Zoom()
	position := fyne.NewPos(zoom*float32(r.X), zoom*float32(r.Y))
	return position, fyne.NewSize(zoom*float32(r.Width), zoom*float32(r.Height))
}

// Display shows cells. If they are a later version of those on show, the view and the selection stay.
func (s *Sheet) Display(sheet figure.Sheet, later bool) {
	if !later {
		s.Box.close()
		s.layout.Left, s.layout.Top = 0, 0
		s.marks = render.SheetMarks{Lit: figure.Head}
	}
	s.shown = sheet
	s.layout.Fit(sheet, later)
	s.marks.Selection = figure.Block{From: s.within(s.marks.Selection.From), To: s.within(s.marks.Selection.To)}
	s.Picture.Refresh()
}

// Shown returns the cells on show.
func (s *Sheet) Shown() figure.Sheet { return s.shown }

// within returns the nearest cell that exists.
func (s *Sheet) within(at figure.Place) figure.Place {
	at.Row = max(min(at.Row, s.shown.Rows-1), 0)
	at.Column = max(min(at.Column, len(s.shown.Columns)-1), 0)
	return at
}

func (s *Sheet) empty() bool { return s.shown.Rows == 0 || len(s.shown.Columns) == 0 }

// Selection returns the selected cells, if there are any.
func (s *Sheet) Selection() (block figure.Block, selected bool) {
	return s.marks.Selection, s.marks.Selected && !s.empty()
}

// Select selects a block and scrolls to its cursor.
func (s *Sheet) Select(block figure.Block) {
	s.setSelection(block)
	s.reveal(s.marks.Selection.From)
}

func (s *Sheet) setSelection(block figure.Block) {
	if s.empty() {
		return
	}
	s.marks.Selection, s.marks.Selected = figure.Block{From: s.within(block.From), To: s.within(block.To)}, true
	s.Picture.Refresh()
	if s.OnSelected != nil {
		s.OnSelected(s.marks.Selection)
	}
}

func (s *Sheet) reveal(at figure.Place) {
	if !s.empty() {
		s.layout.Reveal(at)
		s.Picture.Refresh()
	}
}

// Light marks a row and scrolls to it, or marks none for [figure.Head].
func (s *Sheet) Light(row int) {
	if row != s.marks.Lit && !s.Box.Visible() {
		s.marks.Lit = row
		s.reveal(figure.Place{Row: row, Column: figure.Head})
	}
}

// Lit returns the row that [Sheet.Light] marked.
func (s *Sheet) Lit() int { return s.marks.Lit }

func (s *Sheet) focus(o fyne.Focusable) {
	if c := canvasOf(s); c != nil {
		c.Focus(o)
	}
}
