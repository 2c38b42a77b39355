package classification

import (
	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// languageExample is a text that comes with the app, and two sentences to score on it. Neither
// is in the text. The first has only pairs of words that are, and the second has one that is not.
type languageExample struct {
	text, possible, unseen string
}

var (
	englishExample = languageExample{exampleText("village.en.txt"), "the child sees the moon", "the cat sings in the garden"}
	koreanExample  = languageExample{exampleText("village.ko.txt"), "밤에 고양이가 마당에서 달을 본다", "아침에 강아지가 부엌에서 밥을 먹는다"}
)

func exampleText(file string) string {
	text, _ := assets.Files.ReadFile("data/" + file) // embedded, and read by the tests
	return string(text)
}

func (e languageExample) use(s lab.State) lab.State {
	return languageSentence.Set(languageText.Set(s, e.text), e.possible)
}

var (
	languageText = &lab.Text{
		Key: "text", Label: "classification.language.text", Default: englishExample.text, MaxBytes: table.MaxTextBytes,
		Document: true, Examples: []string{englishExample.text, koreanExample.text},
	}
	// The options are in the order of [ngram.Unit].
	languageUnit = &lab.OldChoice{Key: "unit", Options: []lab.OldOption{
		{Value: "word", Label: "classification.language.words"}, {Value: "character", Label: "classification.language.characters"},
	}}
	languageOrder = &lab.Slider{Key: "order", Label: "classification.language.order", Min: 1, Max: 3, Default: 2, Whole: true}
	languageShow  = &lab.OldChoice{Key: "view", Options: []lab.OldOption{
		{Value: "counts", Label: "classification.language.view_counts"}, {Value: "score", Label: "classification.language.view_score"},
		{Value: "descent", Label: "classification.language.view_descent"}, {Value: "sample", Label: "classification.language.view_sample"},
	}}
	languageAlpha = &lab.Slider{
		Key: "alpha", Label: "classification.language.alpha", Min: 0.001, Max: 10, Scale: lab.Log, Off: true, Role: figure.Third,
		When: func(s lab.State) bool { return languageShow.Get(s) != "descent" },
	}
	languageSentence = &lab.Text{Key: "sentence", Label: "classification.language.sentence", Default: englishExample.possible, MaxBytes: 1000, When: languageShow.Is("score")}
	languageRate     = &lab.Slider{Key: "rate", Label: "classification.rate", Min: 0.1, Max: 100, Default: 2, Scale: lab.Log, Role: figure.Guess, When: languageShow.Is("descent")}
	// languageContext is the number of the picked context. The most frequent is 0.
	languageContext = &lab.Slider{Key: "context", Max: 1e7, Whole: true, When: lab.Never}

	languageSmooth = &lab.Button{Label: "classification.language.smooth", Do: func(s lab.State) lab.State { return languageAlpha.Set(s, 0.1) }}
	languageCalm   = &lab.Button{Label: "classification.network.calm", Do: func(s lab.State) lab.State { return languageRate.Set(s, languageRate.Default) }}
)

// Language shows that predicting the next token is the coin's k/n, once for every context.
var Language = &lab.Experiment{
	ID:    "classification/language",
	Title: "classification.language.title",
	Controls: []lab.Control{
		lab.Heading{Label: "lab.show"}, languageShow, languageSentence, languageRate, lab.Buttons{lab.NewSample(languageShow.Is("sample"))},
		lab.Heading{Label: "lab.model"}, languageUnit, languageOrder, languageAlpha, languageContext,
		lab.Heading{Label: "lab.data"}, lab.Buttons{
			{Label: "classification.language.english", Do: englishExample.use}, {Label: "classification.language.korean", Do: koreanExample.use},
		}, languageText,
	},
	Gestures: map[figure.Gesture]func(lab.State, lab.Pointer) lab.State{
		"context": func(s lab.State, p lab.Pointer) lab.State { return languageContext.Set(s, float64(p.Index)) },
		"token":   func(s lab.State, p lab.Pointer) lab.State { return s.AtStep(float64(p.Index)) },
		"step":    dragStep,
	},
	Presets: []lab.Preset{
		{Label: "classification.language.preset_unseen", Set: lab.Settings{"view": "score", "sentence": englishExample.unseen}},
		{Label: "classification.language.preset_korean", Set: lab.Settings{"view": "score", "text": koreanExample.text, "sentence": koreanExample.unseen}},
		{Label: "classification.language.preset_letters", Set: lab.Settings{"view": "sample", "unit": "character", "order": 3}},
	},
	FirstStep: lab.End,
	Settle: func(before, after lab.State) lab.State {
		if corpusOf(before) != corpusOf(after) {
			after = languageContext.Set(after, 0)
		}
		// The player counts something else in each view.
		if languageShow.Get(before) != languageShow.Get(after) {
			after = after.AtStep(lab.End)
		}
		return after
	},
	Show: showLanguage,
}
