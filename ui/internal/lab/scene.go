package lab

import (
	"strings"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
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
	// Facts are the scene's numbers by name, for lessons and tests. A number that does
	// not exist is left out, and yes or no is 1 or 0.
	Facts map[string]float64
	// Steps, if set, shows the player. An experiment has it in every scene or in none.
	Steps *Steps
	// Terms and Trace, if set, build the tables of each point's term of log L and of the
	// iterations, for export. Data does so for data that are not in [State.Data].
	Terms, Trace, Data func() []table.Column
	// Unfinished says that work in the background will bring a fuller scene.
	Unfinished bool

	offers map[*Button]func(State) State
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

// Read adds a read-out.
func (s *Scene) Read(label, value string, role figure.Role) {
	s.Readouts = append(s.Readouts, figure.Readout{Label: label, Value: value, Role: role})
}

// ReadWide adds a read-out with room for an interval.
func (s *Scene) ReadWide(label, value string, role figure.Role) {
	s.Readouts = append(s.Readouts, figure.Readout{Label: label, Value: value, Role: role, Wide: true})
}

// Fact records a number under a name, and returns it.
func (s *Scene) Fact(name string, value float64) float64 {
	if s.Facts == nil {
		s.Facts = make(map[string]float64, 24)
	}
	s.Facts[name] = value
	return value
}

// Flag records a yes or no under a name.
func (s *Scene) Flag(name string, yes bool) {
	if s.Fact(name, 0); yes {
		s.Fact(name, 1)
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

// Summary returns the read-outs and the notice as text, with a tab after each label.
func (s *Scene) Summary() string {
	var text strings.Builder
	for _, r := range s.Readouts {
		text.WriteString(r.Label + "\t" + strings.ReplaceAll(r.Value, "−", "-") + "\n")
	}
	return text.String() + s.Notice.Text + "\n"
}
