package fit

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// view is one scene in the making.
type view struct {
	*lab.Run
	*bound
	scene lab.Scene

	// fixed holds the pinned parameters. best is the fit with those held, and free the one without.
	fixed      map[string]float64
	free, best found

	guess        []float64
	guessLogL    float64
	guessDiffers bool
	// chosen is the index of the quantity in the read-outs and the profile.
	chosen int
}

// typedText is all that binding depends on.
type typedText struct {
	cells  *table.Table
	source string
}

func show(r *lab.Run) lab.Scene {
	v, key := &view{Run: r}, typedText{r.Data.Table.Cells, text.Get(r.State)}
	code := lab.Memo(r, "code", key, func() lab.Code { return markCode(key.cells, key.source) })
	binding := lab.Compute(r, lab.Job[*bound]{
		Name: "binding", Key: key, Slow: r.Data.Large(),
		Do: func(context.Context, func(*bound)) (*bound, error) { return bind(key.cells, key.source) },
	})
	code = underlined(code, binding.Err)
	v.scene.Code, v.bound = &code, binding.Value
	switch {
	case key.cells.Rows() == 0:
		return v.withoutFit(i18n.NewError("own.no_rows"))
	case v.bound == nil:
		return v.withoutFit(binding.Err)
	}
	v.markTable()
	v.fixed = v.pinnedValues()
	v.free = v.search("fit", nil, nil)
	if v.free.fit == nil {
		return v.withoutFit(v.free.err)
	}
	v.best = v.free
	if len(v.fixed) > 0 {
		v.best = v.search("pinned fit", v.fixed, v.free.fit)
	}
	if v.best.fit == nil {
		if v.best.err != nil {
			v.scene.Remedy = unpinButton
		}
		return v.withoutFit(v.best.err)
	}
	v.findGuess()
	v.chooseQuantity()
	code.Command = v.command()
	v.explain()
	v.draw()
	v.report()
	v.offer()
	return v.scene
}

// withoutFit ends a scene that has no fit: for a reason, or with nil because that is still to come.
func (v *view) withoutFit(reason error) lab.Scene {
	bare := figure.Axis{Bare: true}
	v.scene.Outdated = true
	v.scene.Add(dataFigure, figure.Figure{Cell: figure.Column(0, 1), X: bare, Y: bare, Message: v.Say("own.no_fit")})
	readouts := []lab.Readout{logLikelihoodReadout, bestLogLikelihoodReadout, estimateReadout, intervalReadout}
	for _, readout := range readouts {
		v.scene.Read(readout, i18n.Undefined)
	}
	mistake, inText := errors.AsType[*syntax.Error](reason)
	switch {
	case reason == nil:
		v.scene.Tell(v.Say("own.searching"))
	case inText:
		v.scene.Warn(v.Lang.Explain(explain.Mistake(mistake)))
	default:
		v.scene.Warn(v.Lang.Explain(reason))
	}
	return v.scene
}

func (v *view) markTable() {
	for _, use := range v.Uses {
		v.scene.Used = append(v.scene.Used, use.Column)
	}
	v.scene.Skipped = v.Selection.Skipped
}

// estimated lists the quantities that are not fixed.
func (v *view) estimated() (names []string) {
	for _, estimate := range v.best.fit.Estimates {
		if estimate.Finding != mle.Fixed {
			names = append(names, estimate.Name)
		}
	}
	return names
}

// chooseQuantity takes the one that the user asked for, or else the first that they defined, or else the first.
func (v *view) chooseQuantity() {
	names := v.estimated()
	isDerived := func(name string) bool { return v.quantityIndex(name) >= len(v.Parameters()) }
	i := slices.Index(names, quantity.First(v.State))
	if i < 0 {
		i = max(slices.IndexFunc(names, isDerived), 0)
	}
	v.chosen = -1
	if len(names) > 0 {
		v.chosen = v.quantityIndex(names[i])
	}
}

