package panes

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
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
	Object fyne.CanvasObject

	Column                      *widgets.Column
	Text, Task, Verdict         *widgets.Card
	Options                     [lesson.MostOptions]*widgets.CardButton
	SetUp, ShowMe, Link, Onward *widgets.CardButton
	Formula                     *widgets.Formula
	Back, Again, Forward        *widgets.Button
	Score                       *canvas.Text

	ground         *canvas.Rectangle
	place, counter *canvas.Text
	bar            *fyne.Container
	// shown is the visit last displayed, and judged says that it had its verdict then.
	shown  *workspace.Visit
	judged bool
}

// NewLesson returns an empty pane.
func NewLesson(kit Kit, course *workspace.Course) *Lesson {
	p := &Lesson{Kit: kit}
	card := func() *widgets.Card { return widgets.NewCard(widgets.ColorNamePane, kit.FailedDrawing) }
	back, forward := func() { course.Turn(-1) }, func() { course.Turn(1) }
	p.Text, p.Task, p.Verdict = card(), card(), card()
	p.SetUp, p.ShowMe = p.newCardButton(course.Restart), p.newCardButton(course.ShowSolution)
	p.Link, p.Onward = p.newCardButton(course.FollowLink), p.newCardButton(forward)
	p.Formula = widgets.NewFormula(widgets.ColorNamePane, kit.FailedDrawing)
	objects := []fyne.CanvasObject{p.SetUp, p.Text, p.Formula, p.Task}
	for i := range p.Options {
		p.Options[i] = p.newCardButton(func() { course.Choose(i) })
		objects = append(objects, p.Options[i])
	}
	objects = append(objects, p.ShowMe, p.Verdict, p.Link, p.Onward)
	for _, o := range objects {
		o.Hide()
	}
	p.Column = widgets.NewColumn(6, lessonMargin, objects...)

	p.place, p.Score = caption(""), caption("")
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
		p.ground, p.place, p.Score, p.bar, p.Column.Container, p.Back, p.Again, p.counter, p.Forward)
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
	widgets.Place(p.place, margin, zoomed(6), width, zoomed(16))
	widgets.Place(p.Score, margin, zoomed(6), width, zoomed(16))
	widgets.Place(p.bar, margin, zoomed(25), width, zoomed(4))
	widgets.Place(p.Column.Container, 0, top, size.Width, foot-top-zoomed(4))
	widgets.Place(p.Back, margin, foot, button, height)
	widgets.Place(p.Again, margin+button+zoomed(4), foot, height, height)
	widgets.Place(p.counter, margin, foot, width, height)
	widgets.Place(p.Forward, size.Width-margin-button, foot, button, height)
}

