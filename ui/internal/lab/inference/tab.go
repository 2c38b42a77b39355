// Package inference is the tab about one sample: its estimate, intervals, tests and bootstraps.
package inference

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/bootstrap"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/families"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/profile"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference/tests"
)

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "inference.tab", Experiments: []*lab.Experiment{
	families.Experiment,
	profile.Experiment,
	tests.Experiment,
	bootstrap.Experiment,
}}
