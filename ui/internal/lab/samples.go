package lab

import (
	"context"
	"fmt"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Sample is a file of real data in assets/data.
type Sample struct {
	File string
	// Credit is the key of the line that names its authors.
	Credit string
}

// The samples.
var (
	Cars       = Sample{"cars.csv", "samples.credit.cars"}
	Challenger = Sample{"challenger.csv", "samples.credit.challenger"}
	Faithful   = Sample{"faithful.csv", "samples.credit.faithful"}
	Galaxies   = Sample{"galaxies.csv", "samples.credit.galaxies"}
	Galton     = Sample{"galton.csv", "samples.credit.galton"}
	Geyser     = Sample{"geyser.csv", "samples.credit.geyser"}
	Iris       = Sample{"iris.csv", "samples.credit.iris"}
	Motorcycle = Sample{"mcycle.csv", "samples.credit.mcycle"}
	Nile       = Sample{"nile.csv", "samples.credit.nile"}
	Penguins   = Sample{"penguins.csv", "samples.credit.penguins"}
	StackLoss  = Sample{"stackloss.csv", "samples.credit.stackloss"}
)

// Source offers columns of numbers from the sample.
func (sample Sample) Source(id, label string, numbers ...string) Source {
	return sample.Labelled(id, label, "", numbers...)
}

// Labelled offers a column of classes and columns of numbers from the sample.
func (sample Sample) Labelled(id, label, classes string, numbers ...string) Source {
	load := sync.OnceValue(func() *Data {
		data, err := sample.read(classes, numbers)
		if err != nil {
			panic(fmt.Sprintf("sample %s: %v", sample.File, err)) // embedded, and read by the tests
		}
		data.Source, data.File = id, ""
		return data
	})
	return Source{ID: id, Label: label, Credit: sample.Credit, Make: func(State) *Data { return load() }}
}

func (sample Sample) read(classes string, numbers []string) (*Data, error) {
	contents, err := assets.Files.ReadFile("data/" + sample.File)
	if err != nil {
		return nil, err
	}
	t, err := table.Parse(context.Background(), sample.File, contents, table.Options{}, nil)
	if err != nil {
		return nil, err
	}
	columns, label := make([]int, len(numbers)), table.NoLabel
	for j, name := range numbers {
		if columns[j], err = t.Find(name); err != nil {
			return nil, err
		}
	}
	if classes != "" {
		if label, err = t.Find(classes); err != nil {
			return nil, err
		}
	}
	data, _, err := fromTable(t, columns, label)
	return data, err
}

// Blank offers an empty plane from 0 to 10, to paint points of the given classes on.
func Blank(classes ...string) Source {
	return Source{ID: "blank", Label: "samples.blank", Make: func(State) *Data {
		data := &Data{Columns: []Column{{Name: "x", Values: []float64{}, High: 10}, {Name: "y", Values: []float64{}, High: 10}}}
		if len(classes) > 0 {
			data.Classes, data.LabelName = classes, "class"
		}
		return data
	}}
}
