// Package traps shows where EM stops from each start, and diagnoses the place.
package traps

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	model = &lab.Choice[*example]{Key: "model", Options: []lab.Option[*example]{
		{Name: "means", Label: "em.traps.means", Value: twoMeans},
		{Name: "coins", Label: "em.traps.coins", Value: twoCoins},
		{Name: "normals", Label: "em.traps.normals", Value: twoNormals},
	}}
	tolerance = &lab.Slider{
		Key: "tolerance", Label: "em.traps.tolerance", Min: 1e-9, Max: 0.1, Scale: lab.Log, Off: true,
	}
	showMap = &lab.Switch{Key: "map", Label: "em.traps.show_map", Default: true}
	carryOn = &lab.Button{
		Name: "carry_on", Label: "em.traps.carry_on",
		Do: func(s lab.State) lab.State { return tolerance.Set(s, 0).AtStep(lab.End) },
	}
)

// startSlider returns the control for one of an example's two parameters.
func startSlider(e *example, parameter lab.Slider) *lab.Slider {
	parameter.Role, parameter.When = figure.Guess, model.Is(e)
	return &parameter
}

// Experiment is em/traps.
var Experiment = &lab.Experiment{
	ID:    "em/traps",
	Title: "em.traps.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.model"}, model,
		lab.Heading{Label: "em.start"},
		startSlider(twoMeans, twoMeans.x), startSlider(twoMeans, twoMeans.y),
		startSlider(twoCoins, twoCoins.x), startSlider(twoCoins, twoCoins.y),
		startSlider(twoNormals, twoNormals.x), startSlider(twoNormals, twoNormals.y),
		lab.Heading{Label: "em.traps.stop_early"}, tolerance,
		lab.Heading{Label: "lab.show"}, showMap,
	},
	Remedies: []*lab.Button{carryOn},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{"start": dragStart},
	Presets: []lab.Preset{
		{Label: "em.traps.preset_saddle", Set: lab.Settings{"model": "coins", "p1": 0.5, "p2": 0.5, "map": false}},
		{Label: "em.traps.preset_beside", Set: lab.Settings{"model": "coins", "p1": 0.6, "p2": 0.5, "map": false}},
		{
			Label: "em.traps.preset_false",
			Set:   lab.Settings{"model": "coins", "p1": 0.502, "p2": 0.5, "tolerance": 0.01},
		},
		{Label: "em.traps.preset_collapse", Set: lab.Settings{"model": "normals", "map": false}},
	},
	FirstStep: lab.End,
	Show:      show,
}

func dragStart(s lab.State, p lab.Pointer) lab.State {
	e := model.Get(s)
	return e.y.Set(e.x.Set(s, p.X), p.Y)
}
