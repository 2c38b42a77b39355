// Package catalog lists every experiment.
package catalog

import (
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/classification"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/coin"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/inference"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/model"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/regression"
)

// Tabs are the window's tabs, in order.
var Tabs = []lab.Tab{coin.Tab, regression.Tab, classification.Tab, em.Tab, inference.Tab, model.Tab}

// All returns every experiment, in order.
func All() []*lab.Experiment {
	var all []*lab.Experiment
	for _, tab := range Tabs {
		all = append(all, tab.Experiments...)
	}
	return all
}

// Find returns the experiment with the given ID.
func Find(id string) (*lab.Experiment, error) {
	var ids []string
	for _, e := range All() {
		if e.ID == id {
			return e, nil
		}
		ids = append(ids, e.ID)
	}
	return nil, i18n.NewError("error.experiment", "name", id, "known", strings.Join(ids, ", "))
}
