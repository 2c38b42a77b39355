package mixture

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/fastmath"
)

const (
	// blockSize rows and their densities fit in the fastest cache.
	blockSize = 256
	// A row whose density is below this share of the highest peak is done in logs.
	faint = 1e-100
)

// problem returns EM for k components on the data. A step is one pass, which finds
// the responsibilities of a block of rows and adds them to the moments at once.
// It is not safe for concurrent use.
func (s *data) problem(k int) em.Problem[*params] {
	d := len(s.columns)
	blocks := make([]*block, chunk.Count(s.n))
	for i := range blocks {
		blocks[i] = newBlock(k, d, s.n)
	}
	total := newMoments(k, d)
	var current *params
	work := func(piece, lo, hi int) {
		b := blocks[piece]
		b.load(current)
		copy(b.moments.pivots, total.pivots)
		for ; lo < hi; lo += blockSize {
			b.logLikelihood += b.expect(s.columns, lo, min(hi, lo+blockSize))
			b.gather()
		}
	}
	pass := func(p *params, pivots []float64) em.Update[*params] {
		current = p
		copy(total.pivots, pivots)
		chunk.Each(s.n, work)
		clear(total.sums)
		logLikelihood := 0.0
		for _, b := range blocks {
			floats.Add(total.sums, b.moments.sums)
			logLikelihood += b.logLikelihood
		}
		update := total.maximise(p, s.kind)
		update.LogLikelihood = logLikelihood
		return update
	}
	return em.Problem[*params]{Rows: s.n, Twins: (*params).twins, Step: func(p *params) em.Update[*params] {
		update := pass(p, p.means)
		if total.cancels() {
			update = pass(p, update.Next.means)
		}
		if update.Next.thin(s.kind) {
			resp, _ := p.responsibilities(s.columns, s.n)
			update.Collapsed = s.refit(update.Next, resp)
		}
		return update
	}}
}

// block is the working memory and the running sums of one piece of the rows.
type block struct {
	p     *params
	top   float64   // the highest log peak
	peaks []float64 // each component's, less top

	n       int
	x       [][]float64 // the rows in hand
	joint   [][]float64 // joint[k][i] · inverse[i] is a responsibility
	inverse []float64
	centred [][]float64 // for three columns or more
	spare   []float64
	point   []float64
	shares  []float64

	moments       moments
	logLikelihood float64
}

func newBlock(k, d, rows int) *block {
	size := min(rows, blockSize)
	lines := em.Rows(make([]float64, (k+d+2)*size), size)
	return &block{
		peaks: make([]float64, k), x: make([][]float64, d), point: make([]float64, d), shares: make([]float64, k),
		joint: lines[:k], centred: lines[k : k+d], inverse: lines[k+d], spare: lines[k+d+1],
		moments: newMoments(k, d),
	}
}

// load begins a pass with the given parameters.
func (b *block) load(p *params) {
	b.p, b.logLikelihood = p, 0
	clear(b.moments.sums)
	for c := range b.peaks {
		b.peaks[c] = p.logPeak(c)
	}
	b.top = floats.Max(b.peaks)
	floats.AddConst(-b.top, b.peaks)
}

// expect is the E-step for rows [lo, hi). It returns their log-likelihood.
func (b *block) expect(columns [][]float64, lo, hi int) float64 {
	b.n = hi - lo
	for j, column := range columns {
		b.x[j] = column[lo:hi]
	}
	total := b.inverse[:b.n]
	clear(total)
	for c, peak := range b.peaks {
		joint, mean, w := b.joint[c][:b.n], b.p.mean(c), b.p.whitener(c)
		switch len(mean) {
		case 1:
			logJoint1(joint, b.x[0], peak, mean[0], w[0])
		case 2:
			logJoint2(joint, b.x[0], b.x[1], peak, mean, w)
		default:
			b.logJointAny(joint, peak, mean, w)
		}
		fastmath.Exp(joint)
		floats.Add(total, joint)
	}
	logLikelihood := float64(b.n) * b.top
	for i, sum := range total {
		if sum < faint {
			logLikelihood += b.p.posterior(b.shares, row(b.point, b.x, i)) - b.top
			for c, share := range b.shares {
				b.joint[c][i] = share
			}
			total[i] = 1
		} else {
			total[i] = 1 / sum
		}
	}
	return logLikelihood - fastmath.SumLog(total)
}

