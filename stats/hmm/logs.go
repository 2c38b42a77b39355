package hmm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/likelihoodlab/likelihoodlab/stats/internal/em"
)

// logModel holds the logarithms of a model's parameters.
type logModel struct {
	initial    []float64
	transition [][]float64
	emission   [][]float64
	rates      []float64
	// A normal state's log-density is peak − (sharpness·(x − mean))².
	means, peaks, sharpness []float64
}

func (m Model) logs() logModel {
	l := logModel{initial: logsOf(m.Initial), means: m.Means, rates: m.Rates}
	for i, row := range m.Transition {
		l.transition = append(l.transition, logsOf(row))
		if m.categorical() {
			l.emission = append(l.emission, logsOf(m.Emission[i]))
		} else if !m.poisson() {
			l.peaks = append(l.peaks, -(math.Log(2*math.Pi)+math.Log(m.Variances[i]))/2)
			l.sharpness = append(l.sharpness, math.Sqrt(0.5)/math.Sqrt(m.Variances[i]))
		}
	}
	return l
}

func logsOf(p []float64) []float64 {
	logs := make([]float64, len(p))
	for i, v := range p {
		logs[i] = math.Log(v)
	}
	return logs
}

// emit fills dst with each state's log-probability of observation t, less the
// largest, which it returns.
func (l logModel) emit(dst []float64, s Sequence, t int) float64 {
	for k := range dst {
		switch {
		case s.categorical():
			dst[k] = l.emission[k][s.Symbols[t]]
		case s.poisson():
			dst[k] = logPoisson(s.Counts[t], l.rates[k])
		default:
			z := l.sharpness[k] * (s.Values[t] - l.means[k])
			dst[k] = l.peaks[k] - z*z
		}
	}
	return lower(dst)
}

// lower takes the largest of some logs from all of them, and returns it. Done at every
// step, it keeps one outlier's huge log from swallowing the digits of all the others.
func lower(logs []float64) float64 {
	top := slices.Max(logs)
	if !math.IsInf(top, -1) {
		for i := range logs {
			logs[i] -= top
		}
	}
	return top
}

// smoothInLogs is forward–backward by the plain formulas. It is slow, but nothing can
// underflow. It fills the posterior and the expected number of each transition, and
// returns log L, which is −∞ if the sequence is impossible.
func smoothInLogs(posterior, transitions [][]float64, s Sequence, m Model) float64 {
	k, n, l := len(m.Initial), s.Len(), m.logs()
	forward := posterior // log α, until the backward sweep replaces it
	now, emitted, terms := make([]float64, k), make([]float64, k), make([]float64, k)
	logLikelihood := 0.0
	for t := range n {
		logLikelihood += l.emit(emitted, s, t)
		for j := range k {
			now[j] = l.initial[j]
			if t > 0 {
				for i := range k {
					terms[i] = forward[i][t-1] + l.transition[i][j]
				}
				now[j] = floats.LogSumExp(terms)
			}
			now[j] += emitted[j]
		}
		logLikelihood += lower(now)
		if math.IsInf(logLikelihood, -1) {
			return logLikelihood
		}
		for j, v := range now {
			forward[j][t] = v
		}
	}
	logLikelihood += floats.LogSumExp(now)

	ahead := make([]float64, k)              // log of b(t+1)·β(t+1)
	next := em.Rows(make([]float64, k*k), k) // P(state t+1 | state t, sequence)
	backward := make([]float64, k)           // log β(t)
	for i := range transitions {
		clear(transitions[i])
	}
	for t := n - 1; t >= 0; t-- {
		for i := range k {
			if t < n-1 {
				backward[i] = softmax(floats.AddTo(next[i], l.transition[i], ahead))
			}
			now[i] = forward[i][t] + backward[i]
		}
		softmax(now)
		for i, p := range now {
			posterior[i][t] = p
			floats.AddScaled(transitions[i], p, next[i])
		}
		l.emit(emitted, s, t)
		lower(floats.AddTo(ahead, emitted, backward))
	}
	return logLikelihood
}

// softmax turns logs into probabilities, and returns the log of their former sum.
// If that is −∞, they are all 0.
func softmax(logs []float64) float64 {
	top := lower(logs)
	for i, v := range logs {
		logs[i] = math.Exp(v)
	}
	sum := em.Sum(logs)
	if sum > 0 {
		em.Normalise(logs, logs)
	}
	return top + math.Log(sum)
}

// Viterbi returns the most probable path of states, and the log of its joint
// probability with the sequence. Repeated values can make paths tie. Rounding does not
// decide between them: read from the end, the path comes from the higher state.
func Viterbi(s Sequence, m Model) (path []int, logProb float64, err error) {
	m, err = m.checkedFor(s)
	if err != nil {
		return nil, 0, err
	}
	const tie = 1e-12 // the best score is kept at 0, so rounding stays far below this
	k, n, l := len(m.Initial), s.Len(), m.logs()
	best, before := make([]float64, k), make([]float64, k)
	cameFrom := make([]int32, n*k)
	for t := range n {
		best, before = before, best
		logProb += l.emit(best, s, t)
		for j := range best {
			reach := l.initial[j]
			if t > 0 {
				reach = math.Inf(-1)
				for i, score := range before {
					score += l.transition[i][j]
					if score > reach-tie {
						reach, cameFrom[t*k+j] = max(reach, score), int32(i)
					}
				}
			}
			best[j] += reach
		}
		logProb += lower(best)
	}
	if em.CheckFinite(logProb) != nil {
		return nil, 0, errImpossible(s)
	}
	path = make([]int, n)
	path[n-1] = floats.MaxIdx(best)
	for t := n - 1; t > 0; t-- {
		path[t-1] = int(cameFrom[t*k+path[t]])
	}
	return path, logProb, nil
}
