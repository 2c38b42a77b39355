// Generate typesets every file of TeX in a folder, and writes the result beside it.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	folder := os.Args[1]
	paths, err := formula.Sources(os.DirFS(folder))
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range paths {
		if err := compile(filepath.Join(folder, path)); err != nil {
			log.Fatal(err)
		}
	}
}

func compile(path string) error {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	typeset, err := formula.Compile(context.Background(), string(source))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(formula.CompiledPath(path), typeset, 0o644)
}
