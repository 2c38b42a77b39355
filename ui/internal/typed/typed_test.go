package typed

import (
	"fmt"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

func parse(t *testing.T, text string) *table.Table {
	t.Helper()
	parsed, err := table.Parse(t.Context(), "data.csv", []byte(text), table.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestWhichNamesAreData(t *testing.T) {
	data := parse(t, "Y,A,Body Mass,n,kids,note\n1,2,3,4,0,\n2,3,5,4,1,x\n4,1,6,5,3+,y\n3,1,7,5,1,z\n")
	for text, want := range map[string]string{
		"y ~ normal(b*body_mass, s)":      "[b s]",
		"y ~ normal(b*a, s)":              "[b s]",
		"Y ~ normal(a + b*body_mass, s)":  "[a b s]",
		"y ~ normal(a, s); a > 0":         "[a s]",
		"n ~ binomial(N, p)":              "[N p]",
		"y ~ poisson(m[kids])":            "[m[0] m[1] m[3+]]",
		"y ~ poisson(m[`Body Mass`]*r^n)": "[m[3] m[5] m[6] m[7] r]",
	} {
		m, err := Read(data, text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := fmt.Sprint(m.Names()); got != want || m.Rows() != 4 {
			t.Errorf("%s has the parameters %s, and %d rows", text, got, m.Rows())
		}
	}
}

func TestImpossibleGuessNamesTheRowOfTheFile(t *testing.T) {
	m, err := Read(parse(t, "x\n1\nNA\n9\n"), "x ~ uniform(0, top)")
	if err != nil {
		t.Fatal(err)
	}
	if err := m.ExplainGuess([]float64{10}); err != nil {
		t.Error(err)
	}
	if said := i18n.English.Explain(m.ExplainGuess([]float64{5})); !strings.Contains(said, "row 4") {
		t.Error(said)
	}
}

func TestParseValues(t *testing.T) {
	got, err := ParseValues(`a=-1, r["x, y"] = 1/4; ` + "`b c`=max(1, 2)")
	if fmt.Sprint(got) != "map[a:-1 b c:2 r[x, y]:0.25]" {
		t.Error(got, err)
	}
	for _, text := range []string{"a", "5", "a=", "a=b", "a=1/0", "a=1,a=2"} {
		if _, err := ParseValues(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
