package glm

import (
	"errors"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/glm"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// tell sets the notice to the most pressing thing that can be said.
func (v view) tell() {
	doubts, coded := v.doubts(), v.codedPredictor()
	switch {
	case v.keptErr != nil:
		v.scene.Warn(v.Say("regression.glm.kept_failed", "cause", v.keptErr))
	case v.compares() && comparing.Get(v.State):
		v.tellComparison()
	case doubts != nil:
		v.scene.Warn(doubts[0])
	case coded != "":
		v.scene.Tell(v.Say("regression.glm.maybe_codes", "column", coded))
		offerFactor(v.scene, coded)
	default:
		v.scene.Tell(v.interpretation())
	}
}

// doubts says why some numbers do not exist, or are not to be trusted.
func (v view) doubts() []string {
	type key struct {
		fit  *glm.Model
		lang i18n.Language
	}
	fit := v.current.fit
	notes := lab.Memo(v.Run, "notes", key{fit, v.Lang}, func() []string {
		return explain.GLMNotes(v.Lang, fit, v.current.design.Data)
	})
	for k, ends := range v.intervals {
		if ends.failed {
			notes = append(slices.Clip(notes), v.Say("glm.note.no_interval", "term", explain.TermName(v.Lang, fit, k)))
		}
	}
	return notes
}

// codedPredictor names a predictor whose numbers look like the codes of categories, or none.
func (v view) codedPredictor() string {
	return lab.Memo(v.Run, "coded", v.current.fit, func() string {
		for _, p := range v.current.design.Data.Predictors {
			if p.Levels == nil && looksCoded(p.Values) {
				return p.Name
			}
		}
		return ""
	})
}

// looksCoded reports whether the values are three to six of the smallest whole numbers, each many times over.
func looksCoded(values []float64) bool {
	const mostCodes, repeats = 6, 5
	seen := map[float64]bool{}
	for _, x := range values {
		if x < 0 || x > mostCodes || x != math.Floor(x) {
			return false
		}
		seen[x] = true
	}
	return len(seen) >= 3 && len(values) >= repeats*len(seen)
}

func (v view) tellComparison() {
	text := v.comparisonText()
	if v.unshared > 0 {
		text += " " + v.Say("regression.glm.unshared", "count", v.unshared)
	}
	switch {
	case v.differences() == nil:
		v.scene.Tell(v.Say("regression.glm.now_change"))
	case v.current.fit.Exact || v.kept.fit.Exact:
		v.scene.Warn(v.Say("fit.exact"))
	case v.current.fit.Separated || v.kept.fit.Separated:
		v.scene.Warn(text + " " + v.Say("regression.glm.separated_doubt"))
	case v.overdispersed():
		v.scene.Warn(text + " " + v.Say("regression.glm.spread_doubt"))
	default:
		v.scene.Tell(text)
	}
}

// overdispersed reports whether the counts vary more than even the better of the two models allows.
func (v view) overdispersed() bool {
	better := v.current
	if v.kept.fit.LogLikelihood > better.fit.LogLikelihood {
		better = v.kept
	}
	return explain.IsOverdispersed(better.fit, better.design.Data)
}

func (v view) comparisonText() string {
	if errors.Is(v.testErr, glm.ErrNotNested) {
		change := v.current.fit.Summary().AIC() - v.kept.fit.Summary().AIC()
		key := "regression.glm.not_nested.close"
		switch {
		case change <= -2:
			key = "regression.glm.not_nested.current"
		case change >= 2:
			key = "regression.glm.not_nested.kept"
		}
		return v.Say(key, "gap", score(math.Abs(change)))
	}
	if v.testErr != nil {
		return v.Explain(v.testErr, nil)
	}
	p := "= " + pValue(v.test.P)
	if v.test.P < leastP {
		p = pValue(v.test.P)
	}
	key := "regression.glm.test.chi_square"
	if v.hasFamily(glm.Normal) {
		key = "regression.glm.test.exact"
	}
	test := v.Say(key, "statistic", score(v.test.Statistic), "df", v.test.DF, "p", p)
	size := i18n.Short(100 * (1 - v.Level()))
	if v.test.P < 1-v.Level() {
		return test + " " + v.Say("regression.glm.test.rejected", "size", size)
	}
	return test + " " + v.Say("regression.glm.test.not_rejected", "size", size)
}

// effectKeys say what a coefficient does, by the meaning of its exponential.
var effectKeys = map[glm.Options]string{
	{Family: glm.Normal}:                      "regression.glm.effect.mean",
	{Family: glm.Poisson}:                     "regression.glm.effect.rate",
	{Family: glm.Binomial, Link: glm.Logit}:   "regression.glm.effect.odds",
	{Family: glm.Binomial, Link: glm.Probit}:  "regression.glm.effect.probit",
	{Family: glm.Binomial, Link: glm.CLogLog}: "regression.glm.effect.hazard",
}

// interpretation puts into words the coefficient of the predictor on the horizontal axis, or of its last level.
func (v view) interpretation() string {
	m := v.current
	chosen := slices.Index(m.spec.Predictors.Columns, alongColumn(v.State))
	if chosen < 0 {
		return v.Say("regression.glm.tick_predictors")
	}
	index := 0
	for _, p := range m.design.Data.Predictors[:chosen+1] {
		index += len(p.Terms())
	}
	p, estimate := withIndicatorLevels(m.design.Data.Predictors[chosen]), m.fit.Terms[index].Estimate
	step := v.Say("regression.glm.effect.unit", "column", p.Name)
	if p.Levels != nil {
		last := p.Levels[len(p.Levels)-1]
		step = v.Say("regression.glm.effect.level", "column", p.Name, "level", last, "baseline", p.Levels[0])
	}
	amount := i18n.Number(estimate)
	if hasRatios(v.State) {
		amount = ratio(estimate)
	}
	text := v.Say(effectKeys[m.spec.Options], "step", step, "amount", amount)
	if len(m.design.Data.Predictors) > 1 {
		return v.Say("regression.glm.effect.others_fixed", "effect", text)
	}
	return v.Say("regression.glm.effect.alone", "effect", text)
}
