// Package mixture takes EM on a Gaussian mixture one E-step and one M-step at a time. With hard
// assignments that is k-means.
package mixture

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

const mostComponents, mostColumns = 8, 10

var (
	isSimulated     = lab.From("simulated")
	simulatedPoints = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 3, Max: 100_000, Default: 300, Whole: true, Scale: lab.Count,
		When: isSimulated,
	}
	extraColumn = lab.Slot{Label: "em.mixture.more_columns", Optional: true, Extra: true}
	input       = &lab.Input{
		Slots: append(
			[]lab.Slot{{Label: "em.mixture.first_column"}, {Label: "em.mixture.second_column", Optional: true}},
			slices.Repeat([]lab.Slot{extraColumn}, mostColumns-2)...,
		),
		Sources: []lab.Source{
			lab.Faithful.Source("faithful", "samples.faithful", "eruptions", "waiting"),
			lab.Faithful.Source("waiting", "samples.faithful_waiting", "waiting"),
			lab.Galaxies.Source("galaxies", "samples.galaxies", "velocity"),
			lab.Penguins.Source("penguins", "samples.penguins", "bill_length_mm", "flipper_length_mm"),
			lab.Iris.Source("iris", "samples.iris", "petal_length", "petal_width"),
			lab.Iris.Source("iris_all", "samples.iris_all",
				"sepal_length", "sepal_width", "petal_length", "petal_width"),
			{
				ID: "simulated", Label: "em.mixture.simulated",
				Make: threeClusters, Random: true, Uses: []*lab.Slider{simulatedPoints},
			},
			lab.Blank(),
		},
		Adopt: func(s lab.State) lab.State { return spreadMeans(plot(s, 0, 1)) },
	}
	// plotAcross and plotUp number the plotted columns from 1. The lists at plotChoice set them.
	plotAcross = &lab.Slider{Key: "across", Min: 1, Max: mostColumns, Default: 1, Whole: true, When: lab.Never}
	plotUp     = &lab.Slider{Key: "up", Min: 1, Max: mostColumns, Default: 2, Whole: true, When: lab.Never}
	plotChoice = lab.FromScene("plotted")

	components = &lab.Slider{
		Key: "components", Label: "em.mixture.components", Min: 1, Max: mostComponents, Default: 2, Whole: true,
	}
	hard       = &lab.Switch{Key: "hard", Label: "em.kmeans.hard"}
	covariance = &lab.Choice[mixture.Covariance]{
		Key: "covariance", Label: "em.mixture.covariance", When: func(s lab.State) bool { return !hard.Get(s) },
		Options: []lab.Option[mixture.Covariance]{
			{Name: "full", Label: "em.mixture.full", Value: mixture.Full},
			{Name: "diagonal", Label: "em.mixture.diagonal", Value: mixture.Diagonal},
			{Name: "spherical", Label: "em.mixture.spherical", Value: mixture.Spherical},
			{Name: "tied", Label: "em.mixture.tied", Value: mixture.Tied},
		},
	}

	// startMeans holds the starting means, one after another.
	startMeans  = &lab.Vector{Key: "means", MaxLength: mostColumns * mostComponents, Min: -1e70, Max: 1e70}
	restartSeed = &lab.Slider{Key: "restart", Max: 1e9, Whole: true, When: lab.Never}
	randomStart = &lab.Button{Name: "random_start", Label: "em.mixture.restart", Do: randomMeans}
	bestStart   = &lab.Button{Name: "best_start", Label: "em.mixture.best_start", Glide: true}
	showBest    = &lab.Switch{Key: "best", Label: "em.mixture.show_best", Default: true}
	showTrails  = &lab.Switch{Key: "trails", Label: "em.mixture.show_trails", Default: true, When: hasPlane}
	compare     = &lab.Switch{Key: "compare", Label: "em.mixture.compare", Default: true}
)

