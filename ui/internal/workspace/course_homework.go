package workspace

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/homework"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Sitting is a student at a piece of homework.
type Sitting struct {
	Work homework.Work
	// HandedIn says that a file has the answers as they are now.
	HandedIn bool
	// Marked, if set, makes it a teacher's look at a marked hand-in, in which nothing can change.
	Marked *homework.Row

	// unkept says that the answers have changed since they were last given to the app's folder.
	unkept bool
}

// Sitting returns the one at the lesson in view, or nil if nobody has given a name or it is no homework.
func (c *Course) Sitting() *Sitting {
	if c.visit == nil || !c.visit.Lesson.Homework || c.sitting == nil || c.sitting.Work.Lesson != c.visit.Lesson.ID {
		return nil
	}
	return c.sitting
}

// InHomework reports whether the screen is a step of homework.
func (c *Course) InHomework() bool { return c.editor.owner == homeworkStep }

// AwaitsStudent reports whether the lesson is homework that waits for a name and an ID.
func (c *Course) AwaitsStudent() bool {
	return c.visit != nil && c.visit.Lesson.Homework && c.Sitting() == nil
}

// LastStudent returns who last gave their name on this computer.
func (c *Course) LastStudent() (name, id string) { return c.preferences.Student() }

// answersFolder is where answers are kept as they go, within the app's folder.
const answersFolder = "homework"

// answersPath has nothing of what came from a file or a student, but only a hash of it.
func (c *Course) answersPath(w homework.Work) string {
	sum := sha256.Sum256([]byte(w.Lesson + "\n" + lesson.FoldID(w.Student.ID)))
	return filepath.Join(c.folder, answersFolder, hex.EncodeToString(sum[:16])+homework.Extension)
}

