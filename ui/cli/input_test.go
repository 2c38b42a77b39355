package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// useStdin makes text the standard input until the test ends.
func useStdin(t *testing.T, text string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	original := os.Stdin
	os.Stdin = file
	t.Cleanup(func() {
		os.Stdin = original
		_ = file.Close()
	})
}

func TestSettingsForReading(t *testing.T) {
	// Each table lies near a line that was worked out by hand. 2000-01-01 is 36526 in a spreadsheet.
	for _, c := range []struct {
		text, flags, said string
		coefficients      []any
	}{
		{"x,y\n0,1\n1,3\n2,5\n", "--x x", "", []any{1.0, 2.0}},
		{"0,1\n1,3\n2,5\n", "--x 1", "row 1 as data", []any{1.0, 2.0}},
		{"x,y\n7,7\n0,1\n1,3\n9,-\n2,5\n8,8\n", "--x x --rows 3-6 --missing=-", "row 5", []any{1.0, 2.0}},
		{"x,y\n1/1/00,1\n2/1/00,3\n3/1/00,5\n", "--x x --date-order dmy", "36526", []any{1 - 2*36526.0, 2.0}},
		{"g,y,x\nF,1,0\nF,3,1\nM,11,0\nM,15,2\n", "--x g,x", `from "F"`, []any{1.0, 10.0, 2.0}},
	} {
		useStdin(t, c.text)
		stdout, stderr, status := execute(t, "fit regression - --y 2 --json "+c.flags)
		if status != 0 || !strings.Contains(stderr, c.said) ||
			!agree(decode(t, stdout)["coefficients"], c.coefficients) {
			t.Errorf("%q %s: %s%s", c.text, c.flags, stdout, stderr)
		}
	}
}

func TestRefusalsNameTheSetting(t *testing.T) {
	for _, c := range [][3]string{
		{"x,y\n1/2/2000,1\n2/3/2000,3\n", "", "--date-order"},
		{"x,y\n1,2\n", "--rows 5-", "--rows"},
		{"x,y\n1,2\n", "--rows five", "4-20"},
		{"x,y\n66 kg,1\n70 kg,2\n66 kg,4\n", "", "66 kg"},
		{"x,y\na,1\nb,2\na,4\n", "--degree 2", "--degree"},
	} {
		useStdin(t, c[0])
		_, stderr, status := execute(t, "fit regression - --x x --y y "+c[1])
		if status == 0 || !strings.Contains(stderr, c[2]) {
			t.Errorf("%q %s: %s", c[0], c[1], stderr)
		}
	}
}

func TestTextFromStandardInput(t *testing.T) {
	useStdin(t, "a b\n")
	stdout, stderr, _ := execute(t, "fit ngram - --order 1 --unit word --json")
	if !agree(decode(t, stdout)["tokens"], 3.0) {
		t.Error(stdout, stderr)
	}
}
