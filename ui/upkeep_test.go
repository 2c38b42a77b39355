package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// These two hold the causes of what .ci/measure-changes measures in the real window.

func TestNoCursorBlinksInAClosedDialog(t *testing.T) {
	h := newHarness(t, "")
	h.choose("window.menu.save_as")
	name := find[*widgets.Entry](h.top())[0]
	h.dialogs.AskFolder("window.save.folder", func(string) {})
	h.settle()
	path := find[*widgets.Entry](h.top())[0]
	h.dialogs.Dismiss()
	if path.Blinking() || !name.Blinking() {
		t.Error("the cursor did not go back to the dialog beneath")
	}
	h.dialogs.Dismiss()
	if name.Blinking() {
		t.Error("the cursor still blinks")
	}
}

func TestAChangeOfLookKeepsTheFontsAndFreesThePixels(t *testing.T) {
	h := newHarness(t, "")
	h.setTheme(preferences.Light)
	h.paint()
	applied, lightIcon, old := h.app.Settings().Theme(), theme.FolderIcon(), h.view.stage.Board
	h.setTheme(preferences.Dark)
	if h.app.Settings().Theme() != applied || !widgets.Current().Look.Dark {
		t.Error("the toolkit was given a new theme, for which it parses the fonts again")
	}
	if theme.FolderIcon().Name() == lightIcon.Name() {
		t.Error("the toolkit would draw the light look's icons")
	}
	if len(old.Picture.Screen.Panels()) > 0 {
		t.Error("the old board keeps its last frame")
	}
	released := old.Picture.Screen
	h.setTheme(preferences.Light)
	if old.Picture.Screen != released {
		t.Error("the old board was touched again, so the toolkit would never let go of it")
	}
}

func TestShortcutsStandInAColumnOfTheLabels(t *testing.T) {
	if fyne.KeyModifierShortcutDefault != fyne.KeyModifierControl {
		t.Skip("a Mac draws its own menus")
	}
	h := newHarness(t, "")
	for _, lang := range i18n.Languages {
		h.setLanguage(lang)
		var widths []float32
		for _, item := range h.native.MainMenu().Items[0].Items {
			if item.Shortcut != nil {
				widths = append(widths, fyne.MeasureText(item.Label, theme.TextSize(), fyne.TextStyle{}).Width)
			}
			isSaveAs := strings.HasPrefix(item.Label, h.say("window.menu.save_as"))
			works := isSaveAs && item.Shortcut.ShortcutName() == panes.ShiftKey(fyne.KeyS).ShortcutName()
			if isSaveAs && (!works || !strings.HasSuffix(item.Label, "Ctrl+Shift+S")) {
				t.Errorf("%q has the shortcut %s", item.Label, item.Shortcut.ShortcutName())
			}
		}
		if slices.Max(widths)-slices.Min(widths) > 2 {
			t.Errorf("in %s the shortcuts end at %v", lang, widths)
		}
	}
}

func TestControlsThatHaveNoRoomAreOneClickAway(t *testing.T) {
	h := newHarness(t, "")
	if h.view.frame.ShowControls.Visible() {
		t.Error("the button stands beside the controls")
	}
	h.zoom(100)
	h.settle()
	button := h.view.frame.ShowControls
	if !button.Visible() {
		t.Fatal("nothing leads to the controls")
	}
	test.Tap(button)
	if button.Visible() || h.place.open != nil {
		t.Error("the controls did not come back")
	}
}
