package explain

import (
	"errors"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func TestMistakesArePointedAt(t *testing.T) {
	for source, want := range map[string]string{
		"s > 0\r\n거리\t~ nromal(m, s)\r\n": "normal(mean, sd)",
		"거리\t~ nromal(m, s)\r\n":          "\n    거리 ~ nromal(m, s)\n           ^^^^^^",
		"y ~ gamma(a)":                    "gamma(shape, rate)",
		"y ~ wishart(a)":                  "negbinomial",
		"loglik = a(x)":                   "invlogit",
		"loglik = a; weighted by n":       "weight by",
		"y ~ mixture(w, a, b)":            "poisson(m2)",
		strings.Repeat("a", 10_001):       "10,000",
		strings.Repeat("(", 200):          "\n    …" + strings.Repeat("(", 64) + "…\n" + strings.Repeat(" ", 37) + "^",
	} {
		_, cause := syntax.Parse(source)
		err := Fit(cause, nil)
		for _, lang := range i18n.Languages {
			if got := lang.Explain(err); !strings.Contains(got, want) || !errors.Is(err, cause) {
				t.Errorf("%.40q: got %q, want %q in it", source, got, want)
			}
		}
	}
}

func TestEveryMistakeHasAMessage(t *testing.T) {
	for reason := range mistakeKeys {
		err := Mistake(&syntax.Error{Reason: reason})
		english, korean := i18n.English.Explain(err), i18n.Korean.Explain(err)
		if english == korean || strings.Contains(english+korean, "<no value>") {
			t.Errorf("%s: %q, %q", reason, english, korean)
		}
	}
}
