// Package handout writes a lesson as a PDF of A4 pages, to be worked on paper.
package handout

import (
	"context"
	"io"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Options say which of a lesson's handouts is wanted.
type Options struct {
	Lang i18n.Language
	// Answers adds what each task reveals, its right answer and its explanation.
	Answers bool
	// Seed chooses the fresh numbers, as for [lesson.Step.Start].
	Seed uint64
	// Heading, such as a student's ID, stands on every page. Without one, the first has room for a name.
	Heading string
	// Progress, if set, is told the share of the steps that are done.
	Progress func(share float64)
}

// ForStudent returns the options with a student's numbers, and their ID as the heading unless there is one.
func (o Options) ForStudent(l *lesson.Lesson, id string) Options {
	o.Seed, o.Heading = l.SeedFor(id), strings.TrimSpace(o.Heading+"  "+id)
	return o
}

// MostHeadingLetters is the length of the longest heading.
const MostHeadingLetters = 60

// Check says what is wrong with the options, if anything is.
func (o Options) Check() error {
	if len([]rune(o.Heading)) > MostHeadingLetters {
		return i18n.NewError("handout.long_heading", "most", MostHeadingLetters)
	}
	return nil
}

// Write computes every step of a lesson and writes the handout. That can be as slow as the experiments.
func Write(ctx context.Context, w io.Writer, l *lesson.Lesson, options Options) error {
	pages, err := compose(ctx, l, options)
	if err != nil {
		return err
	}
	pdf, _ := draw(pages, l, options)
	return pdf.Write(w)
}

// compose returns the blocks of each page.
func compose(ctx context.Context, l *lesson.Lesson, options Options) ([][]block, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if len(l.Steps) == 0 {
		return nil, i18n.NewError("lesson.fault.no_steps")
	}
	blocks := opening(l, options)
	var before worked
	for i, step := range l.Steps {
		this, err := work(ctx, step, before, options)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, lesson.InStep(i, err)
		}
		blocks, before = append(blocks, this.blocks(i+1)...), this
		if options.Progress != nil {
			options.Progress(float64(i+1) / float64(len(l.Steps)))
		}
	}
	return paginate(blocks), nil
}

// worked is a step with all that is computed for it.
type worked struct {
	*lesson.Step
	Options
	cache   *lab.Cache
	outcome *lesson.Reading
	// posed is the screen as the learner first sees it, and settled as it is after the task.
	posed, settled screen
	typeset        lesson.Typeset
}

// screen is a scene with the request that gave it.
type screen struct {
	lab.Request
	scene lab.Scene
}

// work computes a step. One that keeps the learner's state starts from the outcome of the step
// before, so that the handouts with and without answers pose the same tasks.
func work(ctx context.Context, step *lesson.Step, before worked, options Options) (w worked, err error) {
	w = worked{Step: step, Options: options, cache: &lab.Cache{}}
	current := step.Experiment.Opening()
	if before.Step != nil && before.Experiment == step.Experiment {
		current, w.cache = before.outcome.State, before.cache
	}
	start := step.Start(current, options.Lang, options.Seed)
	w.outcome, err = step.Work(ctx, start, w.cache, func(*lesson.Reading) {})
	if err != nil {
		return w, err
	}
	if w.answered() {
		w.settled, err = w.look(ctx, w.outcome.State, true)
		if err != nil {
			return w, err
		}
	}
	w.typeset, err = step.Typeset(ctx)
	if err != nil {
		return w, err
	}
	w.posed, err = w.look(ctx, start, false)
	return w, err
}

func (w worked) answered() bool { return w.Answers && w.HoldsBack() }

func (w worked) look(ctx context.Context, state lab.State, settled bool) (s screen, err error) {
	s.Request = lab.Request{Experiment: w.Experiment, State: state, Lang: w.Lang, Hidden: w.Hidden(settled)}
	s.scene, err = s.Scene(ctx, w.cache)
	return s, err
}
