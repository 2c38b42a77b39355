package network

import (
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

// Two features, four hidden units and three species have 3 × 4 + 5 × 3 weights.
func TestEveryWeightIsListed(t *testing.T) {
	rows := labtest.Show(t, Experiment, lab.Settings{"source": "penguins", "hidden": 4}).Estimates.Rows
	if len(rows) != 27 || rows[0].Name != "1 → h1" || rows[26].Name != "h4 → Gentoo" {
		t.Errorf("the estimates are %+v", rows)
	}
}
