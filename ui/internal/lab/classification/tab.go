package classification

import "github.com/likelihoodlab/likelihoodlab/ui/internal/lab"

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "classification.tab", Experiments: []*lab.Experiment{
	Logistic,
	Network,
	Language,
}}
