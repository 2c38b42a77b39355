package sample

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Set is data on offer.
type Set struct {
	Source lab.Source
	// Families are those that it is first shown with. An experiment takes the first that it has.
	Families []*Family
}

// The real data.
var (
	HorseKicks = Set{
		lab.HorseKicks.Counted("horse_kicks", "own.data.horse_kicks", "deaths", "corps_years"), []*Family{Poisson},
	}
	AirConditioning = Set{
		lab.AirConditioning.Source("aircondit", "own.data.aircondit", "hours"), []*Family{Exponential, Gamma},
	}
	Absences = Set{lab.Absences.Source("absences", "own.data.absences", "days"), []*Family{Poisson}}
	Newcomb  = Set{lab.Newcomb.Source("newcomb", "own.data.newcomb", "passage"), []*Family{Normal, NormalMean}}
	Tanks    = Set{lab.Tanks.Source("tanks", "own.data.tanks", "serial"), []*Family{Uniform}}
	Cars     = Set{lab.Cars.Source("cars", "samples.cars", "dist"), []*Family{Weibull}}
)

// The invented data, which are few enough to work by hand.
var (
	Waits  = invented("waits", "inference.data.waits", Exponential, 0, 8, 0.4, 1.1, 1.9, 3.4, 5.7)
	Counts = invented("counts", "inference.data.counts", Poisson, -0.5, 10.5, 1, 2, 3, 5, 6)
	Apart  = invented("apart", "inference.data.apart", CauchyCentre, -8, 8, -4.6, -3.9, 0.3, 3.5, 4.2, 5)
	Shares = invented("shares", "inference.data.shares", Beta, 0, 1,
		0.08, 0.15, 0.21, 0.24, 0.33, 0.37, 0.46, 0.52, 0.68, 0.83)
)

func invented(id, label string, family *Family, low, high float64, values ...float64) Set {
	makeData := func(lab.State) *lab.Data {
		return &lab.Data{Columns: []lab.Column{{Name: "x", Values: values, Low: low, High: high}}}
	}
	return Set{lab.Source{ID: id, Label: label, Make: makeData}, []*Family{family}}
}

// The IDs of the data that sliders make.
const (
	simulatedID = "simulated"
	tossesID    = "tosses"
)

var (
	isSimulated = lab.From(simulatedID)

	size = &lab.Slider{
		Key: "n", Label: "inference.size", Min: 1, Max: 100_000, Default: 10, Whole: true, Scale: lab.Count,
		When: lab.From(simulatedID, tossesID),
	}
	// Heads is the slider that goes with [Tosses].
	Heads = &lab.Slider{
		Key: "k", Label: "inference.heads", Max: size.Max, Default: 7, Whole: true, Strict: true,
		Span: func(s lab.State) (low, high float64) { return 0, size.Get(s) }, When: lab.From(tossesID),
	}
	// Tosses has a 1 for each head and a 0 for each tail.
	Tosses = Set{
		lab.Source{ID: tossesID, Label: "inference.data.tosses", Make: toss, Uses: []*lab.Slider{size, Heads}},
		[]*Family{Bernoulli},
	}

	truths = []*lab.Slider{
		{Key: "truth", Min: 0.1, Max: 20, Default: 3, Scale: lab.Log, Role: figure.Truth},
		{Key: "second_truth", Min: 0.5, Max: 10, Default: 1.5, Scale: lab.Log, Role: figure.Truth},
	}
	trueChance = &lab.Slider{
		Key: "true_chance", Label: chanceTheta, Min: 0.02, Max: 0.98, Default: 0.3, Role: figure.Truth,
	}
	spread = &lab.Slider{
		Key: "spread", Label: "inference.spread", Min: 1e-60, Max: 1e58, Default: 1, Scale: lab.Log, Span: spreadSpan,
	}
)

func toss(s lab.State) *lab.Data {
	values := make([]float64, size.Int(s))
	for i := range min(Heads.Int(s), len(values)) {
		values[i] = 1
	}
	return &lab.Data{Columns: []lab.Column{{Name: "x", Values: values, Low: -0.5, High: 1.5}}}
}

func spreadSpan(s lab.State) (low, high float64) {
	if isSimulated(s) {
		return 0.1, 10
	}
	width := figure.RoundUp(s.Data.Columns[0].Span())
	return width / 200, width / 2
}

// Truth returns the parameters that simulated data were drawn with, or nil for other data.
func (p *Picker) Truth(s lab.State) []float64 {
	if !isSimulated(s) {
		return nil
	}
	return p.truth(s)
}

func (p *Picker) truth(s lab.State) (theta []float64) {
	family := p.Family.Get(s)
	if family.IsChance() {
		return []float64{trueChance.Get(s)}
	}
	for j := range family.Parameters {
		theta = append(theta, truths[j].Get(s))
	}
	return theta
}

// simulate draws from the chosen family. The axis leaves room to drag a point beyond the others.
func (p *Picker) simulate(s lab.State) *lab.Data {
	m, random := p.Model(s), s.Random(0)
	args, values := m.Args(p.truth(s)...), make([]float64, size.Int(s))
	for i := range values {
		values[i] = m.Family.Rand(random, args)
	}
	bulk := []float64{m.Family.Quantile(0.03, args), m.Family.Quantile(0.97, args)}
	axis := figure.Around("", values, bulk)
	column := lab.Column{Name: "x", Values: values, Low: axis.Min, High: axis.Max}
	return &lab.Data{Source: simulatedID, Columns: []lab.Column{column}}
}
