package em

import (
	"math"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// stateSheet gives the posterior and the Viterbi path of the current parameters.
func (v *hmmView) stateSheet() []table.Column {
	reading, rows := v.read(v.model), v.data.Rows()
	sheet := append([]table.Column{{Name: v.timeLabel(), Numbers: make([]float64, rows)}}, v.data.Sheet(v.Lang)...)
	for t := range rows {
		sheet[0].Numbers[t] = float64(v.time(t))
	}
	for k, column := range reading.posterior {
		sheet = append(sheet, table.Column{Name: "P(" + v.Say("em.hmm.state", "k", k+1) + ")", Numbers: column})
	}
	path, truth := table.Column{Name: v.Say("em.hmm.viterbi")}, table.Column{Name: v.Say("lab.truth")}
	for _, state := range reading.path {
		path.Numbers = append(path.Numbers, float64(state+1))
	}
	if sheet = append(sheet, path); v.coins == nil {
		return sheet
	}
	names := v.coinNames()
	for _, coin := range v.coins {
		truth.Text = append(truth.Text, names[coin])
	}
	return append(sheet, truth)
}

func (v *hmmView) coinNames() [2]string {
	return [2]string{v.Say("em.hmm.fair"), v.Say("em.hmm.loaded")}
}

func (v *hmmView) traceSheet() []table.Column {
	sheet := runSheet(v.Run, v.run.LogLikelihood)
	for t, model := range v.run.Params {
		column := 2
		add := func(name string, value float64) {
			if t == 0 {
				sheet = append(sheet, table.Column{Name: name})
			}
			sheet[column].Numbers = append(sheet[column].Numbers, value)
			column++
		}
		for k, row := range model.Transition {
			number := strconv.Itoa(k + 1)
			add("π"+number, model.Initial[k])
			for next, p := range row {
				add("P("+number+" → "+strconv.Itoa(next+1)+")", p)
			}
			if v.symbols == 0 {
				add("μ"+number, model.Means[k])
				add("σ"+number, math.Sqrt(model.Variances[k]))
				continue
			}
			for symbol, name := range v.data.ClassNames(v.Lang) {
				add("P("+name+" | "+number+")", model.Emission[k][symbol])
			}
		}
	}
	return sheet
}
