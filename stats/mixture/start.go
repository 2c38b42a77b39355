package mixture

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// Start returns a start for [Run] as [StartAt] does, with means picked from the rows
// by k-means++: each with a chance in proportion to its squared distance from the
// means so far.
func Start(x [][]float64, components int, kind Covariance, seed uint64) (Model, error) {
	s, err := standardise(x, components, kind)
	if err != nil {
		return Model{}, err
	}
	means := s.spreadMeans(components, slices.Repeat([]float64{1}, len(x)), newRand(seed))
	return s.model(s.broadStart(means), nil), nil
}

// StartAt returns a start for [Run] with the given means (K × d), equal weights, and
// for every component the variances of the data over K.
func StartAt(x, means [][]float64, kind Covariance) (Model, error) {
	s, err := standardise(x, len(means), kind)
	if err != nil {
		return Model{}, err
	}
	m := s.model(s.broadStart(make([]float64, len(means)*len(x))), nil)
	for c, mean := range means {
		if err := cmp.Or(em.CheckLength("means", len(mean), len(x)), em.CheckFinite(mean...)); err != nil {
			return Model{}, err
		}
		copy(m.Means[c], mean)
	}
	return m, nil
}

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x6d6978)) }

func (s *data) broadStart(means []float64) *params {
	d := len(s.columns)
	p := newParams(len(means)/d, d)
	copy(p.means, means)
	for c := range p.k {
		p.weights[c] = 1 / float64(p.k)
		for a := range d {
			p.covariance(c)[a*d+a] = 1 / float64(p.k)
		}
		p.constrain(c)
	}
	return p
}

// start returns the i-th start of a search. Four sorts take turns, since each finds
// optima that the others miss.
func (s *data) start(k, i int, rng *rand.Rand) *params {
	metric := slices.Repeat([]float64{1}, len(s.columns))
	switch i % 4 {
	case 0: // k-means
		return s.clusterStart(s.spreadMeans(k, metric, rng), metric, 10)
	case 1: // k-means in which some columns count for more
		for j := range metric {
			metric[j] = math.Exp(3 * rng.NormFloat64())
		}
		return s.clusterStart(s.spreadMeans(k, metric, rng), metric, 10)
	case 2: // the cells around random rows, which may be small
		return s.clusterStart(s.randomMeans(k, rng), metric, 1)
	default: // broad components, which may end one inside another
		return s.broadStart(s.randomMeans(k, rng))
	}
}

// vary moves one component to a random row, with a shrunken copy of any one's covariance.
func (s *data) vary(from *params, rng *rand.Rand) *params {
	p := newParams(from.k, from.d)
	copy(p.weights, from.weights)
	copy(p.means, from.means)
	copy(p.covariances, from.covariances)
	moved, shrink := rng.IntN(p.k), math.Exp(-3*rng.Float64())
	row(p.mean(moved), s.columns, rng.IntN(s.n))
	if s.kind != Tied {
		floats.ScaleTo(p.covariance(moved), shrink, from.covariance(rng.IntN(p.k)))
	}
	p.weights[moved] = shrink / float64(p.k)
	em.Normalise(p.weights, p.weights)
	for c := range p.k {
		p.constrain(c)
	}
	return p
}

// randomMeans picks rows with equal chance, but no place twice: EM never parts twins.
func (s *data) randomMeans(k int, rng *rand.Rand) []float64 {
	const samePlace = 1e-12 // a squared distance
	return s.pickMeans(k, slices.Repeat([]float64{1}, len(s.columns)), samePlace, rng)
}

// spreadMeans is the seeding of k-means++ (Arthur and Vassilvitskii 2007).
func (s *data) spreadMeans(k int, metric []float64, rng *rand.Rand) []float64 {
	return s.pickMeans(k, metric, math.MaxFloat64, rng)
}

// pickMeans picks each row with a chance in proportion to its squared distance from the
// means so far, counted up to limit.
func (s *data) pickMeans(k int, metric []float64, limit float64, rng *rand.Rand) []float64 {
	d := len(s.columns)
	means := make([]float64, k*d)
	nearest, distances := slices.Repeat([]float64{limit}, s.n), make([]float64, s.n)
	pick := rng.IntN(s.n)
	for c := range k {
		s.distances(distances, row(means[c*d:], s.columns, pick), metric)
		for i, v := range distances {
			nearest[i] = min(nearest[i], v)
		}
		pick = em.Pick(nearest, rng.Float64())
	}
	return means
}

// distances fills dst with each row's squared distance from a point, in which column
// j counts metric[j] times.
func (s *data) distances(dst, point, metric []float64) {
	clear(dst)
	for j, column := range s.columns {
		weight, origin := metric[j], point[j]
		for i, v := range column {
			dst[i] += weight * (v - origin) * (v - origin)
		}
	}
}

// clusterStart runs some rounds of k-means, and fits a component to each cluster.
func (s *data) clusterStart(means, metric []float64, rounds int) *params {
	broad := s.broadStart(means)
	members := em.Rows(make([]float64, broad.k*s.n), s.n) // 0 or 1
	labels, nearest, distances := make([]int, s.n), make([]float64, s.n), make([]float64, s.n)
	for range rounds {
		for c := range members {
			clear(members[c])
			s.distances(distances, broad.mean(c), metric)
			for i, v := range distances {
				// Rounded data have ties, which rounding error must not decide.
				if c == 0 || v < nearest[i]*(1-1e-6) {
					labels[i], nearest[i] = c, v
				}
			}
		}
		for i, c := range labels {
			members[c][i] = 1
		}
		for c, member := range members {
			if size := floats.Sum(member); size > 0 {
				for j, column := range s.columns {
					broad.mean(c)[j] = floats.Dot(member, column) / size
				}
			}
		}
	}
	// Each cluster gets one more row, of the pooled scatter, so that none begins
	// empty or collapsed.
	m := s.weightedMoments(members)
	copy(m.pivots, broad.means)
	pooled := make([]float64, len(m.of(0)))
	for c := range members {
		floats.AddScaled(pooled, 1/float64(s.n), m.of(c))
	}
	for c := range members {
		floats.Add(m.of(c), pooled)
	}
	return m.maximise(broad, s.kind).Next
}
