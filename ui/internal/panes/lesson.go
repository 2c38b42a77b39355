package panes

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// lessonMargin is the room on either side of the pane's contents, at normal zoom.
const lessonMargin = 12

// Lesson is the pane that shows a step of a lesson.
type Lesson struct {
	Kit
	LessonParts
	Object fyne.CanvasObject

	Column                             *widgets.Column
	Text, Task, Reply, Verdict         *widgets.Card
	Options                            [lesson.MostOptions]*widgets.CardButton
	SetUp, ShowMe, Fresh, Link, Onward *widgets.CardButton
	Formula                            *widgets.Formula
	Answer, Explanation                *widgets.Entry
	Done                               *widgets.CardButton
	Back, Again, Forward               *widgets.Button
	Score                              *canvas.Text

	homeworkParts

	answerRow *fyne.Container
	check     *widgets.Button
	ground    *canvas.Rectangle
	place     *widgets.Link
	counter   *canvas.Text
	bar       *fyne.Container
	// shown is the visit last displayed, and answering how far its task had come.
	shown     *workspace.Visit
	answering workspace.Answering
}

// LessonParts is what a [Lesson] reports to.
type LessonParts struct {
	Course                              *workspace.Course
	ShowContents, ShowAuthor, ShowMarks func()
	OpenTerm                            func(term string)
}

// NewLesson returns an empty pane.
func NewLesson(kit Kit, parts LessonParts) *Lesson {
	p, course := &Lesson{Kit: kit, LessonParts: parts}, parts.Course
	card := func() *widgets.Card { return widgets.NewCard(widgets.ColorNamePane, kit.FailedDrawing) }
	back, forward := func() { course.Turn(-1) }, func() { course.Turn(1) }
	p.Text, p.Task, p.Reply, p.Verdict = card(), card(), card(), card()
	p.SetUp, p.ShowMe = p.newCardButton(course.Restart), p.newCardButton(course.ShowSolution)
	p.Fresh, p.Onward = p.newCardButton(course.Restart), p.newCardButton(forward)
	p.Link = p.newCardButton(func() { course.Open(p.shown.Step.Link) })
	p.Formula = widgets.NewFormula(widgets.ColorNamePane, kit.FailedDrawing)
	p.Answer = widgets.NewEntry()
	p.Answer.PlaceHolder, p.Answer.OnSubmitted = p.say("lesson.answer.hint"), course.Answer
	p.check = primary(p.button("lesson.answer.check", nil, func() { course.Answer(p.Answer.Text) }))
	p.answerRow = container.NewBorder(nil, nil, nil, p.check, p.Answer)
	p.Explanation = widgets.NewEntry()
	p.Explanation.MultiLine, p.Explanation.Wrapping, p.Explanation.OnSubmitted = true, fyne.TextWrapWord, nil
	p.Explanation.SetMinRowsVisible(4)
	p.Answer.OnChanged, p.Explanation.OnChanged = course.Type, course.Type
	p.Done = p.newCardButton(func() { course.Answer(p.Explanation.Text) })
	p.makeHomeworkParts()
	objects := []fyne.CanvasObject{p.SetUp, p.Text, p.signIn, p.Formula, p.Task}
	for i := range p.Options {
		p.Options[i] = p.newCardButton(func() { course.Choose(i) })
		objects = append(objects, p.Options[i])
	}
	objects = append(objects, p.answerRow, p.Explanation, p.Done, p.Standing, p.Reply, p.ShowMe, p.Verdict)
	objects = append(objects, p.Fresh, p.Link, p.Onward, p.HandIn, p.Return)
	for _, o := range objects {
		o.Hide()
	}
	p.Column = widgets.NewColumn(6, lessonMargin, objects...)

	p.place, p.Score = widgets.NewLink("", p.guarded(parts.ShowContents)), caption("")
	p.counter = widgets.NewText("", theme.ColorNameForeground, theme.SizeNameText)
	p.Score.Alignment, p.counter.Alignment = fyne.TextAlignTrailing, fyne.TextAlignCenter
	p.bar = widgets.Arrange(func() fyne.Size { return fyne.Size{} }, p.layOutBar)
	p.Back = widgets.NewButton("", theme.NavigateBackIcon(), p.guarded(back))
	p.Forward = primary(widgets.NewButton("", theme.NavigateNextIcon(), p.guarded(forward)))
	p.Again = widgets.NewButton("", theme.MediaReplayIcon(), p.guarded(course.Restart))
	p.Again.Importance = widget.LowImportance
	// The window's own background comes out a shade lighter than the same colour in a picture.
	p.ground = canvas.NewRectangle(theme.Color(widgets.ColorNamePane))
	p.Object = widgets.Arrange(func() fyne.Size { return fyne.NewSize(200, 200) }, p.layOut,
		p.ground, p.Score, p.place, p.bar, p.Column.Container, p.Back, p.Again, p.counter, p.Forward)
	return p
}

