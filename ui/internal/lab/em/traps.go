package em

import (
	"sync"

	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// trapsCase is a model with its data, and how to draw them.
type trapsCase struct {
	// x and y are the start. Their limits are the ends of the axes.
	x, y    *lab.Slider
	names   [2]string
	surface func() *landscape.Surface
	// depth is the fall of log L that the surface's colours span, and heights the axis of log L along a run.
	depth   float64
	heights figure.Axis

	values []float64
	// axis is that of the values, and tallest the greatest density drawn.
	axis    figure.Axis
	tallest float64
	parts   [2]string
}

func trapsSurface(build func() (*landscape.Surface, error)) func() *landscape.Surface {
	return sync.OnceValue(func() *landscape.Surface {
		surface, _ := build() // the data below are valid
		return surface
	})
}

var (
	// The options are in the order of trapsCases.
	trapsModel = &lab.OldChoice{Key: "model", Options: []lab.OldOption{
		{Value: "means", Label: "em.traps.means"}, {Value: "coins", Label: "em.traps.coins"}, {Value: "normals", Label: "em.traps.normals"},
	}}
	trapsCases = []*trapsCase{trapsMeans, trapsCoins, trapsNormals}

	trapsMeans = &trapsCase{
		x:       trapsStart("means", lab.Slider{Key: "mean1", Label: "em.traps.mean1", Min: -4, Max: 4, Default: -0.5}),
		y:       trapsStart("means", lab.Slider{Key: "mean2", Label: "em.traps.mean2", Min: -4, Max: 4, Default: 0.3}),
		names:   [2]string{"μ₁", "μ₂"},
		surface: trapsSurface(func() (*landscape.Surface, error) { return landscape.TwoMeans(lopsided, 0.25) }),
		depth:   45, heights: figure.Axis{Min: -26, Max: -9},
		values: lopsided, axis: figure.Axis{Min: -5, Max: 5}, tallest: 0.32, parts: [2]string{"0.25 N(μ₁, 1)", "0.75 N(μ₂, 1)"},
	}
	trapsCoins = &trapsCase{
		x:       trapsStart("coins", lab.Slider{Key: "p1", Label: "em.traps.p1", Max: 1, Default: 0.6}),
		y:       trapsStart("coins", lab.Slider{Key: "p2", Label: "em.traps.p2", Max: 1, Default: 0.5}),
		names:   [2]string{"p₁", "p₂"},
		surface: trapsSurface(func() (*landscape.Surface, error) { return landscape.TwoCoins([]int{5, 9, 8, 4, 7}, 10) }),
		depth:   16, heights: figure.Axis{Min: -11.4, Max: -9.2},
		values: []float64{5, 9, 8, 4, 7}, axis: figure.Axis{Min: -0.6, Max: 10.6, Whole: true}, tallest: 0.2, parts: [2]string{"½ B(10, p₁)", "½ B(10, p₂)"},
	}
	trapsLoner   = []float64{0, 1, 2, 3, 4, 10}
	trapsNormals = &trapsCase{
		x:       trapsStart("normals", lab.Slider{Key: "mean", Label: "em.traps.mean1", Min: -2, Max: 12, Default: 6}),
		y:       trapsStart("normals", lab.Slider{Key: "sigma", Label: "em.traps.sigma1", Min: 0.1, Max: 8, Default: 2.5, Scale: lab.Log}),
		names:   [2]string{"μ₁", "σ₁"},
		surface: trapsSurface(func() (*landscape.Surface, error) { return landscape.TwoNormals(trapsLoner) }),
		depth:   10, heights: figure.Axis{Min: -20, Max: 3},
		values: trapsLoner, axis: figure.Axis{Min: -3, Max: 13, Whole: true}, tallest: 0.32, parts: [2]string{"N(μ₁, σ₁²)", "N(μ₂, σ₂²)"},
	}

	trapsTolerance = &lab.Slider{Key: "tolerance", Label: "em.traps.tolerance", Min: 1e-9, Max: 0.1, Scale: lab.Log, Off: true}
	trapsShowMap   = &lab.Switch{Key: "map", Label: "em.traps.show_map", Default: true}
	trapsCarryOn   = &lab.Button{Label: "em.traps.carry_on", Do: func(s lab.State) lab.State { return trapsTolerance.Set(s, 0).AtStep(lab.End) }}
)

// trapsStart completes a slider for the start of one of the models.
func trapsStart(model string, slider lab.Slider) *lab.Slider {
	slider.Role, slider.When = figure.Guess, trapsModel.Is(model)
	return &slider
}

// Traps shows where EM stops from each start, and diagnoses the place.
var Traps = &lab.Experiment{
	ID:    "em/traps",
	Title: "em.traps.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.model"}, trapsModel,
		lab.Heading{Label: "em.start"}, trapsMeans.x, trapsMeans.y, trapsCoins.x, trapsCoins.y, trapsNormals.x, trapsNormals.y,
		lab.Heading{Label: "em.traps.stop_early"}, trapsTolerance,
		lab.Heading{Label: "lab.show"}, trapsShowMap,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{"start": trapsDragStart},
	Presets: []lab.Preset{
		{Label: "em.traps.preset_saddle", Set: lab.Settings{"model": "coins", "p1": 0.5, "p2": 0.5, "map": false}},
		{Label: "em.traps.preset_beside", Set: lab.Settings{"model": "coins", "p1": 0.6, "p2": 0.5, "map": false}},
		{Label: "em.traps.preset_false", Set: lab.Settings{"model": "coins", "p1": 0.502, "p2": 0.5, "tolerance": 0.01}},
		{Label: "em.traps.preset_collapse", Set: lab.Settings{"model": "normals", "map": false}},
	},
	FirstStep: lab.End,
	Show:      showTraps,
}

func trapsDragStart(s lab.State, p lab.Pointer) lab.State {
	c := trapsCases[trapsModel.Index(s)]
	return c.y.Set(c.x.Set(s, p.X), p.Y)
}

// axes returns those of the two parameters.
func (c *trapsCase) axes() (x, y figure.Axis) {
	x, y = figure.Axis{Label: c.names[0], Min: c.x.Min, Max: c.x.Max}, figure.Axis{Label: c.names[1], Min: c.y.Min, Max: c.y.Max}
	if c.y.Scale == lab.Log {
		x.Whole, y.Log = true, true
		y.Ticks = []figure.Tick{{At: 0.1, Label: "0.1"}, {At: 0.3, Label: "0.3"}, {At: 1, Label: "1"}, {At: 3, Label: "3"}}
	}
	return x, y
}
