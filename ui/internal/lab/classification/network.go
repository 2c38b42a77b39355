package classification

import (
	"math/rand/v2"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	networkSimulated = lab.From("spirals", "blobs", "moons", "xor")
	networkPoints    = &lab.Slider{Key: "n", Label: "lab.points", Min: 2, Max: 100_000, Default: 200, Whole: true, Scale: lab.Count, When: networkSimulated}
	networkClasses   = &lab.Slider{Key: "classes", Label: "classification.network.classes", Min: 2, Max: classify.MaxClasses, Default: 3, Whole: true, When: lab.From("spirals", "blobs")}
	networkNoise     = &lab.Slider{Key: "noise", Label: "classification.network.noise", Max: 0.5, Default: 0.06, When: networkSimulated}
	networkHeldOut   = &lab.Slider{Key: "held_out", Label: "classification.network.held_out_share", Max: 50, Default: 25, Whole: true, Role: figure.Second}
	networkData      = &lab.Input{
		Slots:      []lab.Slot{{Label: "classification.class", Classes: true}, {Label: "classification.feature_1"}, {Label: "classification.feature_2"}},
		MaxClasses: classify.MaxClasses,
		Sources: []lab.Source{
			networkToy("spirals", "classification.network.spirals", classify.Spirals),
			networkToy("blobs", "classification.network.blobs", func(n, classes int, noise float64, src rand.Source) classify.Data {
				return classify.Blobs(n, classes, 0.2+noise, src) // without a width of its own, a blob is a point
			}),
			networkToy("moons", "classification.network.moons", func(n, _ int, noise float64, src rand.Source) classify.Data { return classify.Moons(n, noise, src) }),
			networkToy("xor", "classification.network.xor", func(n, _ int, noise float64, src rand.Source) classify.Data { return classify.XOR(n, noise, src) }),
			lab.Penguins.Labelled("penguins", "samples.penguins", "species", "bill_length_mm", "flipper_length_mm"),
			lab.Blank("A", "B"),
		},
	}
	// The options are in the order of the classes.
	networkBrush = &lab.OldChoice{Key: "brush", Label: "classification.brush", Options: []lab.OldOption{
		{Value: "first", Label: "classification.logistic.first"}, {Value: "second", Label: "classification.logistic.second"},
		{Value: "third", Label: "classification.network.third"}, {Value: "fourth", Label: "classification.network.fourth"},
		{Value: "fifth", Label: "classification.network.fifth"}, {Value: "erase", Label: "lab.erase"},
	}}

	networkHidden = &lab.Slider{Key: "hidden", Label: "classification.network.hidden", Max: classify.MaxHidden, Default: 8, Whole: true, Role: figure.Guess}
	networkRate   = &lab.Slider{Key: "rate", Label: "classification.rate", Min: 0.001, Max: 100, Default: classify.DefaultRate, Scale: lab.Log, Role: figure.Guess}
	networkEpochs = &lab.Slider{Key: "epochs", Label: "classification.network.epochs", Min: 10, Max: 5000, Default: 200, Whole: true, Scale: lab.Log, Role: figure.Guess}
	// networkProbe is the point that the diagram feeds forward, in shares of the plot from its middle.
	networkProbe = &lab.Vector{Key: "probe", Default: []float64{0.3, 0.3}, MaxLength: 2, Min: -0.5, Max: 0.5}

	networkAddLayer = &lab.Button{Label: "classification.network.add_layer", Do: func(s lab.State) lab.State { return networkHidden.Set(s, 4) }}
	networkCalm     = &lab.Button{Label: "classification.network.calm", Do: func(s lab.State) lab.State { return networkRate.Set(s, classify.DefaultRate) }}
)

// Network trains a softmax, with or without a hidden layer, on the loss of logistic regression.
var Network = &lab.Experiment{
	ID:    "classification/network",
	Title: "classification.network.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.model"}, networkHidden, networkRate, networkEpochs,
		lab.Heading{Label: "lab.data"}, networkData, networkBrush, networkPoints, networkClasses, networkNoise, networkHeldOut,
		lab.Buttons{lab.NewSample(networkSimulated)}, networkProbe,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		lab.Move: lab.MovePoint, lab.Paint: networkPaint, lab.Erase: lab.ErasePoints, "step": dragStep,
		"probe": func(s lab.State, p lab.Pointer) lab.State {
			at := toShares(s.Data, p.X, p.Y)
			return networkProbe.Set(s, []float64{at.X, at.Y})
		},
	},
	Presets: []lab.Preset{
		{Label: "classification.network.preset_xor", Set: lab.Settings{"source": "xor", "hidden": 0}},
		{Label: "classification.network.preset_penguins", Set: lab.Settings{"source": "penguins", "hidden": 0, "held_out": 0, "rate": 0.5, "epochs": 500}},
		{Label: "classification.network.preset_overfit", Set: lab.Settings{"source": "moons", "n": 120, "noise": 0.25, "hidden": 16, "held_out": 50, "seed": 2}},
	},
	FirstStep: lab.End,
	Show:      showNetwork,
}

func networkToy(id, label string, draw func(n, classes int, noise float64, src rand.Source) classify.Data) lab.Source {
	return lab.Source{ID: id, Label: label, Random: true, Uses: []*lab.Slider{networkPoints, networkClasses, networkNoise}, Make: func(s lab.State) *lab.Data {
		points := draw(networkPoints.Int(s), networkClasses.Int(s), networkNoise.Get(s), s.Random(0))
		data := &lab.Data{Labels: points.Class, Classes: classLetters[:slices.Max(points.Class)+1], LabelName: "class"}
		for j, values := range points.X {
			axis := figure.Around("", values, []float64{-1, 1})
			data.Columns = append(data.Columns, lab.Column{Name: []string{"x₁", "x₂"}[j], Values: values, Low: axis.Min, High: axis.Max})
		}
		return data
	}}
}

func networkPaint(s lab.State, p lab.Pointer) lab.State {
	if networkBrush.Get(s) == "erase" {
		return lab.ErasePoints(s, p)
	}
	return addPoint(s, networkBrush.Index(s), p.X, p.Y)
}
