package hmm

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/chunk"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
	"github.com/likelihoodlab/likelihoodlab/stats/internal/fastmath"
)

// Posterior returns posterior[k][t] = P(state k at time t | the whole sequence), and
// the log-likelihood of the model.
func Posterior(s Sequence, m Model) (posterior [][]float64, logLikelihood float64, err error) {
	m, err = m.checkedFor(s)
	if err != nil {
		return nil, 0, err
	}
	w := newSmoother(s, len(m.Initial))
	logLikelihood = w.smooth(m)
	if em.CheckFinite(logLikelihood) != nil {
		return nil, 0, errImpossible(s)
	}
	return w.posterior, logLikelihood, nil
}

// Plain products are fast, but drop a path whose share underflows, and with zeros in
// the transition matrix that path may be the best in the end. The bounds below keep
// what is dropped under 1e-28 of what is kept. Where they fail, the work is done in logs.
const (
	faintEmission = 1e-50  // an observation this unlikely in every state is rescaled
	rescaleBelow  = 1e-20  // so is a sweep's vector, when its sum falls this low
	leastSum      = 1e-120 // of a sweep's vector, before rescaling
	leastBackward = 1e-140 // of any state's β
)

// blockSize rows of every state fit in the fastest cache.
const blockSize = 256

// smoother is the working memory of forward–backward. Its matrices are [state][time].
type smoother struct {
	s           Sequence
	k, n        int
	posterior   [][]float64 // the result
	transitions [][]float64 // the result: the expected number of each

	// Each column of these has a scale of its own. There are at least three rows.
	emitted  [][]float64 // b
	forward  [][]float64 // α, in the memory of the posterior
	backward [][]float64 // b·β
	pieces   []piece
	levels   countLevels
}

// piece holds the partial results of one stretch of time.
type piece struct {
	logScale    float64
	transitions []float64
	spare       [][]float64
}

func newSmoother(s Sequence, k int) *smoother {
	n := s.Len()
	matrix := func(rows, width int) [][]float64 { return em.Rows(make([]float64, rows*width), width) }
	w := &smoother{
		s: s, k: k, n: n, transitions: matrix(k, k), pieces: make([]piece, chunk.Count(n)),
		emitted: matrix(max(k, 3), n), forward: matrix(max(k, 3), n), backward: matrix(max(k, 3), n),
	}
	w.posterior, w.levels = w.forward[:k:k], levelsOf(s.Counts)
	for i := range w.pieces {
		w.pieces[i] = piece{transitions: make([]float64, k*k), spare: matrix(k+1, min(n, blockSize))}
	}
	return w
}

// smooth is the E-step. It returns log L.
func (w *smoother) smooth(m Model) float64 {
	if logLikelihood, ok := w.smoothScaled(m); ok {
		return logLikelihood
	}
	return smoothInLogs(w.posterior, w.transitions, w.s, m)
}

func (w *smoother) smoothScaled(m Model) (logLikelihood float64, ok bool) {
	l := m.logs()
	if w.s.poisson() {
		w.pieces[0].logScale = w.emitCounts(l)
	} else {
		chunk.Each(w.n, func(i, lo, hi int) { w.emit(&w.pieces[i], m, l, lo, hi) })
	}

	// Neither sweep needs the other, so on long sequences they run side by side.
	var (
		other      sync.WaitGroup
		backwardOK bool
	)
	back := func() {
		_, backwardOK = sweep(w.backward, w.emitted, m.Transition, slices.Repeat([]float64{1}, w.k), false)
	}
	if len(w.pieces) > 1 {
		other.Go(back)
	} else {
		back()
	}
	logLikelihood, ok = sweep(w.forward, w.emitted, m.Transition, m.Initial, true)
	other.Wait()
	if !ok || !backwardOK {
		return 0, false
	}

	var failed atomic.Bool
	chunk.Each(w.n, func(i, lo, hi int) {
		clear(w.pieces[i].transitions)
		for ; lo < hi; lo += blockSize {
			if !w.combine(&w.pieces[i], m.Transition, lo, min(hi, lo+blockSize)) {
				failed.Store(true)
			}
		}
	})
	for i, row := range w.transitions {
		clear(row)
		for _, p := range w.pieces {
			floats.Add(row, p.transitions[i*w.k:][:w.k])
		}
		floats.Mul(row, m.Transition[i])
	}
	for _, p := range w.pieces {
		logLikelihood += p.logScale
	}
	return logLikelihood, !failed.Load()
}

// emit fills the emission probabilities of times [lo, hi), scaled to at most 1.
func (w *smoother) emit(p *piece, m Model, l logModel, lo, hi int) {
	if w.s.categorical() {
		for k, chances := range m.Emission {
			emitted := w.emitted[k][lo:hi]
			for t, symbol := range w.s.Symbols[lo:hi] {
				emitted[t] = chances[symbol]
			}
		}
		return
	}
	top := slices.Max(l.peaks)
	p.logScale = float64(hi-lo) * top
	for ; lo < hi; lo += blockSize {
		values := w.s.Values[lo:min(hi, lo+blockSize)]
		total := p.spare[0][:len(values)]
		clear(total)
		for k, mean := range l.means {
			emitted, peak, sharpness := w.emitted[k][lo:][:len(values)], l.peaks[k]-top, l.sharpness[k]
			for t, v := range values {
				z := sharpness * (v - mean)
				emitted[t] = peak - z*z
			}
			fastmath.Exp(emitted)
			floats.Add(total, emitted)
		}
		for t, sum := range total {
			if sum < faintEmission {
				logs := p.transitions[:w.k] // not yet in use
				p.logScale += l.emit(logs, w.s, lo+t) - top
				for k, v := range logs {
					w.emitted[k][lo+t] = math.Exp(v)
				}
			}
		}
	}
}

// combine turns α into the posterior α·β/Z over times [lo, hi), and adds α(t)·bβ(t+1)/Z
// to the piece's transitions. It reports whether that was accurate.
func (w *smoother) combine(p *piece, transition [][]float64, lo, hi int) bool {
	size, moves := hi-lo, min(hi, w.n-1)-lo // nothing follows the last time
	scale := p.spare[w.k][:size]
	clear(scale)
	for i, row := range transition {
		beta := p.spare[i][:size]
		beta[size-1] = 1
		floats.ScaleTo(beta[:moves], row[0], w.backward[0][lo+1:][:moves])
		for j := 1; j < w.k; j++ {
			floats.AddScaled(beta[:moves], row[j], w.backward[j][lo+1:][:moves])
		}
		for t, alpha := range w.forward[i][lo:][:size] {
			if beta[t] < leastBackward {
				return false
			}
			scale[t] += alpha * beta[t]
		}
	}
	for t, z := range scale {
		scale[t] = 1 / z
	}
	for i := range transition {
		alpha := w.forward[i][lo:hi]
		floats.Mul(alpha, scale)
		for j := range w.k {
			p.transitions[i*w.k+j] += floats.Dot(alpha[:moves], w.backward[j][lo+1:][:moves])
		}
		floats.Mul(alpha, p.spare[i][:size])
	}
	return true
}
