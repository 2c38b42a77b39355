// Package classification holds the experiments of the Classification tab.
package classification

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	simulatedClouds = lab.From("overlapping", "separable")
	cloudSize       = &lab.Slider{Key: "n", Label: "lab.points", Min: 2, Max: 100_000, Default: 60, Whole: true, Scale: lab.Count, When: simulatedClouds}
	logisticData    = &lab.Input{
		Slots:      []lab.Slot{{Label: "classification.class", Classes: true}, {Label: "classification.feature_1"}, {Label: "classification.feature_2", Optional: true}},
		MaxClasses: 2,
		Sources: []lab.Source{
			challenger(),
			lab.Penguins.Labelled("penguins", "samples.penguin_sex", "sex", "bill_depth_mm", "body_mass_g"),
			clouds("overlapping", "classification.logistic.overlapping", 0.65),
			clouds("separable", "classification.logistic.separable", 0.2),
			lab.Blank("A", "B"),
		},
		Adopt: roughWeights,
	}
	brush = &lab.OldChoice{Key: "brush", Label: "classification.brush", Options: []lab.OldOption{
		{Value: "first", Label: "classification.logistic.first"}, {Value: "second", Label: "classification.logistic.second"}, {Value: "erase", Label: "lab.erase"},
	}, When: twoFeatures}

	// The coefficients of the log-odds, in the data's units.
	weights = [3]*lab.Slider{
		{Key: "w0", Label: "classification.logistic.w0", Min: -1e90, Max: 1e90, Role: figure.Guess},
		{Key: "w1", Label: "classification.logistic.w1", Min: -1e70, Max: 1e70, Role: figure.Guess},
		{Key: "w2", Label: "classification.logistic.w2", Min: -1e70, Max: 1e70, Role: figure.Guess, When: twoFeatures},
	}
	fitWeights = &lab.Button{Label: "lab.fit", Glide: true, Primary: true}

	method = &lab.OldChoice{Key: "method", Options: []lab.OldOption{
		{Value: "descent", Label: "classification.logistic.descent"}, {Value: "newton", Label: "classification.logistic.newton"},
	}}
	learningRate = &lab.Slider{Key: "rate", Label: "classification.rate", Min: 0.01, Max: 100, Default: 1, Scale: lab.Log, Role: figure.Third, When: method.Is("descent")}
	ridge        = &lab.Slider{Key: "ridge", Label: "lab.ridge", Min: 0.01, Max: 100, Scale: lab.Log, Off: true}
	addRidge     = &lab.Button{Label: "classification.logistic.add_ridge", Do: func(s lab.State) lab.State { return ridge.Set(s, 1) }}

	probe = &lab.Slider{
		Key: "probe", Label: "classification.logistic.probe", Min: -1e70, Max: 1e70, Role: figure.Fit,
		Span: func(s lab.State) (low, high float64) { return s.Data.Columns[0].Low, s.Data.Columns[0].High },
		When: func(s lab.State) bool { return !twoFeatures(s) },
	}
)

// Each weight's track depends on the other weights, which their declarations cannot say.
func init() {
	weights[0].Span = func(s lab.State) (low, high float64) {
		rest := logOdds(coefficients(s), middle(s.Data)...) - weights[0].Get(s)
		return -12 - rest, 12 - rest
	}
	for j, weight := range weights[1:] {
		weight.Span = func(s lab.State) (low, high float64) {
			reach := figure.RoundUp(25 / s.Data.Columns[min(j, len(s.Data.Columns)-1)].Span())
			return -reach, reach
		}
		// A slope turns about the middle of the plot, or the curve would leave it at once.
		weight.Slide = func(before, after lab.State) lab.State {
			at := middle(after.Data)
			return through(after, coefficients(after)[1:], at, logOdds(coefficients(before), at...))
		}
	}
}