func (p *Lesson) newCardButton(action func()) *widgets.CardButton {
	b := widgets.NewCardButton(widgets.ColorNamePane, p.guarded(action), p.FailedDrawing)
	widgets.OnFocusWithin(b, func() { p.Column.Reveal(b) })
	return b
}

func (p *Lesson) layOut(size fyne.Size) {
	margin, top, button, height := zoomed(lessonMargin), zoomed(38), zoomed(46), zoomed(30)
	width, foot := size.Width-2*margin, size.Height-height-zoomed(7)
	p.ground.Resize(size)
	widgets.Place(p.place, margin-zoomed(4), zoomed(6), p.place.MinSize().Width, zoomed(16))
	widgets.Place(p.Score, margin, zoomed(6), width, zoomed(16))
	widgets.Place(p.bar, margin, zoomed(25), width, zoomed(4))
	widgets.Place(p.Column.Container, 0, top, size.Width, foot-top-zoomed(4))
	widgets.Place(p.Back, margin, foot, button, height)
	widgets.Place(p.Again, margin+button+zoomed(4), foot, height, height)
	widgets.Place(p.counter, margin, foot, width, height)
	widgets.Place(p.Forward, size.Width-margin-button, foot, button, height)
}

func (p *Lesson) layOutBar(size fyne.Size) {
	gap := min(widgets.Zoomed(3), size.Width/float32(3*len(p.bar.Objects)+1))
	pitch := (size.Width + gap) / float32(len(p.bar.Objects))
	for i, segment := range p.bar.Objects {
		widgets.Place(segment, float32(i)*pitch, 0, pitch-gap, size.Height)
	}
}

// HasFocus reports whether the keyboard is in the pane.
func (p *Lesson) HasFocus() bool {
	_, onCard := p.focused().(*widgets.CardButton)
	return onCard || slices.Contains([]fyne.Focusable{p.Back, p.Again, p.Forward}, p.focused())
}

// Headline returns a step's place and title, and its task, for when the pane is not open.
func (p *Lesson) Headline(v *workspace.Visit) (place, task string) {
	title := lesson.Plain(v.Step.Title.Fill(p.Lang, v.Start.Load()), "")
	place = p.say("lesson.folded", "step", v.Index+1, "steps", len(v.Lesson.Steps), "title", title)
	return place, lesson.Plain(v.Step.Try.Fill(p.Lang, v.Start.Load()), "")
}

// Display shows a visit. Its prose has the numbers of the step's own states, and so stands still
// during a drag. Only the formula has those of the live reading.
func (p *Lesson) Display(v *workspace.Visit) {
	p.displayTask(v, p.Course.Guided())
	p.displayHomework(v)
	p.displayWaysOn(v)
	p.displayProgress(v, p.Course.Progress())
	p.DisplayFormula(v)
	p.Column.Rearrange()
	switch {
	case v != p.shown:
		p.displayTyped(v)
		p.Column.ScrollTo(0)
	case v.Astray && !p.answering.Astray:
		p.Column.ScrollTo(0)
	case v.Settled && !p.answering.Settled:
		p.Column.Reveal(p.Verdict)
		if p.Reply.Visible() {
			p.Column.Reveal(p.Reply)
		}
	case v.Typed != p.answering.Typed:
		p.Column.Reveal(p.Reply)
	}
	p.shown, p.answering = v, v.Answering
	b, onCard := p.focused().(*widgets.CardButton)
	gone := func(box *widgets.Entry, holder fyne.CanvasObject) bool {
		return p.focused() == fyne.Focusable(box) && !holder.Visible()
	}
	boxGone := gone(p.Answer, p.answerRow) || gone(p.Explanation, p.Explanation) || gone(p.StudentID, p.signIn)
	if onCard && !b.Visible() || boxGone {
		p.focus(p.Forward)
	}
}

