package mixture

import (
	"context"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/mixture"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/em/internal/moves"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// perRow gives each row's term of log L, its responsibilities, and the component with the largest.
func (v *view) perRow() []table.Column {
	density, _ := v.model().Density() // EM keeps its models valid
	responsibilities, _, _ := mixture.EStep(v.data.Numbers(), v.model())
	terms, clusters := make([]float64, v.data.Rows()), make([]float64, v.data.Rows())
	for row := range terms {
		values := v.data.Row(row)
		terms[row] = density.LogProb(values...)
		clusters[row] = float64(floats.MaxIdx(density.LogJoint(values...)) + 1)
	}
	columns := []table.Column{{Name: v.Say("em.term"), Numbers: terms}}
	for k, shares := range responsibilities {
		columns = append(columns, table.Column{Name: v.Say("em.mixture.responsibility", "k", k+1), Numbers: shares})
	}
	return append(columns, table.Column{Name: v.Say("em.mixture.cluster"), Numbers: clusters})
}

// parameters lists the weight, the means and the covariances of each component.
func (v *view) parameters() (all []moves.Parameter[mixture.Model]) {
	add := func(name string, of func(mixture.Model) float64) {
		all = append(all, moves.Parameter[mixture.Model]{Name: name, Of: of})
	}
	names := v.data.Names(v.Lang)
	for k := range v.components {
		number := strconv.Itoa(k + 1)
		add("π"+number, func(m mixture.Model) float64 { return m.Weights[k] })
		for i, name := range names {
			add("μ"+number+" "+name, func(m mixture.Model) float64 { return m.Means[k][i] })
			for j := range i + 1 {
				add("Σ"+number+" "+name+" × "+names[j], func(m mixture.Model) float64 { return m.Covariances[k][i][j] })
			}
		}
	}
	return all
}

func (v *view) traceSheet() []table.Column {
	return append(moves.Sheet(v.Run, v.run.LogLikelihood), moves.Columns(v.run.Params, v.parameters())...)
}

func (v *view) estimates() *lab.Estimates {
	p, model := v.problem, v.model()
	stdErrors := func(ctx context.Context) (mixture.Model, error) {
		return mixture.StdErrors(ctx, p.data.Numbers(), model, p.kind)
	}
	return moves.Estimates(v.Run, v.run, v.moment.To, v.parameters(), stdErrors)
}
