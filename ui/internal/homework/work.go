// Package homework keeps a student's answers to a lesson, writes and reads the file that they hand in,
// and marks a folder of such files. docs/own-lessons.md gives the format.
package homework

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Student is who does a piece of homework. The ID decides their numbers.
type Student struct {
	Name string `json:"name"`
	ID   string `json:"id"`
}

// The limits of what a student types, in characters.
const (
	MostTyped        = 4000
	mostName, mostID = 100, 64
)

// NewStudent tidies a name and an ID, or says what is wrong with them.
func NewStudent(name, id string) (Student, error) {
	tidy := func(text string) string { return norm.NFC.String(strings.Join(strings.Fields(text), " ")) }
	s := Student{tidy(name), tidy(id)}
	switch {
	case s.Name == "" || lesson.FoldID(s.ID) == "":
		return s, i18n.NewError("homework.no_student")
	case utf8.RuneCountInString(s.Name) > mostName || utf8.RuneCountInString(s.ID) > mostID:
		return s, i18n.NewError("homework.long_student", "name", mostName, "id", mostID)
	case strings.ContainsFunc(s.Name+s.ID, func(r rune) bool { return !unicode.IsGraphic(r) }):
		return s, i18n.NewError("homework.unprintable")
	}
	return s, nil
}

// Work is a student's answers to one lesson. It holds no marks, and never changes.
type Work struct {
	// Lesson, Revision and Title are those of the lesson as the student had it.
	Lesson   string    `json:"lesson"`
	Revision string    `json:"revision"`
	Title    string    `json:"title"`
	Student  Student   `json:"student"`
	Time     time.Time `json:"time"`
	// Answers are by the IDs of steps.
	Answers map[string]Answer `json:"answers"`
}

// Answer is what a student left at one step.
type Answer struct {
	// Option is the one chosen, from 1. Typed is a number or an explanation.
	Option int    `json:"option,omitempty"`
	Typed  string `json:"typed,omitempty"`
	// Screen is how the screen differs from the step's start, if it does.
	Screen json.RawMessage `json:"screen,omitempty"`
}

// Given reports whether the answer is one to a step's task.
func (a Answer) Given(step *lesson.Step) bool {
	switch step.Task() {
	case lesson.Predict:
		return a.Option >= 1 && a.Option <= len(step.Options)
	case lesson.Reach:
		return a.Screen != nil
	}
	return step.Asks() && strings.TrimSpace(a.Typed) != ""
}

// With returns the work with another answer to a step.
func (w Work) With(step *lesson.Step, answer Answer) Work {
	answers := map[string]Answer{}
	maps.Copy(answers, w.Answers)
	answers[step.ID] = answer
	w.Answers = answers
	return w
}

// Unanswered lists the numbers, from 1, of the steps whose task has no answer.
func (w Work) Unanswered(l *lesson.Lesson) (numbers []int) {
	for i, step := range l.Steps {
		if step.Asks() && !w.Answers[step.ID].Given(step) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Place returns the work as progress, in which a step is done once it has an answer.
func (w Work) Place(l *lesson.Lesson) (place lesson.Place) {
	for _, step := range l.Steps {
		if w.Answers[step.ID].Given(step) {
			place.Done = append(place.Done, step.ID)
		}
	}
	return place
}

// Start returns the state in which a step begins for the student.
func (w Work) Start(l *lesson.Lesson, step *lesson.Step) lab.State {
	return step.Start(step.Experiment.Opening(), i18n.English, l.SeedFor(w.Student.ID))
}

// mostScreenRows is the most rows of edited data that an answer keeps.
const mostScreenRows = lab.MaxDrawn

// WithScreen returns the answer with the screen as the student has it now.
func (a Answer) WithScreen(start, now lab.State) (Answer, error) {
	changes := now.Since(start)
	changes.View, a.Screen = lab.View{}, nil
	if changes.Data != nil && changes.Data.Table != nil && changes.Data.Table.Cells.Rows() > mostScreenRows {
		return a, i18n.NewError("homework.many_rows", "most", mostScreenRows)
	}
	if changes.None() {
		return a, nil
	}
	var err error
	a.Screen, err = document.EncodeChanges(changes)
	return a, err
}

// ScreenFrom returns the screen as the student left it. What the step did not let them change stays as it began.
func (a Answer) ScreenFrom(step *lesson.Step, start lab.State) (lab.State, error) {
	if a.Screen == nil {
		return start, nil
	}
	e := step.Experiment
	left, err := document.DecodeChanges(e, a.Screen)
	if err != nil {
		return start, err
	}
	changes := e.Changes(start)
	for key, value := range left.Settings {
		if !slices.Contains(step.Lock, key) {
			changes.Settings[key] = value
		}
	}
	if left.Data != nil && changesData(step) {
		changes.Data = left.Data
	}
	state, err := e.Restore(changes)
	if err != nil {
		return start, err
	}
	return state, nil
}

// changesData reports whether a student can choose other data at a step, or edit its points.
func changesData(step *lesson.Step) bool {
	shown := func(kind lab.Kind, name string) bool {
		return step.Showing(lab.PartID{Kind: kind, Name: name}) == lesson.Shown
	}
	e := step.Experiment
	edits := slices.ContainsFunc(lesson.Names(e, lab.GestureKind), func(name string) bool {
		return shown(lab.GestureKind, name)
	})
	// Simulated data are made again, with no table, when their controls move.
	return edits || shown(lab.ControlKind, "source") || step.Rows > 0
}
