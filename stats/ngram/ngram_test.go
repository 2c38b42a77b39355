package ngram

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

const (
	pets       = "the cat sat on the mat\nthe dog sat on the rug\n\nthe cat saw the dog\n"
	petsKorean = "고양이가 밥을 먹는다\n강아지가 밥을 먹는다\n고양이가 물을 마신다\n"
)

func count(t testing.TB, text string, order int, unit Unit) *Model {
	t.Helper()
	return must(Count(t.Context(), text, Options{Order: order, Unit: unit}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-10*max(1, math.Abs(want))) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func sum(d Distribution) float64 {
	total := float64(d.Unseen) * d.UnseenProbability
	for _, s := range d.Seen {
		total += s.Probability
	}
	return total
}

// randomText draws words whose frequencies fall off as those of a language do.
func randomText(seed uint64, words, vocabulary int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	zipf := rand.NewZipf(random, 1.1, 2, uint64(vocabulary))
	var text strings.Builder
	for range words {
		fmt.Fprintf(&text, "w%d%c", zipf.Uint64(), "         \n"[random.IntN(10)])
	}
	return text.String()
}

// The expected values were computed independently, by direct counts.
func TestReferenceValues(t *testing.T) {
	for _, c := range []struct {
		text                      string
		order                     int
		unit                      Unit
		tokens                    int
		logLikelihood, perplexity float64
	}{
		{pets, 1, Word, 20, -40.323074345227596, 7.50938609374818},
		{pets, 2, Word, 20, -10.75055681536833, 1.711769859409705},
		{pets, 3, Character, 66, -16.548405799063598, 1.2849674935743756},
		{petsKorean, 2, Word, 12, -3.295836866004329, 1.3160740129524924},
		{petsKorean, 2, Character, 36, -9.887510598012987, 1.3160740129524924},
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r", " \n \n"} {
			m := count(t, strings.ReplaceAll(c.text, "\n", lineEnd), c.order, c.unit)
			near(t, "tokens", float64(m.Tokens()), float64(c.tokens))
			near(t, "log L", m.LogLikelihood(), c.logLikelihood)
			near(t, "perplexity", m.Perplexity(), c.perplexity)
		}
	}
}

func TestCountsAgreeWithAMap(t *testing.T) {
	for order := 1; order <= 5; order++ {
		text := randomText(uint64(order), 2000, 12)
		grams, contexts := map[string]int{}, map[string]int{}
		for line := range strings.Lines(text) {
			words := slices.Concat(make([]string, order-1), strings.Fields(line), []string{""})
			for i := order; i <= len(words); i++ {
				grams[strings.Join(words[i-order:i], "|")]++
				contexts[strings.Join(words[i-order:i-1], "|")]++
			}
		}
		m := count(t, text, order, Word)
		for number := range m.Contexts() {
			c := m.Context(number)
			var words []string
			for _, token := range c.Tokens {
				words = append(words, token.Text)
			}
			if c.Count != contexts[strings.Join(words, "|")] || c.Count > m.Context(max(0, number-1)).Count {
				t.Fatalf("order %d: context %d is %v", order, number, c)
			}
			for _, s := range must(m.Next(c.Tokens, 0)).Seen {
				gram := strings.Join(append(words, s.Token.Text), "|")
				near(t, gram, s.Probability, float64(grams[gram])/float64(c.Count))
				delete(grams, gram)
			}
		}
		if len(grams) > 0 {
			t.Errorf("order %d lacks %v", order, grams)
		}
		near(t, "the text's own score", must(m.Score(text, 0)).LogLikelihood, m.LogLikelihood())
	}
}

func TestSmoothing(t *testing.T) {
	m := count(t, pets, 2, Word) // V = 9
	for _, alpha := range []float64{1e-9, 0.5, 1, 1e100} {
		for _, history := range [][]Token{nil, {{Text: "the"}}, {{Text: "zebra"}}, {{Mark: End}}} {
			near(t, "sum", sum(must(m.Next(history, alpha))), 1)
		}
	}
	// By hand: the | start, zebra | the, sat | zebra, end | sat.
	score := must(m.Score("the zebra sat", 1))
	near(t, "log L", score.LogLikelihood, math.Log(4.0/13*1/16*1/10*1/12))
	if !score.Terms[1].Unknown || score.Terms[2].Total != 0 || score.Terms[3].Token.Mark != End {
		t.Errorf("terms %+v", score.Terms)
	}
	score = must(m.Score("the zebra sat", 0))
	if !math.IsInf(score.LogLikelihood, -1) || !math.IsInf(score.Perplexity, 1) || score.Terms[2].Probability != 0 {
		t.Errorf("without smoothing: %+v", score)
	}
}

func TestMarksAreNotText(t *testing.T) {
	got := count(t, "<s> </s> \x00 $\n</s> <s>\n", 2, Word)
	near(t, "log L", got.LogLikelihood(), count(t, "a b c d\nb a\n", 2, Word).LogLikelihood())
	near(t, "vocabulary", float64(got.Vocabulary()), 5)
}

func TestSampleFollowsTheModel(t *testing.T) {
	const draws = 20000
	m := count(t, "a\na\na\nb\n", 2, Word)
	for alpha, want := range map[float64]float64{0: 3.0 / 4, 2: 5.0 / 10} {
		source, hits := rand.NewPCG(1, 2), 0.0
		for range draws {
			tokens := must(m.Sample(source, alpha, 3))
			if len(tokens) > 3 || len(tokens) < 3 && tokens[len(tokens)-1].Mark != End {
				t.Fatalf("drew %v", tokens)
			}
			if tokens[0].Text == "a" {
				hits++
			}
		}
		if math.Abs(hits/draws-want) > 4*math.Sqrt(want*(1-want)/draws) {
			t.Errorf("α = %v: share %v, want %v", alpha, hits/draws, want)
		}
	}
	m = count(t, pets, 3, Character)
	for seed := range uint64(50) {
		tokens := must(m.Sample(rand.NewPCG(seed, 0), 0, 1000))
		if !reflect.DeepEqual(tokens, must(m.Sample(rand.NewPCG(seed, 0), 0, 1000))) {
			t.Fatal("one seed gave two sentences")
		}
		if text := Character.Join(tokens); math.IsInf(must(m.Score(text, 0)).LogLikelihood, -1) {
			t.Errorf("%q is impossible", text)
		}
	}
}

func TestRefusals(t *testing.T) {
	m := count(t, pets, 2, Word)
	errorOf := func(_ any, err error) error { return err }
	for i, err := range []error{
		errorOf(Count(t.Context(), pets, Options{})),
		errorOf(Count(t.Context(), pets, Options{Order: MaxOrder + 1})),
		errorOf(Count(t.Context(), pets, Options{Order: 1, Unit: 2})),
		errorOf(m.Next(nil, -1)),
		errorOf(m.Score("the", math.NaN())),
		errorOf(m.Sample(rand.NewPCG(0, 0), math.Inf(1), 1)),
		errorOf(m.Train(t.Context(), TrainOptions{Rate: math.NaN()})),
		errorOf(m.Train(t.Context(), TrainOptions{Rate: 1, Steps: -1})),
	} {
		if _, ok := errors.AsType[*stats.DomainError](err); !ok {
			t.Errorf("case %d: %v", i, err)
		}
	}
	for _, err := range []error{errorOf(Count(t.Context(), " \n\n", Options{Order: 2})), errorOf(m.Score("", 1))} {
		if _, ok := errors.AsType[*stats.TooFewError](err); !ok {
			t.Errorf("empty text: %v", err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, err := range []error{
		errorOf(Count(ctx, pets, Options{Order: 2})), errorOf(m.Train(ctx, TrainOptions{Rate: 1})),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled: %v", err)
		}
	}
}

// Benchmark5MB counts 5 MB of text, and trains on it for 500 steps.
func Benchmark5MB(b *testing.B) {
	text := randomText(1, 1_300_000, 100_000)[:5<<20]
	for unit, name := range []string{"word", "character"} {
		for order := 1; order <= 3; order++ {
			b.Run(fmt.Sprintf("count/%s/%d", name, order), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					count(b, text, order, Unit(unit))
				}
			})
			b.Run(fmt.Sprintf("train/%s/%d", name, order), func(b *testing.B) {
				m := count(b, text, order, Unit(unit))
				for b.Loop() {
					must(m.Train(b.Context(), TrainOptions{Rate: 2, Steps: 500}))
				}
			})
		}
	}
}
