package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func writeColumn(t *testing.T, values string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "column.csv")
	if err := os.WriteFile(path, []byte("x\n"+strings.ReplaceAll(values, " ", "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCollapsedStartsAreMentioned(t *testing.T) {
	onAndOff := writeColumn(t, "0 0 0 0 0 62.7 45 0 0 0 0 48.3 52.7 0 0 0 45.8 48.4 45.2 50 44.4 44.5 57.3 49.7 0 0")
	for _, command := range []string{"fit hmm --states 2 --x x", "fit mixture --components 2 --x x"} {
		summary, _, _ := execute(t, command, onAndOff)
		stdout, stderr, _ := execute(t, command, onAndOff, "--json")
		toldInJSON := decode(t, stdout)["stop"] == "collapsed" || strings.Contains(stderr, "collapsed")
		if !strings.Contains(summary, "collapsed") || !toldInJSON {
			t.Errorf("%s: summary %q, stderr %q", command, summary, stderr)
		}
	}
	if _, stderr, _ := execute(t, "fit hmm @nile.csv --x flow --states 2"); stderr != "" {
		t.Errorf("a sound fit has the notice %q", stderr)
	}
}

func TestStatesCountFromOneInTheSummaryAlone(t *testing.T) {
	const command = "fit hmm @nile.csv --x flow --states 2"
	summary, _, _ := execute(t, command)
	if regexp.MustCompile(`(?m)^  0 |next is 0`).MatchString(summary) || !strings.Contains(summary, "next is 2") {
		t.Errorf("summary:\n%s", summary)
	}
	stdout, _, _ := execute(t, command+" --json")
	if path := decode(t, stdout)["path"].([]any); path[0] != 1.0 || path[99] != 0.0 {
		t.Errorf("path %v", path)
	}
}

// Far apart, each group of four has the variance 5, and so its mean has √(5/4).
func TestEMStandardErrors(t *testing.T) {
	groups := writeColumn(t, "1 3 5 7 1001 1003 1005 1007")
	for _, command := range []string{"fit hmm --states 2 --x x --json", "fit mixture --components 2 --x x --json"} {
		stdout, _, _ := execute(t, command, groups)
		means := decode(t, stdout)["std_errors"].(map[string]any)["means"]
		var first float64
		if _, err := fmt.Sscanf(strings.TrimLeft(fmt.Sprint(means), "["), "%g", &first); err != nil {
			t.Fatal(err)
		}
		if math.Abs(first-math.Sqrt(5./4)) > 1e-6 {
			t.Errorf("%s: %v", command, means)
		}
		stdout, _, _ = execute(t, command, groups, "--steps", "0")
		if got, given := decode(t, stdout)["std_errors"]; !given || got != nil {
			t.Errorf("%s without a step: %v", command, got)
		}
	}
}
