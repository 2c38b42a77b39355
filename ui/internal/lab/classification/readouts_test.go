package classification

import (
	"regexp"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
)

func TestNoReadoutHasSixDecimals(t *testing.T) {
	sixDecimals := regexp.MustCompile(`\.\d{6}`)
	extra := map[string]lab.Settings{
		"classification/logistic": {"source": "separable", "ridge": 0.01},
		"classification/language": {"view": "score"},
	}
	for _, e := range Tab.Experiments {
		all := []lab.Settings{extra[e.ID]}
		for _, preset := range e.Presets {
			all = append(all, preset.Set)
		}
		for _, settings := range all {
			for _, readout := range labtest.Show(t, e, settings).Readouts {
				if sixDecimals.MatchString(readout.Value) {
					t.Errorf("%s: %s reads %s", e.ID, readout.Name, readout.Value)
				}
			}
		}
	}
}