// Logistic shows that the least cross-entropy is the greatest likelihood.
var Logistic = &lab.Experiment{
	ID:    "classification/logistic",
	Title: "classification.logistic.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, logisticData, cloudSize, lab.Buttons{lab.NewSample(simulatedClouds)}, brush,
		lab.Heading{Label: "lab.guess"}, weights[0], weights[1], weights[2], anchor, lab.Buttons{fitWeights},
		lab.Heading{Label: "classification.logistic.optimiser"}, method, learningRate, ridge, probe,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"curve": dragCurve, "boundary": dragBoundary, "normal": dragNormal, "surface": dragOnLoss,
		lab.Move: lab.MovePoint, lab.Paint: paintClass, lab.Erase: eraseClass,
	},
	Presets: []lab.Preset{
		{Label: "classification.logistic.preset_plane", Set: lab.Settings{"source": "penguins"}},
		{Label: "classification.logistic.preset_rate", Set: lab.Settings{"rate": 20, "step": 12}},
		{Label: "classification.logistic.preset_separable", Set: lab.Settings{"source": "separable", "rate": 5, "step": "end"}},
	},
	Settle: func(before, after lab.State) lab.State {
		for _, weight := range weights {
			if weight.Get(before) != weight.Get(after) {
				return after.AtStep(0) // the optimiser starts from the guess
			}
		}
		return after
	},
	Show: showLogistic,
}

// launchTemperature is that of the Challenger's last launch, in °F.
const launchTemperature = 31

// challenger widens the sample's axis to reach the launch.
func challenger() lab.Source {
	source := lab.Challenger.Labelled("challenger", "samples.challenger", "failure", "temperature")
	sample := source.Make
	source.Make = func(s lab.State) *lab.Data {
		data := *sample(s)
		column := data.Columns[0]
		column.Low, column.High = launchTemperature-4, 88
		data.Columns = []lab.Column{column}
		return &data
	}
	return source
}

func clouds(id, label string, spread float64) lab.Source {
	return lab.Source{ID: id, Label: label, Random: true, Uses: []*lab.Slider{cloudSize}, Make: func(s lab.State) *lab.Data {
		points := classify.Blobs(cloudSize.Int(s), 2, spread, s.Random(0))
		return &lab.Data{
			Columns: []lab.Column{lab.NewColumn("x₁", points.X[0]), lab.NewColumn("x₂", points.X[1])},
			Labels:  points.Class, Classes: []string{"A", "B"}, LabelName: "class",
		}
	}}
}

func twoFeatures(s lab.State) bool { return len(s.Data.Columns) == 2 }

// coefficients returns the guess: the intercept and one weight a feature.
func coefficients(s lab.State) []float64 {
	values := make([]float64, len(s.Data.Columns)+1)
	for j := range values {
		values[j] = weights[j].Get(s)
	}
	return values
}

func setCoefficients(s lab.State, values []float64) lab.State {
	for j, value := range values {
		s = weights[j].Set(s, value)
	}
	return s
}

func logOdds(coefficients []float64, point ...float64) float64 {
	return coefficients[0] + floats.Dot(coefficients[1:], point)
}

func middle(d *lab.Data) []float64 {
	point := make([]float64, len(d.Columns))
	for j, column := range d.Columns {
		point[j] = column.Middle()
	}
	return point
}

// through makes the guess the one with the given slopes and the given log-odds at a point.
func through(s lab.State, slopes, point []float64, odds float64) lab.State {
	return setCoefficients(s, append([]float64{figure.Tidy(odds-floats.Dot(slopes, point), 0.001)}, slopes...))
}

// roughWeights starts the learner on a gentle slope across the middle of the data.
func roughWeights(s lab.State) lab.State {
	x := s.Data.Columns[0]
	slopes := []float64{figure.Tidy(-3/x.Span(), 3/x.Span())}
	if twoFeatures(s) {
		y := s.Data.Columns[1]
		slopes = []float64{-slopes[0], figure.Tidy(-3/y.Span(), 3/y.Span())}
	}
	at := figure.Tidy(x.Middle(), x.Span()/10)
	if s.Data.Source == "challenger" {
		at = launchTemperature
	}
	centre := middle(s.Data)
	if !twoFeatures(s) {
		centre[0], _ = spread(s.Data.Columns[0])
	}
	return anchor.Set(probe.Set(through(s, slopes, centre, 0), at), nil)
}

func paintClass(s lab.State, p lab.Pointer) lab.State {
	switch {
	case !twoFeatures(s):
		return addPoint(s, int(math.Round(min(max(p.Y, 0), 1))), p.X)
	case brush.Get(s) == "erase":
		return eraseClass(s, p)
	}
	return addPoint(s, brush.Index(s), p.X, p.Y)
}

func eraseClass(s lab.State, p lab.Pointer) lab.State {
	if twoFeatures(s) {
		return lab.ErasePoints(s, p)
	}
	return lab.EraseWhere(s, func(row int) bool { return p.Reaches(s.Data.Columns[0].Values[row], float64(s.Data.Labels[row])) })
}
