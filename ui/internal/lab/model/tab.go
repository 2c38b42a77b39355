// Package model is the tab in which the user types a model.
package model

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/model/fit"
)

// Tab lists its experiments.
var Tab = lab.Tab{Title: "own.tab", Experiments: []*lab.Experiment{fit.Experiment}}
