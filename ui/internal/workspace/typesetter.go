package workspace

import (
	"context"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
)

// Typesetter typesets the model that is being typed, in the background. The last good formula stays meanwhile.
type Typesetter struct {
	parts
	// wanted is the TeX of the latest scene that had any, and made that of formula.
	wanted, made []string
	formula      formula.Formula
	busy         bool
}

// Formula returns the typeset model, or nil.
func (t *Typesetter) Formula() formula.Formula { return t.formula }

func (t *Typesetter) followScene() {
	if code := t.stage.Scene().Code; code != nil && code.TeX != nil {
		t.wanted = code.TeX
		t.catchUp()
	}
}

func (t *Typesetter) catchUp() {
	lines := t.wanted
	if t.busy || slices.Equal(lines, t.made) {
		return
	}
	t.busy = true
	t.tasks.start(func(ctx context.Context) func() {
		typeset, _ := formula.Typeset(ctx, lines...) // a model that is too long for it is still fitted
		return func() {
			t.busy, t.made, t.formula = false, lines, typeset
			t.notify(FormulaChanged)
			t.catchUp()
		}
	})
}
