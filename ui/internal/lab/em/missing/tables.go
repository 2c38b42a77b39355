package missing

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
)

// iterationsTable lists the run as far as it has been played. The latest line stays in view.
func (v *view) iterationsTable() *figure.Table {
	header := []string{v.Say("lab.iteration"), "E: " + v.Say(v.expected.label)}
	for _, q := range v.quantities {
		header = append(header, "M: "+v.Say(q.label))
	}
	header = append(header, "log L")
	if v.Shows(speedLayer) {
		header = append(header, v.Say("em.missing.ratio"))
	}
	latest := (v.moment.To + 1) / 2
	line := func(iteration int) []string {
		cells := make([]string, len(header))
		copy(cells, v.iterationLine(iteration, iteration == latest && moves.IsEStep(v.moment.To)))
		return cells
	}
	return &figure.Table{
		Header: header, Rows: latest, Footer: line(latest),
		Cell: func(row, column int) string { return line(row)[column] },
	}
}

func (v *view) iterationLine(iteration int, beforeM bool) []string {
	cells := []string{i18n.Count(iteration), ""}
	if iteration > 0 {
		cells[1] = i18n.Digits(v.expectedAt(iteration-1), 5)
	}
	if beforeM {
		return cells
	}
	for k := range v.quantities {
		cells = append(cells, v.format(k, v.run.Params[iteration]))
	}
	cells = append(cells, i18n.LogLikelihood(v.run.LogLikelihood[iteration]))
	if ratio := v.errorRatio(iteration); !math.IsNaN(ratio) {
		cells = append(cells, i18n.Number(ratio))
	}
	return cells
}

// shortcutsTable sets the maximum beside the estimates that do without EM.
func (v *view) shortcutsTable() *figure.Table {
	header := []string{""}
	for _, q := range v.quantities {
		header = append(header, v.Say(q.label))
	}
	var lines [][]string
	add := func(shown bool, label string, theta []float64) {
		if !shown || theta == nil {
			return
		}
		line := []string{v.Say(label)}
		for k := range v.quantities {
			line = append(line, v.format(k, theta))
		}
		lines = append(lines, line)
	}
	dropped, filled := v.model.Shortcuts()
	add(v.Shows(shortcutsLayer), v.words.dropped, dropped)
	add(v.Shows(shortcutsLayer), v.words.filled, filled)
	add(v.Shows(bestLayer), "em.missing.by_em", v.fit.Theta)
	add(v.Shows(hiddenLayer), "em.missing.unhidden", v.unhidden)
	cell := func(row, column int) string { return lines[row][column] }
	return &figure.Table{Header: header, Rows: len(lines), Cell: cell}
}
