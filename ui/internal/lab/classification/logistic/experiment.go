// Package logistic shows that the least cross-entropy is the greatest likelihood.
package logistic

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
)

// optimiser is a way from the guess to the best weights.
type optimiser int

const (
	gradientDescent optimiser = iota
	newton
)

var (
	isSimulated = lab.From("overlapping", "separable")
	cloudSize   = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 2, Max: 100_000, Default: 60, Whole: true, Scale: lab.Count,
		When: isSimulated,
	}
	input = &lab.Input{
		Slots: []lab.Slot{
			{Label: "classification.class", Classes: true},
			{Label: "classification.feature_1"},
			{Label: "classification.feature_2", Optional: true},
		},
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
	brush = classes.NewBrush(2, twoFeatures)

	// weights are the coefficients of the log-odds, in the data's units.
	weights = [3]*lab.Slider{
		{Key: "w0", Label: "classification.logistic.w0", Min: -1e90, Max: 1e90, Role: figure.Guess},
		{Key: "w1", Label: "classification.logistic.w1", Min: -1e70, Max: 1e70, Role: figure.Guess},
		{Key: "w2", Label: "classification.logistic.w2", Min: -1e70, Max: 1e70, Role: figure.Guess, When: twoFeatures},
	}
	fit = &lab.Button{Name: "fit", Label: "lab.fit", Glide: true, Primary: true}

	method = &lab.Choice[optimiser]{Key: "method", Options: []lab.Option[optimiser]{
		{Name: "descent", Label: "classification.logistic.descent", Value: gradientDescent},
		{Name: "newton", Label: "classification.logistic.newton", Value: newton},
	}}
	learningRate = &lab.Slider{
		Key: "rate", Label: "classification.rate", Min: 0.01, Max: 100, Default: 1, Scale: lab.Log,
		Role: figure.Third, When: method.Is(gradientDescent),
	}
	ridge    = &lab.Slider{Key: "ridge", Label: "lab.ridge", Min: 0.01, Max: 100, Scale: lab.Log, Off: true}
	addRidge = &lab.Button{
		Name: "add_ridge", Label: "classification.logistic.add_ridge",
		Do: func(s lab.State) lab.State { return ridge.Set(s, 1) },
	}

	probe = &lab.Slider{
		Key: "probe", Label: "classification.logistic.probe", Min: -1e70, Max: 1e70, Role: figure.Fit,
		Span: func(s lab.State) (low, high float64) { return s.Data.Columns[0].Low, s.Data.Columns[0].High },
		When: func(s lab.State) bool { return !twoFeatures(s) },
	}
)

// Experiment is classification/logistic.
var Experiment = &lab.Experiment{
	ID:    "classification/logistic",
	Title: "classification.logistic.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, input, cloudSize, lab.Buttons{lab.NewSample(isSimulated)}, brush,
		lab.Heading{Label: "lab.guess"}, weights[0].WithSpan(interceptSpan), slopeSlider(0), slopeSlider(1),
		anchor, lab.Buttons{fit},
		lab.Heading{Label: "classification.logistic.optimiser"}, method, learningRate, ridge, probe,
	},
	Remedies: []*lab.Button{addRidge},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"curve": dragCurve, "boundary": dragBoundary, "normal": dragNormal, "surface": dragOnLoss,
		lab.Move: lab.MovePoint, lab.Paint: paint, lab.Erase: erase,
	},
	Presets: []lab.Preset{
		{Label: "classification.logistic.preset_plane", Set: lab.Settings{"source": "penguins"}},
		{Label: "classification.logistic.preset_rate", Set: lab.Settings{"rate": 20, "step": 12}},
		{
			Label: "classification.logistic.preset_separable",
			Set:   lab.Settings{"source": "separable", "rate": 5, "step": "end"},
		},
	},
	Settle: func(before, after lab.State) lab.State {
		for _, weight := range weights {
			if weight.Get(before) != weight.Get(after) {
				return after.AtStep(0) // the optimiser starts from the guess
			}
		}
		return after
	},
	Show: show,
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
	simulate := func(s lab.State) *lab.Data {
		points := classify.Blobs(cloudSize.Int(s), 2, spread, s.Random(0))
		return &lab.Data{
			Columns: []lab.Column{lab.NewColumn("x₁", points.X[0]), lab.NewColumn("x₂", points.X[1])},
			Labels:  points.Class, Classes: []string{"A", "B"}, LabelName: "class",
		}
	}
	return lab.Source{ID: id, Label: label, Make: simulate, Random: true, Uses: []*lab.Slider{cloudSize}}
}

func twoFeatures(s lab.State) bool { return len(s.Data.Columns) == 2 }

func paint(s lab.State, p lab.Pointer) lab.State {
	if twoFeatures(s) {
		return classes.Paint(s, brush.Get(s), p)
	}
	class := int(math.Round(min(max(p.Y, 0), 1)))
	return classes.AddPoint(s, class, p.X)
}

func erase(s lab.State, p lab.Pointer) lab.State {
	if twoFeatures(s) {
		return lab.ErasePoints(s, p)
	}
	x, labels := s.Data.Columns[0].Values, s.Data.Labels
	return lab.EraseWhere(s, func(row int) bool { return p.Reaches(x[row], float64(labels[row])) })
}
