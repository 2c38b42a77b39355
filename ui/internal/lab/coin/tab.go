// Package coin is the Coin tab.
package coin

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/evidence"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/likelihood"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/prior"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin/sampling"
)

// Tab lists the experiments in the order in which they are taught.
var Tab = lab.Tab{Title: "coin.tab", Experiments: []*lab.Experiment{
	likelihood.Experiment,
	sampling.Experiment,
	prior.Experiment,
	evidence.Experiment,
}}
