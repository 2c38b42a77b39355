package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
)

func (w *window) lessonMenu() panes.Command {
	course, marking := w.space.Course, w.space.Marking
	write := w.command("author.menu.write", panes.ShiftKey(fyne.KeyL), func() { w.view.toggleSide(w.place.author) })
	mark := w.command("homework.menu.mark", nil, func() {
		w.dialogs.AskFolder("homework.menu.mark", func(folder string) {
			marking.Mark(folder)
			w.dialogs.ShowMarks(marking)
		})
	})
	return w.menu("window.menu.lesson",
		w.command("lesson.contents", nil, w.view.showContents),
		when(func() bool { return course.Own() != nil }, w.command("author.menu.start", nil, course.OpenOwn)),
		line,
		ticked(func() bool { return w.place.open == w.place.author }, write),
		w.command("author.menu.copy", nil, w.copyLesson),
		w.command("window.menu.export_handout", nil, w.exportHandout),
		line,
		when(course.CanHandIn, w.command("homework.hand_in", nil, course.HandIn)),
		when(course.CanHandIn, w.command("homework.menu.sign_out", nil, course.SignOut)),
		when(marking.Possible, mark))
}

// examples are the saved files in assets/examples, with the keys of their names.
var examples = []struct{ file, key string }{
	{"lecture", "author.example.lecture"}, {"homework", "author.example.homework"}, {"lab", "author.example.lab"},
}

func (w *window) examplesMenu() panes.Command {
	menu := w.menu("author.menu.examples")
	for _, example := range examples {
		open := func() { w.space.Imports.OpenExample(example.file) }
		menu.Items = append(menu.Items, w.command(example.key, nil, open))
	}
	return menu
}

// lessons lists the built-in lessons after some others, and gives the place of the one in view.
func (w *window) lessons(first ...*lesson.Lesson) (all []*lesson.Lesson, current int) {
	all = first
	for _, id := range lesson.IDs() {
		if l, err := lesson.Find(id); err == nil { // the lesson's own pane tells of a mistake in its file
			all = append(all, l)
		}
	}
	if visit, _ := w.space.Course.Visit(); visit != nil {
		current = max(slices.Index(all, visit.Lesson), 0)
	}
	return all, current
}

func (w *window) copyLesson() {
	all, current := w.lessons()
	w.dialogs.AskLesson(all, current, func(l *lesson.Lesson) {
		w.view.openSide(w.place.author)
		w.space.Author.CopyBuiltIn(l.ID)
	})
}

func (w *window) exportHandout() {
	all, current := w.lessons()
	if own := w.space.Course.Own(); own != nil {
		all, _ = w.lessons(own)
		current = 0
	}
	w.dialogs.ExportHandout(w.space.Exports, all, current)
}
