package regression

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/check"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/emtest"
)

// everyVertex tries every curve through d of the points. It returns the least Σ|r|,
// and whether different curves reach it.
func everyVertex(design *mat.Dense, y []float64) (least float64, tied bool) {
	n, d := design.Dims()
	least = math.Inf(1)
	var best []float64
	for _, pins := range combin.Combinations(n, d) {
		rows, targets := mat.NewDense(d, d, nil), mat.NewVecDense(d, nil)
		for j, i := range pins {
			rows.SetRow(j, design.RawRowView(i))
			targets.SetVec(j, y[i])
		}
		var c, fitted mat.VecDense
		if math.Abs(mat.Det(rows)) < 0.5 || c.SolveVec(rows, targets) != nil { // the rows are integers
			continue
		}
		fitted.MulVec(design, &c)
		switch sum := floats.Distance(fitted.RawVector().Data, y, 1); {
		case sum < least-1e-9:
			least, best, tied = sum, c.RawVector().Data, false
		case sum < least+1e-9 && !floats.EqualApprox(best, c.RawVector().Data, 1e-9):
			tied = true
		}
	}
	return least, tied
}

func integers(n, levels int, random *rand.Rand) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(random.IntN(levels))
	}
	return values
}

func TestLeastAbsoluteOnSmallGrids(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for trial := range 1500 {
		n, degree := 4+random.IntN(8), 1
		x, y := [][]float64{integers(n, 5, random)}, integers(n, 2+trial%4, random)
		switch trial % 3 {
		case 1:
			degree = 2
		case 2:
			x = append(x, integers(n, 3, random))
		}
		least, tied := everyVertex(powers(x, degree), y)
		m, err := Fit(t.Context(), x, y, Options{Degree: degree, Noise: Laplace})
		if math.IsInf(least, 1) != (err != nil) {
			t.Fatalf("x = %v, y = %v: error %v, least sum %v", x, y, err, least)
		}
		if err == nil && (math.Abs(m.Scale*float64(n)-least) > 1e-9 || m.Tied != tied) {
			t.Fatalf("x = %v, y = %v: sum %v, tied %v; want %v, %v", x, y, m.Scale*float64(n), m.Tied, least, tied)
		}
	}
}

// Copies of the data leave the best Σ|r|/n as it is. The offsets put the rounding of
// the ties below, at and above the size that counts as 0.
func TestLeastAbsoluteWithThousandsOfTies(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for trial := range 40 {
		const n, copies = 14, 500
		x, y := [][]float64{integers(n, 6, random), integers(n, 6, random)}, integers(n, 3, random)
		least, _ := everyVertex(powers(x, 1), y)
		offset := math.Pow(10, float64(trial%8))
		for j := range x {
			x[j] = slices.Repeat(affine(x[j], 0.1, offset), copies)
		}
		m := emtest.Must(Fit(t.Context(), x, slices.Repeat(affine(y, 0.1, offset), copies),
			Options{Degree: 1, Noise: Laplace}))
		check.Close(t, fmt.Sprint("offset ", offset), m.Scale, 0.1*least/n, 1e-6)
	}
}

func TestOutliersHaveNoPull(t *testing.T) {
	x, y := wave(101, 7)
	for i, original := range y {
		y[i] = 100
		near := emtest.Must(Fit(t.Context(), x, y, Options{Degree: 5, Noise: Laplace}))
		y[i] = 1e18
		far := emtest.Must(Fit(t.Context(), x, y, Options{Degree: 5, Noise: Laplace}))
		emtest.AllNear(t, "coefficients", far.Coefficients, near.Coefficients, 1e-10)
		y[i] = original
	}
}

func TestConstantIsTheMeanOrTheMedian(t *testing.T) {
	for _, c := range []struct {
		y     []float64
		noise Noise
		want  float64
		tied  bool
	}{
		{[]float64{9, 1, 2}, Normal, 4, false},
		{[]float64{9, 1, 2}, Laplace, 2, false},
		{[]float64{9, 1, 2, 4}, Laplace, 3, true},
		{[]float64{9, 2, 2, 1}, Laplace, 2, false},
		{[]float64{5}, Laplace, 5, false},
	} {
		m := emtest.Must(Fit(t.Context(), nil, c.y, Options{Noise: c.noise}))
		check.AllClose(t, fmt.Sprint(c), []float64{m.Coefficients[0], m.Predict(7)}, []float64{c.want, c.want}, 1e-15)
		if m.Tied != c.tied {
			t.Errorf("%v: tied is %v", c, m.Tied)
		}
	}
}