// displayTyped fills the boxes of a new visit, which is no answer by the learner.
func (p *Lesson) displayTyped(v *workspace.Visit) {
	typed := v.Typed
	if sitting := p.Course.Sitting(); sitting != nil {
		typed = sitting.Work.Answers[v.Step.ID].Typed
	}
	for _, box := range []*widgets.Entry{p.Answer, p.Explanation} {
		box.OnChanged = nil
		box.SetText(typed)
		box.OnChanged = p.Course.Type
	}
}

// DisplayFormula fills the step's formula with the numbers on screen, or else with the step's own.
func (p *Lesson) DisplayFormula(v *workspace.Visit) {
	reading := p.Course.Live()
	if reading == nil {
		reading = v.Start.Load()
	}
	name := v.Step.FormulaName(v.Settled)
	if p.Course.AwaitsStudent() {
		name = ""
	}
	p.Formula.Display(formula.Named(name), reading.Number)
}

// DisplayError takes the place of a lesson whose file has a mistake.
func (p *Lesson) DisplayError(err error) {
	for _, o := range p.Column.Objects() {
		widgets.SetVisible(o, o == fyne.CanvasObject(p.Text))
	}
	p.Text.Display(render.Passage{Heading: p.say("lesson.unreadable"), Text: err.Error()})
	p.Column.Rearrange()
}

func (p *Lesson) displayWaysOn(v *workspace.Visit) {
	// A link would give an answer away, and crowd the options.
	settled := !v.Step.Asks() && v.LinesShown == len(v.Step.Lines) || v.Settled
	title := func(l *lesson.Lesson) string {
		if l == nil {
			return ""
		}
		return l.Name(p.Lang) + " →"
	}
	linked, _ := lesson.Find(v.Step.Link) // most steps have none
	next, last := p.Course.Neighbour(1), v.Index == len(v.Lesson.Steps)-1
	offer(p.Link, settled && linked != nil, p.say("lesson.related"), title(linked), figure.Faint)
	offer(p.Onward, settled && last && next != nil, p.say("lesson.next"), title(next), figure.Fit)
	widgets.SetEnabled(p.Back, v.Index > 0 || p.Course.Neighbour(-1) != nil)
	goesOn := !last || next != nil || v.LinesShown < len(v.Step.Lines)
	widgets.SetEnabled(p.Forward, goesOn && !p.Course.AwaitsStudent())
}

func (p *Lesson) displayProgress(v *workspace.Visit, progress lesson.Progress) {
	place, sitting := progress[v.Lesson.ID], p.Course.Sitting()
	done, tasks := progress.Score(v.Lesson)
	number := slices.Index(lesson.IDs(), v.Lesson.ID) + 1
	where := p.say("lesson.place", "lesson", number, "lessons", len(lesson.IDs()))
	score, doneRole := p.say("lesson.score", "done", done, "tasks", tasks), figure.Second
	if v.Lesson.Own() {
		where = oneLine(v.Lesson.Name(p.Lang), 20)
	}
	if sitting != nil {
		place, doneRole = sitting.Work.Place(v.Lesson), figure.Fit
		where = oneLine(sitting.Work.Student.ID+" "+sitting.Work.Student.Name, 20)
		score = p.say("homework.answered", "done", len(place.Done), "tasks", tasks)
	}
	if tasks == 0 || p.Course.AwaitsStudent() {
		score = ""
	}
	if p.place.Display(where) {
		p.layOut(p.Object.Size())
	}
	widgets.SetText(p.Score, score)
	widgets.SetText(p.counter, p.say("lesson.step", "step", v.Index+1, "steps", len(v.Lesson.Steps)))
	look := widgets.Current().Look
	p.bar.Objects = nil
	for i, step := range v.Lesson.Steps {
		segment := &canvas.Rectangle{FillColor: look.Shade(figure.Faint, 0.4), CornerRadius: widgets.Zoomed(2)}
		switch {
		case slices.Contains(place.Done, step.ID):
			segment.FillColor = look.Colour(doneRole)
		case i == v.Index:
			segment.FillColor = look.Colour(figure.Ink)
		case slices.Contains(place.Seen, step.ID):
			segment.FillColor = look.Colour(figure.Faint)
		}
		p.bar.Objects = append(p.bar.Objects, segment)
	}
	p.bar.Refresh()
}
