package classification

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// In this text "a" is followed by c, b, b and the end; "b" twice by a; "c" by the end; and
// the start by a twice. The expected values are closed forms from these counts.
const tinyText = "a c\na b a b a"

var tinyLogL = 2*math.Log(0.5) + 2*math.Log(0.25)

func TestCountsAreTheMaximum(t *testing.T) {
	s := labtest.State(t, Language, lab.Settings{"text": tinyText})
	labtest.Check(t, labtest.Scene(t, Language, s), 1e-12, labtest.Facts{
		"tokens": 9, "vocabulary": 4, "count": 2, "total": 4, "probability": 0.5, "log_likelihood": tinyLogL, "perplexity": math.Exp(-tinyLogL / 9),
	})
	for step, count := range []float64{0, 0, 1, 2, 2} {
		labtest.Check(t, labtest.Scene(t, Language, s.AtStep(float64(step))), 0, labtest.Facts{"count": count, "total": float64(step)})
	}
	labtest.Check(t, labtest.Scene(t, Language, languageAlpha.Set(s, 1)), 1e-12, labtest.Facts{"probability": 3. / 9, "unseen_probability": 1. / 9})
	picked := labtest.Gesture(Language, s, "context", lab.Pointer{Index: 3})
	labtest.Check(t, labtest.Scene(t, Language, picked), 0, labtest.Facts{"total": 1, "probability": 1})
	if languageContext.Int(Language.Change(picked, languageOrder.Set(picked, 3))) != 0 {
		t.Error("the context's number outlives its table")
	}
}

func TestScoringTokenByToken(t *testing.T) {
	s := labtest.State(t, Language, lab.Settings{"text": tinyText, "view": "score", "sentence": "a b a c"})
	labtest.Check(t, labtest.Scene(t, Language, s), 1e-12, labtest.Facts{"sentence_log_likelihood": math.Log(1. / 8), "sentence_perplexity": math.Pow(8, 0.2), "probability": 0.25})
	second := labtest.Gesture(Language, s, "token", lab.Pointer{Index: 1})
	labtest.Check(t, labtest.Scene(t, Language, second), 1e-12, labtest.Facts{"sentence_log_likelihood": math.Log(0.5), "probability": 0.5})
	smoothed := languageAlpha.Set(languageSentence.Set(s, "a a"), 1)
	labtest.Check(t, labtest.Scene(t, Language, smoothed), 1e-12, labtest.Facts{"sentence_log_likelihood": math.Log(3. / 7 * 1 / 9 * 2 / 9)})
	labtest.Warns(t, labtest.Scene(t, Language, languageSentence.Set(s, "a z")), "classification.language.unknown", "token", "z")
	labtest.Warns(t, labtest.Scene(t, Language, languageSentence.Set(s, " ")), "classification.language.type_sentence")
}

func TestSmoothingMendsAnUnseenPair(t *testing.T) {
	for i, pair := range [][2]string{{"cat", "sings"}, {"강아지가", "부엌에서"}} {
		s := labtest.State(t, Language, Language.Presets[i].Set)
		labtest.Warns(t, labtest.Scene(t, Language, s), "classification.language.unseen", "context", pair[0], "token", pair[1])
		labtest.Check(t, remedied(t, Language, s), 0, labtest.Facts{"impossible": 0})
		example := []languageExample{englishExample, koreanExample}[i]
		labtest.Check(t, labtest.Scene(t, Language, example.use(s)), 0, labtest.Facts{"impossible": 0})
		if strings.Contains(example.text, example.possible) {
			t.Errorf("%q is not a new sentence", example.possible)
		}
	}
}

func TestDescentReachesTheCounts(t *testing.T) {
	s := labtest.State(t, Language, lab.Settings{"text": tinyText, "view": "descent"})
	labtest.Check(t, labtest.Scene(t, Language, s.AtStep(0)), 1e-12, labtest.Facts{"cross_entropy": math.Log(4), "probability": 0.25})
	labtest.Check(t, labtest.Scene(t, Language, s), 0.002, labtest.Facts{"cross_entropy": -tinyLogL / 9, "probability": 0.5, "diverged": 0})
	s = languageRate.Set(s, 100)
	labtest.Warns(t, labtest.Scene(t, Language, s), "classification.language.diverged")
	labtest.Check(t, remedied(t, Language, s), 0, labtest.Facts{"diverged": 0})
}

