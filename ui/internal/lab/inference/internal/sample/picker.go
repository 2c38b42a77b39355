package sample

import (
	"cmp"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/iid"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Picker is the part of an experiment that chooses the data and the family.
type Picker struct {
	Family *lab.Choice[*Family]
	// Remedy changes to a family that can produce the data.
	Remedy *lab.Button
}

// NewPicker returns a picker among some families, of which the first is the default.
func NewPicker(families ...*Family) *Picker {
	p := &Picker{
		Family: &lab.Choice[*Family]{Key: "family"},
		Remedy: &lab.Button{Name: "suitable_family", Label: "inference.suitable_family"},
	}
	for _, family := range families {
		option := lab.Option[*Family]{Name: family.Name, Label: family.Label, Value: family}
		p.Family.Options = append(p.Family.Options, option)
	}
	return p
}

// Model returns the chosen model.
func (p *Picker) Model(s lab.State) iid.Model {
	family := p.Family.Get(s)
	m := family.Model
	if family.HasSpread() {
		m.Value = spread.Get(s)
	}
	return m
}

// Values returns the sample.
func Values(s lab.State) []float64 { return s.Data.Columns[0].Values }

// Restart suits an experiment's own values to other data or another family.
type Restart func(lab.State) lab.State

// DataControls returns the choice among some sets and simulated data, with the sliders that make data.
func (p *Picker) DataControls(restart Restart, sets ...Set) []lab.Control {
	input := &lab.Input{
		Slots: []lab.Slot{{Label: "inference.values"}}, DrawsAll: true,
		Adopt: func(s lab.State) lab.State { return restart(p.adopt(s, sets)) },
	}
	for _, set := range sets {
		input.Sources = append(input.Sources, set.Source)
	}
	input.Sources = append(input.Sources, lab.Source{
		ID: simulatedID, Label: "inference.data.simulated", Make: p.simulate, Random: true,
		Uses: append([]*lab.Slider{size, trueChance, spread}, truths...),
	})
	return []lab.Control{lab.Heading{Label: "lab.data"}, input, size}
}

// ModelControls returns the choice of the family, and the true parameters of simulated data.
func (p *Picker) ModelControls() []lab.Control {
	controls := []lab.Control{lab.Heading{Label: "lab.model"}, p.Family}
	if p.first((*Family).HasSpread) != nil {
		known := *spread
		known.When = func(s lab.State) bool { return p.Family.Get(s).HasSpread() }
		controls = append(controls, &known)
	}
	controls = append(controls, lab.Heading{Label: "lab.truth", When: isSimulated})
	if p.first((*Family).IsChance) != nil {
		chance := *trueChance
		chance.When = func(s lab.State) bool { return isSimulated(s) && p.Family.Get(s).IsChance() }
		controls = append(controls, &chance)
	}
	for j, truth := range truths {
		slider := *truth
		slider.When = func(s lab.State) bool { return isSimulated(s) && !p.Family.Get(s).IsChance() }
		controls = append(controls, p.Named(j, slider)...)
	}
	return controls
}

// NewSample draws simulated data anew.
var NewSample = lab.Buttons{lab.NewSample(isSimulated)}

// Named returns a parameter's slider under each name that the families give that parameter.
// They share one value, and only the one for the chosen family is shown.
func (p *Picker) Named(parameter int, slider lab.Slider) (controls []lab.Control) {
	label := func(family *Family) string {
		if parameter >= len(family.Parameters) {
			return ""
		}
		return family.Parameters[parameter]
	}
	seen := map[string]bool{"": true}
	for _, option := range p.Family.Options {
		named := slider
		named.Label = label(option.Value)
		named.When = func(s lab.State) bool { return label(p.Family.Get(s)) == named.Label && slider.Shown(s) }
		if !seen[named.Label] {
			controls = append(controls, &named)
		}
		seen[named.Label] = true
	}
	return controls
}

// first returns the first family on offer that meets a condition, or nil.
func (p *Picker) first(meets func(*Family) bool) *Family {
	for _, option := range p.Family.Options {
		if meets(option.Value) {
			return option.Value
		}
	}
	return nil
}

// suitable returns the first family that can produce some values, or nil.
func (p *Picker) suitable(x []float64) *Family {
	return p.first(func(family *Family) bool { return family.suits(x) })
}

// adopt chooses the family for new data: a set's own, or else the present one if it can produce them.
func (p *Picker) adopt(s lab.State, sets []Set) lab.State {
	family := p.Family.Get(s)
	if !family.suits(Values(s)) {
		family = cmp.Or(p.suitable(Values(s)), family)
	}
	if i := slices.IndexFunc(sets, func(set Set) bool { return set.Source.ID == s.Data.Source }); i >= 0 {
		for _, own := range slices.Backward(sets[i].Families) {
			family = cmp.Or(p.first(func(offered *Family) bool { return offered == own }), family)
		}
	}
	return p.suitSpread(p.Family.Set(s, family))
}

// suitSpread takes the known spread from the data.
func (p *Picker) suitSpread(s lab.State) lab.State {
	family := p.Family.Get(s)
	if !family.HasSpread() || isSimulated(s) {
		return s
	}
	rough := family.Model.Family.Start(Values(s), nil)[1]
	return spread.Set(s, figure.Tidy(rough, rough/10))
}

// Settle returns the experiment's Settle, which follows a change of family.
func (p *Picker) Settle(restart Restart) func(before, after lab.State) lab.State {
	return func(before, after lab.State) lab.State {
		if p.Family.Get(before) == p.Family.Get(after) || after.Data.Problem != nil {
			return after
		}
		if isSimulated(after) {
			after = after.WithData(p.simulate(after))
		}
		return restart(p.suitSpread(after))
	}
}

// Gestures returns an experiment's own gestures with those that move, add and erase points.
func (p *Picker) Gestures(own Gestures) Gestures {
	own[lab.Move] = func(s lab.State, at lab.Pointer) lab.State {
		return s.WithData(s.Data.Moved(at.Index, p.possible(s, at.X)))
	}
	own[add] = func(s lab.State, at lab.Pointer) lab.State {
		return s.WithData(s.Data.Added(0, p.possible(s, at.X)))
	}
	own[lab.Erase] = func(s lab.State, at lab.Pointer) lab.State {
		return lab.EraseWhere(s, func(row int) bool { return math.Abs(Values(s)[row]-at.X) <= at.ReachX/2 })
	}
	return own
}

// Gestures gives gestures their meanings.
type Gestures = map[figure.Gesture]func(lab.State, lab.Pointer) lab.State

const add figure.Gesture = "add"

// possible returns the nearest value to x that lies on the column's axis and that the family can produce.
func (p *Picker) possible(s lab.State, x float64) float64 {
	column, allowed := s.Data.Columns[0], p.Model(s).Values()
	low, high := max(column.Low, allowed.Min), min(column.High, allowed.Max)
	if allowed.Whole {
		return min(max(math.Round(x), math.Ceil(low)), math.Floor(high))
	}
	margin := figure.RoundUp(column.Span() / 500)
	return min(max(x, min(allowed.Min+margin, high), low), max(allowed.Max-margin, low), high)
}
