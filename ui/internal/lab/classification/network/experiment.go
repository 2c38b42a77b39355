// Package network trains a softmax, with or without a hidden layer, on the loss of logistic regression.
package network

import (
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/classes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/losscurve"
)

var (
	isSimulated = lab.From("spirals", "blobs", "moons", "xor")
	toyPoints   = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 2, Max: 100_000, Default: 200, Whole: true, Scale: lab.Count,
		When: isSimulated,
	}
	toyClasses = &lab.Slider{
		Key: "classes", Label: "classification.network.classes", Min: 2, Max: classify.MaxClasses, Default: 3,
		Whole: true, When: lab.From("spirals", "blobs"),
	}
	toyNoise = &lab.Slider{
		Key: "noise", Label: "classification.network.noise", Max: 0.5, Default: 0.06, When: isSimulated,
	}
	heldOutPercent = &lab.Slider{
		Key: "held_out", Label: "classification.network.held_out_share", Max: 50, Default: 25, Whole: true,
		Role: figure.Second,
	}
	input = &lab.Input{
		Slots: []lab.Slot{
			{Label: "classification.class", Classes: true},
			{Label: "classification.feature_1"},
			{Label: "classification.feature_2"},
		},
		MaxClasses: classify.MaxClasses,
		Sources: []lab.Source{
			toy("spirals", "classification.network.spirals", classify.Spirals),
			toy("blobs", "classification.network.blobs", blobs),
			toy("moons", "classification.network.moons", ofTwoClasses(classify.Moons)),
			toy("xor", "classification.network.xor", ofTwoClasses(classify.XOR)),
			lab.Penguins.Labelled("penguins", "samples.penguins", "species", "bill_length_mm", "flipper_length_mm"),
			lab.Blank("A", "B"),
		},
	}
	brush = classes.NewBrush(classify.MaxClasses, nil)

	hiddenUnits = &lab.Slider{
		Key: "hidden", Label: "classification.network.hidden", Max: classify.MaxHidden, Default: 8, Whole: true,
		Role: figure.Guess,
	}
	learningRate = &lab.Slider{
		Key: "rate", Label: "classification.rate", Min: 0.001, Max: 100, Default: classify.DefaultRate,
		Scale: lab.Log, Role: figure.Guess,
	}
	epochs = &lab.Slider{
		Key: "epochs", Label: "classification.network.epochs", Min: 10, Max: 5000, Default: 200, Whole: true,
		Scale: lab.Log, Role: figure.Guess,
	}
	// probe is the point that the diagram feeds forward, in shares of the plot from its middle.
	probe = &lab.Vector{Key: "probe", Default: []float64{0.3, 0.3}, MaxLength: 2, Min: -0.5, Max: 0.5}

	addLayer = &lab.Button{
		Name: "add_layer", Label: "classification.network.add_layer",
		Do: func(s lab.State) lab.State { return hiddenUnits.Set(s, 4) },
	}
	lowerRate = &lab.Button{
		Name: "lower_rate", Label: "classification.network.calm",
		Do: func(s lab.State) lab.State { return learningRate.Set(s, classify.DefaultRate) },
	}
)

// Experiment is classification/network.
var Experiment = &lab.Experiment{
	ID:    "classification/network",
	Title: "classification.network.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.model"}, hiddenUnits, learningRate, epochs,
		lab.Heading{Label: "lab.data"}, input, brush, toyPoints, toyClasses, toyNoise, heldOutPercent,
		lab.Buttons{lab.NewSample(isSimulated)}, probe,
	},
	Remedies: []*lab.Button{addLayer, lowerRate},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		lab.Move: lab.MovePoint, lab.Erase: lab.ErasePoints, losscurve.Gesture: losscurve.Drag,
		lab.Paint: func(s lab.State, p lab.Pointer) lab.State { return classes.Paint(s, brush.Get(s), p) },
		"probe": func(s lab.State, p lab.Pointer) lab.State {
			at := classes.ToShares(s.Data, p.X, p.Y)
			return probe.Set(s, []float64{at.X, at.Y})
		},
	},
	Presets: []lab.Preset{
		{Label: "classification.network.preset_xor", Set: lab.Settings{"source": "xor", "hidden": 0}},
		{
			Label: "classification.network.preset_penguins",
			Set:   lab.Settings{"source": "penguins", "hidden": 0, "held_out": 0, "rate": 0.5, "epochs": 500},
		},
		{
			Label: "classification.network.preset_overfit",
			Set:   lab.Settings{"source": "moons", "n": 120, "noise": 0.25, "hidden": 16, "held_out": 50, "seed": 2},
		},
	},
	FirstStep: lab.End,
	Show:      show,
}

// simulator draws n points of so many classes.
type simulator func(n, count int, noise float64, src rand.Source) classify.Data

func blobs(n, count int, noise float64, src rand.Source) classify.Data {
	return classify.Blobs(n, count, 0.2+noise, src) // without a width of its own, a blob is a point
}

func ofTwoClasses(draw func(n int, noise float64, src rand.Source) classify.Data) simulator {
	return func(n, _ int, noise float64, src rand.Source) classify.Data { return draw(n, noise, src) }
}

func toy(id, label string, draw simulator) lab.Source {
	simulate := func(s lab.State) *lab.Data {
		points := draw(toyPoints.Int(s), toyClasses.Int(s), toyNoise.Get(s), s.Random(0))
		names := classes.Letters[:slices.Max(points.Class)+1]
		data := &lab.Data{Labels: points.Class, Classes: names, LabelName: "class"}
		for j, values := range points.X {
			axis := figure.Around("", values, []float64{-1, 1})
			column := lab.Column{Name: "x" + i18n.Subscript(j+1), Values: values, Low: axis.Min, High: axis.Max}
			data.Columns = append(data.Columns, column)
		}
		return data
	}
	uses := []*lab.Slider{toyPoints, toyClasses, toyNoise}
	return lab.Source{ID: id, Label: label, Make: simulate, Random: true, Uses: uses}
}
