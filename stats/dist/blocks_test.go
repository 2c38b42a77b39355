package dist_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func TestQuickBlocksAgreeWithSingleRows(t *testing.T) {
	const rows = 700
	rng := rand.New(rand.NewPCG(1, 1))
	y, locations := make([]float64, rows), make([]float64, rows)
	for i := range y {
		y[i], locations[i] = math.Tan(3*rng.Float64()), rng.NormFloat64()
	}
	y[600] = math.Inf(1)
	for family, args := range map[dist.Family][][]float64{
		dist.Normal: {locations, {0.7}}, dist.Student: {{3.5}, locations, {0.7}},
	} {
		block := dist.Block{Value: make([]float64, rows)}
		for j := range args {
			block.Gradient[j] = make([]float64, rows)
			for k := j; k < len(args); k++ {
				block.Hessian[j][k] = make([]float64, rows)
			}
		}
		family.DeriveBlock(&block, dist.Exactly, y, args...)
		for i := range y {
			var a dist.Args
			for j, arg := range args {
				a[j] = arg[min(i, len(arg)-1)]
			}
			want := family.Derive(dist.Exactly, y[i], a)
			emtest.Near(t, "value", math.Exp(block.Value[i]), math.Exp(want.Value), 1e-14)
			for j := range args {
				emtest.Near(t, "gradient", block.Gradient[j][i], want.Gradient[j], 1e-13)
				for k := j; k < len(args); k++ {
					emtest.Near(t, "Hessian", block.Hessian[j][k][i], want.Hessian[j][k], 1e-13)
				}
			}
		}
	}
}
