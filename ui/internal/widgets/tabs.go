package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Tabs is a row of names of which one is selected. Unlike the toolkit's tabs it takes
// the focus, and then the arrow keys.
type Tabs struct {
	focusable
	Names []string

	style    TabStyle
	chosen   func(index int)
	selected int
	// edges holds the left edge of each name, and the right edge of the last.
	edges []float32
}

// TabStyle is how much weight a row of tabs has.
type TabStyle int

// The styles of tabs.
const (
	// Pills are for the window's main tabs.
	Pills TabStyle = iota
	// Underlined is for the experiments of a tab.
	Underlined
	// Segments fill their width, for a choice among the controls.
	Segments
)

// NewTabs returns a row of tabs that reports the index of the one chosen.
func NewTabs(style TabStyle, names []string, chosen func(index int)) *Tabs {
	t := &Tabs{style: style, Names: names, chosen: chosen}
	t.extend(t)
	return t
}

// Display shows a tab as selected without reporting it as a choice.
func (t *Tabs) Display(index int) {
	if index != t.selected {
		t.selected = index
		t.Refresh()
	}
}

// CreateRenderer implements [fyne.Widget].
func (t *Tabs) CreateRenderer() fyne.WidgetRenderer {
	look := Current().Look
	metrics := [...]struct{ text, padding, height float32 }{
		Pills: {15, 16, 30}, Underlined: {13.5, 10, 30}, Segments: {12.5, 5, 28},
	}[t.style]
	ground := canvas.NewRectangle(look.Shade(figure.Faint, 0.3))
	marker := canvas.NewRectangle(look.Colour(figure.Ink))
	ring := canvas.NewRectangle(color.Transparent)
	ground.Hidden, ground.CornerRadius = t.style != Segments, Zoomed(6)
	ring.StrokeColor, ring.StrokeWidth, ring.CornerRadius = look.Colour(figure.Fit), Zoomed(2), Zoomed(6)
	selectedInk := look.Colour(figure.Ink)
	switch t.style {
	case Pills:
		marker.CornerRadius, selectedInk = Zoomed(7), look.Colour(figure.Paper)
	case Segments:
		marker.CornerRadius, marker.FillColor = Zoomed(5), look.Colour(figure.Paper)
	}
	objects := []fyne.CanvasObject{ground, marker, ring}
	texts, widths := make([]*canvas.Text, len(t.Names)), make([]float32, len(t.Names))
	var total float32
	for i, name := range t.Names {
		texts[i] = &canvas.Text{
			Text: name, TextSize: Zoomed(metrics.text),
			Alignment: fyne.TextAlignCenter, TextStyle: fyne.TextStyle{Bold: true},
		}
		widths[i] = texts[i].MinSize().Width + 2*Zoomed(metrics.padding)
		objects = append(objects, texts[i])
		total += widths[i]
	}
	return &painted{
		objects: objects,
		least:   func() fyne.Size { return fyne.NewSize(total, Zoomed(metrics.height)) },
		paint: func(size fyne.Size) {
			t.edges = append(t.edges[:0], 0)
			for i, text := range texts {
				width := widths[i]
				if t.style == Segments {
					width += (size.Width - total) / float32(len(texts))
				}
				text.Color, text.TextStyle.Bold = theme.Color(ColorNameQuiet), i == t.selected || t.style == Pills
				if i == t.selected {
					text.Color = selectedInk
				}
				Place(text, t.edges[i], 0, width, size.Height)
				t.edges = append(t.edges, t.edges[i]+width)
			}
			left, width := t.edges[t.selected], t.edges[t.selected+1]-t.edges[t.selected]
			ground.Resize(size)
			Place(ring, left, 0, width, size.Height)
			ring.Hidden = !t.focused
			gap := Zoomed(2)
			if t.style == Underlined {
				Place(marker, left+Zoomed(metrics.padding), size.Height-gap, width-2*Zoomed(metrics.padding), gap)
			} else {
				Place(marker, left+gap, gap, width-2*gap, size.Height-2*gap)
			}
		},
	}
}

// Tapped implements [fyne.Tappable].
func (t *Tabs) Tapped(event *fyne.PointEvent) {
	for i := range len(t.edges) - 1 {
		if event.Position.X < t.edges[i+1] {
			t.choose(i)
			return
		}
	}
}

func (t *Tabs) choose(index int) {
	if index != t.selected && index >= 0 && index < len(t.Names) {
		t.chosen(index)
	}
}

// Cursor implements [desktop.Cursorable].
func (t *Tabs) Cursor() desktop.Cursor { return desktop.PointerCursor }

// TypedKey implements [fyne.Focusable].
func (t *Tabs) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyLeft:
		t.choose(t.selected - 1)
	case fyne.KeyRight:
		t.choose(t.selected + 1)
	case fyne.KeyHome:
		t.choose(0)
	case fyne.KeyEnd:
		t.choose(len(t.Names) - 1)
	default:
		passOn(t, key)
	}
}

// NewOptions returns segments that show their own choice, for a dialog.
func NewOptions(names []string, chosen func(index int)) *Tabs {
	t := NewTabs(Segments, names, nil)
	t.chosen = func(index int) {
		t.Display(index)
		chosen(index)
	}
	return t
}
