// Package fit is the experiment in which the user types a model, drags it on a table and fits it.
package fit

import (
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// detail is what stands beside the data.
type detail int

const (
	profileDetail detail = iota
	surfaceDetail
	residualsDetail
	estimatesDetail
	compareDetail
	testDetail
	bootstrapDetail
)

var (
	text = &lab.Text{
		Key: "text", Label: "lab.model", Default: gallery[0].text, Examples: galleryTexts(),
		MaxBytes: 4 * syntax.MaxLength, Document: true, Code: true,
	}
	input = &lab.Input{Whole: true, Sources: gallerySources(), Adopt: adopt}

	shownDetail = &lab.Choice[detail]{Key: "detail", Options: []lab.Option[detail]{
		{Name: "profile", Label: "own.detail.profile", Value: profileDetail},
		{Name: "surface", Label: "own.detail.surface", Value: surfaceDetail},
		{Name: "residuals", Label: "own.detail.residuals", Value: residualsDetail},
		{Name: "estimates", Label: "own.detail.estimates", Value: estimatesDetail},
		{Name: "compare", Label: "own.detail.compare", Value: compareDetail},
		{Name: "test", Label: "own.detail.test", Value: testDetail},
		{Name: "bootstrap", Label: "own.detail.bootstrap", Value: bootstrapDetail},
	}}

	// guesses has an entry "name=value" for each parameter that the user has moved. The others follow the fit.
	guesses = &lab.Names{Key: "guess"}
	// firstGuess, unless 0, is the guess of the first parameter while guesses has none. It is a number, so
	// that a lesson can draw it afresh.
	firstGuess = &lab.Slider{Key: "first_guess", Min: -lab.Huge, Max: lab.Huge, When: lab.Never}
	// pins names the parameters that the fit holds at their guesses.
	pins = &lab.Names{Key: "pins"}
	// along, quantity and pair name the column, the quantity and the two parameters that are plotted.
	// If the model has none of that name, the scene picks one.
	along    = &lab.Names{Key: "along"}
	quantity = &lab.Names{Key: "quantity"}
	pair     = &lab.Names{Key: "pair"}
	// kept holds the texts of the models to compare.
	kept = &lab.Names{Key: "kept"}

	hypothesis = &lab.Text{Key: "hypothesis", Label: "own.hypothesis", MaxBytes: 1000, When: shownDetail.Is(testDetail)}
	replicates = &lab.Slider{
		Key: "replicates", Label: "own.replicates", Min: 20, Max: 5000, Default: 400, Whole: true, Scale: lab.Count,
		When: shownDetail.Is(bootstrapDetail),
	}
	parametric = &lab.Switch{Key: "parametric", Label: "own.parametric", When: shownDetail.Is(bootstrapDetail)}

	comparing      = shownDetail.Is(compareDetail)
	keepButton     = &lab.Button{Name: "keep", Label: "own.keep", When: comparing}
	familiesButton = &lab.Button{Name: "families", Label: "own.every_family", When: comparing}
	forgetButton   = &lab.Button{Name: "forget", Label: "own.forget", When: comparing}
	fitButton      = &lab.Button{Name: "fit", Label: "lab.fit", Primary: true}
	simulateButton = &lab.Button{Name: "simulate", Label: "own.simulate"}
	unpinButton    = &lab.Button{Name: "unpin", Label: "own.unpin", Do: unpinAll}
)

// The places of the controls that depend on the model.
const (
	plotLists lab.FromScene = "plot_lists"
	dials     lab.FromScene = "parameters"
)

// The gestures beside [lab.Move].
const (
	dragGuess figure.Gesture = "guess"
	pickModel figure.Gesture = "pick"
)

// Experiment is model/fit.
var Experiment = &lab.Experiment{
	ID:           "model/fit",
	Title:        "own.title",
	HasIntervals: true,
	Parts:        parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.data"}, input,
		lab.Heading{Label: "lab.model"}, lab.Derived(composingLists), text,
		lab.Heading{Label: "lab.show"}, shownDetail, plotLists, hypothesis, replicates, parametric,
		lab.Buttons{keepButton, familiesButton, forgetButton},
		lab.Heading{Label: "lab.guess"}, dials, lab.Buttons{fitButton, simulateButton},
		guesses, firstGuess, pins, along, quantity, pair, kept,
	},
	Remedies: []*lab.Button{unpinButton},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		dragGuess: lab.AsOffered, pickModel: lab.AsOffered, lab.Move: lab.AsOffered,
	},
	Presets: galleryPresets(),
	Settle:  settle,
	Show:    show,
}

// settle forgets the guess when the text changes, since its names may now mean something else.
func settle(before, after lab.State) lab.State {
	if text.Get(before) != text.Get(after) {
		return withoutGuess(after)
	}
	return after
}

// adopt gives new data a model: a sample its classic, and any table that the text is not about a first one.
func adopt(s lab.State) lab.State {
	source, isClassic := classicFor(s.Data.Source)
	if !isClassic && isAbout(text.Get(s), s.Data.Table.Cells) {
		return s
	}
	if !isClassic {
		source = firstModel(s.Data.Table.Cells)
	}
	for _, names := range []*lab.Names{guesses, pins, along, quantity, pair, kept} {
		s = names.Set(s)
	}
	return text.Set(hypothesis.Set(firstGuess.Set(s, 0), ""), source)
}
