package panes

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/homework"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// homeworkParts is what the lesson's pane has only for a teacher's own lesson.
type homeworkParts struct {
	StudentName, StudentID *widgets.Entry
	// Standing says what has become of the answer.
	Standing       *widgets.Card
	HandIn, Return *widgets.CardButton

	signIn *fyne.Container
	// refusal is why the name and the ID were not taken.
	refusal error
}

func (p *Lesson) makeHomeworkParts() {
	p.StudentName, p.StudentID = widgets.NewEntry(), widgets.NewEntry()
	begin := func() {
		p.refusal = p.Course.SignIn(p.StudentName.Text, p.StudentID.Text)
		if v, _ := p.Course.Visit(); v != nil {
			p.Display(v)
		}
	}
	p.StudentName.OnSubmitted = func(string) { p.focus(p.StudentID) }
	p.StudentID.OnSubmitted = func(string) { p.Guard(begin) }
	p.signIn = container.NewVBox(
		p.field("homework.name", p.StudentName), p.field("homework.student_id", p.StudentID),
		widgets.Inset(primary(p.button("homework.begin", nil, begin)), 6, 0, 0, 0))
	p.Standing = widgets.NewCard(widgets.ColorNamePane, p.FailedDrawing)
	p.HandIn = p.newCardButton(p.Course.HandIn)
	p.Return = p.newCardButton(func() {
		if p.reviewing() {
			p.ShowMarks()
		} else {
			p.ShowAuthor()
		}
	})
}

func (p *Lesson) reviewing() bool {
	return p.Course.Sitting() != nil && p.Course.Sitting().Marked != nil
}

func (p *Lesson) displayHomework(v *workspace.Visit) {
	course, awaiting := p.Course, p.Course.AwaitsStudent()
	if widgets.SetVisible(p.signIn, awaiting) && awaiting {
		name, id := course.LastStudent()
		p.StudentName.SetText(name)
		p.StudentID.SetText(id)
		p.refusal = nil
	}
	standing := render.Passage{Frame: render.Aside}
	sitting := course.Sitting()
	switch {
	case awaiting && p.refusal != nil:
		standing = render.Passage{Text: p.Lang.Explain(p.refusal), Frame: render.Tinted, Role: figure.Alert}
	case sitting == nil || !v.Step.Asks():
	case sitting.Marked != nil:
		standing = p.marked(v, sitting.Marked)
	case course.Guided():
		standing = p.standing(v.Step, sitting.Work.Answers[v.Step.ID])
	}
	p.Standing.Display(standing)

	last := v.Index == len(v.Lesson.Steps)-1
	var state string
	if course.CanHandIn() && sitting.HandedIn {
		state = p.say("homework.handed_in")
	}
	offer(p.HandIn, course.CanHandIn() && last, state, "*"+p.say("homework.hand_in")+"*", figure.Fit)
	back := "author.back"
	if p.reviewing() {
		back = "homework.marks.back"
	}
	offer(p.Return, course.Teaching(), "", "← "+p.say(back), figure.Faint)
}

// standing tells a student how their answer was taken, and nothing of whether it is right.
func (p *Lesson) standing(step *lesson.Step, answer homework.Answer) render.Passage {
	standing := render.Passage{Frame: render.Aside}
	switch {
	case step.Task() == lesson.Reach:
		standing.Text = p.say("homework.screen_is_answer")
	case !answer.Given(step):
	case step.Task() == lesson.Calculate:
		value, err := lesson.ReadAnswer(answer.Typed)
		standing.Text = p.say("homework.kept_as", "value", i18n.Short(value))
		if err != nil {
			standing = render.Passage{Text: asTyped(p.Lang.Explain(err)), Frame: render.Tinted, Role: figure.Third}
		}
	default:
		standing.Text = p.say("homework.kept")
	}
	return standing
}

var verdicts = map[homework.Verdict]struct {
	key  string
	role figure.Role
}{
	homework.Unanswered: {"homework.marks.unanswered", figure.Faint},
	homework.Wrong:      {"homework.marks.wrong", figure.Alert},
	homework.Right:      {"homework.marks.right", figure.Second},
	homework.ToRead:     {"homework.marks.to_read", figure.Fit},
}

// marked tells the teacher what a student answered.
func (p *Lesson) marked(v *workspace.Visit, row *homework.Row) render.Passage {
	earlier := slices.DeleteFunc(slices.Clone(v.Lesson.Steps[:v.Index]), func(s *lesson.Step) bool { return !s.Asks() })
	if len(earlier) >= len(row.Results) {
		return render.Passage{}
	}
	result := row.Results[len(earlier)]
	verdict := verdicts[result.Verdict]
	return render.Passage{
		Heading: p.say(verdict.key), Text: asTyped(result.Answer), Frame: render.Tinted, Role: verdict.role,
	}
}
