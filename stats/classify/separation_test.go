package classify

import (
	"errors"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

func separated(t *testing.T, data Data) bool {
	return emtest.Must(logistic(data, 0).Separated(t.Context()))
}

func TestSeparationByConstruction(t *testing.T) {
	halves := []int{0, 0, 0, 1, 1, 1}
	for name, c := range map[string]struct {
		data Data
		want bool
	}{
		"apart":        {Data{[][]float64{{1, 2, 3, 4, 5, 6}}, halves}, true},
		"touching":     {Data{[][]float64{{1, 2, 3, 3, 5, 6}}, halves}, true},
		"nearly apart": {Data{[][]float64{{1, 2, 3.001, 3, 5, 6}}, halves}, false},
		"symmetric":    {Data{[][]float64{{1, 2, 3, 1, 2, 3}}, halves}, false},
		"two points":   {Data{[][]float64{{1, 2}, {5, 3}}, []int{0, 1}}, true},
		"mixed along a slanted line": {
			Data{[][]float64{{0.1, 0.3, 0.1, 0.2, 0.4, 0.7}, {0.3, 0.9, 0.8, 0.6, 1.2, 0.1}}, halves}, true,
		},
		"one class of three apart": {sample("iris", "species", "petal_length", "petal_width"), true},
		"three that overlap":       {species(), false},
	} {
		for _, units := range [][2]float64{{1, 0}, {1e150, 0}, {-1e-150, 0}, {0.1, 1e3}, {1, 1e9}} {
			if got := separated(t, moved(c.data, units[0], units[1])); got != c.want {
				t.Errorf("%s in units %v: separated is %v", name, units, got)
			}
		}
	}
}

// hasPositiveBalance asks gonum's simplex whether some combination of the inequalities,
// with all factors at least 1, is zero: Stiemke's alternative to separation.
func hasPositiveBalance(data Data, classes int) (found, answered bool) {
	width, n := len(data.X)+1, len(data.Class)
	a := mat.NewDense((classes-1)*width, n*(classes-1), nil)
	for i, own := range data.Class {
		for step := 1; step < classes; step++ {
			for class, sign := range map[int]float64{own: 1, (own + step) % classes: -1} {
				for j := 0; j < width && class > 0; j++ {
					value := sign
					if j > 0 {
						value *= data.X[j-1][i]
					}
					a.Set((class-1)*width+j, i*(classes-1)+step-1, value)
				}
			}
		}
	}
	rows, columns := a.Dims()
	b := make([]float64, rows)
	for j := range b {
		b[j] = -floats.Sum(a.RawRowView(j))
	}
	_, _, err := lp.Simplex(make([]float64, columns), a, b, 1e-10, nil)
	return err == nil, err == nil || errors.Is(err, lp.ErrInfeasible)
}

func TestSeparationAgreesWithLinearProgramming(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	outcomes := map[bool]int{}
	for trial := range 900 {
		classes, features := 2+trial%3, 1+trial/3%3
		n := classes*features + 2 + random.IntN(6)
		data := Data{split(make([]float64, n*features), features), make([]int, n)}
		for i := range n {
			data.Class[i] = i % classes
			for _, column := range data.X {
				column[i] = float64(random.IntN(3) + i%classes/2) // a small grid, so that classes often touch
			}
		}
		l, err := NewLogistic(data, LogisticOptions{})
		if err != nil || l.collinear() {
			continue
		}
		if balanced, answered := hasPositiveBalance(data, classes); answered {
			outcomes[balanced]++
			if separated(t, data) == balanced || separated(t, moved(data, 0.1, 1e4)) == balanced {
				t.Fatalf("%v: want separated = %v", data, !balanced)
			}
		}
	}
	if outcomes[true] < 200 || outcomes[false] < 200 {
		t.Errorf("too few cases of each kind: %v", outcomes)
	}
}

func TestOnePointAmongManyDecides(t *testing.T) {
	const n = 50_000
	random := rand.New(rand.NewPCG(9, 10))
	data := Data{[][]float64{randomWeights(n, 1, random), randomWeights(n, 1, random)}, make([]int, n)}
	for i := range n {
		if data.X[0][i]+2*data.X[1][i] > 0.5 {
			data.Class[i] = 1
		}
	}
	if !separated(t, data) {
		t.Error("classes cut by a line are not separated")
	}
	data.X[0][77], data.X[1][77], data.Class[77] = 0, 0.24, 1
	if separated(t, data) {
		t.Error("one point on the wrong side goes unseen")
	}
	// In heavily mixed classes, a feature that only one point has still has no best weight.
	rare := Blobs(n, 2, 3, random)
	rare.X = append(rare.X, make([]float64, n))
	rare.X[2][77] = 1
	if !separated(t, rare) {
		t.Error("a feature of one point does not separate")
	}
	rare.X[2][78] = 1
	if separated(t, rare) {
		t.Error("a feature of one point in each class separates")
	}
}
