package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The deaths from horse kicks that von Bortkiewicz (1898) counted.
const horseKicks = "Deaths,corps years\n0,109\n1,65\n2,22\n3,3\n4,1\nNA,5\n"

const kicksModel = "deaths ~ poisson(rate); weight by corps_years; none = exp(-rate)"

// lookUp follows a path such as "tests/wald/p" through JSON objects.
func lookUp(value any, path string) any {
	for key := range strings.SplitSeq(path, "/") {
		object, _ := value.(map[string]any)
		next, found := object[key]
		if !found {
			return "no key " + key
		}
		value = next
	}
	return value
}

// The values are closed forms in the mean of 0.61 over 200 years.
func TestTypedModel(t *testing.T) {
	file := filepath.Join(t.TempDir(), "model.txt")
	text := "\ufeff" + strings.ReplaceAll(kicksModel, "; ", " # a comment\r\n")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		flags []string
		want  string
	}{
		{
			[]string{"--model", kicksModel, "--test", "rate=1/2", "--sandwich"},
			`{"status": "regular", "n": 200, "rows": 5, "skipped": 1, "estimates/rate": 0.61,
			"std_errors/rate": 0.0552268051, "estimates/none": 0.543350869, "covariance": [[0.00305]],
			"sandwich_errors/rate": 0.0551316606, "tests/score/statistic": 4.84, "tests/wald/statistic": 3.96721311,
			"tests/likelihood_ratio/statistic": 4.51960953, "tests/score_information": "expected"}`,
		},
		{
			[]string{"--model-file", file, "--fix", "rate=0.5", "--no-intervals"},
			`{"estimates/rate": 0.5, "std_errors/rate": null, "findings/none": "fixed", "free_parameters": 0,
			"intervals": null}`,
		},
		{
			[]string{"--model", kicksModel, "--bootstrap", "20", "--parametric"},
			`{"bootstrap/failed": 0, "bootstrap/replicates": 20}`,
		},
		{
			[]string{"--model", "0*deaths ~ normal(m, s)", "--bootstrap", "20"},
			`{"status": "unbounded", "log_likelihood": null, "aic": null, "intervals/s": [null, null]}`,
		},
	} {
		useStdin(t, horseKicks)
		stdout, stderr, _ := execute(t, "fit model - --json", c.flags...)
		got := decode(t, stdout)
		for path, want := range decode(t, c.want) {
			if !agree(lookUp(got, path), want) {
				t.Errorf("%v: %s = %v, want %v; %s", c.flags, path, lookUp(got, path), want, stderr)
			}
		}
	}
}

func TestTypedModelSpeaks(t *testing.T) {
	const data = "size,kind,count\n1.5,a,1\n2.5,b,0\n,b,3\n4,a,-2\n7,b,5\n"
	for _, c := range []struct {
		text, flags, said string
		status            int
	}{
		{"size ~ normal(m, s)", "", "a regular maximum", 0},
		{"Size ~ normal(m, s)", "", `as column "size"`, 0},
		{"log(size) ~ normal(m, s)", "", "values of log(size)", 0},
		{"kind ~ bernoulli(p)", "", `"b" counts as 1`, 0},
		{"size ~ normal(a + b*cuont, s)", "", `the column "count"`, 0},
		{"size ~ uniform(0, top)", "", "one-sided", 0},
		{"size ~ laplace(m, s)", "", "corner in m", 0},
		{"(size > 3) ~ bernoulli(invlogit(a + b*size))", "", "b → +∞", 0},
		{"size ~ normal(m[size], s)", "", "s → 0", 0},
		{"size ~ normal(m*m, s)", "", "equally high", 0},
		{"size ~ normal(m, s); censored above if count = 5", "--test m=1", "observed information", 0},
		{"count ~ poisson(m)", "", "row 5", 1},
		{"log(count) ~ normal(m*size, s)", "", "row 3", 1},
		{"size ~ normal(m, s); weight by count", "", "row 5", 1},
		{"size ~ normal(m, s); truncated above 5", "", "row 6", 1},
		{"loglik = log(size - 2) - m^2", "", "row 2", 1},
		{"szie ~ normal(m, s)", "", "size", 1},
		{"size ~ normal(b*kind, s)", "", "b[kind]", 1},
		{`size ~ normal(b*(kind = "c"), s)`, "", "a, b", 1},
		{"size ~ normal(m, s); r = mm/s", "", "mm", 1},
		{"3 ~ poisson(m)", "", "size, kind, count", 1},
		{"size ~ normal(m, sigma)", "--fix sigam=1", "sigma", 1},
		{"size ~ normal(m, s)", "--start s=-1", "(0, ∞)", 1},
		{"size ~ normal(m, s)", "--test m", "--test", 1},
		{"size ~ normal(m, s)", "--test m=1 --fix m=2", "--test", 1},
		{"loglik = -(size - m)^2", "--bootstrap 5 --parametric", "loglik", 1},
	} {
		for _, lang := range []string{"en", "ko"} {
			useStdin(t, data)
			stdout, stderr, status := execute(t, "fit model - --lang "+lang+" "+c.flags, "--model", c.text)
			said := stdout + stderr
			if status != c.status || lang == "en" && !strings.Contains(said, c.said) ||
				strings.Contains(said, "<no value>") {
				t.Errorf("%s %s: status %d: %s", c.text, c.flags, status, said)
			}
		}
	}
}
