package widgets

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// CodeBox is a text box with coloured marks on its words. The toolkit's box has one colour,
// so the marks lie over it. It neither wraps nor scrolls by itself, which keeps them in place.
type CodeBox struct {
	*container.Scroll
	Entry *Entry
	// Marks holds a rectangle for each mark.
	Marks *fyne.Container

	cursor fyne.Position
}

// NewCodeBox returns an empty box.
func NewCodeBox() *CodeBox {
	b := &CodeBox{Entry: NewEntry(), Marks: container.NewWithoutLayout()}
	b.Entry.MultiLine, b.Entry.OnSubmitted = true, nil
	b.Entry.Wrapping, b.Entry.Scroll = fyne.TextWrapOff, fyne.ScrollNone
	b.Entry.SetMinRowsVisible(1)
	b.Entry.OnCursorChanged = b.revealCursor
	b.Scroll = container.NewScroll(container.NewStack(b.Entry, b.Marks))
	return b
}

func measure(text string) fyne.Size {
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{})
}

// HeightFor returns the height at which so many lines show.
func (b *CodeBox) HeightFor(lines int) float32 {
	return float32(lines)*measure("M").Height + 2*theme.InnerPadding() + 1
}

// locate returns where the letter at a byte of the text is drawn.
func (b *CodeBox) locate(offset int) fyne.Position {
	before := b.Entry.Text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	y := float32(strings.Count(before, "\n")) * measure("M").Height
	return fyne.NewPos(measure(line).Width, y).AddXY(theme.InnerPadding(), theme.InnerPadding())
}

func (b *CodeBox) revealCursor() {
	at, room, margin := b.Entry.CursorPosition(), b.Size(), Zoomed(24)
	if at == b.cursor {
		return // the toolkit calls this at every refresh, also the next one here
	}
	b.cursor = at
	b.Refresh()
	b.ScrollToOffset(fyne.NewPos(
		min(max(b.Offset.X, at.X+margin-room.Width), max(at.X-margin, 0)),
		min(max(b.Offset.Y, at.Y+b.HeightFor(1)-theme.InnerPadding()-room.Height), max(at.Y-theme.InnerPadding(), 0))))
}

// Mark shows the marks of a text, or none if that is no longer what the box holds.
func (b *CodeBox) Mark(text string, marks []lab.CodeMark) {
	const most = 400
	b.Marks.Objects = nil
	if text != b.Entry.Text {
		marks = nil
	}
	for _, mark := range marks[max(len(marks)-most, 0):] {
		b.Marks.Objects = append(b.Marks.Objects, b.newMark(mark))
	}
	b.Marks.Refresh()
}

func (b *CodeBox) newMark(mark lab.CodeMark) *canvas.Rectangle {
	marked, _, _ := strings.Cut(b.Entry.Text[mark.Start:mark.End], "\n")
	at, size := b.locate(mark.Start), measure(marked).Max(fyne.NewSize(Zoomed(5), measure("M").Height))
	var colour color.Color = translucent(Current().Look.Colour(mark.Role), 0x30)
	if mark.Role == figure.Alert {
		colour, at.Y, size.Height = Current().Look.Colour(figure.Alert), at.Y+size.Height-Zoomed(1), Zoomed(2.5)
	}
	rectangle := &canvas.Rectangle{FillColor: colour, CornerRadius: Zoomed(3)}
	Place(rectangle, at.X-1, at.Y, size.Width+2, size.Height)
	return rectangle
}

// textAsClipboard lets text be put into a box as by a paste, which replaces the selection.
type textAsClipboard string

func (t textAsClipboard) Content() string { return string(t) }
func (textAsClipboard) SetContent(string) {}

// Insert puts text at the cursor.
func (b *CodeBox) Insert(text string) {
	if c := canvasOf(b.Entry); c != nil {
		c.Focus(b.Entry)
	}
	b.Entry.Insert(text)
}

// AddLine puts text on a new line at the end, and the cursor after it.
func (b *CodeBox) AddLine(text string) {
	b.Entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	b.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
	if b.Entry.Text != "" && !strings.HasSuffix(b.Entry.Text, "\n") {
		text = "\n" + text
	}
	b.Insert(text)
}
