package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// The toolkit gives a key only to the widget in focus. These versions of its widgets pass
// on the keys that belong to the window, so that a clicker works wherever the focus is.

func isWindowKey(key *fyne.KeyEvent) bool {
	switch key.Name {
	case fyne.KeyPageUp, fyne.KeyPageDown, fyne.KeyEscape, fyne.KeyF1, fyne.KeyF5:
		return true
	}
	return false
}

func canvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }

// passOn gives a key to the window.
func passOn(from fyne.CanvasObject, key *fyne.KeyEvent) {
	if c := canvasOf(from); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(key)
	}
}

func route(from fyne.CanvasObject, key *fyne.KeyEvent, own func(*fyne.KeyEvent)) {
	_, typing := from.(*Entry)
	if isLetter := len(key.Name) == 1; isWindowKey(key) || isLetter && !typing {
		passOn(from, key)
	} else {
		own(key)
	}
}

// watched lets the owner of a widget know when it gets the focus, to scroll it into view.
type watched struct{ onFocused func() }

func (w *watched) watch(onFocused func()) { w.onFocused = onFocused }

func (w *watched) notify() {
	if w.onFocused != nil {
		w.onFocused()
	}
}

// OnFocusWithin calls a function whenever one of this package's widgets in an object gets the focus.
func OnFocusWithin(o fyne.CanvasObject, focused func()) {
	if watcher, ok := o.(interface{ watch(func()) }); ok {
		watcher.watch(focused)
	}
	for _, part := range partsOf(o) {
		OnFocusWithin(part, focused)
	}
}

// Within reports whether an object is one of some others, or in a container among them.
func Within(o fyne.CanvasObject, others ...fyne.CanvasObject) bool {
	return slices.ContainsFunc(others, func(other fyne.CanvasObject) bool {
		return other == o || Within(o, partsOf(other)...)
	})
}

func partsOf(o fyne.CanvasObject) []fyne.CanvasObject {
	switch o := o.(type) {
	case *fyne.Container:
		return o.Objects
	case *Group:
		return o.content.Objects
	}
	return nil
}

// Button is a button that Enter presses too.
type Button struct {
	widget.Button
	watched
}

// FocusGained implements [fyne.Focusable].
func (b *Button) FocusGained() {
	b.Button.FocusGained()
	b.notify()
}

// NewButton returns a button. The icon may be nil.
func NewButton(label string, icon fyne.Resource, tapped func()) *Button {
	b := &Button{Button: widget.Button{Text: label, Icon: icon, OnTapped: tapped}}
	b.ExtendBaseWidget(b)
	return b
}

// TypedKey implements [fyne.Focusable].
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter {
		key = &fyne.KeyEvent{Name: fyne.KeySpace}
	}
	route(b, key, b.Button.TypedKey)
}

// Check is a check box.
type Check struct {
	widget.Check
	watched
}

// FocusGained implements [fyne.Focusable].
func (c *Check) FocusGained() {
	c.Check.FocusGained()
	c.notify()
}

// NewCheck returns a check box.
func NewCheck(label string, changed func(bool)) *Check {
	c := &Check{Check: widget.Check{Text: label, OnChanged: changed}}
	c.ExtendBaseWidget(c)
	return c
}

// Display shows a value without reporting it as a change.
func (c *Check) Display(checked bool) {
	if c.Checked != checked {
		c.Checked = checked
		c.Refresh()
	}
}

// TypedKey implements [fyne.Focusable].
func (c *Check) TypedKey(key *fyne.KeyEvent) { route(c, key, c.Check.TypedKey) }

// Select is a drop-down list.
type Select struct {
	widget.Select
	watched
}

// FocusGained implements [fyne.Focusable].
func (s *Select) FocusGained() {
	s.Select.FocusGained()
	s.notify()
}

// NewSelect returns a list that reports the index of the option chosen. The options must differ.
func NewSelect(options []string, chosen func(index int)) *Select {
	s := &Select{Select: widget.Select{Options: options, PlaceHolder: " "}}
	s.OnChanged = func(string) { chosen(s.SelectedIndex()) }
	s.ExtendBaseWidget(s)
	return s
}

// Display shows an option, or none for −1, without reporting it as a change.
func (s *Select) Display(index int) {
	var option string
	if index >= 0 && index < len(s.Options) {
		option = s.Options[index]
	}
	if s.Selected != option {
		s.Selected = option
		s.Refresh()
	}
}

