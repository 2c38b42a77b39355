package lab

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// NamedPart is something that a lesson can hide, with its name for people.
type NamedPart struct {
	PartID
	Title string
}

// PartsOf lists what a lesson can hide of a scene, kind by kind.
func (e *Experiment) PartsOf(s State, scene *Scene, lang i18n.Language) (parts []NamedPart) {
	add := func(kind Kind, name string) {
		id := PartID{kind, name}
		if !slices.ContainsFunc(parts, func(p NamedPart) bool { return p.PartID == id }) {
			parts = append(parts, NamedPart{id, e.PartTitle(id, s, lang)})
		}
	}
	for _, part := range e.Parts.All() {
		if part.Kind == LayerKind {
			add(LayerKind, part.Name)
		}
	}
	for _, f := range scene.Figures {
		add(FigureKind, f.Name)
	}
	for _, r := range scene.Readouts {
		add(ReadoutKind, r.Name)
	}
	rows := e.RowsWith(s, scene)
	for _, control := range rows {
		if label, name := controlLabel(control), ControlName(control); control.Shown(s) && name != "" && label != "" {
			add(ControlKind, name)
		} else if dial, ok := control.(*Dial); ok {
			add(ControlKind, dial.Name)
		}
	}
	for _, control := range rows {
		buttons, _ := control.(Buttons)
		for _, button := range buttons {
			if button.Shown(s) {
				add(ButtonKind, button.Name)
			}
		}
	}
	for _, f := range scene.Figures {
		for _, handle := range Handles(f) {
			before := len(parts)
			add(GestureKind, string(handle.Gesture))
			if len(parts) > before {
				parts[before].Title = e.gestureTitle(handle, f, s, lang)
			}
		}
	}
	add(NoticeKind, "")
	if scene.Steps != nil {
		add(PlayerKind, "")
	}
	return parts
}

// PartTitle returns the name for people of a part, or else its own name.
func (e *Experiment) PartTitle(id PartID, s State, lang i18n.Language) string {
	label := map[Kind]string{NoticeKind: "lab.part.notice", PlayerKind: "lab.part.player"}[id.Kind]
	for _, part := range e.Parts.All() {
		if part.PartID == id {
			label = part.Label
		}
	}
	for _, control := range e.Rows(s) {
		slider, isSlider := control.(*Slider) // two can share a key, and take turns
		if id == (PartID{ControlKind, ControlName(control)}) && (label == "" || !isSlider || slider.Shown(s)) {
			label = controlLabel(control)
		}
	}
	for _, button := range e.Buttons() {
		if id == (PartID{ButtonKind, button.Name}) {
			label = button.Label
		}
	}
	if label == "" {
		return id.Name
	}
	return lang.Say(label)
}

// controlLabel returns the key of a control's name, or nothing if it has none on screen.
func controlLabel(control Control) string {
	switch c := control.(type) {
	case *Slider:
		return c.Label
	case *Switch:
		return c.Label
	case *Text:
		if c.Code {
			return "lab.part.model"
		}
		return c.Label
	case Menu:
		return cmp.Or(c.Describe().Label, c.Describe().Labels[0])
	case *List:
		return c.Label
	case *Ticks:
		return c.Label
	case *Input:
		return "lab.part.source"
	}
	return ""
}

func (e *Experiment) gestureTitle(handle figure.Handle, f figure.Figure, s State, lang i18n.Language) string {
	edits := map[figure.Gesture]string{Move: "lab.part.move", Paint: "lab.part.paint", Erase: "lab.part.erase"}
	switch {
	case edits[handle.Gesture] != "":
		return lang.Say(edits[handle.Gesture])
	case handle.Name != "":
		return handle.Name
	}
	return lang.Say("lab.part.click", "figure", e.PartTitle(PartID{FigureKind, f.Name}, s, lang))
}

// Handles returns a figure's handles, and one in their guise for each of its other gestures.
func Handles(f figure.Figure) []figure.Handle {
	handles := slices.Concat(f.Handles, []figure.Handle{{Gesture: f.Tap}, {Gesture: f.Paint}, {Gesture: f.Erase}})
	for _, layer := range f.Layers {
		if points, ok := layer.(figure.Points); ok && len(points.X) > 0 {
			handles = append(handles, figure.Handle{Gesture: points.Drag})
		}
	}
	return slices.DeleteFunc(handles, func(h figure.Handle) bool { return h.Gesture == "" })
}

// TryGesture returns the state after a handle is dragged far across its figure. A refusal changes nothing.
func (e *Experiment) TryGesture(scene *Scene, s State, f figure.Figure, handle figure.Handle) State {
	x, y := f.X.Usable(), f.Y.Usable()
	pointer := Pointer{
		X: x.At(0.8), Y: y.At(0.2), Index: handle.Index, ReachX: x.Max - x.Min, ReachY: (y.Max - y.Min) / 4,
	}
	to, _ := e.GestureIn(scene, s, handle.Gesture, pointer)
	return to
}

// GesturesMoving lists the gestures of a scene that change a control's value.
func (e *Experiment) GesturesMoving(key string, s State, scene *Scene) (gestures []figure.Gesture) {
	for _, f := range scene.Figures {
		for _, handle := range Handles(f) {
			if !reflect.DeepEqual(e.TryGesture(scene, s, f, handle).Values[key], s.Values[key]) {
				gestures = append(gestures, handle.Gesture)
			}
		}
	}
	return gestures
}
