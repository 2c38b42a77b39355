package panes

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

func offer(b *widgets.CardButton, shown bool, heading, text string, role figure.Role) {
	if !shown {
		heading, text = "", ""
	}
	b.Display(render.Passage{Heading: heading, Text: lesson.Plain(text, "*"), Frame: render.Outlined, Role: role})
}

// only returns a passage if it is to be shown, and else nothing.
func only(shown bool, passage render.Passage) render.Passage {
	if !shown {
		return render.Passage{}
	}
	return passage
}

// displayTask shows the text and the task. The task needs the step's own screen, and the whole of a derivation.
func (p *Lesson) displayTask(v *workspace.Visit, guided bool) {
	w, step, start := wording{p.Kit, v, p.OpenTerm}, v.Step, v.Start.Load()
	heading := "lesson.elsewhere"
	if guided {
		heading = "lesson.astray"
	}
	awaiting := p.Course.AwaitsStudent()
	offer(p.SetUp, !awaiting && (!guided || v.Astray), p.say(heading), p.say("lesson.set_up"), figure.Guess)
	text := render.Passage{Heading: w.fill(step.Title), Text: w.fill(step.Text)}
	if awaiting {
		text = render.Passage{Heading: v.Lesson.Name(p.Lang), Text: p.say("homework.welcome")}
	}
	w.write(p.Text, text, start)

	posed := guided && !awaiting && v.LinesShown == len(step.Lines)
	open := posed && !v.Asked && !v.Settled
	w.write(p.Task, only(posed, w.question()), start)
	for i, b := range p.Options {
		option := w.option(i)
		if sitting := p.Course.Sitting(); sitting != nil && sitting.Work.Answers[step.ID].Option == i+1 {
			option.Heading, option.Role = p.say("lesson.your_answer"), figure.Fit
		}
		w.write(&b.Card, only(open, option), start)
	}
	typing := open && (!v.Lesson.Homework || p.Course.CanHandIn())
	widgets.SetVisible(p.answerRow, typing && step.Task() == lesson.Calculate)
	widgets.SetVisible(p.Explanation, typing && step.Task() == lesson.Explain)
	widgets.SetVisible(p.check, !v.Lesson.Homework)
	offer(p.Done, typing && step.Task() == lesson.Explain && !v.Lesson.Homework, "", p.say("lesson.done"), figure.Fit)

	reveal := "lesson.reveal"
	if step.Task() == lesson.Calculate || step.Task() == lesson.Reach {
		reveal = "lesson.show_me"
	}
	waits := step.Task() == lesson.Predict || step.Task() == lesson.Explain // for the learner's own answer
	offer(p.ShowMe, open && p.Course.CanReveal() && (!waits || v.Lesson.Homework), "", p.say(reveal), figure.Faint)
	offer(p.Fresh, guided && v.Settled && step.Fresh() && !v.Lesson.Homework, "", p.say("lesson.fresh"), figure.Faint)
	w.write(p.Reply, only(guided, w.reply()), v.Outcome.Load())
	w.write(p.Verdict, only(guided, w.verdict()), v.Result)
}