// TypedKey implements [fyne.Focusable].
func (s *Select) TypedKey(key *fyne.KeyEvent) { route(s, key, s.Select.TypedKey) }

// Entry is a text box that knows what it was last given to show.
type Entry struct {
	widget.Entry
	watched
	// OnEntered, if set, gets edited text when the user presses Enter or leaves the box.
	OnEntered func(text string)
	// OnLeft, if set, is called when the box loses the focus.
	OnLeft func()
	// OnLongPaste, if set, is called instead of pasting more than LongPaste bytes.
	OnLongPaste func()
	LongPaste   int
	// OnScroll, if set, is told how many pages a key that moves up or down asks to scroll by.
	OnScroll func(pages float32)

	shown string
}

// NewEntry returns a box of one line.
func NewEntry() *Entry {
	e := &Entry{}
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.OnSubmitted = func(string) { e.Finish() }
	e.ExtendBaseWidget(e)
	return e
}

// Finish takes what has been typed, as Enter does.
func (e *Entry) Finish() {
	if e.OnEntered == nil || e.Text == e.shown {
		return
	}
	e.OnEntered(e.Text)
	// The box goes back to the value in force, whether that is the new one or still the old.
	e.SetText(e.shown)
}

// Display shows a value without reporting it as a change. Typing is left alone while the value stays the same.
func (e *Entry) Display(text string) {
	if e.shown == text {
		return
	}
	e.shown = text
	if e.Text != text {
		changed := e.OnChanged
		e.OnChanged = nil
		e.SetText(text)
		e.OnChanged = changed
	}
}

// Insert puts text at the cursor.
func (e *Entry) Insert(text string) {
	e.TypedShortcut(&fyne.ShortcutPaste{Clipboard: textAsClipboard(text)})
}

// BeforeCursor returns the text up to the cursor.
func (e *Entry) BeforeCursor() string {
	letters := []rune(e.Text)
	return string(letters[:min(e.CursorTextOffset(), len(letters))])
}

// TypedShortcut implements [fyne.Shortcutable].
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	paste, isPaste := shortcut.(*fyne.ShortcutPaste)
	if isPaste && e.OnLongPaste != nil && len(paste.Clipboard.Content()) > e.LongPaste {
		e.OnLongPaste()
		return
	}
	e.Entry.TypedShortcut(shortcut)
}

// AcceptsTab implements [fyne.Tabbable]: Tab always moves on.
func (e *Entry) AcceptsTab() bool { return false }

// FocusGained implements [fyne.Focusable].
func (e *Entry) FocusGained() {
	e.blink()
	e.notify()
}

// FocusLost implements [fyne.Focusable].
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	delete(blinking, e)
	e.Finish()
	if e.OnLeft != nil {
		e.OnLeft()
	}
}

// TypedKey implements [fyne.Focusable].
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	movesCursor := key.Name == fyne.KeyHome || key.Name == fyne.KeyEnd
	if pages := pagesOfKey[key.Name]; pages != 0 && !movesCursor && e.OnScroll != nil {
		e.OnScroll(pages)
		return
	}
	route(e, key, e.Entry.TypedKey)
}

// focusable is what the app's own widgets share to take the keyboard.
type focusable struct {
	widget.BaseWidget
	watched
	focused bool
	// self is the widget that embeds this.
	self fyne.Widget
}

func (f *focusable) extend(self fyne.Widget) {
	f.self = self
	f.ExtendBaseWidget(self)
}

// FocusGained implements [fyne.Focusable].
func (f *focusable) FocusGained() {
	f.focused = true
	f.self.Refresh()
	f.notify()
}

// FocusLost implements [fyne.Focusable].
func (f *focusable) FocusLost() {
	f.focused = false
	f.self.Refresh()
}

// TypedRune implements [fyne.Focusable].
func (f *focusable) TypedRune(rune) {}

// painted is the renderer of a widget that lays out and colours its parts in one function.
type painted struct {
	objects []fyne.CanvasObject
	least   func() fyne.Size
	paint   func(fyne.Size)
	size    fyne.Size
}

func (p *painted) Destroy()                     {}
func (p *painted) Objects() []fyne.CanvasObject { return p.objects }
func (p *painted) MinSize() fyne.Size           { return p.least() }

func (p *painted) Layout(size fyne.Size) {
	p.size = size
	p.paint(size)
}

func (p *painted) Refresh() {
	p.paint(p.size)
	for _, o := range p.objects {
		o.Refresh()
	}
}
