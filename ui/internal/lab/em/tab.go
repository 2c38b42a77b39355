// Package em is the EM tab.
package em

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/bound"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/divergence"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/missing"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/traps"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/variational"
)

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "em.tab", Experiments: []*lab.Experiment{
	mixture.Experiment,
	missing.Experiment,
	divergence.Experiment,
	bound.Experiment,
	traps.Experiment,
	hmm.Experiment,
	variational.Experiment,
}}
