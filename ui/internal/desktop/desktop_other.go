//go:build !windows

package desktop

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jeandeaual/go-locale"
)

// On a Mac the single locale is the regional format, and the list holds the languages.
func displayLanguages() []string {
	tags, _ := locale.GetLocales() // without any, the app speaks English
	return tags
}

func userFolders(home string) []Place {
	config, _ := os.UserConfigDir()
	names, _ := os.ReadFile(filepath.Join(config, "user-dirs.dirs")) // only Linux desktops have it
	folder := func(variable, usual string) string {
		line := regexp.MustCompile(`(?m)^XDG_` + variable + `_DIR="(.*)"`).FindSubmatch(names)
		if line == nil {
			return filepath.Join(home, usual)
		}
		return filepath.Clean(strings.Replace(string(line[1]), "$HOME", home, 1))
	}
	places := []Place{
		{"window.places.desktop", folder("DESKTOP", "Desktop")},
		{"window.places.documents", folder("DOCUMENTS", "Documents")},
		{"window.places.downloads", folder("DOWNLOAD", "Downloads")},
		{Path: filepath.Join(home, "OneDrive")},
	}
	return append(places, within(filepath.Join(home, "Library", "CloudStorage"))...)
}

func drives() []Place {
	places := within("/Volumes")
	if user := os.Getenv("USER"); user != "" {
		places = append(places, within("/media/"+user)...)
		places = append(places, within("/run/media/"+user)...)
	}
	return append(places, Place{"window.places.computer", "/"})
}

// within returns a place for each visible entry of a folder.
func within(folder string) (places []Place) {
	entries, _ := os.ReadDir(folder) // most systems lack it
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			places = append(places, Place{Path: filepath.Join(folder, entry.Name())})
		}
	}
	return places
}

// CanAssociate says whether [Associate] works on this system.
const CanAssociate = false

// Associated reports whether a double click opens the app's files in a program.
func Associated(string) bool { return false }

// Associate is for Windows alone.
func Associate(string, bool) error { return errors.ErrUnsupported }
