package ui

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/encoding/korean"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences/preferencestest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// The line through (1, 1), (2, 2) and (3, 9) is −4 + 4x, by hand.
var threePoints = labtest.Facts{"rows": 3, "best_intercept": -4, "best_slope": 4}

func (h *harness) openFile(name, contents string) {
	h.space.Imports.Open(h.writeFile(name, contents), nil)
	h.settle()
}

// dialogSays fails unless the open dialog's text has every part.
func (h *harness) dialogSays(parts ...string) {
	h.t.Helper()
	var text string
	for _, rich := range find[*widget.RichText](h.top()) {
		text += rich.String() + "\n"
	}
	for _, part := range parts {
		if !h.dialogs.AnyOpen() || !strings.Contains(text, part) {
			h.t.Errorf("no dialog says %q:\n%s", part, text)
		}
	}
}

// pickOption chooses from whichever list of the open dialog has the option.
func (h *harness) pickOption(list int, option string) {
	find[*widgets.Select](h.top())[list].SetSelected(option)
	h.settle()
}

func TestOpeningATableAndPickingColumns(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.openFile("실험.csv", "id;dose;=1+1\n7;1,0;1\n8;2,0;2\n9;NA;5\n10;3,0;9\n")
	h.pickOption(7, "3. =1+1")
	h.pickOption(6, "2. dose")
	h.dialogSays("3 rows will be used", "1 is skipped", "row 4")
	h.tap("window.import.use")
	labtest.Check(t, h.scene(), 1e-9, threePoints)
	caption := h.experiment().Input().Caption(h.state().Data, h.space.Lang())
	if caption != "3 rows · 1 skipped for a missing value" {
		t.Errorf("caption %q", caption)
	}
	h.tap("window.reset")
	labtest.Check(t, h.scene(), 1e-9, threePoints)

	path := h.saveAsNamed("window.menu.export_data", "terms")
	if sheet, _ := os.ReadFile(path + ".csv"); !bytes.Contains(sheet, []byte("id,dose,'=1+1,")) {
		t.Errorf("exported %q", sheet)
	}
}

func TestTheFileDialogSpeaksKorean(t *testing.T) {
	h := newHarness(t, "")
	h.setLanguage(i18n.Korean)
	h.choose("window.menu.open")
	h.dialogSays("파일 열기", "두 번 클릭", "취소")
}

func TestABadFileChangesNothing(t *testing.T) {
	h := newHarness(t, "regression/squares")
	before := h.state()
	h.openFile("typo.csv", "x,y\n1,2\n2,3.6o\n3,4\n4,5\n")
	h.dialogSays("typo.csv", "row 3", "3.6o")
	h.key(fyne.KeyEscape)
	badFiles := map[string]string{
		"cut.likelihood": `{"format":"likel`, "new.likelihood": `{"format":"likelihoodlab","version":99}`,
	}
	for name, contents := range badFiles {
		h.openFile(name, contents)
		h.dialogSays(name)
		h.tap("window.ok")
	}
	h.space.Imports.Open(filepath.Join(t.TempDir(), "absent.csv"), nil)
	h.settle()
	h.dialogSays("absent.csv")
	if !h.state().Same(before) || h.space.Editor.CanUndo() {
		t.Error("the work changed")
	}
}

func TestTheChosenEncodingIsRemembered(t *testing.T) {
	h := newHarness(t, "regression/squares")
	contents, _ := korean.EUCKR.NewEncoder().String("용량,반응\n1,1\n2,2\n3,9\n")
	h.openFile("엑셀.csv", contents)
	h.dialogSays("UTF-8")
	h.pickOption(0, "CP949")
	h.tap("window.import.use")
	h.openFile("again.csv", contents)
	h.tap("window.import.use")
	if data := h.state().Data; data.Table.Cells.Name != "again.csv" || data.Columns[1].Name != "반응" {
		t.Errorf("opened %+v", data)
	}
}

func TestPasteAndDrop(t *testing.T) {
	h := newHarness(t, "regression/variance") // takes no data, so its neighbour does
	h.app.Clipboard().SetContent("1\t1\r\n2\t2\r\n3\t9\r\n")
	h.choose("window.menu.paste")
	h.tap("window.import.use")
	labtest.Check(t, h.scene(), 1e-9, threePoints)
	h.choose("window.menu.copy")
	if copied := h.app.Clipboard().Content(); !strings.Contains(copied, "Best line\t-4.000 + 4.000 x\n") {
		t.Errorf("copied %q", copied)
	}

	h.goTo("classification/language")
	h.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(h.writeFile("text.txt", "\ufeffa b\r\nb a"))})
	h.settle()
	if text := h.experiment().Document().Get(h.state()); text != "a b\nb a" {
		t.Errorf("dropped %q", text)
	}
	h.openFile("long.txt", strings.Repeat("word ", 1_100_000))
	h.dialogSays("long.txt", "5 MB")
}

