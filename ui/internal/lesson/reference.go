package lesson

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Entry is a term of the glossary or an event of the history.
type Entry struct {
	Name, Text Words
}

// Glossary returns the terms, from a file for each tab.
var Glossary = sync.OnceValues(func() (all []Entry, err error) {
	files, err := assets.Files.ReadDir("lessons/glossary")
	for _, file := range files {
		some, err := entries("lessons/glossary/" + file.Name())
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, err
})

// Term returns the glossary's entry with a name in either language.
func Term(name string) (Entry, bool) {
	all, _ := Glossary() // without one there are no terms, and the tests say why
	for _, entry := range all {
		if strings.EqualFold(entry.Name.En, name) || entry.Name.Ko == name {
			return entry, true
		}
	}
	return Entry{}, false
}

// Search returns the terms whose name begins with some words, then those that have them elsewhere in their name,
// and then those that have them in their text. Each group is in alphabetical order.
func Search(words string, lang i18n.Language) ([]Entry, error) {
	all, err := Glossary()
	all = slices.Clone(all)
	slices.SortFunc(all, func(a, b Entry) int {
		return strings.Compare(strings.ToLower(a.Name.In(lang)), strings.ToLower(b.Name.In(lang)))
	})
	squeezed := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }
	begins := func(name string) bool { return strings.HasPrefix(squeezed(name), squeezed(words)) }
	var beginning, named, mentioning []Entry
	for _, entry := range all {
		switch {
		case squeezed(entry.Name.En) == squeezed(words) || squeezed(entry.Name.Ko) == squeezed(words):
			beginning = slices.Insert(beginning, 0, entry)
		case begins(entry.Name.En) || begins(entry.Name.Ko):
			beginning = append(beginning, entry)
		case strings.Contains(squeezed(entry.Name.En+"/"+entry.Name.Ko), squeezed(words)):
			named = append(named, entry)
		case strings.Contains(squeezed(entry.Text.In(lang)), squeezed(words)):
			mentioning = append(mentioning, entry)
		}
	}
	return slices.Concat(beginning, named, mentioning), err
}

var link = regexp.MustCompile(`\[\[([^\[\]|]+)(?:\|([^\[\]|]+))?\]\]`)

// Links turns each [[term]] or [[words|term]] of a passage into words between two [figure.LinkMark]s,
// and returns the terms in order.
func Links(passage string) (marked string, terms []string) {
	marked = link.ReplaceAllStringFunc(passage, func(written string) string {
		parts := link.FindStringSubmatch(written)
		terms = append(terms, parts[1])
		if parts[2] != "" {
			terms[len(terms)-1] = parts[2]
		}
		return figure.LinkMark + parts[1] + figure.LinkMark
	})
	return marked, terms
}

// Plain returns a passage without its links, and with the given text for each of its stars.
func Plain(passage, star string) string {
	return outsideTeX(passage, func(prose string) string {
		marked, _ := Links(prose)
		return strings.NewReplacer(figure.LinkMark, "", "*", star).Replace(marked)
	})
}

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
