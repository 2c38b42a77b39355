package squares

import (
	"github.com/likelihoodlab/likelihoodlab/stats/regression"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

var (
	simulated  = lab.From("simulated", "outlier")
	pointCount = &lab.Slider{
		Key: "n", Label: "lab.points", Min: 2, Max: 100_000, Default: 14, Whole: true, Scale: lab.Count,
		When: simulated,
	}
	// input takes x and y, or one column alone. That is then y, and is drawn against the row's number.
	input = &lab.Input{
		Slots: []lab.Slot{{Label: "regression.x", Optional: true}, {Label: "regression.y"}},
		Sources: []lab.Source{
			lab.Cars.Source("cars", "samples.cars", "speed", "dist"),
			lab.Galton.Source("galton", "samples.galton", "parent", "child"),
			lab.Faithful.Source("faithful", "samples.faithful", "eruptions", "waiting"),
			lab.Penguins.Source("penguins", "samples.penguin_mass", "flipper_length_mm", "body_mass_g"),
			lab.StackLoss.Source("stackloss", "samples.stackloss", "air_flow", "loss"),
			{
				ID: "simulated", Label: "regression.squares.simulated",
				Make: noisyLine, Random: true, Uses: []*lab.Slider{pointCount},
			},
			{
				ID: "outlier", Label: "regression.squares.outlier",
				Make: lineWithOutlier, Random: true, Uses: []*lab.Slider{pointCount},
			},
			lab.Blank(),
		},
		Adopt: roughGuess,
	}
)

var trueLine = regression.Line{Intercept: 2, Slope: 0.6}

func noisyLine(s lab.State) *lab.Data {
	x := figure.Span(0.5, 9.5, pointCount.Int(s))
	y := regression.Normal.Simulate(trueLine.At, x, 0.7, s.Random(0))
	return &lab.Data{Columns: []lab.Column{{Name: "x", Values: x, High: 10}, {Name: "y", Values: y, Low: -1, High: 11}}}
}

func lineWithOutlier(s lab.State) *lab.Data {
	data := noisyLine(s)
	data.Columns[1].Values[max(data.Rows()-2, 0)] = -0.3
	return data
}

func hasX(d *lab.Data) bool { return len(d.Columns) == 2 }

func yColumn(d *lab.Data) lab.Column { return d.Columns[len(d.Columns)-1] }

// xColumn returns the column x or, for data without one, the axis of the rows' numbers with no values.
func xColumn(d *lab.Data) lab.Column {
	if hasX(d) {
		return d.Columns[0]
	}
	rows := float64(d.Rows())
	margin := 0.5 + 0.04*rows
	return lab.Column{Low: 1 - margin, High: max(rows, 1) + margin}
}

func xOfRow(d *lab.Data, row int) float64 {
	if hasX(d) {
		return d.Columns[0].Values[row]
	}
	return float64(row + 1)
}

func xValues(d *lab.Data) []float64 {
	if hasX(d) {
		return d.Columns[0].Values
	}
	numbers := make([]float64, d.Rows())
	for row := range numbers {
		numbers[row] = xOfRow(d, row)
	}
	return numbers
}

func xAxis(d *lab.Data, lang i18n.Language) figure.Axis {
	if hasX(d) {
		return d.Axis(lang, 0)
	}
	x := xColumn(d)
	return figure.Axis{Label: lang.Say("regression.squares.row"), Min: x.Low, Max: x.High, Whole: true}
}

// valuesAt returns a value for each of the data's columns, from the pointer's position.
func valuesAt(d *lab.Data, p lab.Pointer) []float64 {
	if hasX(d) {
		return []float64{p.X, p.Y}
	}
	return []float64{p.Y}
}

func addPoint(s lab.State, p lab.Pointer) lab.State {
	return s.WithData(s.Data.Added(0, valuesAt(s.Data, p)...))
}

func movePoint(s lab.State, p lab.Pointer) lab.State {
	return s.WithData(s.Data.Moved(s.Data.DrawnRow(p.Index), valuesAt(s.Data, p)...))
}

func erasePoints(s lab.State, p lab.Pointer) lab.State {
	y := yColumn(s.Data).Values
	return lab.EraseWhere(s, func(row int) bool { return p.Reaches(xOfRow(s.Data, row), y[row]) })
}
