package lab

import (
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Alone returns a board that one of the scene's figures fills, given its name or its number from 1.
func (s *Scene) Alone(which string) ([]figure.Figure, error) {
	var known []string
	for i, f := range s.Figures {
		number := strconv.Itoa(i + 1)
		if which == number || which == f.Name {
			f.Cell = figure.Column(0, 1)
			return []figure.Figure{f}, nil
		}
		known = append(known, number+" "+f.Name)
	}
	return nil, i18n.NewError("export.no_figure", "name", which, "known", strings.Join(known, ", "))
}