// saveAsNamed goes through a menu item's save dialog, and returns the path typed.
func (h *harness) saveAsNamed(item, name string) string {
	path := filepath.Join(h.t.TempDir(), name)
	h.choose(item)
	find[*widgets.Entry](h.top())[0].SetText(path)
	h.tap("window.menu.save")
	return path
}

func TestSaveOpenAndExport(t *testing.T) {
	h := newHarness(t, "regression/squares")
	h.openFile("own.csv", "x,y\n1,1\n2,2\n3,9\n")
	h.tap("window.import.use")
	path := h.saveAsNamed("window.menu.save_as", "수업") + ".likelihood"
	figure, err := os.Open(h.saveAsNamed("window.menu.export_figures", "figure") + ".png")
	if err != nil {
		t.Fatal(err)
	}
	defer figure.Close() //nolint:errcheck // only read
	if config, err := png.DecodeConfig(figure); err != nil || config.Width != 2560 || config.Height != 1440 {
		t.Errorf("exported %+v, %v", config, err)
	}

	h.choose("window.menu.reset_all")
	h.tap("window.reset")
	h.reads("L(p)", "0.1172")
	if h.space.Editor.CanUndo() || len(h.prefs.Recent()) > 0 {
		t.Error("Reset everything left something")
	}
	h.space.Imports.Open(path, nil)
	h.settle()
	labtest.Check(t, h.scene(), 1e-9, threePoints)
	if recent := h.prefs.Recent(); len(recent) != 1 || recent[0] != path {
		t.Errorf("recent files %q", recent)
	}
}

func TestWorkComesBackAtTheNextStart(t *testing.T) {
	folder := t.TempDir()
	restart := func() *harness {
		return startHarness(t, preferencestest.New(), folder, workspace.Start{Lang: i18n.English})
	}
	h := restart()
	h.tap("lesson.explore")
	h.enter("p", "0.7")
	h.goTo("em/mixture")
	h.quit()
	h = restart()
	if h.experiment().ID != "em/mixture" {
		t.Errorf("came back to %s", h.experiment().ID)
	}
	h.goTo("coin/likelihood")
	h.reads("L(p)", "0.2668")
	h.quit()

	kept, _ := filepath.Glob(filepath.Join(folder, "recovery", "*", "work.json"))
	if err := os.WriteFile(kept[0], []byte("{damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	h = restart()
	h.reads("L(p)", "0.1172")
	if notice := h.view.stage.ShownNotice.Text; !strings.Contains(notice, "unreadable-") {
		t.Errorf("notice %q", notice)
	}
}

func TestAFolderThatCannotBeWrittenDoesNotStopTheApp(t *testing.T) {
	blocked := filepath.Join(newHarness(t, "").writeFile("a file", ""), "folder")
	h := startHarness(t, preferencestest.New(), blocked, workspace.Start{Lang: i18n.English})
	h.tap("lesson.explore")
	h.enter("p", "0.7")
	for h.space.Messages.Alarm() == nil {
		h.settle()
	}
	h.enter("p", "0.5") // the warning outlasts a change
	h.reads("L(p)", "0.1172")
	h.tap("window.not_kept")
	h.dialogSays(blocked)
}

func TestStoredPreferencesStillApply(t *testing.T) {
	stored, err := os.ReadFile("testdata/preferences-1.json")
	var values map[string]any
	if err != nil || json.Unmarshal(stored, &values) != nil {
		t.Fatal("the fixture cannot be read", err)
	}
	store := test.NewApp().Preferences()
	for key, value := range values {
		switch v := value.(type) {
		case string:
			store.SetString(key, v)
		case float64:
			store.SetFloat(key, v)
		case bool:
			store.SetBool(key, v)
		case []any:
			store.SetStringList(key, []string{v[0].(string)})
		}
	}
	p := preferences.In(store)
	language, _ := p.Language()
	width, height := p.Size()
	got := []any{
		language,
		p.Theme(),
		p.Zoom(),
		width,
		height,
		p.LessonFolded(),
		p.Encoding(),
		p.Folder(),
		p.Recent()[0],
	}
	want := []any{
		i18n.Korean, preferences.Dark, float32(1.15), float32(1100), float32(700), true, "CP949", "/class",
		"/class/week 1.likelihood",
	}
	if !slices.Equal(got, want) {
		t.Errorf("read %v from %s", got, stored)
	}
}

func TestSavingTakesWhatIsBeingTyped(t *testing.T) {
	h := newHarness(t, "")
	path := h.saveAsNamed("window.menu.save_as", "coin") + document.Extension
	box := find[*widgets.Entry](h.row("p"))[0]
	h.native.Canvas().Focus(box)
	box.SetText("0.7")
	h.choose("window.menu.save")
	saved, _, err := document.Open(path)
	if err != nil || saved.State().Values["p"] != 0.7 || strings.Contains(h.native.Title(), "*") {
		t.Errorf("saved %v under the title %q: %v", saved.State().Values, h.native.Title(), err)
	}
	h.enter("p", "0.2")
	if title := h.native.Title(); title != "*coin.likelihood — Likelihood Lab" {
		t.Errorf("the title of unsaved work is %q", title)
	}
}
