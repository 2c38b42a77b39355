// Package formula typesets TeX with MathJax, and lays it out with computed numbers in its slots.
// The lessons' formulas are typeset ahead of time by the same code, so that they show at once.
package formula

import (
	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

//go:generate go run ./generate ../../../assets/formulas

// Formula is blocks of lines. The lines of a block are aligned with each other. It never changes.
type Formula [][]line

// em is the unit of lines and marks, whose lengths are in thousandths of it, with y upwards from the baseline.
const em = 1000

type line struct {
	Width, Above, Below vg.Length
	// Align, if set, is the place that stands under that of the other lines.
	Align *vg.Length `json:",omitempty"`
	// Marks are in order from the left.
	Marks []mark
}

// mark is a character, a slot for a number, or else a rule.
type mark struct {
	Character string `json:",omitempty"`
	// Shape is the character's outline as an SVG path. In a compiled file it is the name of one.
	// Without a shape, the character is drawn with the app's font.
	Shape string `json:",omitempty"`
	Bold  bool   `json:",omitempty"`
	// Wraps means that a line which is too long may continue on the next from here.
	Wraps        bool      `json:",omitempty"`
	Number, Role string    `json:",omitempty"`
	X, Y, Size   vg.Length `json:",omitempty"`
	// Width and Height are those of a rule.
	Width, Height vg.Length `json:",omitempty"`

	outline *vg.Path
}

// roles holds the commands that colour their argument like the marks in the plots.
var roles = map[string]figure.Role{
	"data": figure.Data, "guess": figure.Guess, "fit": figure.Fit, "truth": figure.Truth,
	"second": figure.Second, "third": figure.Third, "alert": figure.Alert,
}

func (m mark) role() figure.Role {
	if m.Role == "" {
		return figure.Ink
	}
	return roles[m.Role]
}

// Slots returns the placeholders of the formula's numbers.
func (f Formula) Slots() (slots []string) {
	for m := range f.marks {
		if m.Number != "" {
			slots = append(slots, m.Number)
		}
	}
	return slots
}

// marks yields every mark.
func (f Formula) marks(yield func(*mark) bool) {
	for _, block := range f {
		for _, l := range block {
			for i := range l.Marks {
				if !yield(&l.Marks[i]) {
					return
				}
			}
		}
	}
}
