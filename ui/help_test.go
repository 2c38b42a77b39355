package ui

import (
	"io/fs"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

func TestHelpPages(t *testing.T) {
	h := newHarness(t, "")
	for _, lang := range i18n.Languages {
		h.setLanguage(lang)
		for key, wanted := range map[string][]string{
			"help.glossary":  {"maximum likelihood", "최대가능도법", "변분 추론"},
			"help.history":   {"1778", "1809", "1922", "1977"},
			"help.shortcuts": {"PageDown", "Shift + Z\t" + h.say("window.menu.redo")},
			"help.about":     {about.Version, "Pretendard", "Ezekiel 1930", "Cobb 1978", "Fyne"},
		} {
			h.choose(key)
			var page string
			for _, card := range find[*widgets.Card](h.top()) {
				page += card.Passage().Heading + "\n" + card.Passage().Text + "\n"
			}
			for _, text := range wanted {
				if !strings.Contains(page, text) {
					t.Errorf("%s in %s lacks %q", key, lang, text)
				}
			}
			h.key(fyne.KeyEscape)
			if h.dialogs.AnyOpen() {
				t.Fatalf("Escape left %s open", key)
			}
		}
	}
}

func TestKeysScrollHelpAndLeaveTheLessonAlone(t *testing.T) {
	h := newHarness(t, "coin/likelihood")
	h.choose("help.glossary")
	h.key(fyne.KeyPageDown)
	if find[*container.Scroll](h.top())[0].Offset.Y <= 0 {
		t.Error("the glossary did not scroll")
	}
	h.typeText("wilks")
	if first := find[*widgets.Card](h.top())[0].Passage().Heading; !strings.Contains(first, "Wilks") {
		t.Errorf("typing finds %q", first)
	}
	h.key(fyne.KeyEscape)
	h.choose("help.licences")
	h.key(fyne.KeyEnd)
	if find[*widget.List](h.top())[0].GetScrollOffset() <= 0 {
		t.Error("the licences did not scroll")
	}
	h.atStep("coin/likelihood", 1)
}

func TestEveryLicenceIsShownWhole(t *testing.T) {
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	shown := squeezed(strings.Join(panes.LicenceLines(), "\n"))
	paths, _ := fs.Glob(assets.Files, "licences/*")
	for _, path := range paths {
		if text, err := assets.Files.ReadFile(path); err != nil || !strings.Contains(shown, squeezed(string(text))) {
			t.Errorf("%s is not shown whole: %v", path, err)
		}
	}
	// The last four are those of the fonts that the toolkit embeds.
	for _, font := range []string{"Pretendard", "font/LICENSE.txt", "_DejaVu", "_EmojiOne", "_Inter"} {
		if !strings.Contains(shown, font) {
			t.Errorf("the licence %s is missing", font)
		}
	}
	if !strings.Contains(shown, "SILOPENFONTLICENSE") {
		t.Error("the font's licence is missing")
	}
}
