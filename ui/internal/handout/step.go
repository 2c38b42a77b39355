package handout

import (
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// blocks returns all that the handout shows of a step, which has the given number.
func (w worked) blocks(number int) []block {
	start := w.outcome.Start
	title := strconv.Itoa(number) + ".  " + lesson.Plain(w.Title.Fill(w.Lang, start), "")
	heading := w.passage(render.Passage{Heading: title}, start, 0)
	heading[0].gap, heading[0].bookmark = stepGap, title

	// A task that changes nothing but what is on show needs only one picture.
	answeredInPlace := w.answered() && !w.Moves()
	shown := w.posed
	if answeredInPlace {
		shown = w.settled
	}
	blocks := together(
		heading,
		w.passage(render.Passage{Text: w.prose(w.Text, start)}, start, 0),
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
	start := w.outcome.Start
	for _, line := range w.Lines {
		reason, _ := w.typeset.Set(render.Passage{Text: w.prose(line.Words, start), Frame: render.Aside}, start)
		blocks = append(blocks, derivedLine(w.typeset[line.TeX].LayOut(start.Number), reason))
	}
	return blocks
}

// passage returns the blocks of a passage, whose formulas get a reading's numbers.
func (w worked) passage(p render.Passage, reading *lesson.Reading, indent vg.Length) []block {
	p, _ = w.typeset.Set(p, reading)
	return passage(p, indent)
}

// task returns the question with its options, or with room to answer.
func (w worked) task() []block {
	if w.Try == (lesson.Words{}) && !w.Asks() {
		return nil
	}
	blocks := w.passage(render.Passage{
		Heading: w.TaskHeading(w.Lang),
		Text:    w.prose(w.Try, w.outcome.Start), Frame: render.Tinted, Role: figure.Guess,
	}, w.outcome.Start, 0)
	for i := range w.Step.Options {
		blocks = append(blocks, w.passage(render.Passage{Text: w.option(i)}, w.outcome.Start, optionIndent)...)
	}
	if w.Answers {
		return blocks
	}
	switch w.Task() {
	case lesson.Calculate:
		blocks = append(blocks, room(w.Lang.Say("handout.working"), 3), room(w.Lang.Say("handout.answer"), 1))
	case lesson.Reach:
		blocks = append(blocks, room(w.Lang.Say("handout.settings"), 2))
	case lesson.Explain:
		blocks = append(blocks, room(w.Lang.Say("handout.answer"), 4))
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
	case lesson.Explain:
		card.Heading = w.Lang.Say("lesson.model_answer")
	case lesson.Calculate:
		card.Text = "*" + w.RightAnswer(w.outcome) + "*\n" + card.Text
	}
	for i, option := range w.Step.Options {
		if option.When.Holds(w.outcome) {
			card.Text = "*" + lesson.Plain(w.option(i), "") + "*\n" + card.Text
		}
	}
	if card.Text == "" {
		return nil
	}
	return w.passage(card, w.outcome, 0)
}
