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
