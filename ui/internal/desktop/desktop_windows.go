package desktop

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
)

func displayLanguages() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // without any, the app speaks English
	return tags
}

// userFolders asks Windows for them, because OneDrive moves them out of the home folder.
func userFolders(string) []Place {
	known := func(id *windows.KNOWNFOLDERID) string {
		path, _ := windows.KnownFolderPath(id, windows.KF_FLAG_DEFAULT) // without one, it is left out
		return path
	}
	return []Place{
		{"window.places.desktop", known(windows.FOLDERID_Desktop)},
		{"window.places.documents", known(windows.FOLDERID_Documents)},
		{"window.places.downloads", known(windows.FOLDERID_Downloads)},
		{Path: os.Getenv("OneDriveCommercial")},
		{Path: os.Getenv("OneDriveConsumer")},
		{Path: os.Getenv("OneDrive")},
	}
}

func drives() (places []Place) {
	present, _ := windows.GetLogicalDrives() // a bit for each letter
	for i := range 26 {
		if present&(1<<i) != 0 {
			places = append(places, Place{Path: string('A'+rune(i)) + `:\`})
		}
	}
	return places
}

// CanAssociate says whether [Associate] works on this system.
const CanAssociate = true

// classes is where the user's own file types are in the registry. Tests use another place.
var classes = `Software\Classes\`

func fileType(extension string) string { return "LikelihoodLab" + extension }

func openCommand(program string) string { return `"` + program + `" "%1"` }

// Associated reports whether a double click opens the app's files in a program.
func Associated(program string) bool {
	for _, extension := range Extensions {
		command := readKey(fileType(extension) + `\shell\open\command`)
		if readKey(extension) != fileType(extension) || command != openCommand(program) {
			return false
		}
	}
	return true
}

// Associate makes a double click open the app's files in a program, or undoes that. It affects
// this user alone, and needs no administrator's rights.
func Associate(program string, on bool) (err error) {
	for _, extension := range Extensions {
		if on {
			err = errors.Join(err, register(extension, program))
		} else {
			err = errors.Join(err, unregister(extension))
		}
	}
	const associationsChanged = 0x08000000
	_, _, _ = windows.NewLazySystemDLL("shell32.dll").NewProc("SHChangeNotify").Call(associationsChanged, 0, 0, 0)
	return err
}

func register(extension, program string) error {
	kind := fileType(extension)
	return errors.Join(
		writeKey(kind, about.Name+" ("+extension+")"),
		writeKey(kind+`\DefaultIcon`, `"`+program+`",0`),
		writeKey(kind+`\shell\open\command`, openCommand(program)),
		writeKey(extension, kind))
}

func unregister(extension string) (err error) {
	kind := fileType(extension)
	if readKey(extension) == kind { // or another program has taken it over
		err = writeKey(extension, "")
	}
	for _, part := range []string{`\shell\open\command`, `\shell\open`, `\shell`, `\DefaultIcon`, ``} {
		failure := registry.DeleteKey(registry.CURRENT_USER, classes+kind+part)
		if !errors.Is(failure, registry.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// readKey returns the default value of a key, or nothing.
func readKey(path string) string {
	key, err := registry.OpenKey(registry.CURRENT_USER, classes+path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer func() { _ = key.Close() }() // it was only read
	value, _, _ := key.GetStringValue("")
	return value
}

func writeKey(path, value string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, classes+path, registry.SET_VALUE)
	if err != nil {
		return err
	}
	return errors.Join(key.SetStringValue("", value), key.Close())
}
