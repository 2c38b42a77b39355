package ngram_test

import (
	"context"
	"fmt"
	"log"

	"github.com/likelihoodlab/likelihoodlab/stats/ngram"
)

func bigrams() *ngram.Model {
	const text = "the cat sat\nthe cat ran\nthe dog sat"
	model, err := ngram.Count(context.Background(), text, ngram.Options{Order: 2, Unit: ngram.Word})
	if err != nil {
		log.Fatal(err)
	}
	return model
}

func ExampleModel_Next() {
	next, _ := bigrams().Next([]ngram.Token{{Text: "the"}}, 0)
	for _, s := range next.Seen {
		fmt.Printf("%s %d/%d = %.3f\n", s.Token.Text, s.Count, next.Total, s.Probability)
	}
	// Output:
	// cat 2/3 = 0.667
	// dog 1/3 = 0.333
}

// The pair "dog ran" is not in the text, so the sentence is impossible until the
// counts are smoothed.
func ExampleModel_Score() {
	for _, alpha := range []float64{0, 1} {
		score, _ := bigrams().Score("the dog ran", alpha)
		fmt.Printf("α = %v: P(ran | dog) = %.3f\n", alpha, score.Terms[2].Probability)
	}
	// Output:
	// α = 0: P(ran | dog) = 0.000
	// α = 1: P(ran | dog) = 0.125
}

func ExampleModel_Train() {
	training, _ := bigrams().Train(context.Background(), ngram.TrainOptions{Rate: 2, Steps: 1000})
	for _, step := range []int{0, 1000} {
		next := training.Next([]ngram.Token{{Text: "the"}}, step)
		fmt.Printf("step %d: P(cat | the) = %.2f\n", step, next.Seen[0].Probability)
	}
	// Output:
	// step 0: P(cat | the) = 0.17
	// step 1000: P(cat | the) = 0.67
}
