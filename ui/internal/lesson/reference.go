package lesson

import (
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/assets"
)

// Entry is a term of the glossary or an event of the history.
type Entry struct {
	Name, Text Words
}

// Glossary returns the terms, in the order in which the lessons meet them.
func Glossary() ([]Entry, error) { return entries("lessons/glossary.toml") }

// History returns the events, earliest first.
func History() ([]Entry, error) { return entries("lessons/history.toml") }

func entries(path string) ([]Entry, error) {
	contents, err := assets.Files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file struct{ Entry []Entry }
	if err := decode(string(contents), &file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file.Entry, nil
}
