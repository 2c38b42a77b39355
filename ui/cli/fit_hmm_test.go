package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The expected values are from R: optim on a forward recursion with dpois.
func TestPoissonStatesAndTheirBIC(t *testing.T) {
	const command = "fit hmm @discoveries.csv --x count --states 2 --emission poisson --json"
	want := decode(t, `{"log_likelihood": -206.054100031, "bic": 435.134051}`)
	check := func(output string) map[string]any {
		t.Helper()
		fit := decode(t, output)
		for key, value := range want {
			if !agree(fit[key], value) {
				t.Errorf("%s = %v, want %v", key, fit[key], value)
			}
		}
		if means := fmt.Sprintf("%.4f", fit["means"]); means != "[2.5115 5.8410]" {
			t.Errorf("means = %s", means)
		}
		return fit
	}
	stdout, _, _ := execute(t, command, "--compare", "2")
	fit := check(stdout)
	if !agree(fit["bic_by_states"], []any{438.296489883, 435.134051}) || fit["best_states"] != 2.0 {
		t.Errorf("BIC by states %v, lowest at %v", fit["bic_by_states"], fit["best_states"])
	}

	start := filepath.Join(t.TempDir(), "start.json")
	if err := os.WriteFile(start, []byte(stdout), 0o600); err != nil {
		t.Fatal(err)
	}
	stdout, _, _ = execute(t, command, "--start", start, "--steps", "1")
	check(stdout)
}

func TestMoreStatesThanRowsHaveNoBIC(t *testing.T) {
	stdout, _, _ := execute(t, "fit hmm --x x --states 1 --emission poisson --compare 3 --json", writeColumn(t, "1 30"))
	if bics := decode(t, stdout)["bic_by_states"].([]any); bics[1] == nil || bics[2] != nil {
		t.Errorf("BIC by states %v", bics)
	}
}

func TestAValueThatIsNoCountIsNamed(t *testing.T) {
	_, stderr, status := execute(t, "fit hmm --x x --states 2 --emission poisson", writeColumn(t, "1 NA 2.5 3"))
	if status == 0 || !strings.Contains(stderr, `Row 4 of column "x" holds 2.5`) {
		t.Errorf("status %d: %s", status, stderr)
	}
}
