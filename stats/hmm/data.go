package hmm

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// maxAlphabet bounds the memory of a model whose symbols are taken from the data.
const maxAlphabet = 10_000

// data is a sequence whose values are in standard units, (x − centre) / scale. All
// fitting is done in them, so that no result depends on the original ones.
type data struct {
	Sequence
	alphabet      int
	centre, scale float64
	// typical holds up to a thousand of the values, sorted.
	typical []float64
}

// standardise checks that k states can be fitted to the sequence, and converts it.
func standardise(s Sequence, k int) (data, error) {
	if err := cmp.Or(em.CheckSize("states", k, s.Len()), s.check(maxAlphabet)); err != nil {
		return data{}, err
	}
	if s.categorical() {
		return data{Sequence: s, alphabet: slices.Max(s.Symbols) + 1, scale: 1}, nil
	}
	if s.poisson() {
		return data{Sequence: s, scale: 1, typical: typicalOf(s.Counts)}, nil
	}
	if floats.Min(s.Values) == floats.Max(s.Values) {
		return data{}, &stats.ConstantError{}
	}
	d := data{Sequence: Sequence{Values: slices.Clone(s.Values)}, typical: typicalOf(s.Values)}
	d.centre = d.typical[len(d.typical)/2]
	deviations := make([]float64, len(d.typical))
	for i, v := range d.typical {
		deviations[i] = math.Abs(v - d.centre)
	}
	slices.Sort(deviations)
	d.scale = deviations[len(deviations)/2]
	if d.scale == 0 { // most values are equal
		d.scale = stat.PopStdDev(s.Values, nil)
	}
	// Variances from the floor upwards must be representable.
	if reach := floats.Max(s.Values) - floats.Min(s.Values); !(d.scale > 1e-145 && reach < 1e150*min(1, d.scale)) {
		return data{}, stats.ErrNotFinite
	}
	for _, values := range [][]float64{d.Values, d.typical} {
		floats.AddConst(-d.centre, values)
		floats.Scale(1/d.scale, values)
	}
	return d, nil
}

// newModel returns a model of zeros with the emissions that suit the data.
func (d data) newModel(k int) Model {
	if d.poisson() {
		return newPoissonModel(k)
	}
	return newModel(k, d.alphabet)
}

// excerpt joins some evenly spaced stretches of the sequence.
func (d data) excerpt(stretches, length int) Sequence {
	var s Sequence
	for i := range stretches {
		from := i * (d.Len() - length) / (stretches - 1)
		switch {
		case d.categorical():
			s.Symbols = append(s.Symbols, d.Symbols[from:from+length]...)
		case d.poisson():
			s.Counts = append(s.Counts, d.Counts[from:from+length]...)
		default:
			s.Values = append(s.Values, d.Values[from:from+length]...)
		}
	}
	return s
}

// standard converts a model in place to standard units, and raises it to the variance floor.
func (d data) standard(m Model) Model {
	for k := range m.Means {
		m.Means[k] = (m.Means[k] - d.centre) / d.scale
		m.Variances[k] = max(varianceFloor, m.Variances[k]/(d.scale*d.scale))
	}
	return m
}

// original converts a model in place to the original units.
func (d data) original(m Model) Model {
	for k := range m.Means {
		m.Means[k] = d.centre + d.scale*m.Means[k]
		m.Variances[k] *= d.scale * d.scale
	}
	return m
}

// typicalOf returns up to a thousand evenly spaced values, sorted.
func typicalOf(values []float64) []float64 {
	typical := make([]float64, min(len(values), 1000))
	for i := range typical {
		typical[i] = values[i*len(values)/len(typical)]
	}
	slices.Sort(typical)
	return typical
}
