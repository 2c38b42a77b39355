package logistic

import (
	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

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
	intercept := figure.Tidy(odds-floats.Dot(slopes, point), 0.001)
	return setCoefficients(s, append([]float64{intercept}, slopes...))
}

// interceptSpan lets the log-odds in the middle of the plot run from −12 to 12.
func interceptSpan(s lab.State) (low, high float64) {
	rest := logOdds(coefficients(s), middle(s.Data)...) - weights[0].Get(s)
	return -12 - rest, 12 - rest
}

// slopeSlider returns the control for a feature's weight. It turns about the middle of
// the plot, or the curve would leave it at once.
func slopeSlider(feature int) *lab.Slider {
	span := func(s lab.State) (low, high float64) {
		column := s.Data.Columns[min(feature, len(s.Data.Columns)-1)]
		reach := figure.RoundUp(25 / column.Span())
		return -reach, reach
	}
	turn := func(before, after lab.State) lab.State {
		at := middle(after.Data)
		return through(after, coefficients(after)[1:], at, logOdds(coefficients(before), at...))
	}
	return weights[1+feature].WithSpan(span).WithSlide(turn)
}

// roughWeights starts the learner on a gentle slope across the middle of the data.
func roughWeights(s lab.State) lab.State {
	x, centre := s.Data.Columns[0], middle(s.Data)
	slopes := []float64{figure.Tidy(-3/x.Span(), 3/x.Span())}
	if twoFeatures(s) {
		y := s.Data.Columns[1]
		slopes = []float64{-slopes[0], figure.Tidy(-3/y.Span(), 3/y.Span())}
	} else {
		centre[0], _ = spread(x)
	}
	predictAt := figure.Tidy(x.Middle(), x.Span()/10)
	if s.Data.Source == "challenger" {
		predictAt = launchTemperature
	}
	s = through(s, slopes, centre, 0)
	s = probe.Set(s, predictAt)
	return anchor.Set(s, nil)
}