func (v *view) listQuantities() {
	names := v.estimated()
	if len(names) > 1 {
		v.scene.Place(plotLists, &lab.List{
			Name: "quantity", Label: "own.quantity", Options: names, Index: slices.Index(names, v.Names()[v.chosen]),
			Pick: func(s lab.State, index int) lab.State { return quantity.Set(s, names[index]) },
		})
	}
}

func (v *view) draw() {
	declared, detail, split := profileFigure, v.profile, 0.54
	switch shownDetail.Get(v.State) {
	case surfaceDetail:
		declared, detail = surfaceFigure, v.surface
	case residualsDetail:
		declared, detail = residualsFigure, v.residuals
	case estimatesDetail:
		declared, detail, split = estimatesFigure, v.estimatesTable, 0.38
	case compareDetail:
		declared, detail, split = compareFigure, v.comparison, 0.38
	case testDetail:
		declared, detail, split = testFigure, v.tests, 0.46
	case bootstrapDetail:
		declared, detail = bootstrapFigure, v.bootstrap
	}
	right := detail()
	left := v.dataPlot()
	left.Cell, right.Cell = figure.Column(0, split), figure.Column(split, 1)
	v.scene.Add(dataFigure, left)
	v.scene.Add(declared, right)
}

// empty returns a figure that only says why it has nothing to show.
func (v *view) empty(titleKey, message string) figure.Figure {
	bare := figure.Axis{Bare: true}
	return figure.Figure{Title: v.Say(titleKey), X: bare, Y: bare, Message: message}
}

// notes says what is unusual about the fit. It may take a pass over the rows.
func (v *view) notes() []string {
	return lab.Memo(v.Run, "notes", [2]any{v.best.fit, v.Lang}, func() []string {
		return slices.Concat(v.Notes(v.Lang, v.best.fit), v.Readings(v.Lang))
	})
}

func (v *view) explain() {
	fit, summary := v.best.fit, v.best.fit.Summary()
	notes := v.notes()
	switch {
	case math.IsInf(v.guessLogL, -1) && v.ExplainGuess(v.guess) != nil:
		v.scene.Warn(v.Lang.Explain(v.ExplainGuess(v.guess)))
	case math.IsInf(v.guessLogL, -1):
		v.scene.Warn(v.Say("own.guess_outside"))
	case !v.best.settled:
		v.scene.Tell(v.Say("own.searching_further"))
	case fit.Status != mle.Regular && len(notes) > 0:
		v.scene.Warn(notes[0])
		if misspelt := v.Misspelt(v.Lang, fit); len(misspelt) > 0 {
			v.scene.Warn(misspelt[0] + " " + notes[0])
		}
	default:
		aic := i18n.LogLikelihood(summary.AIC())
		sentences := []string{v.Say("own.regular", "count", int(math.Round(v.N())), "aic", aic)}
		if v.censored > 0 {
			sentences = append(sentences, v.Say("own.censored_count", "number", int(math.Round(v.censored))))
		}
		if skipped := len(v.Selection.Skipped) - v.Selection.LeftOut; skipped > 0 {
			sentences = append(sentences, v.Say("own.skipped", "count", skipped))
		}
		switch {
		case v.guessDiffers:
			notes = []string{v.Say("own.below", "gap", i18n.Number(fit.LogLikelihood-v.guessLogL))}
		case len(v.fixed) > 0:
			const resolution = 1e-8 // below it, the difference is that of two searches
			cost := max(math.Round((v.free.fit.LogLikelihood-fit.LogLikelihood)/resolution), 0) * resolution
			notes = []string{v.Say("own.pins_cost", "gap", i18n.Number(cost))}
		}
		v.scene.Tell(strings.Join(append(sentences, notes[:min(len(notes), 1)]...), " "))
	}
}

func (v *view) offer() {
	v.scene.Place(dials, v.dials()...)
	if v.guessDiffers {
		v.scene.Offer(fitButton, withoutGuess)
	}
	if v.canSimulate() {
		v.scene.Offer(simulateButton, v.simulate)
	}
	v.scene.PerRow = v.perRow
	v.scene.Trace = v.trace
}
