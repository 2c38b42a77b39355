package panes

import (
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

var taskHeadings = map[lesson.Task]string{
	lesson.NoTask: "lesson.try", lesson.Predict: "lesson.predict", lesson.Reach: "lesson.goal",
	lesson.Calculate: "lesson.calculate",
}

func offer(b *widgets.CardButton, shown bool, heading, text string, role figure.Role) {
	if !shown {
		heading, text = "", ""
	}
	b.Display(render.Passage{Heading: heading, Text: lesson.Plain(text, "*"), Frame: render.Outlined, Role: role})
}

func (p *Lesson) write(card *widgets.Card, passage render.Passage) {
	card.Display(linked(card, passage, p.OpenTerm))
}

// displayTask shows the text and the task. The task needs the step's own screen, and the whole of a derivation.
func (p *Lesson) displayTask(v *workspace.Visit, guided bool) {
	step, start := v.Step, v.Start.Load()
	heading := "lesson.elsewhere"
	if guided {
		heading = "lesson.astray"
	}
	offer(p.SetUp, !guided || v.Astray, p.say(heading), p.say("lesson.set_up"), figure.Guess)
	p.write(p.Text, render.Passage{Heading: step.Title.Fill(p.Lang, start), Text: step.Text.Fill(p.Lang, start)})

	posed := guided && v.LinesShown == len(step.Lines) && step.Try != lesson.Words{}
	open := posed && !v.Asked && !v.Settled
	var task render.Passage
	if posed {
		task = render.Passage{Text: step.Try.Fill(p.Lang, start), Frame: render.Tinted, Role: figure.Guess}
		task.Heading = p.say(taskHeadings[step.Task()], "within", i18n.Short(step.Within))
	}
	p.write(p.Task, task)
	for i, b := range p.Options {
		var text string
		if i < len(step.Options) {
			text = step.Options[i].Fill(p.Lang, start)
		}
		offer(b, open, "", text, figure.Faint)
	}
	calculating := step.Task() == lesson.Calculate
	widgets.SetVisible(p.answerRow, open && calculating)
	offer(p.ShowMe, open && (calculating || step.Task() == lesson.Reach), "", p.say("lesson.show_me"), figure.Faint)
	offer(p.Fresh, guided && v.Settled && len(step.Draw) > 0, "", p.say("lesson.fresh"), figure.Faint)

	var reply, verdict render.Passage
	if guided {
		reply, verdict = p.reply(v), p.verdict(v)
	}
	p.write(p.Reply, reply)
	p.write(p.Verdict, verdict)
}

// reply returns what is said of a wrong answer, or nothing.
func (p *Lesson) reply(v *workspace.Visit) render.Passage {
	reply, outcome := render.Passage{Frame: render.Tinted, Role: figure.Third}, v.Outcome.Load()
	switch {
	case v.Right:
	case v.Chosen != nil && v.Settled:
		reply.Heading = p.say("lesson.wrong")
		chosen := lesson.Plain(v.Chosen.Fill(p.Lang, outcome.Start), "")
		reply.Text = "*" + chosen + "*\n" + v.Chosen.Reply.Fill(p.Lang, outcome)
	case v.Typed == "" || v.Settled:
	case v.Unreadable != nil:
		reply.Text = strings.ReplaceAll(p.Lang.Explain(v.Unreadable), "*", "×")
	case v.Slip != nil:
		reply.Heading, reply.Text = p.say("lesson.not_yet"), v.Slip.Fill(p.Lang, outcome)
	default:
		reply.Heading, reply.Text = p.say("lesson.not_yet"), p.say("lesson.try_again")
	}
	return reply
}

// verdict returns the answer with its explanation, or nothing while the task is open.
func (p *Lesson) verdict(v *workspace.Visit) render.Passage {
	verdict, step := render.Passage{Frame: render.Tinted, Role: figure.Second}, v.Step
	switch {
	case v.Asked && !v.Settled:
		verdict.Text, verdict.Role = p.say("lab.working"), figure.Faint
		return verdict
	case !v.Settled:
		return render.Passage{}
	case v.Right && step.Task() == lesson.Reach:
		verdict.Heading = p.say("lesson.met")
	case v.Right:
		verdict.Heading = p.say("lesson.right")
	case step.Task() == lesson.Reach:
		verdict.Heading, verdict.Role = p.say("lesson.solution"), figure.Fit
	default:
		verdict.Heading, verdict.Role = p.say("lesson.the_answer"), figure.Fit
	}
	verdict.Text = step.Why.Fill(p.Lang, v.Result)
	if step.Task() == lesson.Calculate {
		verdict.Text = "*" + step.RightAnswer(v.Result) + "*\n" + verdict.Text
	}
	for _, option := range step.Options {
		if option.When.Holds(v.Result) {
			verdict.Text = "*" + lesson.Plain(option.Fill(p.Lang, v.Result.Start), "") + "*\n" + verdict.Text
		}
	}
	return verdict
}
