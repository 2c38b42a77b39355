// Package desktop knows what differs from one operating system to the next: the user's language
// and folders, the ways of writing a path, and how files come to open by a double click.
package desktop

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Language returns the one in which the system speaks to the user, whatever its format of dates and numbers.
func Language() i18n.Language { return firstKnown(displayLanguages()) }

// firstKnown returns the first of some tags, such as "ko-KR", that the app speaks, or else English.
func firstKnown(tags []string) i18n.Language {
	for _, tag := range tags {
		code, _, _ := strings.Cut(tag, "-")
		if language, err := i18n.Parse(code); err == nil {
			return language
		}
	}
	return i18n.English
}

// Place is a folder that a file dialog offers.
type Place struct {
	// Label is the key of its name. Without one, it is called by the end of its path.
	Label string
	Path  string
}

// Name returns what the place is called.
func (p Place) Name(lang i18n.Language) string {
	switch {
	case p.Label != "":
		return lang.Say(p.Label)
	case filepath.Dir(p.Path) == p.Path:
		return p.Path // a drive
	}
	return filepath.Base(p.Path)
}

// Places returns the user's folders, those in the cloud, and the drives.
func Places() (places []Place) {
	home, _ := os.UserHomeDir() // without one, it is left out
	for _, place := range append([]Place{{"window.places.home", home}}, userFolders(home)...) {
		listed := slices.ContainsFunc(places, func(other Place) bool { return other.Path == place.Path })
		if info, err := os.Stat(place.Path); err == nil && info.IsDir() && !listed {
			places = append(places, place)
		}
	}
	return append(places, drives()...) // which are not tried, because one on a lost network is slow to say so
}

// Extensions are those of the app's own files.
var Extensions = []string{".likelihood", ".handin"}
