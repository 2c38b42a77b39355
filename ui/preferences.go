package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// preferences are what the app remembers of its user. The keys are stored, and so never
// change. A value that is not valid reads as the default.
type preferences struct{ store fyne.Preferences }

func (p preferences) language() i18n.Language {
	if language, err := i18n.Parse(p.store.String("language")); err == nil {
		return language
	}
	return systemLanguage()
}

func (p preferences) setLanguage(language i18n.Language) {
	p.store.SetString("language", string(language))
}

type themeChoice string

const (
	systemTheme themeChoice = "system"
	lightTheme  themeChoice = "light"
	darkTheme   themeChoice = "dark"
)

// theme is light until the user chooses, because that is what a projector shows best.
func (p preferences) theme() themeChoice {
	if choice := themeChoice(p.store.String("theme")); choice == systemTheme || choice == darkTheme {
		return choice
	}
	return lightTheme
}

func (p preferences) setTheme(choice themeChoice) { p.store.SetString("theme", string(choice)) }

func (p preferences) zoom() float32 {
	if zoom := float32(p.store.Float("zoom")); zoom >= zoomLevels[0] && zoom <= slices.Max(zoomLevels) {
		return zoom
	}
	return 1
}

func (p preferences) setZoom(zoom float32) { p.store.SetFloat("zoom", float64(zoom)) }

func (p preferences) size() fyne.Size {
	size := fyne.NewSize(float32(p.store.Float("width")), float32(p.store.Float("height")))
	if min(size.Width, size.Height) >= 400 && max(size.Width, size.Height) <= 16000 {
		return size
	}
	return fyne.NewSize(1280, 800)
}

func (p preferences) setSize(size fyne.Size) {
	p.store.SetFloat("width", float64(size.Width))
	p.store.SetFloat("height", float64(size.Height))
}

func (p preferences) lessonFolded() bool          { return p.store.Bool("lesson_folded") }
func (p preferences) setLessonFolded(folded bool) { p.store.SetBool("lesson_folded", folded) }

// encoding is the one last chosen for text that was not UTF-8, or empty.
func (p preferences) encoding() string {
	if name := p.store.String("encoding"); slices.Contains(table.Encodings, name) {
		return name
	}
	return ""
}

func (p preferences) setEncoding(name string) { p.store.SetString("encoding", name) }

// folder is the one that a file was last opened from or saved in, or empty.
func (p preferences) folder() string          { return p.store.String("folder") }
func (p preferences) setFolder(folder string) { p.store.SetString("folder", folder) }

const mostRecent = 8

// recent lists the files last used, the newest first.
func (p preferences) recent() []string { return p.store.StringList("recent") }

func (p preferences) addRecent(path string) {
	others := slices.DeleteFunc(slices.Clone(p.recent()), func(other string) bool { return other == path })
	p.store.SetStringList("recent", append([]string{path}, others[:min(len(others), mostRecent-1)]...))
}

func (p preferences) clearRecent() { p.store.SetStringList("recent", []string{}) }
