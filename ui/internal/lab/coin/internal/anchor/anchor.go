// Package anchor holds axes still while the sliders that they depend on are dragged in a plot.
// Any other change lets the axes catch up.
package anchor

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Sliders are the one or two sliders that the axes depend on.
type Sliders []*lab.Slider

// Control belongs among the experiment's controls. It is empty, or holds a count of
// the drag's moves and then the sliders' values before it.
var Control = &lab.Vector{Key: "anchor", MaxLength: 3, Max: 1e12}

// Hold is called by a gesture before it changes the sliders.
func (sliders Sliders) Hold(s lab.State) lab.State {
	kept := slices.Clone(Control.Get(s))
	if len(kept) != 1+len(sliders) {
		kept = []float64{0}
		for _, slider := range sliders {
			kept = append(kept, slider.Get(s))
		}
	}
	kept[0]++
	return Control.Set(s, kept)
}

// BeforeDrag returns the state from which to derive the axes.
func (sliders Sliders) BeforeDrag(s lab.State) lab.State {
	kept := Control.Get(s)
	if len(kept) != 1+len(sliders) {
		return s
	}
	for i, slider := range sliders {
		s = slider.Set(s, kept[1+i])
	}
	return s
}

// Release lets go after a change that was no drag. The experiment's Settle calls it.
func Release(before, after lab.State) lab.State {
	kept := Control.Get(after)
	dragged := !slices.Equal(kept, Control.Get(before))
	if len(kept) == 0 || dragged || before.Same(after) {
		return after
	}
	return Control.Set(after, nil)
}