// Experiment is em/mixture.
var Experiment = &lab.Experiment{
	ID:    "em/mixture",
	Title: "em.mixture.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, input, simulatedPoints, lab.Buttons{lab.NewSample(isSimulated)},
		lab.Heading{Label: "lab.model"}, components, hard, covariance,
		lab.Heading{Label: "em.mixture.starts"}, startMeans, restartSeed, lab.Buttons{randomStart, bestStart},
		lab.Heading{Label: "lab.show"}, plotAcross, plotUp, plotChoice, showBest, showTrails, compare,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"mean": dragMean, lab.Move: movePoint, lab.Erase: eraseNear, lab.Paint: spray, "add": addPoint,
	},
	Presets: []lab.Preset{
		{Label: "em.mixture.preset_start", Set: lab.Settings{"step": 0}},
		{
			Label: "em.mixture.preset_galaxies",
			Set:   lab.Settings{"source": "galaxies", "components": 3, "means": []float64{19500, 21000, 23000}},
		},
		{
			Label: "em.mixture.preset_spherical",
			Set:   lab.Settings{"source": "simulated", "components": 3, "covariance": "spherical"},
		},
		{Label: "em.kmeans.preset", Set: lab.Settings{"hard": true}},
		{Label: "em.mixture.preset_columns", Set: lab.Settings{
			"source": "iris_all", "components": 3,
			"means": []float64{5, 3.4, 1.5, 0.2, 5.9, 2.8, 4.3, 1.3, 6.6, 3, 5.6, 2},
		}},
	},
	FirstStep: lab.End,
	Settle: func(_, after lab.State) lab.State {
		if len(startMeans.Get(after)) != components.Int(after)*len(after.Data.Columns) {
			return spreadMeans(after)
		}
		return after
	},
	Show: show,
}

var trueClusters = mixture.Model{
	Weights:     []float64{0.4, 0.35, 0.25},
	Means:       [][]float64{{3.2, 6.8}, {5.6, 3.4}, {7.8, 7.2}},
	Covariances: [][][]float64{{{0.9, 0.6}, {0.6, 0.8}}, {{2.2, -0.5}, {-0.5, 0.4}}, {{0.25, 0}, {0, 0.9}}},
}

func threeClusters(s lab.State) *lab.Data {
	x, _, _ := trueClusters.Sample(simulatedPoints.Int(s), s.Random(0)) // the model is valid
	return &lab.Data{Columns: []lab.Column{lab.NewColumn("x", x[0]), lab.NewColumn("y", x[1])}}
}

func means(s lab.State) [][]float64 {
	return slices.Collect(slices.Chunk(startMeans.Get(s), len(s.Data.Columns)))
}

// startKey returns the starting means in a form that a cache can compare.
func startKey(s lab.State) (key [mostColumns * mostComponents]float64) {
	copy(key[:], startMeans.Get(s))
	return key
}

// spreadMeans starts the means evenly along each column, but on a circle over the first two, with no
// regard for the points: a start poor enough for a class to see EM at work.
func spreadMeans(s lab.State) lab.State {
	var flat []float64
	k := components.Int(s)
	for i := range k {
		shares := slices.Repeat([]float64{0.25 + 0.5*(float64(i)+0.5)/float64(k)}, len(s.Data.Columns))
		if hasPlane(s) {
			sin, cos := math.Sincos(2.6 + 2*math.Pi*float64(i)/float64(k))
			shares[0], shares[1] = 0.5+0.34*cos, 0.5+0.34*sin
		}
		for j, column := range s.Data.Columns {
			mean := figure.Between(column.Low, column.High, shares[j])
			flat = append(flat, figure.Tidy(mean, column.Span()/100))
		}
	}
	return startMeans.Set(s, flat)
}

// randomMeans starts again from means that k-means++ picks.
func randomMeans(s lab.State) lab.State {
	s = restartSeed.Set(s, restartSeed.Get(s)+1)
	start, err := mixture.Start(s.Data.Drawn().Numbers(), components.Int(s), mixture.Full, uint64(restartSeed.Int(s)))
	if err != nil {
		return spreadMeans(s)
	}
	return startMeans.Set(s, slices.Concat(start.Means...))
}
