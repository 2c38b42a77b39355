package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Item is a line of a [List].
type Item struct {
	Text string
	Icon fyne.Resource
	// Marked sets it off from the others.
	Marked bool
}

// List is a list of items that reports every click, even a second one on the same item.
type List struct {
	widget.List
	Items []Item
}

// NewList returns an empty list.
func NewList(clicked func(index int)) *List {
	l := &List{}
	l.HideSeparators = true
	l.Length = func() int { return len(l.Items) }
	l.CreateItem = func() fyne.CanvasObject {
		text := widget.NewLabel("")
		text.Truncation = fyne.TextTruncateEllipsis
		return container.NewBorder(nil, nil, Inset(widget.NewIcon(nil), 0, 0, 6, 0), nil, text)
	}
	l.UpdateItem = func(index int, line fyne.CanvasObject) {
		item, parts := l.Items[index], line.(*fyne.Container).Objects
		text := parts[0].(*widget.Label)
		text.TextStyle.Bold, text.Importance = item.Marked, widget.MediumImportance
		if item.Marked {
			text.Importance = widget.HighImportance
		}
		text.SetText(item.Text)
		parts[1].(*fyne.Container).Objects[0].(*widget.Icon).SetResource(item.Icon)
	}
	l.OnSelected = func(index int) {
		l.UnselectAll()
		clicked(index)
	}
	l.ExtendBaseWidget(l)
	return l
}

// Display shows items.
func (l *List) Display(items []Item) {
	l.Items = items
	l.Refresh()
}

// TypedKey implements [fyne.Focusable]. Enter clicks, as Space does.
func (l *List) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter {
		key = &fyne.KeyEvent{Name: fyne.KeySpace}
	}
	route(l, key, l.List.TypedKey)
}
