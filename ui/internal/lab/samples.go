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
	Cars        = Sample{"cars.csv", "samples.credit.cars"}
	Challenger  = Sample{"challenger.csv", "samples.credit.challenger"}
	Discoveries = Sample{"discoveries.csv", "samples.credit.discoveries"}
	Faithful    = Sample{"faithful.csv", "samples.credit.faithful"}
	Galaxies    = Sample{"galaxies.csv", "samples.credit.galaxies"}
	Galton      = Sample{"galton.csv", "samples.credit.galton"}
	Geyser      = Sample{"geyser.csv", "samples.credit.geyser"}
	Iris        = Sample{"iris.csv", "samples.credit.iris"}
	Motorcycle  = Sample{"mcycle.csv", "samples.credit.mcycle"}
	Nile        = Sample{"nile.csv", "samples.credit.nile"}
	Penguins    = Sample{"penguins.csv", "samples.credit.penguins"}
	StackLoss   = Sample{"stackloss.csv", "samples.credit.stackloss"}

	Absences        = Sample{"absences.csv", "samples.credit.absences"}
	AirConditioning = Sample{"aircondit.csv", "samples.credit.aircondit"}
	Beetles         = Sample{"beetles.csv", "samples.credit.beetles"}
	BirthWeight     = Sample{"birthwt.csv", "samples.credit.birthwt"}
	BloodGroups     = Sample{"blood-groups.csv", "samples.credit.blood_groups"}
	DeathNotices    = Sample{"death-notices.csv", "samples.credit.death_notices"}
	HorseKicks      = Sample{"horse-kicks.csv", "samples.credit.horse_kicks"}
	Leukaemia       = Sample{"leukaemia.csv", "samples.credit.leukaemia"}
	Linkage         = Sample{"linkage.csv", "samples.credit.linkage"}
	Newcomb         = Sample{"newcomb.csv", "samples.credit.newcomb"}
	Ozone           = Sample{"ozone.csv", "samples.credit.ozone"}
	Puromycin       = Sample{"puromycin.csv", "samples.credit.puromycin"}
	Ships           = Sample{"ships.csv", "samples.credit.ships"}
	Tanks           = Sample{"tanks.csv", "samples.credit.tanks"}
)

// Samples lists every sample.
var Samples = []Sample{
	Absences, AirConditioning, Beetles, BirthWeight, Cars, Challenger, DeathNotices, Faithful, Galaxies, Galton,
	Geyser, HorseKicks, Iris, Leukaemia, Linkage, Motorcycle, Newcomb, Nile, Penguins, Puromycin, Ships,
	StackLoss, Tanks, BloodGroups, Ozone, Discoveries,
}

// Source offers columns of numbers from the sample.
func (sample Sample) Source(id, label string, numbers ...string) Source {
	return sample.Labelled(id, label, "", numbers...)
}

// Labelled offers a column of classes and columns of numbers from the sample.
func (sample Sample) Labelled(id, label, classes string, numbers ...string) Source {
	return sample.source(id, label, classes, "", numbers)
}

// Counted offers a column of numbers, each as often as another column says.
func (sample Sample) Counted(id, label, numbers, counts string) Source {
	return sample.source(id, label, "", counts, []string{numbers})
}

func (sample Sample) source(id, label, classes, counts string, numbers []string) Source {
	load := sync.OnceValue(func() *Data {
		t := sample.Table()
		roles := Roles{Classes: NoColumn, Counts: NoColumn}
		if counts != "" {
			roles.Counts = mustRead(t.Cells.Find(counts))
		}
		for _, name := range numbers {
			roles.Numbers = append(roles.Numbers, mustRead(t.Cells.Find(name)))
		}
		if classes != "" {
			roles.Classes = mustRead(t.Cells.Find(classes))
		}
		data := mustRead(selectData(t, roles))
		data.Source = id
		return data
	})
	return Source{ID: id, Label: label, Credit: sample.Credit, Make: func(State) *Data { return load() }}
}

// Whole offers the sample to an experiment that picks its own columns.
func (sample Sample) Whole(id, label string) Source {
	load := sync.OnceValue(func() *Data {
		data := wholeData(sample.Table())
		data.Source = id
		return data
	})
	return Source{ID: id, Label: label, Credit: sample.Credit, Make: func(State) *Data { return load() }}
}

// tables holds each sample's whole table, once it has been read.
var tables sync.Map

// Table returns the whole sample.
func (sample Sample) Table() *Table {
	if t, ok := tables.Load(sample); ok {
		return t.(*Table)
	}
	contents := mustRead(assets.Files.ReadFile("data/" + sample.File))
	t := NewTable(mustRead(table.Parse(context.Background(), sample.File, contents, table.Options{}, nil)))
	t.Owner, t.Shipped, t.Credit = App, true, sample.Credit
	first, _ := tables.LoadOrStore(sample, t)
	return first.(*Table)
}

// mustRead panics on an error. The samples are embedded, and the tests read them all.
func mustRead[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("sample: %v", err))
	}
	return value
}

// Blank offers an empty plane from 0 to 10, to paint points of the given classes on.
func Blank(classes ...string) Source {
	return Source{ID: "blank", Label: "samples.blank", Make: func(State) *Data {
		data := &Data{painted: true}
		for _, name := range []string{"x", "y"} {
			data.Columns = append(data.Columns, Column{Name: name, Values: []float64{}, High: 10})
		}
		if len(classes) > 0 {
			data.Classes, data.LabelName = classes, "class"
		}
		return data
	}}
}
