package classify_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/likelihoodlab/likelihoodlab/stats/classify"
)

// One of four passes without revising, and three of four with it.
func ExampleLogistic_Fit() {
	data := classify.Data{X: [][]float64{{0, 0, 0, 0, 1, 1, 1, 1}}, Class: []int{0, 0, 0, 1, 0, 1, 1, 1}}
	model, err := classify.NewLogistic(data, classify.LogisticOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fit, err := model.Fit(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("log-odds %.4f\n", fit.Coefficients)
	fmt.Printf("after revising %.2f\n", model.Probabilities(nil, fit.Weights, 1))
	// Output:
	// log-odds [-1.0986 2.1972]
	// after revising [0.25 0.75]
}

// No line can tell the classes of XOR apart, but a hidden layer can.
func ExampleTrain() {
	data := classify.XOR(200, 0.03, rand.NewPCG(1, 2))
	for _, hidden := range []int{0, 6} {
		training, err := classify.Train(context.Background(), data, classify.TrainOptions{Hidden: hidden, Epochs: 300})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d units: cross-entropy %.1f\n", hidden, training.CrossEntropy[training.Steps()])
	}
	// Output:
	// 0 units: cross-entropy 0.7
	// 6 units: cross-entropy 0.0
}
