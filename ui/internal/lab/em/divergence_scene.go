package em

import (
	"math"

	"github.com/likelihoodlab/likelihoodlab/stats"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// divergenceView compares the learner's normal, and the best one, with the truth.
type divergenceView struct {
	*lab.Run
	shape       divergenceShape
	truth       stats.NormalMixture
	reverse     bool
	guess, best divergenceScore
	// sample is drawn from the truth, and averages holds the mean of log q over its first n values.
	sample   divergenceSample
	averages []float64
}

// divergenceScore is a normal with the two parts of its cross-entropy, in the chosen direction.
type divergenceScore struct {
	stats.Normal
	entropy, kl float64
}

func (score divergenceScore) expected() float64 { return -score.entropy - score.kl }

type divergenceSample struct {
	values    []float64
	histogram figure.Bars
}

// divergenceTie is the difference below which two values of KL count as the same.
const divergenceTie = 1e-4

func showDivergence(r *lab.Run) (scene lab.Scene) {
	v := divergenceView{Run: r, shape: divergenceShapeOf(r.State), reverse: divergenceReverse.Get(r.State)}
	v.truth = lab.Memo(r, "truth", v.shape, func() stats.NormalMixture {
		truth, _ := stats.NewNormalMixture(v.shape.weights[:], v.shape.humps[:]) // the sliders keep it valid
		return truth
	})
	v.guess = v.score(stats.Normal{Mu: divergenceMean.Get(r.State), Sigma: divergenceSigma.Get(r.State)})
	var lower figure.Figure
	if v.reverse {
		v.best = v.bestReverse()
		lower = v.valleys()
	} else {
		v.best = v.score(v.truth.Closest())
		v.draw()
		lower = v.average()
		scene.Data = func() []table.Column { return []table.Column{{Name: "x", Numbers: v.sample.values}} }
		scene.Terms = func() []table.Column {
			return append(scene.Data(),
				table.Column{Name: v.Say("em.term"), Numbers: figure.Apply(v.sample.values, v.guess.LogProb)},
				table.Column{Name: v.Say("em.divergence.average"), Numbers: v.averages})
		}
	}
	scene.Figures = []figure.Figure{v.densities(), lower, v.bars()}
	scene.Offer(divergenceFit, func(s lab.State) lab.State {
		return divergenceSigma.Set(divergenceMean.Set(s, figure.Tidy(v.best.Mu, 1e-6)), figure.Tidy(v.best.Sigma, 1e-6))
	})
	v.report(&scene)
	v.explain(&scene)
	return scene
}

func (v *divergenceView) score(q stats.Normal) divergenceScore {
	if v.reverse {
		return divergenceScore{q, q.Entropy(), v.truth.ReverseKL(q)}
	}
	return divergenceScore{q, v.truth.Entropy(), v.truth.KL(q)}
}

// bestReverse returns the lowest minimum of KL(q ‖ p), and of equal ones that nearest the guess.
func (v *divergenceView) bestReverse() divergenceScore {
	minima := lab.Memo(v.Run, "minima", v.shape, func() (minima []divergenceScore) {
		for _, start := range []stats.Normal{v.shape.humps[1], v.shape.humps[0], v.truth.Closest()} {
			minima = append(minima, v.score(v.truth.ClosestReverse(start)))
		}
		return minima
	})
	best := minima[0]
	for _, m := range minima[1:] {
		if nearer := math.Abs(m.Mu-v.guess.Mu) < math.Abs(best.Mu-v.guess.Mu)-1e-6; m.kl < best.kl-1e-9 || nearer && m.kl < best.kl+1e-9 {
			best = m
		}
	}
	return best
}

func (v *divergenceView) draw() {
	key := struct {
		divergenceShape
		n    int
		seed uint32
	}{v.shape, divergencePoints.Int(v.State), v.Seed}
	v.sample = lab.Memo(v.Run, "sample", key, func() divergenceSample {
		values := v.truth.Sample(key.n, v.Random(0))
		return divergenceSample{values, figure.Histogram(values, divergenceAxis, 48, figure.Data.Tint(0.2))}
	})
	v.averages = v.guess.RunningLogLikelihood(v.sample.values)
}

// names returns those of the expectation, the entropy and the divergence, in the chosen direction.
func (v *divergenceView) names() (expected, entropy, kl string) {
	if v.reverse {
		return v.Say("em.divergence.expected_p"), v.Say("em.divergence.entropy_q"), "KL(q ‖ p)"
	}
	return v.Say("em.divergence.expected_q"), v.Say("em.divergence.entropy_p"), "KL(p ‖ q)"
}

func (v *divergenceView) report(scene *lab.Scene) {
	expected, entropy, kl := v.names()
	scene.Fact("best_mean", v.best.Mu)
	scene.Fact("best_sigma", v.best.Sigma)
	scene.OldRead(kl, i18n.Fixed(scene.Fact("kl", v.guess.kl), 4), figure.Third)
	scene.OldRead(entropy, i18n.Fixed(scene.Fact("entropy", v.guess.entropy), 4), figure.Data)
	scene.OldRead(expected, i18n.Fixed(scene.Fact("expected", v.guess.expected()), 4), figure.Guess)
	if !v.reverse {
		scene.OldRead(v.Say("em.divergence.average"), i18n.Fixed(scene.Fact("average", v.averages[len(v.averages)-1]), 4), figure.Guess)
	}
	scene.OldRead(v.Say("em.divergence.least"), i18n.Fixed(scene.Fact("best_kl", v.best.kl), 4), figure.Fit)
}

func (v *divergenceView) explain(scene *lab.Scene) {
	best := []any{"mean", i18n.Fixed(v.best.Mu, 3), "sigma", i18n.Digits(v.best.Sigma, 7)}
	arrived := v.guess.kl-v.best.kl < divergenceTie
	scene.Flag("at_best", arrived)
	switch {
	case arrived && v.best.kl < divergenceTie:
		scene.Tell(v.Say("em.divergence.exact"))
	case v.reverse && v.best.Sigma < 0.75*v.truth.Closest().Sigma:
		scene.Tell(v.Say("em.divergence.one_mode", "mean", i18n.Fixed(v.best.Mu, 2), "sigma", i18n.Fixed(v.best.Sigma, 2)))
	case v.reverse:
		scene.Tell(v.Say("em.divergence.no_gap"))
	case arrived:
		scene.Tell(v.Say("em.divergence.at_best", best...))
	case v.guess.kl > v.best.kl+2:
		scene.Tell(v.Say("em.divergence.uncovered"))
	default:
		scene.Tell(v.Say("em.divergence.only_kl"))
	}
}
