package traps

import (
	"github.com/likelihoodlab/likelihoodlab/stats/landscape"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/pair"
)

// example is a model with its data, and how to draw them.
type example struct {
	// x and y are the start. Their limits are the ends of the axes.
	x, y    lab.Slider
	names   [2]string
	surface *landscape.Surface
	// depth is the fall of log L that the surface's colours span, and heights the axis of log L along a run.
	depth   float64
	heights figure.Axis

	values []float64
	// axis is that of the values, and tallest the greatest density drawn.
	axis       figure.Axis
	tallest    float64
	components [2]string
}

var (
	twoMeans = &example{
		x:       lab.Slider{Key: "mean1", Label: "em.traps.mean1", Min: -4, Max: 4, Default: -0.5},
		y:       lab.Slider{Key: "mean2", Label: "em.traps.mean2", Min: -4, Max: 4, Default: 0.3},
		names:   [2]string{"μ₁", "μ₂"},
		surface: must(landscape.TwoMeans(pair.Lopsided, 0.25)),
		depth:   45, heights: figure.Axis{Min: -26, Max: -9},
		values: pair.Lopsided, axis: figure.Axis{Min: -5, Max: 5}, tallest: 0.32,
		components: [2]string{"0.25 N(μ₁, 1)", "0.75 N(μ₂, 1)"},
	}
	twoCoins = &example{
		x:       lab.Slider{Key: "p1", Label: "em.traps.p1", Max: 1, Default: 0.6},
		y:       lab.Slider{Key: "p2", Label: "em.traps.p2", Max: 1, Default: 0.5},
		names:   [2]string{"p₁", "p₂"},
		surface: must(landscape.TwoCoins([]int{5, 9, 8, 4, 7}, 10)),
		depth:   16, heights: figure.Axis{Min: -11.4, Max: -9.2},
		values: []float64{5, 9, 8, 4, 7}, axis: figure.Axis{Min: -0.6, Max: 10.6, Whole: true}, tallest: 0.2,
		components: [2]string{"½ B(10, p₁)", "½ B(10, p₂)"},
	}
	withLoner  = []float64{0, 1, 2, 3, 4, 10}
	twoNormals = &example{
		x:       lab.Slider{Key: "mean", Label: "em.traps.mean1", Min: -2, Max: 12, Default: 6},
		y:       lab.Slider{Key: "sigma", Label: "em.traps.sigma1", Min: 0.1, Max: 8, Default: 2.5, Scale: lab.Log},
		names:   [2]string{"μ₁", "σ₁"},
		surface: must(landscape.TwoNormals(withLoner)),
		depth:   10, heights: figure.Axis{Min: -20, Max: 3},
		values: withLoner, axis: figure.Axis{Min: -3, Max: 13, Whole: true}, tallest: 0.32,
		components: [2]string{"N(μ₁, σ₁²)", "N(μ₂, σ₂²)"},
	}
)

// must panics on an error, which the data above do not give.
func must(surface *landscape.Surface, err error) *landscape.Surface {
	if err != nil {
		panic(err)
	}
	return surface
}

// axes returns those of the two parameters.
func (e *example) axes() (x, y figure.Axis) {
	x = figure.Axis{Label: e.names[0], Min: e.x.Min, Max: e.x.Max}
	y = figure.Axis{Label: e.names[1], Min: e.y.Min, Max: e.y.Max}
	if e.y.Scale == lab.Log {
		x.Whole, y.Log = true, true
		for _, at := range []float64{0.1, 0.3, 1, 3} {
			y.Ticks = append(y.Ticks, figure.Tick{At: at, Label: i18n.Short(at)})
		}
	}
	return x, y
}
