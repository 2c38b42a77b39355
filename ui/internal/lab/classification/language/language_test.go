package language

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

func TestAPartialProductIsNotCalledTheWhole(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"view": "score"})
	for step, want := range map[float64]string{1: "So far", lab.End: "All"} {
		if got := labtest.Scene(t, Experiment, s.AtStep(step)).Figures[0].Table.Footer[0]; got != want {
			t.Errorf("at step %v the last row is %q, want %q", step, got, want)
		}
	}
}

func TestCountsAreTheMaximum(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"text": tinyText})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{
		"tokens": 9, "vocabulary": 4, "count": 2, "total": 4, "probability": 0.5,
		"log_likelihood": tinyLogL, "perplexity": math.Exp(-tinyLogL / 9),
	})
	for step, count := range []float64{0, 0, 1, 2, 2} {
		scene := labtest.Scene(t, Experiment, s.AtStep(float64(step)))
		labtest.Check(t, scene, 0, labtest.Facts{"count": count, "total": float64(step)})
	}
	smoothed := labtest.Scene(t, Experiment, smoothing.Set(s, 1))
	labtest.Check(t, smoothed, 1e-12, labtest.Facts{"probability": 3. / 9, "unseen_probability": 1. / 9})
	picked := labtest.Gesture(Experiment, s, "context", lab.Pointer{Index: 3})
	labtest.Check(t, labtest.Scene(t, Experiment, picked), 0, labtest.Facts{"total": 1, "probability": 1})
	if pickedContext.Int(Experiment.Change(picked, order.Set(picked, 3))) != 0 {
		t.Error("the context's number outlives its table")
	}
}

func TestScoringTokenByToken(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"text": tinyText, "view": "score", "sentence": "a b a c"})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 1e-12, labtest.Facts{
		"sentence_log_likelihood": math.Log(1. / 8), "sentence_perplexity": math.Pow(8, 0.2), "probability": 0.25,
	})
	second := labtest.Gesture(Experiment, s, "token", lab.Pointer{Index: 1})
	labtest.Check(t, labtest.Scene(t, Experiment, second), 1e-12, labtest.Facts{
		"sentence_log_likelihood": math.Log(0.5), "probability": 0.5,
	})
	smoothed := smoothing.Set(sentence.Set(s, "a a"), 1)
	labtest.Check(t, labtest.Scene(t, Experiment, smoothed), 1e-12, labtest.Facts{
		"sentence_log_likelihood": math.Log(3. / 7 * 1 / 9 * 2 / 9),
	})
	unknown := labtest.Scene(t, Experiment, sentence.Set(s, "a z"))
	labtest.Warns(t, unknown, "classification.language.unknown", "token", "“z”")
	labtest.Warns(t, labtest.Scene(t, Experiment, sentence.Set(s, " ")), "classification.language.type_sentence")
}

func TestSmoothingMendsAnUnseenPair(t *testing.T) {
	for i, pair := range [][2]string{{"“cat”", "“sings”"}, {"“강아지가”", "“부엌에서”"}} {
		s := labtest.State(t, Experiment, Experiment.Presets[i].Set)
		scene := labtest.Scene(t, Experiment, s)
		labtest.Warns(t, scene, "classification.language.unseen", "context", pair[0], "token", pair[1])
		labtest.Check(t, labtest.Remedied(t, Experiment, s), 0, labtest.Facts{"impossible": 0})
		e := []example{english, korean}[i]
		labtest.Check(t, labtest.Scene(t, Experiment, e.use(s)), 0, labtest.Facts{"impossible": 0})
		if strings.Contains(e.text, e.possible) {
			t.Errorf("%q is not a new sentence", e.possible)
		}
	}
}

func TestDescentReachesTheCounts(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"text": tinyText, "view": "descent"})
	labtest.Check(t, labtest.Scene(t, Experiment, s.AtStep(0)), 1e-12, labtest.Facts{
		"cross_entropy": math.Log(4), "probability": 0.25,
	})
	labtest.Check(t, labtest.Scene(t, Experiment, s), 0.002, labtest.Facts{
		"cross_entropy": -tinyLogL / 9, "probability": 0.5, "diverged": 0,
	})
	s = learningRate.Set(s, 100)
	labtest.Warns(t, labtest.Scene(t, Experiment, s), "classification.language.diverged")
	labtest.Check(t, labtest.Remedied(t, Experiment, s), 0, labtest.Facts{"diverged": 0})
}

