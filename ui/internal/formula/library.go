package formula

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/assets"
)

// compiled is the typeset form of one file of TeX.
type compiled struct {
	Formulas map[string]Formula
	// Shapes holds each outline once, by the name that the marks have for it.
	Shapes map[string]string
}

// library returns, for each name, a function that reads its file. Only the files in use are ever read.
var library = sync.OnceValue(func() map[string]func() compiled {
	files := map[string]func() compiled{}
	paths, err := Sources(assets.Formulas)
	mustBeSound(err)
	for _, path := range paths {
		source, err := fs.ReadFile(assets.Formulas, path)
		mustBeSound(err)
		read := sync.OnceValue(func() compiled { return readCompiled(CompiledPath(path)) })
		for _, s := range sections(string(source)) {
			files[s.name] = read
		}
	}
	return files
})

func readCompiled(path string) (file compiled) {
	contents, err := fs.ReadFile(assets.Formulas, path)
	mustBeSound(err)
	mustBeSound(json.Unmarshal(contents, &file))
	for _, f := range file.Formulas {
		for m := range f.marks {
			m.Shape = file.Shapes[m.Shape]
			mustBeSound(m.findOutline())
		}
	}
	return file
}

// mustBeSound panics on an error in the embedded files, all of which the tests read.
func mustBeSound(err error) {
	if err != nil {
		panic(fmt.Sprintf(`formulas: %v; run "go generate ./ui/internal/formula"`, err))
	}
}

// Named returns the built-in formula with the given name, or nil.
func Named(name string) Formula {
	read := library()[name]
	if read == nil {
		return nil
	}
	return read().Formulas[name]
}

// numerals returns the characters that computed numbers are written with, each as a line of one mark.
var numerals = sync.OnceValue(func() map[string]line {
	lines := map[string]line{}
	for _, l := range Named("numerals")[0] {
		lines[l.Marks[0].Character] = l
	}
	return lines
})

// Sources returns the paths of all files of TeX.
func Sources(folder fs.FS) (paths []string, err error) {
	err = fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".tex") {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}

// CompiledPath returns where the typeset form of a file of TeX is kept.
func CompiledPath(source string) string { return strings.TrimSuffix(source, ".tex") + ".json" }
