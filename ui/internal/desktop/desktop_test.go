package desktop

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func TestTheFirstLanguageThatTheAppSpeaksIsTaken(t *testing.T) {
	for tags, want := range map[string]i18n.Language{
		"ko-KR en-US": i18n.Korean, "en-KR ko-KR": i18n.English, "ja-JP ko": i18n.Korean, "fr": i18n.English,
		"": i18n.English,
	} {
		if got := firstKnown(strings.Fields(tags)); got != want {
			t.Errorf("%q gives %s", tags, got)
		}
	}
}

func TestTypedAndPastedPaths(t *testing.T) {
	home, runtimeFolder := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("XDG_RUNTIME_DIR", runtimeFolder)
	from := filepath.Join(home, "from")
	paths := map[string]string{
		"a b.csv\r\n": filepath.Join(from, "a b.csv"), "../수업": filepath.Join(home, "수업"), "": from,
		"~": home, `'~/a'`: filepath.Join(home, "a"), "~a": filepath.Join(from, "~a"),
		"\u202a\"" + home + `"`: home, "100%": filepath.Join(from, "100%"),
	}
	if onWindows {
		paths[`"\\server\share\a b.csv"`], paths["//server/share/a"] = `\\server\share\a b.csv`, `\\server\share\a`
		paths["file://server/share/a%20b"], paths["smb://me@server/share/a"] = `\\server\share\a b`, `\\server\share\a`
		paths["file:///D:/a%20b"], paths["D:"] = `D:\a b`, `D:\`
		paths[`%USERPROFILE%\a`] = filepath.Join(home, "a")
	} else {
		share := filepath.Join(runtimeFolder, "gvfs", "smb-share:server=server,share=week 1,user=me")
		if err := os.MkdirAll(share, 0o700); err != nil {
			t.Fatal(err)
		}
		paths[`\\SERVER\Week 1\a\b.csv`], paths["smb://me@server/week%201"] = filepath.Join(share, "a", "b.csv"), share
		paths["file:///a/%EC%88%98"], paths["file://localhost/100%"] = "/a/수", "/100%"
	}
	for typed, want := range paths {
		if got, err := Resolve(typed, from); got != want || err != nil {
			t.Errorf("%q gives %q, %v, and not %q", typed, got, err, want)
		}
	}
	refusals := map[string]string{"https://example.invalid/a.csv": "Download", "a.csv\nb.csv": "one path"}
	if !onWindows {
		refusals[`\\server\spare\a`] = "smb://server/spare"
	}
	for typed, cause := range refusals {
		if _, err := Resolve(typed, from); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v", typed, err)
		}
	}
}

func TestPlacesFollowFoldersThatHaveMoved(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("APPDATA", home)
	config, _ := os.UserConfigDir()
	cloud, moved := filepath.Join(home, "OneDrive"), filepath.Join(home, "바탕화면")
	t.Setenv("OneDrive", cloud)
	err := errors.Join(os.Mkdir(cloud, 0o700), os.Mkdir(moved, 0o700), os.MkdirAll(config, 0o700),
		os.WriteFile(filepath.Join(config, "user-dirs.dirs"), []byte(`XDG_DESKTOP_DIR="$HOME/바탕화면"`), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	places := Places()
	hasDesktop := onWindows || slices.Contains(places, Place{"window.places.desktop", moved})
	if !hasDesktop || !slices.Contains(places, Place{Path: cloud}) {
		t.Errorf("the places are %v", places)
	}
}
