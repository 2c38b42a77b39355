package hmm

import (
	"context"
	"fmt"
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/stats/hmm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// perRow gives the posterior, the Viterbi path and the terms of log L at the current parameters,
// and the dealer's coins.
func (v *view) perRow() (columns []table.Column) {
	current := v.read(v.model)
	for k, chances := range current.posterior {
		columns = append(columns, table.Column{Name: "P(" + v.stateName(k) + ")", Numbers: chances})
	}
	path := table.Column{Name: v.Say("em.hmm.viterbi")}
	for _, state := range current.path {
		path.Numbers = append(path.Numbers, float64(state+1))
	}
	terms, _ := hmm.Terms(v.sequence(), v.model) // Baum–Welch has found the sequence possible
	columns = append(columns, path, table.Column{Name: v.Say("em.term"), Numbers: terms})
	if !v.showsTruth() {
		return columns
	}
	truth, names := table.Column{Name: v.Say("lab.truth")}, v.coinNames()
	for _, coin := range v.coins {
		truth.Text = append(truth.Text, names[coin])
	}
	return append(columns, truth)
}

func (v *view) coinNames() [2]string {
	return [2]string{v.Say("em.hmm.fair"), v.Say("em.hmm.loaded")}
}

func transitionName(from, to int) string { return fmt.Sprintf("P(%d → %d)", from+1, to+1) }

// parameters lists each state's initial probability, its transitions and what it emits.
func (v *view) parameters() (all []moves.Parameter[hmm.Model]) {
	add := func(name string, of func(hmm.Model) float64) {
		all = append(all, moves.Parameter[hmm.Model]{Name: name, Of: of})
	}
	for k := range v.states {
		number := strconv.Itoa(k + 1)
		add("π"+number, func(m hmm.Model) float64 { return m.Initial[k] })
		for next := range v.states {
			add(transitionName(k, next), func(m hmm.Model) float64 { return m.Transition[k][next] })
		}
		if v.counts {
			add("λ"+number, func(m hmm.Model) float64 { return m.Rates[k] })
			continue
		}
		if v.symbols == 0 {
			add("μ"+number, func(m hmm.Model) float64 { return m.Means[k] })
			add("σ"+number+"²", func(m hmm.Model) float64 { return m.Variances[k] })
			continue
		}
		for symbol, name := range v.data.ClassNames(v.Lang) {
			add("P("+name+" | "+number+")", func(m hmm.Model) float64 { return m.Emission[k][symbol] })
		}
	}
	return all
}

func (v *view) traceSheet() []table.Column {
	return append(moves.Sheet(v.Run, v.run.LogLikelihood), moves.Columns(v.run.Params, v.parameters())...)
}

func (v *view) estimates() *lab.Estimates {
	sequence, model := v.sequence(), v.model
	stdErrors := func(ctx context.Context) (hmm.Model, error) { return hmm.StdErrors(ctx, sequence, model) }
	return moves.Estimates(v.Run, v.run, v.moment.To, v.parameters(), stdErrors)
}
