// Package classification is the Classification tab.
package classification

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/language"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/logistic"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification/network"
)

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "classification.tab", Experiments: []*lab.Experiment{
	logistic.Experiment,
	network.Experiment,
	language.Experiment,
}}
