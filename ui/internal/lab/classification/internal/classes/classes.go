// Package classes paints and describes the labelled points of a plane.
package classes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Letters name the classes of simulated and painted points.
var Letters = []string{"A", "B", "C", "D", "E"}

// NamedUpTo returns the names of the classes, with letters for those up to the given one that they lack.
func NamedUpTo(names []string, class int) []string {
	for len(names) <= class {
		name := Letters[len(names)]
		for slices.Contains(names, name) {
			name += "'"
		}
		names = append(slices.Clip(names), name)
	}
	return names
}

// AddPoint adds a point of the given class, even if the data have no such class yet.
func AddPoint(s lab.State, class int, values ...float64) lab.State {
	named := s.Data.WithClasses(NamedUpTo(s.Data.Classes, class))
	return s.WithData(named.Added(class, values...))
}

// Eraser is the value of a brush that erases. Any other is the class that it paints.
const Eraser = -1

// NewBrush returns the control that chooses among so many classes and the eraser.
func NewBrush(classes int, when lab.Condition) *lab.Choice[int] {
	options := []lab.Option[int]{
		{Name: "first", Label: "classification.logistic.first", Value: 0},
		{Name: "second", Label: "classification.logistic.second", Value: 1},
		{Name: "third", Label: "classification.network.third", Value: 2},
		{Name: "fourth", Label: "classification.network.fourth", Value: 3},
		{Name: "fifth", Label: "classification.network.fifth", Value: 4},
	}
	options = append(options[:classes], lab.Option[int]{Name: "erase", Label: "lab.erase", Value: Eraser})
	return &lab.Choice[int]{Key: "brush", Label: "classification.brush", Options: options, When: when}
}

// Paint uses a brush at the pointer, in data of two columns.
func Paint(s lab.State, brush int, p lab.Pointer) lab.State {
	if brush == Eraser {
		return lab.ErasePoints(s, p)
	}
	return AddPoint(s, brush, p.X, p.Y)
}

// Describe gives a point's class, the probability q that a model gives to it, and its loss.
func Describe(r *lab.Run, class int, q float64) string {
	return r.Say("classification.point", "class", r.Data.ClassNames(r.Lang)[class], "q", q, "term", -math.Log(q))
}

// ToShares returns a point in shares of the plot from its middle.
func ToShares(d *lab.Data, x, y float64) r2.Vec {
	first, second := d.Columns[0], d.Columns[1]
	return r2.Vec{X: (x - first.Middle()) / first.Span(), Y: (y - second.Middle()) / second.Span()}
}

// FromShares is the inverse of [ToShares].
func FromShares(d *lab.Data, v r2.Vec) []float64 {
	first, second := d.Columns[0], d.Columns[1]
	return []float64{first.Middle() + v.X*first.Span(), second.Middle() + v.Y*second.Span()}
}
