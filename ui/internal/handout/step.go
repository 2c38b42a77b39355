package handout

import (
	"strconv"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// blocks returns all that the handout shows of a step, which has the given number.
func (w worked) blocks(number int) []block {
	start := w.outcome.Start
	title := strconv.Itoa(number) + ".  " + lesson.Plain(w.Title.Fill(w.Lang, start), "")
	heading := passage(render.Passage{Heading: title}, 0)
	heading[0].gap, heading[0].bookmark = stepGap, title

	// A task that changes nothing but what is on show needs only one picture.
	answeredInPlace := w.answered() && !w.Moves()
	shown := w.posed
	if answeredInPlace {
		shown = w.settled
	}
	blocks := together(
		heading,
		passage(render.Passage{Text: w.prose(w.Text, start)}, 0),
		formulaBlocks(formula.Named(w.FormulaName(answeredInPlace)), start),
		w.derivationBlocks(),
		shown.blocks(),
		w.task(),
	)
	if !w.answered() {
		return blocks
	}
	if answeredInPlace {
		return together(blocks, w.answer())
	}
	after := formulaBlocks(formula.Named(w.FormulaName(true)), w.outcome)
	return append(blocks, together(w.answer(), after, w.settled.blocks())...)
}

// prose returns a passage with its numbers, and without the links that paper cannot follow.
func (w worked) prose(words lesson.Words, reading *lesson.Reading) string {
	return lesson.Plain(words.Fill(w.Lang, reading), "*")
}

func (w worked) derivationBlocks() (blocks []block) {
	for i, line := range w.derivation {
		reason := render.Passage{Text: w.prose(w.Lines[i].Words, w.outcome.Start), Frame: render.Aside}
		blocks = append(blocks, derivedLine(line.LayOut(w.outcome.Start.Number), reason))
	}
	return blocks
}

var taskHeadings = map[lesson.Task]string{
	lesson.NoTask: "lesson.try", lesson.Predict: "lesson.predict", lesson.Reach: "lesson.goal",
	lesson.Calculate: "lesson.calculate",
}

// task returns the question with its options, or with room to answer.
func (w worked) task() []block {
	if w.Try == (lesson.Words{}) && !w.Asks() {
		return nil
	}
	blocks := passage(render.Passage{
		Heading: w.Lang.Say(taskHeadings[w.Task()], "within", i18n.Short(w.Within)),
		Text:    w.prose(w.Try, w.outcome.Start), Frame: render.Tinted, Role: figure.Guess,
	}, 0)
	for i := range w.Step.Options {
		blocks = append(blocks, passage(render.Passage{Text: w.option(i)}, optionIndent)...)
	}
	if w.Answers {
		return blocks
	}
	switch w.Task() {
	case lesson.Calculate:
		blocks = append(blocks, room(w.Lang.Say("handout.working"), 3), room(w.Lang.Say("handout.answer"), 1))
	case lesson.Reach:
		blocks = append(blocks, room(w.Lang.Say("handout.settings"), 2))
	}
	return blocks
}

// option returns an option's words after its number in a circle.
func (w worked) option(index int) string {
	return string('①'+rune(index)) + "  " + w.prose(w.Step.Options[index].Words, w.outcome.Start)
}

// answer returns the right answer and its explanation.
func (w worked) answer() []block {
	card := render.Passage{
		Heading: w.Lang.Say("lesson.the_answer"), Text: w.prose(w.Why, w.outcome),
		Frame: render.Tinted, Role: figure.Fit,
	}
	switch w.Task() {
	case lesson.Reach:
		card.Heading = w.Lang.Say("lesson.solution")
	case lesson.Calculate:
		card.Text = "*" + w.RightAnswer(w.outcome) + "*\n" + card.Text
	}
	for i, option := range w.Step.Options {
		if option.When.Holds(w.outcome) {
			card.Text = "*" + lesson.Plain(w.option(i), "") + "*\n" + card.Text
		}
	}
	return passage(card, 0)
}