func TestSampledTextFollowsTheSeedAndTheCounts(t *testing.T) {
	s := labtest.State(t, Language, lab.Settings{"view": "sample"})
	scene := labtest.Scene(t, Language, s)
	if text := scene.Figures[0].Prose; text != labtest.Scene(t, Language, s).Figures[0].Prose || text == labtest.Scene(t, Language, s.Reseeded()).Figures[0].Prose {
		t.Error("the text does not follow the seed")
	}
	for step := range scene.Steps.Last + 1 {
		if at := labtest.Scene(t, Language, s.AtStep(float64(step))); !(at.Facts["probability"] > 0) {
			t.Errorf("token %d is impossible", step)
		}
	}
}

func TestBarsAddUpToOne(t *testing.T) {
	model, err := ngram.Count(t.Context(), englishExample.text, ngram.Options{Order: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, alpha := range []float64{0, 0.3} {
		v := languageView{Run: &lab.Run{Lang: i18n.English}, countedText: countedText{model: model}, alpha: alpha}
		for number := range model.Contexts() {
			for _, focus := range []*ngram.Token{nil, {Text: "moon"}, {Text: "zebra"}, {Mark: ngram.End}} {
				bars := v.newBars(model.Context(number).Tokens, focus)
				if sum := floats.Sum(bars.probabilities(bars.next)); math.Abs(sum-1) > 1e-12 {
					t.Errorf("α = %v, context %d, focus %v: the sum is %v", alpha, number, focus, sum)
				}
			}
		}
	}
}

func TestEmptyText(t *testing.T) {
	for _, view := range languageShow.Options {
		labtest.Warns(t, labtest.Show(t, Language, lab.Settings{"text": " \r\n", "view": view.Value}), "classification.language.empty")
	}
}

func TestResetKeepsOnlyTheUsersText(t *testing.T) {
	for text, want := range map[string]string{tinyText: tinyText, koreanExample.text: englishExample.text, "": englishExample.text} {
		s := Language.Reset(labtest.State(t, Language, lab.Settings{"text": text, "order": 3}))
		if languageText.Get(s) != want || languageOrder.Int(s) != 2 {
			t.Errorf("%.20q became %.20q, at order %d", text, languageText.Get(s), languageOrder.Int(s))
		}
	}
}

func TestDecomposedHangulCountsAlike(t *testing.T) {
	sheet := func(text string) []string {
		return labtest.Show(t, Language, lab.Settings{"text": text, "unit": "character"}).Data()[1].Text
	}
	if !slices.Equal(sheet(norm.NFD.String(koreanExample.text)), sheet(koreanExample.text)) {
		t.Error("the tokens differ")
	}
}

// largestText returns 5 MB of sentences over some 100,000 words.
func largestText() string {
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	words := rand.NewZipf(random, 1.1, 2, 200_000)
	for text.Len() < languageText.MaxBytes {
		fmt.Fprintf(&text, "w%x%c", words.Uint64(), "\n           "[random.IntN(12)])
	}
	return text.String()[:languageText.MaxBytes]
}

func TestLargestTextIsCountedInTheBackground(t *testing.T) {
	text, cache := largestText(), &lab.Cache{Progressed: func() {}}
	defer cache.Close()
	scene, err := Language.Scene(t.Context(), labtest.State(t, Language, lab.Settings{"text": text}), i18n.English, cache)
	if err != nil || !scene.Unfinished {
		t.Errorf("unfinished: %t, error %v", scene.Unfinished, err)
	}
	if err := languageText.Check(text + "x"); err == nil || !strings.Contains(err.Error(), "5 MB") {
		t.Errorf("one byte more gives %v", err)
	}
}

// BenchmarkLargestText measures a step of the player in each view, once the text is counted.
func BenchmarkLargestText(b *testing.B) {
	s, cache := labtest.State(b, Language, lab.Settings{"text": largestText()}), &lab.Cache{}
	for _, view := range languageShow.Options {
		show := func() {
			if _, err := Language.Scene(b.Context(), languageShow.Set(s, view.Value).AtStep(1.5), i18n.English, cache); err != nil {
				b.Fatal(err)
			}
		}
		show()
		b.Run(view.Value, func(b *testing.B) {
			for b.Loop() {
				show()
			}
		})
	}
}
