package lab

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Scene is what an experiment shows in one state, in one language.
type Scene struct {
	Figures []figure.Figure
	// Readouts are at most five, or four if one is wide.
	Readouts []figure.Readout
	// Notice says what the picture shows, or why a result does not exist.
	Notice figure.Notice
	// Remedy, if set, is a button beside the notice.
	Remedy *Button
	// Facts are the scene's numbers by name. A number that does not exist is left out,
	// and yes or no is 1 or 0.
	Facts map[string]float64
	// Estimates lists every fitted parameter, if [Run.WantsEstimates] and there is a fit.
	Estimates *Estimates
	// Steps, if set, shows the player. An experiment has it in every scene or in none.
	Steps *Steps

	// PerRow, if set, builds columns of results with a value for each row of [State.Data]: fitted
	// values, residuals, terms of log L, clusters. They are exported beside the table's own columns.
	PerRow func() []table.Column
	// Data and Terms, if set, build whole tables of observations that are not rows of [State.Data],
	// the second with each one's term of log L. Trace builds the table of iterations.
	Data, Terms, Trace func() []table.Column

	// Unfinished says that work in the background will bring a fuller scene.
	Unfinished bool

	offers map[*Button]func(State) State
	// readouts holds the declaration of each of Readouts.
	readouts []Readout
}

// Estimates is the table of a fit's parameters.
type Estimates struct {
	Rows []Estimate
	// Note says which fit this is and where its standard errors come from, or why there are none.
	Note string
}

// Estimate is one fitted parameter.
type Estimate struct {
	// Name is as shown, with the name of its column where it has one.
	Name  string
	Value float64
	// StdError is NaN where none exists.
	StdError float64
}

// Columns returns the estimates as a table. It has no column of standard errors if none exists.
func (e *Estimates) Columns(lang i18n.Language) []table.Column {
	names := table.Column{Name: lang.Say("lab.parameter")}
	values := table.Column{Name: lang.Say("lab.estimate")}
	errors := table.Column{Name: lang.Say("lab.std_error")}
	for _, row := range e.Rows {
		names.Text = append(names.Text, row.Name)
		values.Numbers = append(values.Numbers, row.Value)
		errors.Numbers = append(errors.Numbers, row.StdError)
	}
	if !slices.ContainsFunc(errors.Numbers, func(x float64) bool { return !math.IsNaN(x) }) {
		return []table.Column{names, values}
	}
	return []table.Column{names, values, errors}
}

// Steps describes the trace that the player moves over.
type Steps struct {
	// Last is the index of the last step.
	Last int
	// Growing says that background work is still adding steps, which the player can pause.
	Growing bool
	// Caption names the current step.
	Caption string
	// Pace is how long Play takes over each of the first steps; later ones go faster.
	// Zero means 0.6 s.
	Pace time.Duration
}

// Add adds a figure.
func (s *Scene) Add(declared Figure, f figure.Figure) {
	f.Name = declared.Name
	s.Figures = append(s.Figures, f)
}

// Read adds a read-out under its declared label.
func (s *Scene) Read(declared Readout, value string) { s.ReadAs(declared, "", value) }

// ReadAs adds a read-out under a label that depends on the state.
func (s *Scene) ReadAs(declared Readout, label, value string) {
	s.readouts = append(s.readouts, declared)
	s.Readouts = append(s.Readouts, figure.Readout{
		Name: declared.Name, Label: label, Value: value, Role: declared.Role, Wide: declared.wide,
	})
}

// Record notes a fact, unless its value is NaN.
func (s *Scene) Record(fact Fact, value float64) {
	if math.IsNaN(value) {
		return
	}
	if s.Facts == nil {
		s.Facts = make(map[string]float64, 24)
	}
	s.Facts[fact.Name] = value
}

// RecordFlag notes a yes or no.
func (s *Scene) RecordFlag(fact Fact, yes bool) {
	if yes {
		s.Record(fact, 1)
	} else {
		s.Record(fact, 0)
	}
}

// Tell sets the notice.
func (s *Scene) Tell(text string) { s.Notice = figure.Notice{Text: text} }

// Warn sets the notice to a warning.
func (s *Scene) Warn(text string) { s.Notice = figure.Notice{Text: text, Warning: true} }

// Offer gives a button without a Do its change for this scene.
func (s *Scene) Offer(b *Button, do func(State) State) {
	if s.offers == nil {
		s.offers = map[*Button]func(State) State{}
	}
	s.offers[b] = do
}

// Action returns what the button does in this scene, or nil if it is disabled.
func (s *Scene) Action(b *Button) func(State) State {
	if b.Do != nil {
		return b.Do
	}
	return s.offers[b]
}

// finish labels the read-outs and removes what is hidden.
func (s *Scene) finish(r *Run) {
	s.Unfinished = r.unfinished
	for i, declared := range s.readouts {
		if s.Readouts[i].Label == "" {
			s.Readouts[i].Label = r.Say(declared.Label)
		}
	}
	s.Readouts = slices.DeleteFunc(s.Readouts, func(readout figure.Readout) bool {
		return r.hidden[PartID{ReadoutKind, readout.Name}]
	})
	s.Figures = slices.DeleteFunc(s.Figures, func(f figure.Figure) bool {
		return r.hidden[PartID{FigureKind, f.Name}]
	})
}

// Summary returns the read-outs and the notice as text, with a tab after each label.
func (s *Scene) Summary() string {
	var text strings.Builder
	for _, r := range s.Readouts {
		text.WriteString(r.Label + "\t" + i18n.Plain(r.Value) + "\n")
	}
	return text.String() + s.Notice.Text + "\n"
}
