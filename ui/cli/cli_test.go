package cli

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
)

// files are what a test's command can name as @NAME. Any other @NAME is a sample.
var files = map[string]string{
	"line.csv":      "x,y\n1,3\n2,5\n3,7\n",
	"apart.csv":     "x,y\n1,0\n2,0\n3,0\n4,1\n5,1\n6,1\n",
	"same.csv":      "dose,y,passed\n1,2,yes\n1,3,YES\n1,5,yes\n",
	"typo.csv":      "x,y\n1,2\n\n3.6o,4\n5,6\n7,8\n",
	"doubt.csv":     "x;y\n1,000;3\n2,000;5\n3,000;7\n",
	"cp949.csv":     "x,\xb4\xeb\xb1\xe2\r\n1,3\r\n2,5\r\n3,7\r\n",
	"years.csv":     "2019|2020\n1|3\n2|5\n3|7\n",
	"messy.csv":     "Title\n\n,\"x, cm\",y\n1,1,3\n2,NA,4\n3,2,5\n4,3,7\n",
	"slip.csv":      "one,no\n2,yes\n3,no\n4,yes\n",
	"heap.csv":      "x\n0\n0\n0\n5\n5\n5\n",
	"tosses.csv":    "toss\nH\nh\nT\nH\n",
	"empty.txt":     " \n",
	"pets.txt":      "고양이가 밥을 먹는다\n강아지가 밥을 먹는다\n고양이가 물을 마신다\n",
	"mac.txt":       "\ufeff\u1100\u1161 b\r\u1100\u1161 c\r\n\r가 b",
	"two.json":      `{"weights": [0.5, 0.5], "means": [[2], [4]], "covariances": [[[1]], [[1]]]}`,
	"cut.json":      "{\n\"weights\": [0.5,",
	"null.json":     `{"weights": [1], "means": [[null]], "covariances": [[[1]]]}`,
	"flat.json":     `{"weights": [1], "means": [2], "covariances": [[[1]]]}`,
	"negative.json": `{"weights": [1], "means": [[2]], "covariances": [[[-1]]]}`,
	"coins.json":    `{"initial": [1], "transition": [[1]], "emission": [[0.5, 0.5]]}`,
	"swapped.json":  `{"initial": [1], "transition": [[1]], "emission": [[0.5, 0.5]], "symbols": ["T", "H"]}`,
}

