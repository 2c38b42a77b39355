package divergence

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// view compares the learner's normal, and the best one, with the truth.
type view struct {
	*lab.Run
	shape       shape
	truth       stats.NormalMixture
	reverse     bool
	guess, best score
	// sample is drawn from the truth, and averages holds the mean of log q over its first n values.
	sample   sample
	averages []float64
}

// score is a normal with the two parts of its cross-entropy, in the chosen direction.
type score struct {
	stats.Normal
	entropy, kl float64
}

func (s score) expected() float64 { return -s.entropy - s.kl }

type sample struct {
	values    []float64
	histogram figure.Bars
}

// tie is the difference below which two values of KL count as the same.
const tie = 1e-4

func show(r *lab.Run) (scene lab.Scene) {
	v := view{Run: r, shape: shapeOf(r.State), reverse: reverse.Get(r.State)}
	v.truth = lab.Memo(r, "truth", v.shape, func() stats.NormalMixture {
		truth, _ := stats.NewNormalMixture(v.shape.weights[:], v.shape.humps[:]) // the sliders keep it valid
		return truth
	})
	v.guess = v.score(stats.Normal{Mu: mean.Get(r.State), Sigma: sigma.Get(r.State)})
	if v.reverse {
		v.best = v.bestReverse()
		scene.Add(densitiesFigure, v.densities())
		scene.Add(valleysFigure, v.valleys())
	} else {
		v.best = v.score(v.truth.Closest())
		v.takeSample()
		scene.Add(densitiesFigure, v.densities())
		scene.Add(averageFigure, v.average())
		scene.Data, scene.Terms = v.dataSheet, v.termSheet
	}
	scene.Add(barsFigure, v.bars())
	scene.Offer(fit, func(s lab.State) lab.State {
		s = mean.Set(s, figure.Tidy(v.best.Mu, 1e-4))
		return sigma.Set(s, figure.Tidy(v.best.Sigma, 1e-4))
	})
	v.report(&scene)
	v.explain(&scene)
	if r.WantsEstimates {
		scene.Estimates = v.estimates()
	}
	return scene
}

func (v *view) score(q stats.Normal) score {
	if v.reverse {
		return score{q, q.Entropy(), v.truth.ReverseKL(q)}
	}
	return score{q, v.truth.Entropy(), v.truth.KL(q)}
}

// bestReverse returns the lowest minimum of KL(q ‖ p), and of equal ones that nearest the guess.
func (v *view) bestReverse() score {
	minima := lab.Memo(v.Run, "minima", v.shape, func() (minima []score) {
		for _, start := range []stats.Normal{v.shape.humps[1], v.shape.humps[0], v.truth.Closest()} {
			minima = append(minima, v.score(v.truth.ClosestReverse(start)))
		}
		return minima
	})
	best := minima[0]
	for _, m := range minima[1:] {
		lower, noHigher := m.kl < best.kl-1e-9, m.kl < best.kl+1e-9
		nearer := math.Abs(m.Mu-v.guess.Mu) < math.Abs(best.Mu-v.guess.Mu)-1e-6
		if lower || noHigher && nearer {
			best = m
		}
	}
	return best
}

func (v *view) takeSample() {
	key := struct {
		shape
		n    int
		seed uint32
	}{v.shape, points.Int(v.State), v.Seed}
	v.sample = lab.Memo(v.Run, "sample", key, func() sample {
		values := v.truth.Sample(key.n, v.Random(0))
		return sample{values, figure.Histogram(values, xAxis, 48, figure.Data.Tint(0.2))}
	})
	v.averages = v.guess.RunningLogLikelihood(v.sample.values)
}

// names returns those of the expectation, the entropy and the divergence, in the chosen direction.
func (v *view) names() (expected, entropy, kl string) {
	if v.reverse {
		return v.Say("em.divergence.expected_p"), v.Say("em.divergence.entropy_q"), "KL(q ‖ p)"
	}
	return v.Say("em.divergence.expected_q"), v.Say("em.divergence.entropy_p"), "KL(p ‖ q)"
}

func (v *view) isAtBest() bool { return v.guess.kl-v.best.kl < tie }

func (v *view) report(scene *lab.Scene) {
	scene.Record(klFact, v.guess.kl)
	scene.Record(entropyFact, v.guess.entropy)
	scene.Record(expectedFact, v.guess.expected())
	scene.Record(bestKLFact, v.best.kl)
	scene.Record(bestMeanFact, v.best.Mu)
	scene.Record(bestSigmaFact, v.best.Sigma)
	scene.RecordFlag(atBestFact, v.isAtBest())

	expected, entropy, kl := v.names()
	scene.ReadAs(klReadout, kl, i18n.Fixed(v.guess.kl, 4))
	scene.ReadAs(entropyReadout, entropy, i18n.Fixed(v.guess.entropy, 4))
	scene.ReadAs(expectedReadout, expected, i18n.Fixed(v.guess.expected(), 4))
	if !v.reverse {
		average := v.averages[len(v.averages)-1]
		scene.Record(averageFact, average)
		scene.Read(averageReadout, i18n.Fixed(average, 4))
	}
	scene.Read(bestKLReadout, i18n.Fixed(v.best.kl, 4))
}

func (v *view) explain(scene *lab.Scene) {
	switch {
	case v.isAtBest() && v.best.kl < tie:
		scene.Tell(v.Say("em.divergence.exact"))
	case v.reverse && !v.Shows(bestLayer):
		scene.Tell(v.Say("em.divergence.reversed"))
	case v.reverse && v.best.Sigma < 0.75*v.truth.Closest().Sigma:
		scene.Tell(v.Say("em.divergence.one_mode",
			"mean", i18n.Fixed(v.best.Mu, 2), "sigma", i18n.Fixed(v.best.Sigma, 2)))
	case v.reverse:
		scene.Tell(v.Say("em.divergence.no_gap"))
	case v.isAtBest():
		scene.Tell(v.Say("em.divergence.at_best",
			"mean", i18n.Fixed(v.best.Mu, 3), "sigma", i18n.Fixed(v.best.Sigma, 3)))
	case v.guess.kl > v.best.kl+2:
		scene.Tell(v.Say("em.divergence.uncovered"))
	default:
		scene.Tell(v.Say("em.divergence.only_kl"))
	}
}

func (v *view) dataSheet() []table.Column {
	return []table.Column{{Name: "x", Numbers: v.sample.values}}
}

func (v *view) termSheet() []table.Column {
	return append(v.dataSheet(),
		table.Column{Name: v.Say("em.term"), Numbers: figure.Apply(v.sample.values, v.guess.LogProb)},
		table.Column{Name: v.Say("em.divergence.average"), Numbers: v.averages})
}
