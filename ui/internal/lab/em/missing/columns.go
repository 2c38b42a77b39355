package missing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// sample is real data, with the parts that its columns play.
type sample struct {
	lab.Sample
	id, label         string
	kind              kind
	values, companion string
	group             []string
}

var samples = []sample{
	{lab.Linkage, "linkage", "own.data.linkage", linkageKind, "count", "", nil},
	{lab.BloodGroups, "blood", "em.missing.sample.blood", bloodKind, "count", "", nil},
	{
		lab.Leukaemia, "leukaemia", "own.data.leukaemia", lifetimesKind, "weeks", "relapsed",
		[]string{"group", "treated"},
	},
	{lab.AirConditioning, "aircondit", "own.data.aircondit", lifetimesKind, "hours", "", nil},
	{lab.Ozone, "ozone", "em.missing.sample.ozone", pairsKind, "ozone", "wind", nil},
	{lab.Cars, "cars", "samples.cars", pairsKind, "dist", "speed", nil},
}

func sources() (all []lab.Source) {
	for _, s := range samples {
		all = append(all, s.Whole(s.id, s.label))
	}
	return all
}

// none is the index of a column that is not chosen.
const none = -1

func cellsOf(s lab.State) *table.Table { return s.Data.Table.Cells }

func columnOf(s lab.State, role *lab.Names) int {
	if role.Get(s) == nil {
		return none
	}
	return slices.Index(cellsOf(s).Columns, role.First(s))
}

// adopt suits the kind, the columns and the start to new data.
func adopt(s lab.State) lab.State {
	s = group.Set(hidden.Set(s, 0))
	i := slices.IndexFunc(samples, func(sample sample) bool { return sample.id == s.Data.Source })
	if i < 0 {
		return withColumns(chosenKind.Set(s, likeliestKind(cellsOf(s))))
	}
	s = group.Set(chosenKind.Set(s, samples[i].kind), samples[i].group...)
	return withStart(companion.Set(values.Set(s, samples[i].values), samples[i].companion))
}

// settle picks columns for another kind of data, and a start for another column.
func settle(before, after lab.State) lab.State {
	switch sameData := before.Data == after.Data; {
	case sameData && chosenKind.Get(before) != chosenKind.Get(after):
		return withColumns(after)
	case !sameData && columnOf(after, values) == none:
		return withColumns(after)
	case sameData && values.First(before) != values.First(after):
		return withStart(after)
	}
	return after
}

// numbersIn returns a column's numbers without its gaps, or nil if they cannot be read.
func numbersIn(cells *table.Table, column int) []float64 {
	if column == none {
		return nil
	}
	selection, err := cells.Select([]int{column}, table.NoLabel)
	if err != nil {
		return nil // the scene says why
	}
	return selection.Numbers[0]
}

// firstWhere returns the likeliest column of numbers whose values pass a test, or [none].
func firstWhere(cells *table.Table, test func(values []float64) bool) int {
	for _, column := range cells.Measurements() {
		if numbers := numbersIn(cells, column); numbers != nil && test(numbers) {
			return column
		}
	}
	return none
}

func withGaps(cells *table.Table) int {
	return firstWhere(cells, func(values []float64) bool { return len(values) < cells.Rows() })
}

func isFlags(values []float64) bool {
	return !slices.ContainsFunc(values, func(value float64) bool { return value != 0 && value != 1 })
}

func likeliestKind(cells *table.Table) kind {
	switch {
	case bloodRows(cells) != nil:
		return bloodKind
	case cells.Rows() == classes && withGaps(cells) == none:
		return linkageKind
	case len(cells.Measurements()) < 2 || firstWhere(cells, isFlags) != none:
		return lifetimesKind
	}
	return pairsKind
}

// withColumns picks the columns that best suit the kind of data.
func withColumns(s lab.State) lab.State {
	cells := cellsOf(s)
	numeric, main, other := cells.Measurements(), none, none
	if len(numeric) > 0 {
		main = numeric[0]
	}
	switch chosenKind.Get(s) {
	case lifetimesKind:
		other = firstWhere(cells, isFlags)
	case pairsKind:
		other = firstWhere(cells, func(values []float64) bool { return len(values) == cells.Rows() })
		if gappy := withGaps(cells); gappy != none {
			main = gappy
		} else if len(numeric) > 1 {
			main = numeric[1]
		}
		if other == none && len(numeric) > 1 {
			other = numeric[1]
		}
	}
	s = companion.Set(values.Set(s))
	if main != none {
		s = values.Set(s, cells.Columns[main])
	}
	if other != none && other != main {
		s = companion.Set(s, cells.Columns[other])
	}
	return withStart(s)
}

// meanSpan returns the range in which a mean is sought.
func meanSpan(s lab.State) (low, high float64) {
	numbers := numbersIn(cellsOf(s), columnOf(s, values))
	mean, spread := stat.PopMeanStdDev(numbers, nil)
	switch {
	case !(math.Abs(mean)+spread < lab.Huge/10):
		return 0, 1
	case chosenKind.Get(s) == lifetimesKind && mean > 0:
		high = figure.RoundUp(4 * mean)
		return high / 100, high
	}
	axis := figure.Around("", []float64{mean - spread, mean + spread}).Usable()
	return axis.Min, axis.Max
}

// withStart starts from a round mean that is plainly too low.
func withStart(s lab.State) lab.State {
	if !hasRows(s) {
		return startMean.Set(s, 0)
	}
	low, high := meanSpan(s)
	return startMean.Set(s, figure.Tidy(figure.Between(low, high, 0.16), (high-low)/20))
}

func columnLists(s lab.State) []lab.Control {
	switch chosenKind.Get(s) {
	case lifetimesKind:
		return []lab.Control{columnList(s, values, "em.missing.times"), columnList(s, companion, "em.missing.ended")}
	case pairsKind:
		return []lab.Control{columnList(s, values, "em.missing.gappy"), columnList(s, companion, "em.missing.beside")}
	}
	return []lab.Control{columnList(s, values, "lab.counts")}
}

// columnList offers the columns of numbers for a role. Lifetimes can do without a companion.
func columnList(s lab.State, role *lab.Names, label string) *lab.List {
	cells, chosen := cellsOf(s), columnOf(s, role)
	optional := role == companion && chosenKind.Get(s) == lifetimesKind
	list := &lab.List{Name: role.Key, Label: label, Index: none}
	if optional {
		list.Options, list.Index = []string{i18n.Undefined}, 0
	}
	for column, name := range cells.Columns {
		if column == chosen {
			list.Index = len(list.Options)
		}
		if cells.Numeric(column) || column == chosen {
			list.Options = append(list.Options, name)
		}
	}
	if list.Options == nil {
		list.Options, optional = []string{i18n.Undefined}, true
	}
	list.Pick = func(s lab.State, index int) lab.State {
		if optional && index == 0 {
			return role.Set(s)
		}
		return role.Set(s, list.Options[index])
	}
	return list
}