// gather adds the rows in hand to the moments.
func (b *block) gather() {
	d, inverse := b.p.d, b.inverse[:b.n]
	for c, joint := range b.joint {
		sums, pivot := b.moments.of(c), b.moments.pivots[c*d:][:d]
		switch d {
		case 1:
			gather1(sums, joint, inverse, b.x[0], pivot[0])
		case 2:
			gather2(sums, joint, inverse, b.x[0], b.x[1], pivot)
		default:
			b.gatherAny(sums, joint[:b.n], pivot)
		}
	}
}

func logJoint1(joint, x []float64, peak, mean, w float64) {
	w /= math.Sqrt2
	x = x[:len(joint)]
	for i := range joint {
		z := w * (x[i] - mean)
		joint[i] = peak - z*z
	}
}

func logJoint2(joint, x, y []float64, peak float64, mean, w []float64) {
	mx, my := mean[0], mean[1]
	w0, w1, w2, w3 := w[0]/math.Sqrt2, w[1]/math.Sqrt2, w[2]/math.Sqrt2, w[3]/math.Sqrt2
	x, y = x[:len(joint)], y[:len(joint)]
	for i := range joint {
		u, v := x[i]-mx, y[i]-my
		a, b := w0*u+w1*v, w2*u+w3*v
		joint[i] = peak - (a*a + b*b)
	}
}

func gather1(sums, joint, inverse, x []float64, pivot float64) {
	var mass, su, suu float64
	joint, x = joint[:len(inverse)], x[:len(inverse)]
	for i, scale := range inverse {
		r, u := joint[i]*scale, x[i]-pivot
		mass += r
		su += r * u
		suu += r * u * u
	}
	for i, v := range [...]float64{mass, su, suu} {
		sums[i] += v
	}
}

func gather2(sums, joint, inverse, x, y, pivot []float64) {
	var mass, su, sv, suu, suv, svv float64
	px, py := pivot[0], pivot[1]
	joint, x, y = joint[:len(inverse)], x[:len(inverse)], y[:len(inverse)]
	for i, scale := range inverse {
		r, u, v := joint[i]*scale, x[i]-px, y[i]-py
		ru, rv := r*u, r*v
		mass += r
		su += ru
		sv += rv
		suu += ru * u
		suv += ru * v
		svv += rv * v
	}
	for i, v := range [...]float64{mass, su, sv, suu, 0, suv, svv} {
		sums[i] += v
	}
}

func (b *block) centre(on []float64) {
	for j, x := range b.x {
		centred, origin := b.centred[j][:len(x)], on[j]
		for i, v := range x {
			centred[i] = v - origin
		}
	}
}

func (b *block) logJointAny(joint []float64, peak float64, mean, w []float64) {
	b.centre(mean)
	for i := range joint {
		joint[i] = peak
	}
	z := b.spare[:len(joint)]
	for a := range mean {
		clear(z)
		for j, factor := range w[a*len(mean):][:len(mean)] {
			if factor != 0 { // W is mostly triangular or diagonal
				floats.AddScaled(z, factor, b.centred[j][:b.n])
			}
		}
		for i, v := range z {
			joint[i] -= v * v / 2
		}
	}
}

func (b *block) gatherAny(sums, joint, pivot []float64) {
	b.centre(pivot)
	d, weighted := len(pivot), b.spare[:b.n]
	floats.Mul(joint, b.inverse[:b.n])
	sums[0] += floats.Sum(joint)
	for a := range d {
		floats.MulTo(weighted, joint, b.centred[a][:b.n])
		sums[1+a] += floats.Sum(weighted)
		for j := range a + 1 {
			sums[1+d+a*d+j] += floats.Dot(weighted, b.centred[j][:b.n])
		}
	}
}
