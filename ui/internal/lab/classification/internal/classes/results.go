package classes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// PerRow returns a model's results for each row of the data: the probability of every class, the
// most probable class, and the loss −log q. labels are the classes of the model's outputs, in order.
func PerRow(r *lab.Run, labels []int, probabilities func(point []float64) []float64) []table.Column {
	names := r.Data.ClassNames(r.Lang)
	columns := make([]table.Column, len(labels))
	for k, label := range labels {
		columns[k].Name = "P(" + names[label] + ")"
	}
	predicted := table.Column{Name: r.Say("classification.predicted")}
	terms := table.Column{Name: r.Say("classification.term")}
	for row, own := range r.Data.Labels {
		qs := probabilities(r.Data.Row(row))
		for k, q := range qs {
			columns[k].Numbers = append(columns[k].Numbers, q)
		}
		predicted.Text = append(predicted.Text, names[labels[floats.MaxIdx(qs)]])
		terms.Numbers = append(terms.Numbers, -math.Log(qs[slices.Index(labels, own)]))
	}
	return append(columns, predicted, terms)
}
