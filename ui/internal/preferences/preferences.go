// Package preferences holds what the app remembers of its user. The keys are stored, and so
// never change. A value that is not valid reads as the default.
package preferences

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Store is the part of the toolkit's preferences that the app uses.
type Store interface {
	String(key string) string
	SetString(key, value string)
	Float(key string) float64
	SetFloat(key string, value float64)
	Bool(key string) bool
	SetBool(key string, value bool)
	StringList(key string) []string
	SetStringList(key string, value []string)
}

// Preferences reads and writes a [Store].
type Preferences struct{ store Store }

// In returns the preferences in a store.
func In(store Store) Preferences { return Preferences{store} }

// Language returns the language last chosen, if one was.
func (p Preferences) Language() (language i18n.Language, chosen bool) {
	language, err := i18n.Parse(p.store.String("language"))
	return language, err == nil
}

// SetLanguage remembers the language.
func (p Preferences) SetLanguage(language i18n.Language) {
	p.store.SetString("language", string(language))
}

// Theme is the choice between light and dark.
type Theme string

// The themes.
const (
	System Theme = "system"
	Light  Theme = "light"
	Dark   Theme = "dark"
)

// Theme is light until the user chooses, because that is what a projector shows best.
func (p Preferences) Theme() Theme {
	if theme := Theme(p.store.String("theme")); theme == System || theme == Dark {
		return theme
	}
	return Light
}

// SetTheme remembers the theme.
func (p Preferences) SetTheme(theme Theme) { p.store.SetString("theme", string(theme)) }

var zoomLevels = []float32{0.75, 0.85, 1, 1.15, 1.3, 1.5, 1.75, 2}

// Zoom returns the factor on every size.
func (p Preferences) Zoom() float32 {
	if zoom := float32(p.store.Float("zoom")); zoom >= zoomLevels[0] && zoom <= slices.Max(zoomLevels) {
		return zoom
	}
	return 1
}

// ZoomBy moves by a number of levels, or back to normal for 0.
func (p Preferences) ZoomBy(levels int) {
	zoom := float32(1)
	if levels != 0 {
		at, _ := slices.BinarySearch(zoomLevels, p.Zoom())
		zoom = zoomLevels[min(max(at+levels, 0), len(zoomLevels)-1)]
	}
	p.store.SetFloat("zoom", float64(zoom))
}

// Size returns the size of the window.
func (p Preferences) Size() (width, height float32) {
	width, height = float32(p.store.Float("width")), float32(p.store.Float("height"))
	if min(width, height) >= 400 && max(width, height) <= 16000 {
		return width, height
	}
	return 1280, 800
}

// SetSize remembers the size of the window.
func (p Preferences) SetSize(width, height float32) {
	p.store.SetFloat("width", float64(width))
	p.store.SetFloat("height", float64(height))
}

// LessonFolded reports whether the lesson's pane is folded away.
func (p Preferences) LessonFolded() bool { return p.store.Bool("lesson_folded") }

// SetLessonFolded remembers whether the lesson's pane is folded away.
func (p Preferences) SetLessonFolded(folded bool) { p.store.SetBool("lesson_folded", folded) }

// Progress returns how far the learner has come in the lessons.
func (p Preferences) Progress() lesson.Progress {
	if text := p.store.String("course"); text != "" {
		return lesson.ReadProgress(text)
	}
	return lesson.ReadVersion1(p.store.String("lessons"))
}

// SetProgress remembers how far the learner has come.
func (p Preferences) SetProgress(progress lesson.Progress) {
	p.store.SetString("course", progress.String())
}

// Route returns the way through the course, as an index in [lesson.Routes].
func (p Preferences) Route() int {
	return min(max(int(p.store.Float("route")), 0), len(lesson.Routes())-1)
}

// SetRoute remembers the way through the course.
func (p Preferences) SetRoute(route int) { p.store.SetFloat("route", float64(route)) }

// Student returns who last began a piece of homework.
func (p Preferences) Student() (name, id string) {
	return p.store.String("student_name"), p.store.String("student_id")
}

// SetStudent remembers a student.
func (p Preferences) SetStudent(name, id string) {
	p.store.SetString("student_name", name)
	p.store.SetString("student_id", id)
}

// Encoding returns the one last chosen for text that was not UTF-8, or nothing.
func (p Preferences) Encoding() string {
	if name := p.store.String("encoding"); slices.Contains(table.Encodings, name) {
		return name
	}
	return ""
}

// SetEncoding remembers an encoding.
func (p Preferences) SetEncoding(name string) { p.store.SetString("encoding", name) }

// Folder returns the one that a file was last opened from or saved in, or nothing.
func (p Preferences) Folder() string { return p.store.String("folder") }

// SetFolder remembers a folder.
func (p Preferences) SetFolder(folder string) { p.store.SetString("folder", folder) }

// Recent lists the files last used, the newest first.
func (p Preferences) Recent() []string { return p.store.StringList("recent") }

// AddRecent puts a file first among the recent ones.
func (p Preferences) AddRecent(path string) {
	const most = 8
	others := slices.DeleteFunc(slices.Clone(p.Recent()), func(other string) bool { return other == path })
	p.store.SetStringList("recent", append([]string{path}, others[:min(len(others), most-1)]...))
}

// ForgetFiles clears the recent files and the folder.
func (p Preferences) ForgetFiles() {
	p.store.SetStringList("recent", []string{})
	p.SetFolder("")
}
