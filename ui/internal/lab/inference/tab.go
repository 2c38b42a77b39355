// Package inference is the tab about one sample: its estimate, intervals, tests and bootstraps.
package inference

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/families"
)

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "inference.tab", Experiments: []*lab.Experiment{
	families.Experiment,
}}
