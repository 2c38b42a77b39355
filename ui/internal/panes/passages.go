package panes

import (
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// wording puts a visit into passages, for the lesson's pane and the projector alike.
type wording struct {
	Kit
	*workspace.Visit
	openTerm func(term string)
}

// write shows a passage with its formulas and links. Numbers in formulas are those of a reading.
func (w wording) write(card *widgets.Card, passage render.Passage, r *lesson.Reading) {
	passage, terms := w.Typeset.Set(passage, r)
	card.OnLink = func(index int) { w.openTerm(terms[index]) }
	card.Display(passage)
}

func (w wording) fill(words lesson.Words) string { return words.Fill(w.Lang, w.Start.Load()) }

// question returns the task in words, or nothing.
func (w wording) question() render.Passage {
	if w.Step.Try == (lesson.Words{}) {
		return render.Passage{}
	}
	return render.Passage{
		Heading: w.Step.TaskHeading(w.Lang),
		Text:    w.fill(w.Step.Try), Frame: render.Tinted, Role: figure.Guess,
	}
}

// option returns an option as something to press, or nothing if the step has no such.
func (w wording) option(index int) render.Passage {
	if index >= len(w.Step.Options) {
		return render.Passage{}
	}
	text := lesson.Plain(w.fill(w.Step.Options[index].Words), "*")
	return render.Passage{Text: text, Frame: render.Outlined, Role: figure.Faint}
}

func (w wording) bold(words lesson.Words) string {
	return "*" + lesson.Plain(w.fill(words), "") + "*\n"
}

// reply returns what is said of a wrong answer, or nothing.
func (w wording) reply() render.Passage {
	reply, outcome := render.Passage{Frame: render.Tinted, Role: figure.Third}, w.Outcome.Load()
	switch {
	case w.Step.Task() == lesson.Explain && w.Typed != "":
		reply.Heading, reply.Text, reply.Role = w.say("lesson.your_answer"), asTyped(w.Typed), figure.Faint
	case w.Right:
	case w.Chosen != nil && w.Settled:
		reply.Heading, reply.Text = w.say("lesson.wrong"), w.bold(w.Chosen.Words)+w.Chosen.Reply.Fill(w.Lang, outcome)
	case w.Typed == "" || w.Settled:
	case w.Unreadable != nil:
		reply.Text = asTyped(w.Lang.Explain(w.Unreadable))
	case w.Slip != nil:
		reply.Heading, reply.Text = w.say("lesson.not_yet"), w.Slip.Fill(w.Lang, outcome)
	default:
		reply.Heading, reply.Text = w.say("lesson.not_yet"), w.say("lesson.try_again")
	}
	return reply
}

// asTyped keeps a user's text from being read as a passage's markup.
func asTyped(text string) string {
	return strings.NewReplacer("*", "∗", "\t", " ", figure.LinkMark, "", figure.FormulaMark, "").Replace(text)
}

// verdict returns the answer with its explanation, or nothing while the task is open.
func (w wording) verdict() render.Passage {
	switch {
	case w.Asked && !w.Settled:
		return render.Passage{Text: w.say("lab.working"), Frame: render.Tinted, Role: figure.Faint}
	case !w.Settled:
		return render.Passage{}
	}
	return w.answer(w.Result, w.Right)
}

// answer returns the verdict with the numbers of a result, or nothing if there is nothing to say.
func (w wording) answer(result *lesson.Reading, right bool) render.Passage {
	step, task := w.Step, w.Step.Task()
	verdict := render.Passage{Text: step.Why.Fill(w.Lang, result), Frame: render.Tinted, Role: figure.Second}
	switch {
	case verdict.Text == "" && (task == lesson.NoTask || task == lesson.Explain):
		return render.Passage{}
	case task == lesson.NoTask:
		verdict.Role = figure.Fit
	case task == lesson.Explain:
		verdict.Heading, verdict.Role = w.say("lesson.model_answer"), figure.Fit
	case right && task == lesson.Reach:
		verdict.Heading = w.say("lesson.met")
	case right:
		verdict.Heading = w.say("lesson.right")
	case task == lesson.Reach:
		verdict.Heading, verdict.Role = w.say("lesson.solution"), figure.Fit
	default:
		verdict.Heading, verdict.Role = w.say("lesson.the_answer"), figure.Fit
	}
	if task == lesson.Calculate {
		verdict.Text = "*" + step.RightAnswer(result) + "*\n" + verdict.Text
	}
	for _, option := range step.Options {
		if option.When.Holds(result) {
			verdict.Text = w.bold(option.Words) + verdict.Text
		}
	}
	return verdict
}
