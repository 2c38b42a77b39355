package desktop

import (
	"testing"

	"golang.org/x/sys/windows/registry"
)

func TestAssociatingAndUndoingIt(t *testing.T) {
	const program, scratch = `C:\수업 자료\likelihoodlab.exe`, `Software\LikelihoodLabTest`
	usual := classes
	classes = scratch + `\`
	t.Cleanup(func() {
		classes = usual
		for _, key := range []string{`\.likelihood`, `\.handin`, ``} {
			if err := registry.DeleteKey(registry.CURRENT_USER, scratch+key); err != nil {
				t.Errorf("more than %s is left: %v", key, err)
			}
		}
	})
	if err := Associate(program, true); err != nil || !Associated(program) || Associated(`D:\moved.exe`) {
		t.Errorf("not associated: %v", err)
	}
	if got := readKey(readKey(".handin") + `\shell\open\command`); got != `"C:\수업 자료\likelihoodlab.exe" "%1"` {
		t.Errorf("the command is %s", got)
	}
	if err := writeKey(".handin", "Another"); err != nil {
		t.Fatal(err)
	}
	err := Associate(program, false)
	if err != nil || Associated(program) || readKey(".likelihood") != "" || readKey(".handin") != "Another" {
		t.Errorf("not undone, or undone too far: %v", err)
	}
}
