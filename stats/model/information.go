package model

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// mostIntegratedRows is the most different distributions whose information is found by integration.
const mostIntegratedRows = 20_000

// informationFunction returns the expected information, or nil if the model has none. That of
// censored data depends on when the other rows would have been censored, which is not known.
func (m *bound) informationFunction() func(theta []float64, directions [][]float64) []float64 {
	add := m.addFamilyInformation
	if m.law.parts != nil || m.law.truncated() {
		add = m.addIntegratedInformation
		if m.law.varies && m.data.rows > mostIntegratedRows {
			return nil
		}
	}
	if m.data.events != nil {
		return nil
	}
	return func(theta []float64, directions [][]float64) []float64 {
		if directions == nil {
			directions = make([][]float64, len(theta))
			for j := range directions {
				directions[j] = make([]float64, len(theta))
				directions[j][j] = 1
			}
		}
		total := make([]float64, len(directions)*len(directions))
		add(total, theta, directions)
		return total
	}
}

// addOuter adds weight·u·vᵀ. A derivative of 0 adds nothing, even where the weight does not exist.
func addOuter(total []float64, weight float64, u, v []float64) {
	for k, x := range u {
		row := total[k*len(v) : (k+1)*len(v)]
		if x != 0 && finite(weight) {
			floats.AddScaled(row, weight*x, v)
			continue
		}
		for l, y := range v {
			if x != 0 && y != 0 {
				row[l] += weight * x * y
			}
		}
	}
}

// addFamilyInformation adds Jᵀ·I·J for each row, where I is the family's own and J holds the slopes of its arguments.
func (m *bound) addFamilyInformation(total, theta []float64, directions [][]float64) {
	b := m.text.newBuilder(m.data)
	l := b.law()
	var last dist.Args
	var information [3][3]float64
	b.EachRow(theta, directions, l.args, func(row int, values []float64, slopes [][]float64) {
		var args dist.Args
		copy(args[:], values)
		if row == 0 || args != last {
			last, information = args, l.family.Information(args)
		}
		weight := m.data.weight(row)
		for j := 0; j < len(slopes) && weight > 0; j++ {
			for k := range slopes {
				addOuter(total, weight*information[j][k], slopes[j], slopes[k])
			}
		}
	})
}

// addIntegratedInformation adds the mean square of the score over the values that each row could have had.
func (m *bound) addIntegratedInformation(total, theta []float64, directions [][]float64) {
	const batch = 50_000
	distributions := m.law.distributions(theta)
	if !m.law.varies {
		distributions = distributions[:1]
	}
	var rows []int
	var values, weights []float64
	for row, d := range distributions {
		weight := m.data.weight(row)
		if !m.law.varies {
			weight = m.problem.N
		}
		d.integrate(func(y, probability float64) {
			if weight*probability != 0 {
				rows, values, weights = append(rows, row), append(values, y), append(weights, weight*probability)
			}
		})
		if len(rows) == 0 || len(rows) < batch && row < len(distributions)-1 {
			continue
		}
		possible := &bound{text: m.text, data: m.data.subset(rows, nil)}
		possible.data.response = slices.Clone(values)
		possible.scores(theta, directions, func(k int, score []float64) { addOuter(total, weights[k], score, score) })
		rows, values, weights = rows[:0], values[:0], weights[:0]
	}
}
