package hmm

import (
	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Terms returns each observation's term of log L, which is the log of its probability or
// density given all those before it: log p(xₜ | x₁, …, xₜ₋₁).
func Terms(s Sequence, m Model) ([]float64, error) {
	m, err := m.checkedFor(s)
	if err != nil {
		return nil, err
	}
	k, l := len(m.Initial), m.logs()
	terms := make([]float64, s.Len())
	ahead := l.initial        // log P(state at t | the observations before t)
	now := make([]float64, k) // the same, given observation t too
	ways := make([]float64, k)
	for t := range terms {
		top := l.emit(now, s, t)
		floats.Add(now, ahead)
		logSum := floats.LogSumExp(now)
		terms[t] = top + logSum
		if em.CheckFinite(terms[t]) != nil {
			return nil, errImpossible(s)
		}
		floats.AddConst(-logSum, now)
		for j := range ahead {
			for i := range ways {
				ways[i] = now[i] + l.transition[i][j]
			}
			ahead[j] = floats.LogSumExp(ways)
		}
	}
	return terms, nil
}
