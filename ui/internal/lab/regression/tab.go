package regression

import "github.com/likelihoodlab/likelihoodlab/ui/internal/lab"

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "regression.tab", Experiments: []*lab.Experiment{
	Squares,
	Variance,
	Overfitting,
}}
