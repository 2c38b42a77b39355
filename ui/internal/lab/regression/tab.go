// Package regression is the Regression tab.
package regression

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression/overfitting"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression/squares"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression/variance"
)

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "regression.tab", Experiments: []*lab.Experiment{
	squares.Experiment,
	variance.Experiment,
	overfitting.Experiment,
	glm.Experiment,
}}
