package labtest

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Variants returns the opening settings, and those of each preset, source, option and switch.
func Variants(e *lab.Experiment) []lab.Settings {
	all := []lab.Settings{{}}
	for _, preset := range e.Presets {
		all = append(all, preset.Set)
	}
	for _, control := range e.Controls {
		switch c := control.(type) {
		case *lab.Input:
			for _, source := range c.Sources[1:] {
				all = append(all, lab.Settings{"source": source.ID})
			}
		case lab.Menu:
			info := c.Describe()
			for _, name := range info.Names[1:] {
				all = append(all, lab.Settings{info.Key: name})
			}
		case *lab.Switch:
			all = append(all, lab.Settings{c.Key: !c.Default})
		}
	}
	return all
}

// Pixels draws a scene's figures.
func Pixels(scene lab.Scene) []byte {
	view := render.Viewport{Width: 560, Height: 380, Scale: 1}
	return new(render.Screen).DrawBoard(scene.Figures, view, render.Overlay{}).Pix
}

// CheckParts fails unless the experiment's declarations are true of its scenes: names are unique,
// every mark belongs to a layer, and every figure, layer and read-out is on show in some state.
func CheckParts(t *testing.T, e *lab.Experiment) {
	t.Helper()
	unseen := checkNames(t, e)
	everyLayer := lab.Hidden{}
	for id := range unseen {
		everyLayer[id] = id.Kind == lab.LayerKind
	}
	cache, variants, random := &lab.Cache{Restarts: Restarts}, Variants(e), rand.New(rand.NewPCG(3, 4))
	var (
		s     lab.State
		scene lab.Scene
	)
	show := func(hidden lab.Hidden) lab.Scene {
		request := lab.Request{Experiment: e, State: s, Lang: i18n.English, Hidden: hidden}
		shown, err := request.Scene(t.Context(), cache)
		if err != nil {
			t.Fatalf("with %v hidden in %.300v: %v", hidden, s.Values, err)
		}
		return shown
	}
	// The named states come first, and then random ones until everything has been seen.
	for try := 0; try < len(variants) || len(unseen) > 0 && try < 300; try++ {
		if try < len(variants) {
			s = State(t, e, variants[try])
		} else {
			s = RandomChange(e, s, scene, random)
		}
		scene = show(nil)
		for _, f := range show(everyLayer).Figures {
			if len(f.Layers)+len(f.Legend)+len(f.Handles) > 0 || f.Backdrop != nil && len(f.Backdrop.Layers) > 0 {
				t.Fatalf("the figure %q has marks, keys or handles of no layer in %.300v", f.Name, s.Values)
			}
		}
		for _, f := range scene.Figures {
			delete(unseen, lab.PartID{Kind: lab.FigureKind, Name: f.Name})
		}
		for _, readout := range scene.Readouts {
			delete(unseen, lab.PartID{Kind: lab.ReadoutKind, Name: readout.Name})
		}
		whole := Pixels(scene)
		for id := range unseen {
			if id.Kind == lab.LayerKind && !bytes.Equal(whole, Pixels(show(lab.Hidden{id: true}))) {
				delete(unseen, id)
			}
		}
	}
	for id := range unseen {
		t.Errorf("the %s %q is never on show", id.Kind, id.Name)
	}
}

// checkNames returns the declared figures, layers and read-outs.
func checkNames(t *testing.T, e *lab.Experiment) map[lab.PartID]bool {
	t.Helper()
	parts := slices.Clone(e.Parts.All())
	buttons := e.Buttons()
	for i, button := range buttons {
		if !slices.Contains(buttons[:i], button) {
			id := lab.PartID{Kind: lab.ButtonKind, Name: button.Name}
			parts = append(parts, lab.Part{PartID: id, Label: button.Label})
		}
	}
	declared, drawn := map[lab.PartID]bool{}, map[lab.PartID]bool{}
	for _, part := range parts {
		if part.Name == "" || declared[part.PartID] {
			t.Errorf("the %s %q needs a name of its own", part.Kind, part.Label)
		}
		if !i18n.English.Has(part.Label) || !i18n.Korean.Has(part.Label) {
			t.Errorf("the %s %q needs a label in both languages", part.Kind, part.Name)
		}
		declared[part.PartID] = true
		if part.Kind == lab.FigureKind || part.Kind == lab.LayerKind || part.Kind == lab.ReadoutKind {
			drawn[part.PartID] = true
		}
	}
	return drawn
}

// checkDeclared fails if a scene has anything that its experiment does not declare.
func checkDeclared(t *testing.T, e *lab.Experiment, scene lab.Scene) {
	t.Helper()
	check := func(kind lab.Kind, name string) {
		id := lab.PartID{Kind: kind, Name: name}
		if !slices.ContainsFunc(e.Parts.All(), func(part lab.Part) bool { return part.PartID == id }) {
			t.Errorf("the %s %q is not declared", kind, name)
		}
	}
	for _, f := range scene.Figures {
		check(lab.FigureKind, f.Name)
	}
	for _, readout := range scene.Readouts {
		check(lab.ReadoutKind, readout.Name)
	}
	for name := range scene.Facts {
		if _, declared := e.Parts.FactTitle(name, i18n.English); !declared {
			t.Errorf("the fact %q is not declared", name)
		}
	}
	if scene.Remedy != nil && !slices.Contains(e.Remedies, scene.Remedy) {
		t.Errorf("the remedy %q is not declared", scene.Remedy.Label)
	}
}
