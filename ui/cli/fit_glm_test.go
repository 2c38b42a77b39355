package cli

import (
	"strings"
	"testing"
)

// With one factor every model is saturated in the groups, so the coefficients are closed forms.
func TestGLM(t *testing.T) {
	const groups = "g,code,y,n,w\na,10,1,4,1\na,10,3,4,1\nb,2,4,5,2\nb,2,NA,5,1\n"
	for _, c := range [][2]string{
		{
			"--x g --family binomial --trials n", // the odds are 1 and 4
			`{"terms": ["(intercept)", "g[b]"], "coefficients": [0, 1.386294361], "n": 3, "skipped": 1,
			"std_errors": [0.707106781, 1.322875656], "separated": false}`,
		},
		{
			"--x code --factor code --family poisson --exposure n --weights w", // the rates are 0.8 and 0.5
			`{"terms": ["(intercept)", "code[10]"], "coefficients": [-0.223143551, -0.470003629], "observations": 4}`,
		},
		{
			"--x g,code --family normal",
			`{"coefficients": [2, 2, null], "aliased": ["code"], "deviance": 2}`,
		},
	} {
		useStdin(t, groups)
		stdout, stderr, _ := execute(t, "fit glm - --y y --json "+c[0])
		got := decode(t, stdout)
		for key, want := range decode(t, c[1]) {
			if !agree(got[key], want) {
				t.Errorf("%s: %s = %v, want %v; %s", c[0], key, got[key], want, stderr)
			}
		}
	}
}

func TestGLMExplains(t *testing.T) {
	for _, c := range [][3]string{
		{"x,y\n1,0\n2,3\n3,5\n", "glm - --family binomial", "--trials"},
		{"x,y\n1,0\n2,3\n3,5\n4,0\n", "logistic -", "--trials"},
		{"x,y\n1,0\n2,-3\n3,5\n", "glm - --family poisson", "row 3"},
		{"x,y,n\n1,0,4\n2,3,4\n3,5,4\n", "glm - --family binomial --trials n", "row 4"},
		{"x,y\n1,0\n2,3\n3,5\n", "glm - --family poisson --link probit", "--family binomial"},
		{"x,y\n1,no\n2,no\n3,yes\n", "glm - --family binomial", "separated"},
		{"x,y\n1,no\n2,no\n3,yes\n", "glm - --family binomial --lang ko", "분리"},
	} {
		useStdin(t, c[0])
		stdout, stderr, _ := execute(t, "fit "+c[1]+" --x x --y y")
		if !strings.Contains(stdout+stderr, c[2]) {
			t.Errorf("%q %s: %s%s", c[0], c[1], stdout, stderr)
		}
	}
}
