package widgets

import (
	"weak"

	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// The toolkit keeps every widget for some time after it has left the screen. These
// functions take from such widgets what costs most. Like all widgets, they belong to the UI goroutine.

var (
	pictures []weak.Pointer[Picture]
	blinking = map[*Entry]bool{}
)

// ReleasePixels frees the pixels and the textures of all pictures. Those on screen are drawn anew.
// Each is touched only once, because the toolkit keeps it longer at every touch.
func ReleasePixels() {
	for _, pointer := range pictures {
		if p := pointer.Value(); p != nil {
			p.Screen = &render.Screen{}
			p.hasPixels = false
			p.Refresh()
		}
	}
	pictures = nil
}

func (p *Picture) holdPixels() {
	if !p.hasPixels {
		p.hasPixels = true
		pictures = append(pictures, weak.Make(p))
	}
}

// StopBlinking stops the cursor in every box but the one in focus. A box in a dialog is not told
// when that closes, and each blink repaints the whole window.
func StopBlinking(c fyne.Canvas) {
	focused := c.Focused()
	for box := range blinking {
		box.Entry.FocusLost()
	}
	clear(blinking)
	if box, typing := focused.(interface{ blink() }); typing {
		box.blink()
	}
}

// Blinking reports whether the box has a cursor.
func (e *Entry) Blinking() bool { return blinking[e] }

func (e *Entry) blink() {
	e.Entry.FocusGained()
	blinking[e] = true
}