func arguments(t *testing.T, command string) []string {
	t.Helper()
	args := strings.Fields(command)
	for i, arg := range args {
		name, isFile := strings.CutPrefix(arg, "@")
		if text, made := files[name]; isFile && made {
			args[i] = filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(args[i], []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		} else if isFile {
			args[i] = filepath.Join("..", "..", "assets", "data", name)
		}
	}
	return args
}

func execute(t *testing.T, command string, more ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	status = Run(append(arguments(t, command), more...), &out, &errs)
	return out.String(), errs.String(), status
}

func decode(t *testing.T, text string) map[string]any {
	t.Helper()
	var object map[string]any
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return object
}

func agree(got, want any) bool {
	switch want := want.(type) {
	case float64:
		x, ok := got.(float64)
		return ok && math.Abs(x-want) <= 1e-7*max(1, math.Abs(want))
	case []any:
		list, ok := got.([]any)
		for i := 0; ok && i < min(len(list), len(want)); i++ {
			ok = agree(list[i], want[i])
		}
		return ok && len(list) == len(want)
	}
	return got == want
}

// The samples' values were computed independently; the others are closed forms.
func TestFits(t *testing.T) {
	for _, c := range [][2]string{
		{
			"coin --heads 7 --tosses 10 --at 0.7",
			`{"estimate": 0.7, "log_likelihood": -1.3211512778, "area": 0.0909090909, "likelihood_at": 0.266827932,
			"sequence_log10_at": -2.6529499557, "interval_wald": [0.4159742349, 0.9840257651],
			"interval_wilson": [0.3967781475, 0.8922087326],
			"interval_likelihood": [0.3934609691, 0.915441345], "posterior_interval": [0.3902574404, 0.8907365562]}`,
		},
		{
			"coin --heads 03 --tosses 010 --prior 2,2 --level 0.9 --at 0",
			`{"posterior_mode": 0.3333333333, "interval_wald": [0.061638064, 0.538361936], "log_likelihood_at": null}`,
		},
		{
			"coin --heads 0 --tosses 0",
			`{"estimate": null, "interval_wald": null, "posterior_mean": 0.5, "posterior_mode": null}`,
		},
		{
			"regression @faithful.csv --y WAITING --x 1",
			`{"n": 272, "skipped": 0, "coefficients": [33.4743970228, 10.7296413951],
			"log_likelihood": -868.379718935, "aic": 1742.75943787}`,
		},
		{
			"regression @mcycle.csv --y accel --x times --degree 9 --ridge 0.5",
			`{"variance_mle": 862.0934928764, "std_errors": null, "variance_unbiased": null}`,
		},
		{
			"regression @line.csv --y y --x x",
			`{"coefficients": [1, 2], "exact": true, "log_likelihood": null, "aic": null}`,
		},
		{"regression @line.csv --y y --x x --degree 0 --noise laplace", `{"coefficients": [5], "scale": 1.3333333333}`},
		{"regression @doubt.csv --y y --x x --decimal comma", `{"coefficients": [1, 2]}`},
		{"regression @doubt.csv --y y --x x --decimal .", `{"coefficients": [1, 0.002]}`},
		{"regression @cp949.csv --y 대기 --x x --encoding cp949", `{"coefficients": [1, 2]}`},
		{"regression @years.csv --y 2020 --x 2019 --header-row 1 --separator bar", `{"n": 3, "coefficients": [1, 2]}`},
		{
			"logistic @challenger.csv --y failure --x temperature",
			`{"n": 23, "skipped": 1, "classes": ["no", "yes"], "separated": false,
			"coefficients": [15.0429016477, -0.2321627442], "std_errors": [7.3786363849, 0.1082365216],
			"cross_entropy": 0.4416346236}`,
		},
		{
			"logistic @penguins.csv --y species --x bill_length_mm --x flipper_length_mm",
			`{"log_likelihood": -39.0641015816}`,
		},
		{"logistic @iris.csv --y species --x 3,4", `{"separated": true, "coefficients": null, "log_likelihood": null}`},
		{
			"logistic @apart.csv --y y --x x --ridge 1",
			`{"separated": true, "coefficients": [-2.3799272341, 0.6799792097]}`,
		},
		{
			"mixture @faithful.csv --x eruptions,waiting --components 2",
			`{"log_likelihood": -1130.26396, "converged": true}`,
		},
		{
			"mixture @faithful.csv --x 1 --components 2 --start @two.json --steps 0",
			`{"means": [[2], [4]], "steps": 0, "converged": false}`,
		},
		{"mixture @heap.csv --x x --components 2 --start @two.json", `{"stop": "collapsed", "converged": false}`},
		{"hmm @nile.csv --x flow --states 1 --emission normal", `{"means": [919.35], "variances": [28351.5675]}`},
		{"hmm @tosses.csv --x toss --states 1 --emission categorical --start @coins.json --steps 1",
			`{"symbols": ["H", "T"], "emission": [[0.75, 0.25]],
			"trace": [-2.7725887222, -2.2493405785], "path": [0, 0, 0, 0]}`},
		{
			"ngram @pets.txt --order 2 --unit char",
			`{"tokens": 36, "log_likelihood": -9.887510598, "perplexity": 1.316074013}`,
		},
		{"ngram @mac.txt --order 2 --unit word", `{"tokens": 9, "vocabulary": 4, "log_likelihood": -1.9095425049}`},
	} {
		t.Run(c[0], func(t *testing.T) {
			stdout, stderr, status := execute(t, "fit "+c[0]+" --json")
			if status != 0 {
				t.Fatal(stderr)
			}
			got := decode(t, stdout)
			for key, want := range decode(t, c[1]) {
				if value, found := got[key]; !found || !agree(value, want) {
					t.Errorf("%s = %v, want %v", key, value, want)
				}
			}
			for _, lang := range []string{"en", "ko"} {
				summary, _, status := execute(t, "fit "+c[0]+" --lang "+lang)
				if status != 0 || summary == "" || strings.Contains(summary, "NaN") ||
					strings.Contains(summary, "<no value>") {
					t.Errorf("summary: %s", summary)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const cars, faithful = "fit regression @cars.csv --y 2 --x 1 ", "fit mixture @faithful.csv --x 1 --components "
	for command, words := range map[string]string{
		"":                                     "fit",
		"fit":                                  "coin ngram",
		"fit poisson --x 1":                    "poisson regression",
		"fit coin --heads 11 --tosses 10":      "11 10",
		"fit coin --heads 1":                   "--tosses",
		"fit coin --heads":                     "--heads",
		"fit coin --heads 1.5 --tosses 2":      "--heads 1.5",
		"fit coin a.csv --heads 1 --tosses 2":  "a.csv",
		"fit ngram --order 2":                  "story.txt",
		"fit ngram @pets.txt --order 0":        "--order",
		"fit ngram @empty.txt --order 2":       "empty.txt",
		"fit ngram @cp949.csv --order 2":       "UTF-8 --encoding",
		"fit regression @none.csv --y 1 --x 2": "none.csv",

		"fit coin --heads 1 --tosses 2 --at NaN":       "--at NaN",
		"fit coin --heads 1 --tosses 2 --level 95":     "--level 95",
		"fit coin --heads 1 --tosses 2 --prior 1":      "--prior",
		"fit regression @typo.csv --y y --x x":         "typo.csv 4 3.6o",
		"fit regression @doubt.csv --y y --x x":        "1,000 --decimal",
		"fit regression @years.csv --y 2020 --x 2019":  "2019 --header-row",
		"fit regression @same.csv --y y --x dose":      "dose",
		"fit logistic @same.csv --y passed --x y":      "passed",
		"fit logistic @faithful.csv --y 1 --x 2":       "eruptions 50",
		"fit mixture @apart.csv --x x --components 7":  "7 6",
		"fit hmm @tosses.csv --x toss --states 2":      "toss H",
		"fit hmm @nile.csv --x 2 --states 1 --seed -1": "--seed",

		"fit hmm @tosses.csv --x 1 --states 1 --emission categorical --start @swapped.json": "swapped.json H,",
		"fit hmm @nile.csv --x 2 --states 1 --start @coins.json":                            "coins.json means",

		cars + "--x speed":                    "speed",
		cars + "--y 1":                        "--y",
		cars + "--states 2":                   "--states regression",
		cars + "--degree 1000000000":          "--degree 30",
		cars + "--ridge -1":                   "--ridge -1",
		cars + "--ridge Inf":                  "--ridge Inf",
		cars + "--ridge 1 --noise laplace":    "--ridge",
		cars + "--noise cauchy":               "cauchy laplace",
		cars + "--sheet 1":                    "--sheet",
		cars + "--separator x":                "--separator semicolon",
		cars + "--header-row 99":              "99",
		faithful + "1e9":                      "--components 50",
		faithful + "2 --steps 999999999":      "--steps 100,000",
		faithful + "3 --start @two.json":      "two.json --components 3 2",
		faithful + "1 --start @cut.json":      "cut.json JSON 2",
		faithful + "1 --start @cp949.csv":     "cp949.csv JSON",
		faithful + "1 --start @null.json":     "means null",
		faithful + "1 --start @flat.json":     "flat.json means",
		faithful + "1 --start @negative.json": "negative.json covariances",
	} {
		for _, lang := range []string{"--lang=en", "--lang=ko"} {
			stdout, stderr, status := execute(t, lang+" "+command)
			for word := range strings.FieldsSeq(words) {
				if status != exitRefused || stdout != "" || !strings.Contains(stderr, word) ||
					strings.Contains(stderr, "<no value>") {
					t.Errorf("%s: status %d, %q; want a refusal with %q", command, status, stderr, word)
				}
			}
		}
	}
}

func TestSummariesAndHelp(t *testing.T) {
	for command, want := range map[string]string{
		"fit regression @cars.csv --y dist --x speed":                  "-17.57909",
		"fit regression @line.csv --y y --x x":                         "passes through every point",
		"fit logistic @apart.csv --y y --x x":                          "no maximum exists",
		"fit mixture @heap.csv --x x --components 2 --start @two.json": "collapsed",
		"fit coin --heads 1 --tosses 2 --time --json":                  `"seconds"`,
		"--version":                about.Version,
		"--help":                   "fit",
		"fit hmm --help":           "--emission KIND",
		"fit hmm --help --lang ko": "은닉 상태",
	} {
		if stdout, stderr, status := execute(t, command); status != 0 || !strings.Contains(stdout, want) {
			t.Errorf("%s: %q, %q; want %q", command, stdout, stderr, want)
		}
	}
}

func TestNoticesNameWhatWasLeftOut(t *testing.T) {
	stdout, stderr, _ := execute(t, "fit regression @messy.csv --json --y y --x", "x, cm")
	if !agree(decode(t, stdout)["coefficients"], []any{1.0, 2.0}) {
		t.Error(stdout)
	}
	for _, want := range []string{"Passed over row 1 ", "row names", "Skipped row 5,"} {
		if !strings.Contains(stderr, want) {
			t.Errorf("%q lacks %q", stderr, want)
		}
	}
}

func TestOutputIsRepeatableAndServesAsStart(t *testing.T) {
	for _, command := range []string{
		"fit mixture @faithful.csv --x 1,2 --components 2 --covariance tied --json",
		"fit hmm @nile.csv --x flow --states 2 --json",
		"fit hmm @challenger.csv --x failure --states 2 --emission categorical --json",
	} {
		first, _, _ := execute(t, command)
		if again, _, _ := execute(t, command); again != first {
			t.Errorf("%s: two runs differ", command)
		}
		path := filepath.Join(t.TempDir(), "start.json")
		if err := os.WriteFile(path, []byte(first), 0o600); err != nil {
			t.Fatal(err)
		}
		resumed, stderr, _ := execute(t, command+" --steps 0 --start", path)
		if resumed == "" || !agree(decode(t, resumed)["log_likelihood"], decode(t, first)["log_likelihood"]) {
			t.Errorf("%s: %s%s", command, resumed, stderr)
		}
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr strings.Builder
	status := run(ctx, arguments(t, "fit mixture @faithful.csv --x 1 --components 2"), &stdout, &stderr)
	if status != exitInterrupted || stdout.Len() > 0 {
		t.Errorf("status %d, %q, %q", status, &stdout, &stderr)
	}
}

func TestAWordThatMayBeASlipIsReported(t *testing.T) {
	for command, told := range map[string]bool{
		"logistic @slip.csv --y 2 --x 1":                true,
		"hmm @slip.csv --x 1 --states 1":                true,
		"logistic @slip.csv --y 2 --x one":              false,
		"logistic @slip.csv --y 2 --x 1 --header-row 1": false,
		"regression @line.csv --y 2 --x 1":              false,
	} {
		_, stderr, status := execute(t, "fit "+command)
		if status != 0 || strings.Contains(stderr, "as the header") != told {
			t.Errorf("%s: status %d, %q", command, status, stderr)
		}
	}
}
