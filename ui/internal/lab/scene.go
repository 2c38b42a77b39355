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

	// Used lists the columns that a scene reads of a whole table, and Skipped the rows that it cannot use, in order.
	Used, Skipped []int
	// Code is how to show a typed model.
	Code *Code
	// Outdated says that there is nothing to draw for now. The window then keeps the last picture up, faded.
	Outdated bool

	// Unfinished says that work in the background will bring a fuller scene.
	Unfinished bool

	offers   map[*Button]func(State) State
	openings map[*Button]Settings
	gestures map[figure.Gesture]func(State, Pointer) State
	// data are those that its figures were computed from.
	data   *Data
	placed map[FromScene][]Control
	// readouts holds the declaration of each of Readouts.
	readouts []Readout
}

// Estimates is the table of a fit's parameters.
type Estimates struct {
	Rows []Estimate
	// Note says which fit this is and where its standard errors come from, or why there are none.
	Note string
	// Level is that of the rows' intervals, or 0 if they have none.
	Level float64
	// More holds further columns, such as p-values.
	More []table.Column
}

// Code marks the text of a typed model.
type Code struct {
	// Text is what the marks are for.
	Text  string
	Marks []CodeMark
	// TeX has a line for each statement, or none if the text has a mistake.
	TeX []string
	// Columns holds the table's names as they are typed in a model.
	Columns []string
	// Command is the line that gives the same results in the console, if the model has any.
	Command string
}

// CodeMark colours the bytes from Start to End. The role [figure.Alert] underlines a mistake.
type CodeMark struct {
	Start, End int
	Role       figure.Role
}

// Estimate is one fitted parameter.
type Estimate struct {
	// Name is as shown, with the name of its column where it has one.
	Name  string
	Value float64
	// StdError is NaN where none exists.
	StdError float64
	// Low and High are the ends of its interval, if the estimates have a Level. They too may be NaN.
	Low, High float64
}

// Columns returns the estimates as a table. It has no column of standard errors if none exists.
func (e *Estimates) Columns(lang i18n.Language) []table.Column {
	numbers := func(name string, number func(Estimate) float64) table.Column {
		column := table.Column{Name: name}
		for _, row := range e.Rows {
			column.Numbers = append(column.Numbers, number(row))
		}
		return column
	}
	names := table.Column{Name: lang.Say("lab.parameter")}
	for _, row := range e.Rows {
		names.Text = append(names.Text, row.Name)
	}
	columns := []table.Column{names, numbers(lang.Say("lab.estimate"), func(row Estimate) float64 { return row.Value })}
	if slices.ContainsFunc(e.Rows, func(row Estimate) bool { return !math.IsNaN(row.StdError) }) {
		stdErrors := numbers(lang.Say("lab.std_error"), func(row Estimate) float64 { return row.StdError })
		columns = append(columns, stdErrors)
	}
	if e.Level > 0 {
		level := i18n.Short(100 * e.Level)
		columns = append(columns,
			numbers(lang.Say("lab.interval_low", "level", level), func(row Estimate) float64 { return row.Low }),
			numbers(lang.Say("lab.interval_high", "level", level), func(row Estimate) float64 { return row.High }))
	}
	return append(columns, e.More...)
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

// OfferGesture gives a gesture that is declared with [AsOffered] its meaning in this scene.
func (s *Scene) OfferGesture(name figure.Gesture, do func(State, Pointer) State) {
	if s.gestures == nil {
		s.gestures = map[figure.Gesture]func(State, Pointer) State{}
	}
	s.gestures[name] = do
}

// OfferOpening gives a button that opens another experiment the settings for that.
func (s *Scene) OfferOpening(b *Button, settings Settings) {
	if s.openings == nil {
		s.openings = map[*Button]Settings{}
	}
	s.openings[b] = settings
}

// Opening returns the settings that [Scene.OfferOpening] gave a button, or nil.
func (s *Scene) Opening(b *Button) Settings { return s.openings[b] }

// Enables reports whether a button does anything in this scene.
func (s *Scene) Enables(b *Button) bool { return s.Action(b) != nil || s.Opening(b) != nil }

// Place adds controls at a place in the pane.
func (s *Scene) Place(at FromScene, controls ...Control) {
	if s.placed == nil {
		s.placed = map[FromScene][]Control{}
	}
	s.placed[at] = append(s.placed[at], controls...)
}

// KeepPicture gives an outdated scene the figures and the controls of the one before it, for the eye alone.
func (s *Scene) KeepPicture(before *Scene) {
	s.Figures, s.placed = slices.Clone(before.Figures), before.placed
	s.gestures, s.data = before.gestures, before.data // a drag under way goes on, but only on the same rows
	for i, f := range s.Figures {
		s.Figures[i] = f.Faded()
	}
}

// Action returns what the button does in this scene, or nil if it is disabled.
func (s *Scene) Action(b *Button) func(State) State {
	if b.Do != nil {
		return b.Do
	}
	return s.offers[b]
}

// finish labels the read-outs, removes what is hidden, and applies the view.
func (s *Scene) finish(r *Run) {
	s.Unfinished, s.data = r.unfinished, r.Data
	for i, declared := range s.readouts {
		if s.Readouts[i].Label == "" {
			s.Readouts[i].Label = r.Say(declared.Label)
		}
	}
	s.hide(r.hidden)
	s.applyView(r)
}

// Summary returns the read-outs and the notice as text, with a tab after each label.
func (s *Scene) Summary() string {
	var text strings.Builder
	for _, r := range s.Readouts {
		text.WriteString(r.Label + "\t" + i18n.Plain(r.Value) + "\n")
	}
	return text.String() + s.Notice.Text + "\n"
}
