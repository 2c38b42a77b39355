package explain

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

var statusKeys = map[mle.Status]string{
	mle.NotConverged: "model.status.not_converged",
	mle.Regular:      "model.status.regular",
	mle.Boundary:     "model.status.boundary",
	mle.Kink:         "model.status.kink",
	mle.Unidentified: "model.status.unidentified",
	mle.NoMaximum:    "model.status.no_maximum",
	mle.Unbounded:    "model.status.unbounded",
}

// Status names a status in a few words.
func Status(lang i18n.Language, status mle.Status) string { return lang.Say(statusKeys[status]) }

var findingKeys = map[mle.Finding]string{
	mle.Unsettled:  "model.finding.unsettled",
	mle.Fixed:      "model.finding.fixed",
	mle.OnBound:    "model.finding.on_bound",
	mle.OnEdge:     "model.finding.on_edge",
	mle.AtCorner:   "model.finding.at_corner",
	mle.OnRidge:    "model.finding.on_ridge",
	mle.RunsUp:     "model.finding.runs_up",
	mle.RunsDown:   "model.finding.runs_down",
	mle.RunsToZero: "model.finding.runs_to_zero",
}

// Finding says in a word or two why a quantity has no standard error. It is empty if it has one.
func Finding(lang i18n.Language, finding mle.Finding) string {
	if finding == mle.Determined {
		return ""
	}
	return lang.Say(findingKeys[finding])
}

// Diagnosis says what is unusual about a fit, and what to try. It is empty for a lone regular maximum.
func Diagnosis(lang i18n.Language, fit *mle.Fit) []string {
	if fit.Status == mle.Unbounded {
		return []string{unbounded(lang, fit)}
	}
	var notes []string
	if fit.Status == mle.NotConverged {
		notes = append(notes, lang.Say("model.note.not_converged"))
	}
	for _, note := range []struct {
		key      string
		findings []mle.Finding
	}{
		{"model.note.no_maximum", []mle.Finding{mle.RunsUp, mle.RunsDown, mle.RunsToZero}},
		{"model.note.unidentified", []mle.Finding{mle.OnRidge}},
		{"model.note.on_bound", []mle.Finding{mle.OnBound}},
		{"model.note.on_edge", []mle.Finding{mle.OnEdge}},
		{"model.note.kink", []mle.Finding{mle.AtCorner}},
	} {
		if names := parametersFound(fit, note.findings...); names != nil {
			notes = append(notes, lang.Say(note.key, "names", List(names)))
		}
	}
	if fit.UnboundedElsewhere {
		notes = append(notes, lang.Say("model.note.unbounded_elsewhere"))
	}
	return append(notes, otherMaxima(lang, fit)...)
}

// parametersFound lists the parameters with one of some findings, and where those that run off are going.
func parametersFound(fit *mle.Fit, findings ...mle.Finding) []string {
	var names []string
	for _, e := range fit.Estimates[:len(fit.Theta)] {
		switch {
		case !slices.Contains(findings, e.Finding):
		case e.Finding == mle.RunsUp:
			names = append(names, e.Name+" → +∞")
		case e.Finding == mle.RunsDown:
			names = append(names, e.Name+" → −∞")
		case e.Finding == mle.RunsToZero:
			names = append(names, e.Name+" → 0")
		case fit.Status == mle.Unbounded:
			names = append(names, e.Name+" → "+i18n.Short(e.Value))
		default:
			names = append(names, e.Name)
		}
	}
	return names
}

func unbounded(lang i18n.Language, fit *mle.Fit) string {
	causes := parametersFound(fit, mle.OnBound, mle.OnEdge, mle.RunsUp, mle.RunsDown, mle.RunsToZero)
	if causes == nil {
		return lang.Say("model.note.unbounded")
	}
	return lang.Say("model.note.unbounded_as", "names", List(causes))
}

// otherMaxima tells apart maxima that are as high as the fit, as when the parts of a mixture swap, from lower ones.
func otherMaxima(lang i18n.Language, fit *mle.Fit) []string {
	var notes []string
	isLower := func(p mle.Point) bool {
		return p.LogLikelihood < fit.LogLikelihood-1e-6-1e-12*math.Abs(fit.LogLikelihood)
	}
	if len(fit.Others) > 0 && !isLower(fit.Others[0]) {
		notes = append(notes, lang.Say("model.note.equal_maxima"))
	}
	if next := slices.IndexFunc(fit.Others, isLower); next >= 0 {
		gap := fit.LogLikelihood - fit.Others[next].LogLikelihood
		notes = append(notes, lang.Say("model.note.lower_maxima", "gap", gap))
	}
	return notes
}

// TestNotes says how far the tests of a hypothesis can be trusted.
func TestNotes(lang i18n.Language, tests *mle.Tests) []string {
	var notes []string
	if tests.Doubtful {
		notes = append(notes, lang.Say("model.note.tests_doubtful"))
	}
	if tests.ScoreIsObserved {
		notes = append(notes, lang.Say("model.note.score_observed"))
	}
	return notes
}
