package network

import (
	"math"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// estimates lists every weight at the player's epoch, under the names of the two units that it joins.
func (v *view) estimates() *lab.Estimates {
	estimates := &lab.Estimates{Note: v.Say("classification.network.estimates_note")}
	layers, inputs := v.network().Layers(), v.Data.Names(v.Lang)
	for depth, layer := range layers {
		units := v.Data.ClassNames(v.Lang)
		if depth < len(layers)-1 {
			units = nil
			for unit := range layer {
				units = append(units, "h"+strconv.Itoa(unit+1))
			}
		}
		sources := append([]string{"1"}, inputs...)
		for unit, weights := range layer {
			for source, weight := range weights {
				name := sources[source] + " → " + units[unit]
				estimates.Rows = append(estimates.Rows, lab.Estimate{Name: name, Value: weight, StdError: math.NaN()})
			}
		}
		inputs = units
	}
	return estimates
}
