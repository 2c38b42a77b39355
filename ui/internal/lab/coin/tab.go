package coin

import "github.com/likelihoodlab/likelihoodlab/ui/internal/lab"

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "coin.tab", Experiments: []*lab.Experiment{
	Likelihood,
	Sampling,
	Prior,
	Evidence,
}}