// keptAnswers returns those that the app has of a student.
func (c *Course) keptAnswers(w homework.Work) (map[string]homework.Answer, error) {
	c.flushAnswers()
	if _, err := os.Stat(c.answersPath(w)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	kept, _, err := homework.Open(c.answersPath(w))
	return kept.Answers, err
}

// SignIn starts the homework for a student, with the answers that they gave before on this computer.
func (c *Course) SignIn(name, id string) error {
	if !c.AwaitsStudent() {
		return nil
	}
	student, err := homework.NewStudent(name, id)
	if err != nil {
		return err
	}
	work := homework.Work{Lesson: c.visit.Lesson.ID, Student: student}
	work.Answers, err = c.keptAnswers(work)
	c.preferences.SetStudent(student.Name, student.ID)
	c.sit(&Sitting{Work: work}, c.visit.Index)
	if err != nil {
		c.refuse(i18n.NewError("homework.not_resumed", "cause", err))
	}
	return nil
}

// SignOut lets another student begin. The answers stay on this computer.
func (c *Course) SignOut() {
	if c.Sitting() != nil {
		c.sit(nil, 0)
	}
}

func (c *Course) sit(sitting *Sitting, index int) {
	c.flushAnswers()
	c.sitting, c.offering = sitting, true
	c.enter(c.editor.Document().Lesson(), index, 1)
	c.notify(LessonStarted)
}

// resume goes on with the answers of a hand-in.
func (c *Course) resume(name string, work homework.Work) {
	l := c.editor.Document().Lesson()
	if l == nil || l.ID != work.Lesson || !l.Homework || len(l.Steps) == 0 {
		c.refuse(i18n.NewError("homework.open_lesson", "file", name, "title", work.Title))
		return
	}
	proceed := func() {
		c.sit(&Sitting{Work: work, HandedIn: true, unkept: true}, 0)
		c.keepAnswers()
	}
	kept, _ := c.keptAnswers(work) // damaged ones are no loss
	if len(kept) == 0 || reflect.DeepEqual(kept, work.Answers) {
		proceed()
		return
	}
	say := c.messages.say
	c.user.Ask(Question{
		Title: say("homework.replace_title"), Text: say("homework.replace", "file", name, "id", work.Student.ID),
		Answers: []Answer{{say("window.save.replace"), proceed}},
	})
}

// answering returns the sitting if its student can answer the step on the screen, or else nil.
func (c *Course) answering() *Sitting {
	s := c.Sitting()
	if s == nil || s.Marked != nil || c.open() == nil {
		return nil
	}
	return s
}

// record changes the answer to the step in view, and keeps it.
func (c *Course) record(edit func(*homework.Answer)) {
	s := c.answering()
	if s == nil {
		return
	}
	step := c.visit.Step
	answer := s.Work.Answers[step.ID]
	edit(&answer)
	if !reflect.DeepEqual(answer, s.Work.Answers[step.ID]) {
		s.Work, s.HandedIn, s.unkept = s.Work.With(step, answer), false, true
		c.keepAnswers()
		c.notify(LessonChanged)
	}
}

// Type records a keystroke of an answer to homework.
func (c *Course) Type(text string) {
	if utf8.RuneCountInString(text) > homework.MostTyped {
		c.messages.Warn(i18n.NewError("homework.long_answer", "most", homework.MostTyped))
		return
	}
	c.record(func(a *homework.Answer) { a.Typed = text })
}

// recordScreen keeps the screen as the student has it, once they have let go.
func (c *Course) recordScreen() {
	c.record(func(a *homework.Answer) {
		var err error
		*a, err = a.WithScreen(c.visit.start, c.editor.State())
		if err != nil {
			c.messages.Warn(err)
		}
	})
}

// clearScreen forgets the screen that the student left at the step in view.
func (c *Course) clearScreen() { c.record(func(a *homework.Answer) { a.Screen = nil }) }

// stamped returns the work with the time, and the lesson as it is now.
func (c *Course) stamped(s *Sitting) homework.Work {
	work := s.Work
	work.Time = time.Now().Truncate(time.Second)
	if l := c.editor.Document().Lesson(); l != nil && l.ID == work.Lesson {
		work.Revision, work.Title = l.Revision, l.Name(c.messages.lang)
	}
	return work
}

// keepAnswers writes the answers to the app's folder, in the background. Those that follow meanwhile wait.
func (c *Course) keepAnswers() {
	s := c.sitting
	if s == nil || !s.unkept || c.keeping != nil {
		return
	}
	work, done := c.stamped(s), make(chan struct{})
	s.unkept, c.keeping = false, done
	c.tasks.start(func(context.Context) func() {
		defer close(done)
		err := c.writeAnswers(work)
		return func() {
			c.keeping = nil
			c.reportKept(err)
			c.keepAnswers()
		}
	})
}

// flushAnswers returns once the app's folder has the answers as they are.
func (c *Course) flushAnswers() {
	if c.keeping != nil {
		<-c.keeping
	}
	if s := c.sitting; s != nil && s.unkept {
		s.unkept = false
		c.reportKept(c.writeAnswers(c.stamped(s)))
	}
}

func (c *Course) writeAnswers(work homework.Work) error {
	if err := os.MkdirAll(filepath.Join(c.folder, answersFolder), 0o700); err != nil {
		return disk.Explain(err)
	}
	return work.Save(c.answersPath(work))
}

func (c *Course) reportKept(err error) {
	switch {
	case err != nil:
		c.messages.setAlarm(i18n.NewError("homework.not_kept", "cause", err))
	case c.keepFailed:
		c.messages.setAlarm(nil)
	}
	c.keepFailed = err != nil
}

// forgetAnswers deletes every student's answers from this computer.
func (c *Course) forgetAnswers() {
	c.flushAnswers()
	c.sitting = nil
	c.preferences.SetStudent("", "")
	_ = os.RemoveAll(filepath.Join(c.folder, answersFolder)) // what cannot be deleted does no harm
}

// CanHandIn reports whether a student is at work.
func (c *Course) CanHandIn() bool { return c.Sitting() != nil && c.Sitting().Marked == nil }

// HandIn asks where to write the answers, after a word about tasks that have none.
func (c *Course) HandIn() {
	if !c.CanHandIn() {
		return
	}
	c.editor.FinishMotion()
	s, say := c.Sitting(), c.messages.say
	proceed := func() {
		c.user.AskPath(Destination{
			Title: say("homework.hand_in"), Name: s.Work.Student.FileName(), Extension: homework.Extension,
			Chosen: func(path string) { c.writeHandIn(s, path) },
		})
	}
	var numbers []string
	for _, number := range s.Work.Unanswered(c.visit.Lesson) {
		numbers = append(numbers, strconv.Itoa(number))
	}
	if numbers == nil {
		proceed()
		return
	}
	c.user.Ask(Question{
		Title: say("homework.unanswered_title"), Text: say("homework.unanswered", "steps", strings.Join(numbers, ", ")),
		Answers: []Answer{{say("homework.hand_in_anyway"), proceed}},
	})
}

func (c *Course) writeHandIn(s *Sitting, path string) {
	if err := c.stamped(s).Save(path); err != nil {
		c.refuse(err)
		return
	}
	s.HandedIn = true
	c.preferences.SetFolder(filepath.Dir(path))
	c.notify(LessonChanged)
	say := c.messages.say
	c.user.Ask(Question{Title: say("homework.written_title"), Text: say("homework.written", "file", path)})
}
