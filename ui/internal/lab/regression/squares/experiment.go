// Package squares shows that least squares is maximum likelihood under normal noise.
package squares

import (
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// The degrees of the two models.
const (
	constant = 0
	line     = 1
)

var (
	degree = &lab.Choice[int]{Key: "model", Options: []lab.Option[int]{
		{Name: "line", Label: "regression.squares.line", Value: line},
		{Name: "constant", Label: "regression.squares.constant", Value: constant},
	}}
	noise = &lab.Choice[regression.Noise]{Key: "noise", Options: []lab.Option[regression.Noise]{
		{Name: "normal", Label: "regression.squares.normal", Value: regression.Normal},
		{Name: "laplace", Label: "regression.squares.laplace", Value: regression.Laplace},
	}}

	intercept = &lab.Slider{
		Key: "intercept", Label: "regression.squares.intercept", Min: -lab.Huge, Max: lab.Huge, Role: figure.Guess,
	}
	slope = &lab.Slider{
		Key: "slope", Label: "regression.squares.slope", Min: -1e125, Max: 1e125, Scale: lab.Angle,
		Role: figure.Guess, When: degree.Is(line),
		Span: func(s lab.State) (low, high float64) { return -6 * diagonal(s.Data), 6 * diagonal(s.Data) },
	}
	sigma        = scaleSlider("regression.squares.sigma", noise.Is(regression.Normal))
	laplaceScale = scaleSlider("regression.squares.scale", noise.Is(regression.Laplace))

	fitButton     = &lab.Button{Name: "fit", Label: "lab.fit", Glide: true, Primary: true}
	showResiduals = &lab.Switch{Key: "residuals", Label: "regression.squares.residuals", Default: true}
	showDensity   = &lab.Switch{Key: "density", Label: "regression.squares.density", Default: true}
)

// scaleSlider returns the one scale of the noise under the name that a kind of noise gives it.
func scaleSlider(label string, when lab.Condition) *lab.Slider {
	return &lab.Slider{
		Key: "sigma", Label: label, Min: 1e-70, Max: 1e70, Default: 1, Scale: lab.Log, Role: figure.Guess, When: when,
		Span: func(s lab.State) (low, high float64) {
			span := figure.RoundUp(yColumn(s.Data).Span())
			return span / 200, span
		},
	}
}

// Experiment is regression/squares.
var Experiment = &lab.Experiment{
	ID:    "regression/squares",
	Title: "regression.squares.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, input, pointCount, lab.Buttons{lab.NewSample(simulated)},
		lab.Heading{Label: "lab.model"}, degree, noise,
		lab.Heading{Label: "lab.guess"}, intercept.WithSpan(interceptSpan), slope.WithSlide(turnAboutPivot),
		sigma, laplaceScale, lab.Buttons{fitButton},
		lab.Heading{Label: "lab.show"}, showResiduals, showDensity,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"line":    dragLine,
		"surface": dragOnSurface,
		lab.Move:  movePoint,
		lab.Erase: erasePoints,
		lab.Paint: addPoint,
	},
	Presets: []lab.Preset{
		{
			Label: "regression.squares.pull",
			Set:   lab.Settings{"source": "outlier", "intercept": 2, "slope": 0.6, "sigma": 0.7},
		},
		{Label: "regression.squares.no_pull", Set: lab.Settings{"source": "outlier", "noise": "laplace"}},
		{Label: "regression.squares.gauss", Set: lab.Settings{"model": "constant", "intercept": 70}},
	},
	Settle: settle,
	Show:   show,
}