func (p *Lesson) layOutBar(size fyne.Size) {
	gap := widgets.Zoomed(3)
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

func plain(text string) string { return strings.ReplaceAll(text, "*", "") }

// Headline returns a step's place and title, and its task, for when the pane is not open.
func (p *Lesson) Headline(v *workspace.Visit) (place, task string) {
	title := plain(v.Step.Title.Fill(p.Lang, nil))
	place = p.say("lesson.folded", "step", v.Index+1, "steps", len(v.Lesson.Steps), "title", title)
	return place, plain(v.Step.Try.Fill(p.Lang, v.Start.Load()))
}

// Display shows a visit. Its prose has the numbers of the step's own states, and so stands still
// during a drag. Only the formula has those of the live reading.
func (p *Lesson) Display(v *workspace.Visit, progress lesson.Progress, live *lesson.Reading) {
	p.displayTask(v)
	p.displayWaysOn(v)
	p.displayProgress(v, progress)
	p.DisplayFormula(v, live)
	p.Column.Rearrange()
	judged := v.Met || v.Revealed
	if v != p.shown {
		p.Column.ScrollTo(0)
	} else if judged && !p.judged {
		p.Column.Reveal(p.Verdict)
	}
	p.shown, p.judged = v, judged
	if b, ok := p.focused().(*widgets.CardButton); ok && !b.Visible() {
		p.focus(p.Forward)
	}
}

// DisplayFormula fills the step's formula with the live reading's numbers.
func (p *Lesson) DisplayFormula(v *workspace.Visit, live *lesson.Reading) {
	p.Formula.Display(formula.Named(v.Step.Formula), live.Number)
}

// DisplayError takes the place of a lesson whose file has a mistake.
func (p *Lesson) DisplayError(err error) {
	for _, o := range p.Column.Objects() {
		widgets.SetVisible(o, o == fyne.CanvasObject(p.Text))
	}
	p.Text.Display(render.Passage{Heading: p.say("lesson.unreadable"), Text: err.Error()})
	p.Column.Rearrange()
}

func offer(b *widgets.CardButton, shown bool, heading, text string, role figure.Role) {
	if !shown {
		heading, text = "", ""
	}
	b.Display(render.Passage{Heading: heading, Text: text, Frame: render.Outlined, Role: role})
}

func (p *Lesson) displayTask(v *workspace.Visit) {
	step, start := v.Step, v.Start.Load()
	offer(p.SetUp, v.Elsewhere, p.say("lesson.elsewhere"), p.say("lesson.set_up"), figure.Guess)
	p.Text.Display(render.Passage{Heading: step.Title.Fill(p.Lang, start), Text: step.Text.Fill(p.Lang, start)})
	heading := "lesson.try"
	if len(step.Options) > 0 {
		heading = "lesson.predict"
	} else if step.Goal.Given() {
		heading = "lesson.goal"
	}
	p.Task.Display(render.Passage{
		Heading: p.say(heading), Text: step.Try.Fill(p.Lang, start), Frame: render.Tinted, Role: figure.Guess,
	})
	for i, b := range p.Options {
		var text string
		if i < len(step.Options) {
			text = step.Options[i].Fill(p.Lang, start)
		}
		offer(b, !v.Asked, "", text, figure.Faint)
	}
	offer(p.ShowMe, step.Goal.Given() && !v.Asked && !v.Met, "", p.say("lesson.show_me"), figure.Faint)
	p.Verdict.Display(p.verdict(v))
}

// verdict returns the verdict on the question or the goal, or nothing while it is open.
func (p *Lesson) verdict(v *workspace.Visit) render.Passage {
	outcome := v.Outcome.Load()
	verdict := render.Passage{Text: v.Step.Why.Fill(p.Lang, outcome), Frame: render.Tinted, Role: figure.Second}
	switch {
	case v.Met:
		verdict.Heading = p.say("lesson.met")
	case !v.Asked:
		return render.Passage{}
	case !v.Revealed:
		verdict.Text, verdict.Role = p.say("lab.working"), figure.Faint
	case v.Chosen == nil:
		verdict.Heading, verdict.Role = p.say("lesson.solution"), figure.Fit
	case v.Chosen.When.Holds(outcome):
		verdict.Heading = p.say("lesson.right")
	default:
		verdict.Heading, verdict.Role = p.say("lesson.wrong"), figure.Third
	}
	for _, option := range v.Step.Options {
		if v.Revealed && option.When.Holds(outcome) {
			verdict.Text = "*" + plain(option.Fill(p.Lang, outcome.Start)) + "*\n" + verdict.Text
		}
	}
	return verdict
}

func (p *Lesson) displayWaysOn(v *workspace.Visit) {
	// A link would give a question's answer away, and crowd its options.
	settled := !v.Step.Asks() || v.Asked || v.Met
	title := func(e *lab.Experiment) string {
		if e == nil {
			return ""
		}
		return p.say(e.Title) + " →"
	}
	linked, _ := catalog.Find(v.Step.Link)
	next, last := workspace.Neighbour(v.Lesson.Experiment, 1), v.Index == len(v.Lesson.Steps)-1
	offer(p.Link, settled && linked != nil, p.say("lesson.related"), title(linked), figure.Faint)
	offer(p.Onward, settled && last && next != nil, p.say("lesson.next"), title(next), figure.Fit)
	widgets.SetEnabled(p.Back, v.Index > 0 || workspace.Neighbour(v.Lesson.Experiment, -1) != nil)
	widgets.SetEnabled(p.Forward, !last || next != nil)
}

func (p *Lesson) displayProgress(v *workspace.Visit, progress lesson.Progress) {
	all := catalog.All()
	done, tasks := progress.Score(v.Lesson)
	number := slices.Index(all, v.Lesson.Experiment) + 1
	widgets.SetText(p.place, p.say("lesson.place", "lesson", number, "lessons", len(all)))
	widgets.SetText(p.Score, p.say("lesson.score", "done", done, "tasks", tasks))
	widgets.SetText(p.counter, p.say("lesson.step", "step", v.Index+1, "steps", len(v.Lesson.Steps)))
	look, place := widgets.Current().Look, progress.In(v.Lesson)
	p.bar.Objects = nil
	for i := range v.Lesson.Steps {
		segment := &canvas.Rectangle{FillColor: look.Shade(figure.Faint, 0.4), CornerRadius: widgets.Zoomed(2)}
		switch {
		case slices.Contains(place.Done, i):
			segment.FillColor = look.Colour(figure.Second)
		case i == v.Index:
			segment.FillColor = look.Colour(figure.Ink)
		case i <= place.Reached:
			segment.FillColor = look.Colour(figure.Faint)
		}
		p.bar.Objects = append(p.bar.Objects, segment)
	}
	p.bar.Refresh()
}
