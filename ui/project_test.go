package ui

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

const module = "github.com/likelihoodlab/likelihoodlab/"

// layers lists the packages from the top down. A package imports only from its own layer
// and those below. A path stands for all beneath it that is not listed itself.
var layers = [][]string{
	{"cmd"},
	{"ui", "ui/cli"},
	{"ui/internal/panes"},
	{"ui/internal/widgets", "ui/internal/display"},
	{"ui/internal/workspace"},
	{"ui/internal/recovery", "ui/internal/preferences", "ui/internal/homework"},
	{"ui/internal/handout", "ui/internal/animation"},
	{"ui/internal/document", "ui/internal/lesson"},
	{"ui/internal/lab"},
	{"ui/internal/render", "ui/internal/design", "ui/internal/typed"},
	{"ui/internal/vector"},
	{"ui/internal/raster", "ui/internal/formula", "ui/internal/table", "ui/internal/explain", "ui/internal/disk"},
	{"ui/internal/desktop", "ui/internal/shortcache"},
	{"ui/internal/figure", "ui/internal/i18n", "ui/internal/typeface", "ui/internal/about"},
	{"stats", "assets"},
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func layerOf(path string) (layer int) {
	longest := 0
	for i, folders := range layers {
		for _, folder := range folders {
			if within(path, folder) && len(folder) > longest {
				layer, longest = i, len(folder)
			}
		}
	}
	return layer
}

// projectImports returns what each package's own source imports, on any system.
func projectImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		from := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), "../")
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			imports[from] = append(imports[from], imported)
		}
		return nil
	})
	if err != nil || len(imports) < 20 {
		t.Fatalf("found %d packages: %v", len(imports), err)
	}
	return imports
}

func TestImportRules(t *testing.T) {
	imports := projectImports(t)
	windowed := []string{"cmd/likelihoodlab", "ui", "ui/internal/panes", "ui/internal/widgets", "ui/internal/display"}
	for from, paths := range imports {
		for _, path := range paths {
			own, ours := strings.CutPrefix(path, module)
			first, _, _ := strings.Cut(path, "/")
			needsWindow := within(path, "fyne.io") || ours && slices.Contains(windowed, own)
			doesIO := slices.Contains([]string{"os", "io", "log", "bufio"}, first)
			foreign := strings.Contains(first, ".") && !within(own, "stats") && !within(path, "gonum.org/v1/gonum")
			fault := ""
			switch {
			case ours && layerOf(own) < layerOf(from):
				fault = "imports run one way"
			case needsWindow && !slices.Contains(windowed, from):
				fault = "only the window uses Fyne"
			case path == "fyne.io/fyne/v2/app" && from != "cmd/likelihoodlab":
				fault = "only the window's main starts the app"
			case first == "net" && path != "net/url" || path == "C":
				fault = "no network and no cgo of our own"
			case within(from, "stats") && from != "stats/internal/emtest" && (doesIO || foreign):
				fault = "stats has no I/O, and needs only gonum"
			}
			if fault != "" {
				t.Errorf("%s imports %s: %s", from, path, fault)
			}
		}
	}
}

func TestMetadataMatchesFyneAppToml(t *testing.T) {
	var file struct {
		Details struct {
			Name, ID, Version, Icon string
			Build                   int
		}
		Migrations map[string]bool
	}
	if _, err := toml.DecodeFile("../FyneApp.toml", &file); err != nil {
		t.Fatal(err)
	}
	got, want := Metadata(), file.Details
	if got.Name != want.Name || got.ID != want.ID || got.Version != want.Version || got.Build != want.Build ||
		want.Icon != "assets/"+got.Icon.Name() || got.Migrations["fyneDo"] != file.Migrations["fyneDo"] {
		t.Errorf("the code says %s %s %s %d, and FyneApp.toml %+v", got.Name, got.ID, got.Version, got.Build, file)
	}
}
