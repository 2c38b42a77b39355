package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// FocusGained implements [fyne.Focusable].
func (s *Sheet) FocusGained() {
	if !s.marks.Selected {
		s.setSelection(s.marks.Selection)
	}
	s.focusable.FocusGained()
}

// TypedKey implements [fyne.Focusable].
func (s *Sheet) TypedKey(key *fyne.KeyEvent) {
	block, selected := s.Selection()
	rows, columns, moves := s.stride(key.Name)
	switch {
	case !selected:
		passOn(s, key)
	case moves:
		s.move(rows, columns, shiftHeld())
	case key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter || key.Name == fyne.KeyF2:
		s.Edit(block.From)
	case (key.Name == fyne.KeyDelete || key.Name == fyne.KeyBackspace) && s.OnCleared != nil:
		s.OnCleared(block)
	case isWindowKey(key):
		passOn(s, key)
	}
}

// stride returns how far a key moves the cursor, if it does.
func (s *Sheet) stride(key fyne.KeyName) (rows, columns int, moves bool) {
	switch key {
	case fyne.KeyUp:
		rows = -1
	case fyne.KeyDown:
		rows = 1
	case fyne.KeyLeft:
		columns = -1
	case fyne.KeyRight:
		columns = 1
	case fyne.KeyPageUp:
		rows = -s.layout.RowsInView()
	case fyne.KeyPageDown:
		rows = s.layout.RowsInView()
	case fyne.KeyHome:
		rows = -s.shown.Rows
	case fyne.KeyEnd:
		rows = s.shown.Rows
	}
	return rows, columns, rows != 0 || columns != 0
}

// move moves the cursor, or else extends the selection at its other corner.
func (s *Sheet) move(rows, columns int, extend bool) {
	block := s.marks.Selection
	if !extend {
		block.To = block.From
	}
	block.To.Row += rows
	block.To.Column += columns
	if !extend {
		block.From = block.To
	}
	s.setSelection(block)
	s.reveal(s.marks.Selection.To)
}

// TypedRune implements [fyne.Focusable]. Typing replaces the cell under the cursor.
func (s *Sheet) TypedRune(r rune) {
	block, selected := s.Selection()
	if selected && s.openBox(block.From, true) {
		s.Box.TypedRune(r)
	}
}

// TypedShortcut implements [fyne.Shortcutable].
func (s *Sheet) TypedShortcut(shortcut fyne.Shortcut) {
	block, selected := s.Selection()
	if !selected {
		return
	}
	switch shortcut := shortcut.(type) {
	case *fyne.ShortcutSelectAll:
		s.setSelection(s.whole(figure.Place{Row: figure.Head, Column: figure.Head}))
	case *fyne.ShortcutCopy:
		if s.OnCopy != nil {
			s.OnCopy(block)
		}
	case *fyne.ShortcutCut:
		if s.OnCopy != nil && s.OnCleared != nil {
			s.OnCopy(block)
			s.OnCleared(block)
		}
	case *fyne.ShortcutPaste:
		if s.OnPaste != nil {
			s.OnPaste(block, shortcut.Clipboard.Content())
		}
	case *desktop.CustomShortcut:
		// With Ctrl, a key goes as far as it can.
		rows, columns, _ := s.stride(shortcut.KeyName)
		s.move(rows*s.shown.Rows, columns*len(s.shown.Columns), shortcut.Modifier&fyne.KeyModifierShift != 0)
	}
}

// Edit opens the box on a cell or a column's head, if that can be edited.
func (s *Sheet) Edit(at figure.Place) { s.openBox(at, false) }

func (s *Sheet) openBox(at figure.Place, replacing bool) (opened bool) {
	if s.Text == nil {
		return false
	}
	text, editable := s.Text(at)
	if !editable {
		return false
	}
	s.editing = at
	s.reveal(at)
	position, size := s.Locate(at)
	width, height := max(size.Width, Zoomed(130)), s.Box.MinSize().Height
	Place(s.Box, max(min(position.X, s.Size().Width-width), 0), position.Y+(size.Height-height)/2, width, height)
	s.Box.open(text, replacing)
	return true
}

// CellBox is the text box in which a cell of a [Sheet] is typed.
type CellBox struct {
	Entry
	sheet  *Sheet
	before string
	// replacing says that typing opened it. The arrows then leave the cell, as in a spreadsheet.
	replacing bool
}

func newCellBox(sheet *Sheet) *CellBox {
	b := &CellBox{sheet: sheet}
	b.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	b.ExtendBaseWidget(b)
	b.Hide()
	return b
}

func (b *CellBox) open(text string, replacing bool) {
	b.before, b.replacing = text, replacing
	// An arrow ends the selection of last time, which the toolkit would keep over the new text.
	b.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft})
	if replacing {
		text = ""
	}
	b.SetText(text)
	b.Show()
	b.sheet.focus(b)
	if text != "" {
		b.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

// close hides the box, and drops what was typed.
func (b *CellBox) close() {
	if !b.Visible() {
		return
	}
	b.Hide()
	if c := canvasOf(b.sheet); c != nil && c.Focused() == fyne.Focusable(b) {
		c.Focus(b.sheet)
	}
}

// Finish takes what has been typed.
func (b *CellBox) Finish() {
	typed := b.Visible() && b.Text != b.before
	b.close()
	if typed {
		b.sheet.OnTyped(b.sheet.editing, b.Text)
	}
}

// FocusLost implements [fyne.Focusable].
func (b *CellBox) FocusLost() {
	b.Entry.FocusLost()
	b.Finish()
}

// AcceptsTab implements [fyne.Tabbable]: Tab goes on to the next cell.
func (b *CellBox) AcceptsTab() bool { return true }

// TypedKey implements [fyne.Focusable].
func (b *CellBox) TypedKey(key *fyne.KeyEvent) {
	rows, columns, moves := b.sheet.stride(key.Name)
	switch {
	case key.Name == fyne.KeyEscape:
		b.close()
	case key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter:
		b.leave(1, 0)
	case key.Name == fyne.KeyTab && shiftHeld():
		b.leave(0, -1)
	case key.Name == fyne.KeyTab:
		b.leave(0, 1)
	case moves && b.replacing || key.Name == fyne.KeyUp || key.Name == fyne.KeyDown:
		b.leave(rows, columns)
	default:
		b.Entry.TypedKey(key)
	}
}

// leave takes what has been typed, and moves on from the last cell that it filled.
func (b *CellBox) leave(rows, columns int) {
	at := b.sheet.editing
	b.sheet.setSelection(figure.Block{From: at, To: at})
	b.Finish()
	if at.Row != figure.Head {
		b.sheet.move(rows, columns, false)
	}
}
