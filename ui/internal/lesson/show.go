package lesson

import (
	"maps"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Hidden returns what the step leaves out, before its task is settled or after.
func (s *Step) Hidden(settled bool) lab.Hidden {
	if s.Show == nil {
		return nil
	}
	hidden, entries := lab.Hidden{}, s.Show
	for _, kind := range lab.HideableKinds {
		hidden[lab.PartID{Kind: kind, Name: lab.Every}] = true
	}
	if settled {
		entries = slices.Concat(entries, s.Reveal)
	}
	for _, entry := range entries {
		id, hides, _ := readEntry(s.Experiment, entry) // Parse has tried them
		if id.Name == lab.Every {
			maps.DeleteFunc(hidden, func(other lab.PartID, _ bool) bool { return other.Kind == id.Kind })
		}
		hidden[id] = hides
	}
	for _, name := range s.Lock {
		hidden[lab.PartID{Kind: lab.ControlKind, Name: name}] = false
	}
	return hidden
}

// readEntry reads an entry of Show: "layer.best", "layer.*" or "notice", or with "-" before it the opposite.
func readEntry(e *lab.Experiment, entry string) (id lab.PartID, hides bool, err error) {
	written, hides := strings.CutPrefix(entry, "-")
	kind, name, _ := strings.Cut(written, ".")
	id = lab.PartID{Kind: lab.Kind(kind), Name: name}
	known := Names(e, id.Kind)
	switch {
	case !slices.Contains(lab.HideableKinds, id.Kind):
		known = nil
		for _, kind := range lab.HideableKinds {
			known = append(known, string(kind))
		}
	case name == lab.Every || slices.Contains(known, name):
		return id, hides, nil
	case id.Kind == lab.ControlKind && e.HasMoreControls():
		return id, hides, nil // they are known only from a scene, so [Check] looks for it
	}
	return id, hides, i18n.NewError("lesson.fault.unknown_part", "name", written, "known", strings.Join(known, ", "))
}

// Names lists what an experiment declares of a kind.
func Names(e *lab.Experiment, kind lab.Kind) (names []string) {
	for _, part := range e.Parts.All() {
		if part.Kind == kind {
			names = append(names, part.Name)
		}
	}
	switch kind {
	case lab.NoticeKind, lab.PlayerKind:
		names = []string{""}
	case lab.GestureKind:
		for gesture := range e.Gestures {
			names = append(names, string(gesture))
		}
	case lab.ButtonKind:
		for _, button := range e.Buttons() {
			names = append(names, button.Name)
		}
	case lab.ControlKind:
		for _, control := range e.Controls {
			if name := lab.ControlName(control); name != "" {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Showing is how a step treats a part.
type Showing int

// The ways to treat a part. Only a control can be locked.
const (
	Shown Showing = iota
	Locked
	Revealed
	Hidden
)

// Showings lists the ways to treat a kind of part, in the order in which clicks go through them.
func Showings(kind lab.Kind) []Showing {
	if kind == lab.ControlKind {
		return []Showing{Shown, Hidden, Locked, Revealed}
	}
	return []Showing{Shown, Hidden, Revealed}
}

// Showing returns how the step treats a part.
func (s *Step) Showing(id lab.PartID) Showing {
	switch {
	case id.Kind == lab.ControlKind && slices.Contains(s.Lock, id.Name):
		return Locked
	case !s.Hidden(false).Hides(id.Kind, id.Name):
		return Shown
	case !s.Hidden(true).Hides(id.Kind, id.Name):
		return Revealed
	}
	return Hidden
}

// SetShowing changes how a teacher's step treats a part.
func (s *Step) SetShowing(id lab.PartID, showing Showing) {
	entry := entryOf(id)
	names := func(other string) bool { return strings.TrimPrefix(other, "-") == entry }
	s.Show, s.Reveal = slices.DeleteFunc(s.Show, names), slices.DeleteFunc(s.Reveal, names)
	if id.Kind == lab.ControlKind {
		s.Lock = slices.DeleteFunc(s.Lock, func(name string) bool { return name == id.Name })
	}
	// An entry is added only where the others do not already give what is wanted.
	settle := func(entries *[]string, settled, hidden bool) {
		switch {
		case s.Hidden(settled).Hides(id.Kind, id.Name) == hidden:
		case hidden:
			*entries = append(*entries, "-"+entry)
		default:
			*entries = append(*entries, entry)
		}
	}
	if showing == Locked {
		s.Lock = append(s.Lock, id.Name)
	}
	settle(&s.Show, false, showing >= Revealed)
	settle(&s.Reveal, true, showing == Hidden)
}

// SetAllShowing shows or hides every part of a kind, whatever was said of each.
func (s *Step) SetAllShowing(kind lab.Kind, showing Showing) {
	ofKind := func(entry string) bool { return strings.HasPrefix(strings.TrimPrefix(entry, "-"), string(kind)+".") }
	s.Show, s.Reveal = slices.DeleteFunc(s.Show, ofKind), slices.DeleteFunc(s.Reveal, ofKind)
	if kind == lab.ControlKind {
		s.Lock = nil
	}
	s.SetShowing(lab.PartID{Kind: kind, Name: lab.Every}, showing)
}

// entryOf is the inverse of readEntry.
func entryOf(id lab.PartID) string {
	if id.Name == "" {
		return string(id.Kind)
	}
	return string(id.Kind) + "." + id.Name
}

var sourceControl = lab.PartID{Kind: lab.ControlKind, Name: "source"}

// NamesControls reports whether the step has picked its controls, and not merely left them all on show.
func (s *Step) NamesControls() bool {
	picks := func(entry string) bool {
		return strings.HasPrefix(entry, "-control.") && entry != "-"+entryOf(sourceControl)
	}
	leavesAll := s.Show == nil || slices.Contains(s.Show, "control.*")
	return !leavesAll || slices.ContainsFunc(s.Show, picks) || s.Task() == Reach
}
