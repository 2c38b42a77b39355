package lab

import (
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Kind is the sort of thing that a [Part] is.
type Kind string

// The kinds of part.
const (
	FigureKind  Kind = "figure"
	LayerKind   Kind = "layer"
	ReadoutKind Kind = "readout"
	FactKind    Kind = "fact"
	FamilyKind  Kind = "family"
)

// PartID identifies a part within its experiment. Lessons hold these names, so they never change.
type PartID struct {
	Kind Kind
	Name string
}

// Part is something that a scene can have, and that a lesson can name.
type Part struct {
	PartID
	// Label is the key of its name for people, which must make sense in a list of all the parts.
	Label string
	// Role tells, among other things, the best fit from the learner's guess.
	Role figure.Role
}

// Figure declares one panel of the board.
type Figure struct{ Part }

// Layer declares a group of marks that belong together, with their legend keys, labels, handles
// and hover text. It may reach over several figures. A scene draws it only if [Run.Shows] says so.
type Layer struct{ Part }

// Readout declares one of the large numbers under the board.
type Readout struct {
	Part
	wide bool
}

// WithRole returns the read-out in another colour, for a scene in which it describes other marks.
func (r Readout) WithRole(role figure.Role) Readout {
	r.Role = role
	return r
}

// Fact declares a number that lessons, tests and the console program read by name.
type Fact struct{ Part }

// Family declares facts whose number depends on the state, such as one mean for each component.
// Its label has the field {{.name}}.
type Family struct{ Part }

// Member returns the fact named "FAMILY_name".
func (f Family) Member(name string) Fact {
	return Fact{Part{PartID: PartID{FactKind, f.Name + "_" + name}, Label: f.Label}}
}

// Parts collects an experiment's declarations, as a [flag.FlagSet] collects flags:
//
//	var (
//		parts    = new(lab.Parts)
//		slopeFact = parts.Fact("slope", LABEL)
//	)
type Parts struct{ all []Part }

// All returns the parts in the order of their declaration.
func (p *Parts) All() []Part { return p.all }

func (p *Parts) declare(kind Kind, name, label string, role figure.Role) Part {
	part := Part{PartID: PartID{kind, name}, Label: label, Role: role}
	p.all = append(p.all, part)
	return part
}

// Figure declares a figure.
func (p *Parts) Figure(name, label string) Figure {
	return Figure{p.declare(FigureKind, name, label, figure.Data)}
}

// Layer declares a layer. Whatever would give the best fit away has the role [figure.Fit].
func (p *Parts) Layer(name, label string, role figure.Role) Layer {
	return Layer{p.declare(LayerKind, name, label, role)}
}

// Readout declares a read-out.
func (p *Parts) Readout(name, label string, role figure.Role) Readout {
	return Readout{Part: p.declare(ReadoutKind, name, label, role)}
}

// WideReadout declares a read-out with room for an interval.
func (p *Parts) WideReadout(name, label string, role figure.Role) Readout {
	return Readout{Part: p.declare(ReadoutKind, name, label, role), wide: true}
}

// Fact declares a fact.
func (p *Parts) Fact(name, label string) Fact {
	return Fact{p.declare(FactKind, name, label, figure.Data)}
}

// Family declares a family of facts.
func (p *Parts) Family(name, label string) Family {
	return Family{p.declare(FamilyKind, name, label, figure.Data)}
}

// FactTitle returns the name for people of a declared fact, or of a member of a declared family.
func (p *Parts) FactTitle(name string, lang i18n.Language) (title string, declared bool) {
	var family Part
	for _, part := range p.All() {
		if part.PartID == (PartID{FactKind, name}) {
			return lang.Say(part.Label), true
		}
		isMember := part.Kind == FamilyKind && strings.HasPrefix(name, part.Name+"_")
		if isMember && len(part.Name) > len(family.Name) {
			family = part
		}
	}
	if family.Name == "" {
		return "", false
	}
	return lang.Say(family.Label, "name", strings.TrimPrefix(name, family.Name+"_")), true
}
