package em

import "github.com/likelihoodlab/likelihoodlab/ui/internal/lab"

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "em.tab", Experiments: []*lab.Experiment{
	Mixture,
	Divergence,
	Bound,
	Traps,
	HiddenMarkov,
	Variational,
}}
