package lesson

import (
	"slices"
	"sync"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Route is a way through the built-in lessons.
type Route struct {
	Name Words
	// Lessons holds their IDs, in order.
	Lessons []string
}

// Routes returns the ways through the course. The first has every lesson.
var Routes = sync.OnceValue(func() []Route {
	var file struct{ Route []Route }
	contents, err := assets.Files.ReadFile("lessons/course.toml")
	if err == nil {
		err = decode(string(contents), &file)
	}
	if err != nil {
		panic(err) // it is embedded, and the tests read it
	}
	return file.Route
})

// IDs returns those of all the built-in lessons, in the order of the course.
func IDs() []string { return Routes()[0].Lessons }

var loaded sync.Map // of *Lesson by ID

// Find returns a built-in lesson, or says what is wrong with its file.
func Find(id string) (*Lesson, error) {
	if l, ok := loaded.Load(id); ok {
		return l.(*Lesson), nil
	}
	if !slices.Contains(IDs(), id) {
		return nil, i18n.NewError("lesson.fault.no_lesson", "id", id)
	}
	path := "lessons/" + id + ".toml"
	contents, err := assets.Files.ReadFile(path)
	var l *Lesson
	if err == nil {
		l, err = Parse(id, string(contents))
	}
	if err != nil {
		return nil, i18n.NewError("lesson.fault.in_file", "file", path, "cause", err)
	}
	first, _ := loaded.LoadOrStore(id, l)
	return first.(*Lesson), nil
}

// For returns the lesson that introduces an experiment, which has the same ID.
func For(e *lab.Experiment) (*Lesson, error) { return Find(e.ID) }

// Name returns the lesson's title, or a stand-in while a teacher has given it none.
func (l *Lesson) Name(lang i18n.Language) string {
	if l.Title == (Words{}) {
		return lang.Say("author.untitled")
	}
	return l.Title.In(lang)
}

// Neighbour returns the ID of the lesson some places on in a route, or nothing beyond its ends.
// From a lesson that is not on the route, the way is that of the whole course.
func (r Route) Neighbour(id string, by int) string {
	ids := r.Lessons
	if !slices.Contains(ids, id) {
		ids = IDs()
	}
	if i := slices.Index(ids, id) + by; i >= 0 && i < len(ids) {
		return ids[i]
	}
	return ""
}
