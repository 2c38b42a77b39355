package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	examples = "../../assets/examples/"
	handIns  = "../internal/homework/testdata/"
)

func TestTheExamplesPassTheirChecks(t *testing.T) {
	for _, command := range []string{"check", "check --lang ko"} {
		for _, name := range []string{"lecture", "homework", "lab"} {
			if _, stderr, status := execute(t, command, examples+name+".likelihood"); status != 0 {
				t.Errorf("%s %s: %s", command, name, stderr)
			}
		}
	}
}

func TestCheckNamesTheStepAndTheCause(t *testing.T) {
	sheet, err := os.ReadFile(examples + "homework.likelihood")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, step, cause string }{
		{`"std_error"`, `"std_eror"`, "step 1", "std_eror"},
		{`"std_error"`, `"1/(k - 33)"`, "step 1", "student ID"},
		{`"k < n/2"`, `"k < n/4"`, "step 2", "option"},
		{`"Why is that so?"`, `"$\\input{x}$"`, "step 4", `\input`},
		{`"Why is that so?"`, `"` + strings.Repeat("why ", 1000) + `"`, "step 4", "3,000"},
	} {
		path := filepath.Join(t.TempDir(), "sheet.likelihood")
		if err := os.WriteFile(path, []byte(strings.Replace(string(sheet), c.old, c.new, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		_, stderr, status := execute(t, "check", path)
		if status == 0 || !strings.Contains(stderr, c.step) || !strings.Contains(stderr, c.cause) {
			t.Errorf("with %.30s the status is %d, and it says %s", c.new, status, stderr)
		}
	}
}

func TestMarkWritesARowForEachStudent(t *testing.T) {
	stdout, stderr, status := execute(t, "mark", handIns+"sheet.likelihood", handIns)
	rows := strings.Split(strings.TrimSpace(stdout), "\n")
	if status != 0 || stderr != "" || len(rows) != 3 || !strings.HasPrefix(rows[2], "2026001,학생 1,3,3,1,1,1,NA,") {
		t.Errorf("status %d, with\n%s%s", status, stdout, stderr)
	}
}

func TestShowGivesAStudentsNumbers(t *testing.T) {
	stdout, _, _ := execute(t, "show --json --step 1 --settled --student 2026001", handIns+"sheet.likelihood")
	if facts, _ := decode(t, stdout)["facts"].(map[string]any); facts["estimate"] != 11.0/40 {
		t.Errorf("the facts are %v", facts)
	}
}
