package coin

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// anchor holds axes still while the sliders that they depend on are dragged in a plot.
// Any other change lets the axes catch up.
type anchor []*lab.Slider

// anchored is empty, or a count of the drag's moves and then the sliders' values before it.
var anchored = &lab.Vector{Key: "anchor", MaxLength: 3, Max: 1e12}

// hold is called by a gesture before it changes the sliders.
func (a anchor) hold(s lab.State) lab.State {
	kept := slices.Clone(anchored.Get(s))
	if len(kept) != 1+len(a) {
		kept = []float64{0}
		for _, slider := range a {
			kept = append(kept, slider.Get(s))
		}
	}
	kept[0]++
	return anchored.Set(s, kept)
}

// frame returns the state from which to derive the axes.
func (a anchor) frame(s lab.State) lab.State {
	if kept := anchored.Get(s); len(kept) == 1+len(a) {
		for i, slider := range a {
			s = slider.Set(s, kept[1+i])
		}
	}
	return s
}

// releaseAnchor lets go after a change that was no drag.
func releaseAnchor(before, after lab.State) lab.State {
	if kept := anchored.Get(after); len(kept) > 0 && slices.Equal(kept, anchored.Get(before)) && !before.Same(after) {
		return anchored.Set(after, nil)
	}
	return after
}
