package glm

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/qr"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/standard"
)

// basis is the design on some rows, standardised, with its dependent columns set aside.
// A fit finds weights for the intercept and the columns in z. Every coefficient
// and every prediction is then a contrast: a linear function of those weights.
type basis struct {
	rows   int
	scales []standard.Column // of every column of the design
	kept   []int             // the columns that are no combination of earlier ones
	z      [][]float64       // those columns, standardised
	// null holds, for each column set aside, a combination of the intercept and the
	// standardised columns that is 0 in every row.
	null [][]float64
}

func newBasis(ctx context.Context, columns [][]float64, rows []int) (*basis, error) {
	b := &basis{rows: len(rows), scales: make([]standard.Column, len(columns)), z: make([][]float64, len(columns))}
	errs := make([]error, len(columns))
	chunk.Tasks(len(columns), func(j int) { b.scales[j], b.z[j], errs[j] = standardised(pick(columns[j], rows)) })
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	r, err := b.factorise(ctx, nil)
	if err != nil {
		return nil, err
	}
	b.setAside(r)
	return b, nil
}

func standardised(values []float64) (scale standard.Column, z []float64, err error) {
	scale, err = standard.Describe(values)
	if err != nil {
		return scale, nil, err
	}
	if scale.SD == 0 {
		scale.SD = max(1, math.Abs(scale.Mean))
	} else {
		scale = scale.Recentred(values)
	}
	z = make([]float64, len(values))
	for i, value := range values {
		z[i] = scale.Z(value)
	}
	return scale, z, nil
}

// setAside finds the dependent columns by Gram–Schmidt on the columns of R, which
// have the same lengths and angles as those of the design.
func (b *basis) setAside(r qr.Triangle) {
	width := len(b.z) + 1
	var units, recipes [][]float64 // orthonormal vectors, and the combinations of columns that give them
	var independent [][]float64
	for j := range width {
		rest, recipe := make([]float64, width), make([]float64, width)
		for i := range rest {
			rest[i] = r[i][j]
		}
		recipe[j] = 1
		for range 2 { // the second round removes the rounding errors of the first
			for k, unit := range units {
				along := floats.Dot(unit, rest)
				floats.AddScaled(rest, -along, unit)
				floats.AddScaled(recipe, -along, recipes[k])
			}
		}
		length := floats.Norm(rest, 2)
		if j > 0 && length <= b.rounding(recipe)*math.Sqrt(float64(b.rows)) {
			b.null = append(b.null, recipe)
			continue
		}
		floats.Scale(1/length, rest)
		floats.Scale(1/length, recipe)
		units, recipes = append(units, rest), append(recipes, recipe)
		if j > 0 {
			b.kept, independent = append(b.kept, j-1), append(independent, b.z[j-1])
		}
	}
	b.z = independent
}

// rounding returns the error that a combination of the columns may have in a row.
// It allows for data that were saved with only 15 digits.
func (b *basis) rounding(recipe []float64) float64 {
	sum := 0.0
	for j, scale := range b.scales {
		sum += math.Abs(recipe[j+1]) * (1e-13 + min(1e-6, 16*scale.Rounding()))
	}
	return sum
}

// factorise returns R of the QR factorisation of the design, with row i multiplied
// by √weights[i]. weights may be nil. RᵀR is then the information.
func (b *basis) factorise(ctx context.Context, weights []float64) (qr.Triangle, error) {
	const blockRows = 256
	width := len(b.z) + 1
	parts := make([]qr.Triangle, chunk.Count(b.rows))
	chunk.Each(b.rows, func(piece, lo, hi int) {
		parts[piece] = qr.New(width)
		space, block := make([]float64, width*blockRows), make([][]float64, width)
		for ; lo < hi && ctx.Err() == nil; lo += blockRows {
			n := min(blockRows, hi-lo)
			for j := range block {
				block[j] = space[j*n : (j+1)*n]
			}
			for i := range n {
				block[0][i] = math.Sqrt(orOne(weights, lo+i))
			}
			for j, z := range b.z {
				floats.MulTo(block[j+1], block[0], z[lo:lo+n])
			}
			parts[piece].AddBlock(block)
		}
	})
	for _, part := range parts[1:] {
		for _, row := range part {
			parts[0].AddRow(row)
		}
	}
	return parts[0], ctx.Err()
}

// at returns the contrast for η at a point that has a value for each column of the design.
// It reports false if the rows do not determine η there.
func (b *basis) at(x []float64) (contrast []float64, determined bool) {
	whole := []float64{1}
	for j, scale := range b.scales {
		whole = append(whole, scale.Z(x[j]))
	}
	return b.contrast(whole)
}

// slope returns the contrast for the coefficient of column j, like at.
func (b *basis) slope(j int) (contrast []float64, determined bool) {
	whole := make([]float64, len(b.scales)+1)
	whole[j+1] = 1 / b.scales[j].SD
	return b.contrast(whole)
}

// contrast keeps the entries of the columns in z. A contrast is determined if no null combination moves it.
func (b *basis) contrast(whole []float64) (contrast []float64, determined bool) {
	contrast = []float64{whole[0]}
	for _, j := range b.kept {
		contrast = append(contrast, whole[j+1])
	}
	const noise = 1e-7
	moves := func(null []float64) bool {
		var sum, size float64
		for j, part := range null {
			if math.Abs(part) > noise {
				sum += part * whole[j]
				size += math.Abs(part * whole[j])
			}
		}
		return math.Abs(sum) > noise*(size+math.Abs(whole[0]))
	}
	return contrast, !slices.ContainsFunc(b.null, moves)
}
