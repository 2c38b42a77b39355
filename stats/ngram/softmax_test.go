package ngram

import (
	"math"
	"slices"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats"
)

// The expected values come from plain gradient descent with a logit for every token.
func TestTrainingEqualsTheFullTable(t *testing.T) {
	const rate, steps = 1.5, 20
	m := count(t, randomText(3, 300, 15), 3, Word)
	training := must(m.Train(t.Context(), TrainOptions{Rate: rate, Steps: steps}))
	want := make([]float64, steps+1)
	for number := range m.Contexts() {
		c := m.Context(number)
		counts, logits := make([]float64, m.Vocabulary()), make([]float64, m.Vocabulary())
		for i, s := range must(m.Next(c.Tokens, 0)).Seen {
			counts[i] = float64(s.Count)
		}
		for step := range want {
			norm := 0.0
			for _, z := range logits {
				norm += math.Exp(z)
			}
			got := training.Next(c.Tokens, step)
			for i, z := range logits {
				p, gotP := math.Exp(z)/norm, got.UnseenProbability
				if i < len(got.Seen) {
					gotP = got.Seen[i].Probability
				}
				near(t, "probability", gotP, p)
				want[step] += counts[i] * math.Log(p)
				logits[i] -= rate * (p - counts[i]/float64(c.Count))
			}
		}
	}
	for step := range want {
		near(t, "log L", training.LogLikelihood[step], want[step])
	}
}

func TestTrainingNearsTheCounts(t *testing.T) {
	for order := 1; order <= 3; order++ {
		m := count(t, pets, order, Word)
		training := must(m.Train(t.Context(), TrainOptions{Rate: 4, Steps: 5000}))
		near(t, "first loss", training.Loss(0), math.Log(9))
		gap := (m.LogLikelihood() - training.LogLikelihood[5000]) / float64(m.Tokens())
		if gap < -1e-12 || gap > 1e-3 || training.Stop != stats.StepLimit ||
			order > 1 && !slices.IsSorted(training.LogLikelihood) {
			t.Errorf("order %d: gap %v, stop %v", order, gap, training.Stop)
		}
		learnt := training.Next(m.Context(0).Tokens, 5000)
		near(t, "sum", sum(learnt), 1)
		for _, s := range learnt.Seen {
			if want := float64(s.Count) / float64(learnt.Total); math.Abs(s.Probability-want) > 1e-3 {
				t.Errorf("order %d: %v, want %v", order, s, want)
			}
		}
	}
}

func TestLongStepsDiverge(t *testing.T) {
	m := count(t, pets, 2, Word)
	training := must(m.Train(t.Context(), TrainOptions{Rate: maxRate, Steps: 50}))
	if loss := training.Loss(50); training.Stop != stats.Diverged || math.IsNaN(loss) || math.IsInf(loss, 0) {
		t.Errorf("stop %v, loss %v", training.Stop, loss)
	}
	near(t, "after an unseen context", training.Next([]Token{{Text: "zebra"}}, 50).UnseenProbability, 1.0/9)
}
