package figure

import "gonum.org/v1/plot/vg"

// Formula is a formula ready to draw. Lengths are in ems, from the middle of its top edge, with y upwards.
type Formula struct {
	Width, Height vg.Length
	// Ascent is how far the first baseline lies under the top edge.
	Ascent vg.Length
	Pieces []Piece
	// Breaks are the heights of the gaps between blocks.
	Breaks []vg.Length
}

// Piece is a glyph of some size, or a rule if it has no outline.
type Piece struct {
	Outline *vg.Path
	Size    vg.Length
	// Box is the rule. Its Min is the origin of the glyph.
	Box  vg.Rectangle
	Role Role
}
