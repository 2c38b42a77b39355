package ui

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences/preferencestest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// typePath types over the path in the open dialog, and presses Enter.
func (h *harness) typePath(path string) {
	test.Type(h.native.Canvas().Focused(), path)
	h.key(fyne.KeyReturn)
	h.settle()
}

func TestOpeningByATypedPathAndByClicks(t *testing.T) {
	h := newHarness(t, "regression/squares")
	path := h.writeFile("세 점.csv", "x,y\n1,1\n2,2\n3,9\n")
	h.choose("window.menu.open")
	h.typePath(path + ".absent")
	h.dialogSays("세 점.csv.absent cannot be opened", "does not exist")
	h.key(fyne.KeyEscape)

	h.choose("window.menu.open")
	h.typePath(`"` + path + `"`)
	h.tap("window.import.use")
	labtest.Check(t, h.scene(), 1e-9, threePoints)

	h.choose("window.menu.open")
	for _, list := range find[*widgets.List](h.top()) {
		if i := slices.IndexFunc(list.Items, func(item widgets.Item) bool { return item.Text == "세 점.csv" }); i >= 0 {
			list.Select(i)
			list.Select(i)
		}
	}
	h.settle()
	h.tap("window.import.use")
}

func TestChoosingAFolder(t *testing.T) {
	h, chosen := newHarness(t, ""), ""
	file := h.writeFile("a.csv", "")
	h.dialogs.AskFolder("window.save.folder", func(path string) { chosen = path })
	h.settle()
	h.typePath(filepath.Dir(file))
	h.typePath("a.csv")
	h.dialogSays("Choose a folder")
	h.tap("window.browse.new_folder")
	h.typePath("과제 1")
	h.tap("window.browse.choose")
	if info, err := os.Stat(chosen); err != nil || info.Name() != "과제 1" || h.dialogs.AnyOpen() {
		t.Errorf("chose %q: %v", chosen, err)
	}
}

func TestSavingToATypedPath(t *testing.T) {
	h, folder := newHarness(t, "em/bound"), t.TempDir()
	h.choose("window.menu.save_as")
	h.typePath(filepath.Join(folder, "absent", "work"))
	h.dialogSays("absent cannot be opened")
	h.tap("window.ok")
	h.exportTo(`"` + folder + `"`)
	if saved, _ := filepath.Glob(filepath.Join(folder, "*.likelihood")); len(saved) != 1 {
		t.Errorf("a pasted folder got %q", saved)
	}
}

func TestTheNextStartClearsUpAfterAKilledSave(t *testing.T) {
	prefs, h := preferencestest.New(), newHarness(t, "")
	part := h.writeFile(".likelihoodlab-KILLED.part", "")
	if err := os.Chtimes(part, time.Time{}, time.Now().Add(-2*time.Hour)); err != nil {
		t.Fatal(err)
	}
	prefs.SetFolder(filepath.Dir(part))
	h = startHarness(t, prefs, t.TempDir(), workspace.Start{Lang: i18n.English})
	if _, err := os.Stat(part); err == nil {
		t.Error("the temporary file is still there")
	}
	h.choose("window.menu.reset_all")
	h.tap("window.reset")
	if h.prefs.Folder() != "" {
		t.Error("Reset everything left the last folder")
	}
}