func TestSampledTextFollowsTheSeedAndTheCounts(t *testing.T) {
	s := labtest.State(t, Experiment, lab.Settings{"view": "sample"})
	scene := labtest.Scene(t, Experiment, s)
	prose := func(s lab.State) string { return labtest.Scene(t, Experiment, s).Figures[0].Prose }
	if text := scene.Figures[0].Prose; text != prose(s) || text == prose(s.Reseeded()) {
		t.Error("the text does not follow the seed")
	}
	for step := range scene.Steps.Last + 1 {
		if at := labtest.Scene(t, Experiment, s.AtStep(float64(step))); !(at.Facts["probability"] > 0) {
			t.Errorf("token %d is impossible", step)
		}
	}
}

func TestBarsAddUpToOne(t *testing.T) {
	model, err := ngram.Count(t.Context(), english.text, ngram.Options{Order: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, alpha := range []float64{0, 0.3} {
		v := view{Run: &lab.Run{Lang: i18n.English}, countedText: countedText{model: model}, alpha: alpha}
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
	for _, option := range doing.Options {
		scene := labtest.Show(t, Experiment, lab.Settings{"text": " \r\n", "view": option.Name})
		labtest.Warns(t, scene, "classification.language.empty")
	}
}

func TestResetKeepsOnlyTheUsersText(t *testing.T) {
	for text, want := range map[string]string{tinyText: tinyText, korean.text: english.text, "": english.text} {
		s := Experiment.Reset(labtest.State(t, Experiment, lab.Settings{"text": text, "order": 3}))
		if corpusText.Get(s) != want || order.Int(s) != 2 {
			t.Errorf("%.20q became %.20q, at order %d", text, corpusText.Get(s), order.Int(s))
		}
	}
}

func TestDecomposedHangulCountsAlike(t *testing.T) {
	sheet := func(text string) []string {
		return labtest.Show(t, Experiment, lab.Settings{"text": text, "unit": "character"}).Data()[1].Text
	}
	if !slices.Equal(sheet(norm.NFD.String(korean.text)), sheet(korean.text)) {
		t.Error("the tokens differ")
	}
}

// largestText returns 5 MB of sentences over some 100,000 words.
func largestText() string {
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	words := rand.NewZipf(random, 1.1, 2, 200_000)
	for text.Len() < corpusText.MaxBytes {
		fmt.Fprintf(&text, "w%x%c", words.Uint64(), "\n           "[random.IntN(12)])
	}
	return text.String()[:corpusText.MaxBytes]
}

func TestLargestTextIsCountedInTheBackground(t *testing.T) {
	text, cache := largestText(), &lab.Cache{Progressed: func() {}}
	defer cache.Close()
	s := labtest.State(t, Experiment, lab.Settings{"text": text})
	scene, err := Experiment.Scene(t.Context(), s, i18n.English, cache)
	if err != nil || !scene.Unfinished {
		t.Errorf("unfinished: %t, error %v", scene.Unfinished, err)
	}
	if err := corpusText.Check(text + "x"); err == nil || !strings.Contains(err.Error(), "5 MB") {
		t.Errorf("one byte more gives %v", err)
	}
}

// BenchmarkLargestText measures a step of the player in each view, once the text is counted.
func BenchmarkLargestText(b *testing.B) {
	s, cache := labtest.State(b, Experiment, lab.Settings{"text": largestText()}), &lab.Cache{}
	for _, option := range doing.Options {
		playing := doing.Set(s, option.Value).AtStep(1.5)
		show := func() {
			if _, err := Experiment.Scene(b.Context(), playing, i18n.English, cache); err != nil {
				b.Fatal(err)
			}
		}
		show()
		b.Run(option.Name, func(b *testing.B) {
			for b.Loop() {
				show()
			}
		})
	}
}

func TestSettingsTakeAnExampleByItsNumber(t *testing.T) {
	if s := labtest.State(t, Experiment, lab.Settings{"text": 2}); corpusText.Get(s) != korean.text {
		t.Errorf("the second example is %.20q", corpusText.Get(s))
	}
	if _, err := Experiment.Apply(Experiment.Opening(), lab.Settings{"text": 3}); err == nil {
		t.Error("there is a third example")
	}
}

func TestAMarkIsNotQuotedTwice(t *testing.T) {
	// Each of the 24 sentences has a start, and 9 of them begin with this word.
	labtest.Says(t, labtest.Show(t, Experiment, lab.Settings{"text": 2}), "“아침에” follows ‹start› in 9 of 24")
}
