// Package language shows that predicting the next token is the coin's k/n, once for every context.
package language

import (
	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/internal/losscurve"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// example is a text that comes with the app, and two sentences to score on it. Neither is in
// the text. The first has only pairs of words that are, and the second has one that is not.
type example struct {
	text, possible, unseen string
}

var (
	english = example{exampleText("village.en.txt"), "the child sees the moon", "the cat sings in the garden"}
	korean  = example{exampleText("village.ko.txt"), "밤에 고양이가 마당에서 달을 본다", "아침에 강아지가 부엌에서 밥을 먹는다"}
)

func exampleText(file string) string {
	contents, _ := assets.Files.ReadFile("data/" + file) // embedded, and read by the tests
	return string(contents)
}

func (e example) use(s lab.State) lab.State {
	return sentence.Set(corpusText.Set(s, e.text), e.possible)
}

// activity is what the screen does with the text.
type activity int

const (
	counting activity = iota
	scoring
	descending
	sampling
)

var (
	corpusText = &lab.Text{
		Key: "text", Label: "classification.language.text", Default: english.text, MaxBytes: table.MaxTextBytes,
		Document: true, Examples: []string{english.text, korean.text},
	}
	unit = &lab.Choice[ngram.Unit]{Key: "unit", Options: []lab.Option[ngram.Unit]{
		{Name: "word", Label: "classification.language.words", Value: ngram.Word},
		{Name: "character", Label: "classification.language.characters", Value: ngram.Character},
	}}
	order = &lab.Slider{Key: "order", Label: "classification.language.order", Min: 1, Max: 3, Default: 2, Whole: true}
	doing = &lab.Choice[activity]{Key: "view", Options: []lab.Option[activity]{
		{Name: "counts", Label: "classification.language.view_counts", Value: counting},
		{Name: "score", Label: "classification.language.view_score", Value: scoring},
		{Name: "descent", Label: "classification.language.view_descent", Value: descending},
		{Name: "sample", Label: "classification.language.view_sample", Value: sampling},
	}}
	smoothing = &lab.Slider{
		Key: "alpha", Label: "classification.language.alpha", Min: 0.001, Max: 10, Scale: lab.Log, Off: true,
		Role: figure.Third, When: func(s lab.State) bool { return doing.Get(s) != descending },
	}
	sentence = &lab.Text{
		Key: "sentence", Label: "classification.language.sentence", Default: english.possible, MaxBytes: 1000,
		When: doing.Is(scoring),
	}
	learningRate = &lab.Slider{
		Key: "rate", Label: "classification.rate", Min: 0.1, Max: 100, Default: 2, Scale: lab.Log,
		Role: figure.Guess, When: doing.Is(descending),
	}
	// pickedContext is the number of a context. The most frequent is 0.
	pickedContext = &lab.Slider{Key: "context", Max: 1e7, Whole: true, When: lab.Never}

	useEnglish   = &lab.Button{Name: "english", Label: "classification.language.english", Do: english.use}
	useKorean    = &lab.Button{Name: "korean", Label: "classification.language.korean", Do: korean.use}
	addSmoothing = &lab.Button{
		Name: "add_smoothing", Label: "classification.language.smooth",
		Do: func(s lab.State) lab.State { return smoothing.Set(s, 0.1) },
	}
	lowerRate = &lab.Button{
		Name: "lower_rate", Label: "classification.network.calm",
		Do: func(s lab.State) lab.State { return learningRate.Set(s, learningRate.Default) },
	}
)

// Experiment is classification/language.
var Experiment = &lab.Experiment{
	ID:    "classification/language",
	Title: "classification.language.title",
	Parts: parts,
	Controls: []lab.Control{
		lab.Heading{Label: "lab.show"}, doing, sentence, learningRate, lab.Buttons{lab.NewSample(doing.Is(sampling))},
		lab.Heading{Label: "lab.model"}, unit, order, smoothing, pickedContext,
		lab.Heading{Label: "lab.data"}, lab.Buttons{useEnglish, useKorean}, corpusText,
	},
	Remedies: []*lab.Button{addSmoothing, lowerRate},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"context": func(s lab.State, p lab.Pointer) lab.State { return pickedContext.Set(s, float64(p.Index)) },
		"token":   func(s lab.State, p lab.Pointer) lab.State { return s.AtStep(float64(p.Index)) },

		losscurve.Gesture: losscurve.Drag,
	},
	Presets: []lab.Preset{
		{
			Label: "classification.language.preset_unseen",
			Set:   lab.Settings{"view": "score", "sentence": english.unseen},
		},
		{
			Label: "classification.language.preset_korean",
			Set:   lab.Settings{"view": "score", "text": korean.text, "sentence": korean.unseen},
		},
		{
			Label: "classification.language.preset_letters",
			Set:   lab.Settings{"view": "sample", "unit": "character", "order": 3},
		},
	},
	FirstStep: lab.End,
	Settle: func(before, after lab.State) lab.State {
		if corpusOf(before) != corpusOf(after) {
			after = pickedContext.Set(after, 0)
		}
		// The player counts something else in each activity.
		if doing.Get(before) != doing.Get(after) {
			after = after.AtStep(lab.End)
		}
		return after
	},
	Show: show,
}
