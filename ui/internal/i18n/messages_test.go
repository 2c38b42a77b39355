package i18n

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

// messages returns every message of a language by key, with its plural forms joined.
func messages(t *testing.T, l Language) map[string]string {
	all := map[string]string{}
	var walk func(prefix string, table map[string]any)
	walk = func(prefix string, table map[string]any) {
		for name, value := range table {
			switch inner, nested := value.(map[string]any); {
			case nested:
				walk(prefix+name+".", inner)
			case name == "one" || name == "other":
				all[strings.TrimSuffix(prefix, ".")] += value.(string)
			case all[prefix+name] != "":
				t.Errorf("%s%s is defined twice", prefix, name)
			default:
				all[prefix+name] = value.(string)
			}
		}
	}
	paths, _ := fs.Glob(assets.Files, "text/*."+string(l)+".toml")
	for _, path := range paths {
		var table map[string]any
		if _, err := toml.DecodeFS(assets.Files, path, &table); err != nil {
			t.Fatal(err)
		}
		walk("", table)
	}
	return all
}

var field = regexp.MustCompile(`{{[^}]*}}`)

func fields(message string) []string {
	return slices.Compact(slices.Sorted(slices.Values(field.FindAllString(message, -1))))
}

func TestBothLanguagesSayTheSameThings(t *testing.T) {
	english, korean := messages(t, English), messages(t, Korean)
	both := maps.Clone(english)
	maps.Copy(both, korean)
	for key := range both {
		if !English.Has(key) || !Korean.Has(key) || !slices.Equal(fields(english[key]), fields(korean[key])) {
			t.Errorf("%s: %q against %q", key, english[key], korean[key])
		}
		for _, r := range english[key] + korean[key] {
			if !unicode.IsControl(r) && (typeface.Regular.Glyph(r).Missing || typeface.Bold.Glyph(r).Missing) {
				t.Errorf("%s: the font lacks %q", key, r)
			}
		}
	}
}

func TestKeysUsedAreKeysDefined(t *testing.T) {
	defined, used, areas := messages(t, English), map[string]bool{}, map[string]bool{}
	for key := range defined {
		area, _, _ := strings.Cut(key, ".")
		areas[area] = true
	}
	literal := regexp.MustCompile(`"(([a-z]+)(?:\.[a-z0-9_]+)+)"`)
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range literal.FindAllStringSubmatch(string(source), -1) {
			used[match[1]] = true
			if areas[match[2]] && defined[match[1]] == "" {
				t.Errorf("%s uses %s, which is not defined", path, match[1])
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for key := range defined {
		// Terms are looked up by the names in the samples.
		if !used[key] && !strings.HasPrefix(key, "terms.") {
			t.Errorf("%s is never used", key)
		}
	}
}
