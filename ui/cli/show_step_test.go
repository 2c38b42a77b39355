package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The third step of the first lesson asks about the area under L, which is 1/(n+1) = 1/11 for ten tosses.
const areaStep, area = "coin/likelihood --lang en --step 3", "0.09091"

func TestAStepIsShownBeforeAndAfterItsTask(t *testing.T) {
	stdout, _, _ := execute(t, "show --json "+areaStep)
	before := decode(t, stdout)
	if before["task"] != "predict" || before["why"] != nil || len(before["readouts"].([]any)) != 0 {
		t.Errorf("before the task: %s", stdout)
	}
	stdout, _, _ = execute(t, "show --json --settled "+areaStep)
	if decode(t, stdout)["why"] == nil || !strings.Contains(stdout, `"value": "`+area+`"`) {
		t.Errorf("after the task: %s", stdout)
	}
	if _, stderr, status := execute(t, "show coin/likelihood --lang en --step 9"); status != exitRefused ||
		!strings.Contains(stderr, "1 to 8") {
		t.Errorf("a step past the end gives status %d and %q", status, stderr)
	}
}

func TestAnExportedStepHidesItsAnswerUntilSettled(t *testing.T) {
	for flag, shown := range map[string]bool{"": false, "--settled": true} {
		path := filepath.Join(t.TempDir(), "step.svg")
		_, stderr, status := execute(t, "export --readouts "+areaStep+" "+flag, "-o", path)
		picture, err := os.ReadFile(path)
		if status != 0 || err != nil {
			t.Fatalf("status %d, %v, %s", status, err, stderr)
		}
		if strings.Contains(string(picture), area) != shown {
			t.Errorf("with %q the area should be on show: %t", flag, shown)
		}
	}
}
