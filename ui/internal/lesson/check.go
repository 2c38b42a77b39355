package lesson

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Trial says how thoroughly a lesson is checked.
type Trial struct {
	// Seeds is how many draws of fresh numbers each step is tried with.
	Seeds int
	// House adds the rules of the built-in lessons: see docs/lessons.md.
	House bool
	// Lang is that of the names in what is found.
	Lang i18n.Language
}

// OwnTrial returns the trial of a teacher's lesson. For homework, the seeds are those of the IDs 1, 2, 3, …
func OwnTrial(lang i18n.Language) Trial { return Trial{Seeds: 100, Lang: lang} }

// Check works through a lesson as learners would, and returns every mistake with its step.
func Check(ctx context.Context, l *Lesson, trial Trial) (faults []error) {
	switch {
	case trial.House:
		faults = checkHouseLesson(l)
	case len(l.Steps) == 0:
		faults = []error{i18n.NewError("lesson.fault.no_steps")}
	}
	var state lab.State
	for i, step := range l.Steps {
		if i == 0 || l.Steps[i-1].Experiment != step.Experiment {
			state = step.Experiment.Opening()
		}
		c := newChecker(ctx, l, step, trial)
		state = c.run(state)
		for _, fault := range c.faults {
			faults = append(faults, InStep(i, fault))
		}
	}
	return faults
}

// CheckStep returns the mistakes in one step of a teacher's lesson.
func CheckStep(ctx context.Context, l *Lesson, step *Step, lang i18n.Language) []error {
	c := newChecker(ctx, l, step, OwnTrial(lang))
	c.run(step.Experiment.Opening())
	return c.faults
}

func newChecker(ctx context.Context, l *Lesson, step *Step, trial Trial) *checker {
	return &checker{ctx: ctx, lesson: l, step: step, trial: trial, cache: &lab.Cache{}, said: map[string]bool{}}
}

// checker checks one step.
type checker struct {
	ctx    context.Context
	lesson *Lesson
	step   *Step
	trial  Trial
	cache  *lab.Cache

	// lang and outcome are those of the attempt under way.
	lang    i18n.Language
	outcome *Reading

	faults []error
	said   map[string]bool
}

func (c *checker) report(err error) {
	if err != nil && !c.said[err.Error()] {
		c.said[err.Error()] = true
		c.faults = append(c.faults, err)
	}
}

func (c *checker) fault(key string, args ...any) { c.report(i18n.NewError(key, args...)) }

// title returns the name of a part: as it is written in a built-in lesson, or as a teacher sees it.
func (c *checker) title(entry string) any {
	id, _, err := readEntry(c.step.Experiment, entry)
	if c.trial.House || err != nil {
		return entry
	}
	title := c.step.Experiment.PartTitle(id, c.outcome.Start.State, c.trial.Lang)
	return i18n.NewError("lesson.fault.quoted", "text", title)
}

// run checks the step from the learner's state, and returns the state that it leads to.
func (c *checker) run(current lab.State) (next lab.State) {
	languages := []i18n.Language{i18n.English}
	if c.step.SetKo != nil {
		languages = i18n.Languages
	}
	seeds := 1
	if c.step.Fresh() {
		seeds = max(c.trial.Seeds, 1)
	}
	next = current
	c.report(c.step.validate())
	for _, c.lang = range languages {
		for seed := 1; seed <= seeds && len(c.faults) == 0; seed++ {
			if !c.attempt(current, seed) {
				return next
			}
			next = c.outcome.State
		}
	}
	return next
}

// attempt checks the step with the fresh numbers of a trial, from 1.
func (c *checker) attempt(current lab.State, trial int) (worked bool) {
	seed, id := uint64(trial), strconv.Itoa(trial)
	if c.lesson.Homework {
		seed = c.lesson.SeedFor(id)
	}
	start, err := c.step.start(current, c.lang, seed)
	if err == nil {
		c.outcome, err = c.step.Work(c.ctx, start, c.cache, func(*Reading) {})
	}
	c.report(err)
	if err == nil {
		c.checkTask()
		c.checkConditions()
		c.checkWords()
		c.checkFormulas()
	}
	if err == nil && trial == 1 {
		c.checkScreen()
	}
	switch {
	case len(c.faults) == 0 || trial == 1 && !c.trial.House:
	case c.lesson.Homework:
		c.fault("lesson.fault.with_id", "id", id)
	case len(c.step.Draw) > 0 && err == nil:
		c.fault("lesson.fault.with_numbers", "numbers", c.drawn())
	}
	return err == nil
}

func (c *checker) drawn() string {
	var values []string
	for _, draw := range c.step.Draw {
		values = append(values, draw.Key+" = "+i18n.Short(c.outcome.Start.numberNamed(draw.Key)))
	}
	return strings.Join(values, ", ")
}

func (c *checker) checkTask() {
	s, outcome := c.step, c.outcome
	right := slices.DeleteFunc(slices.Clone(s.Options), func(o Option) bool { return !o.When.Holds(outcome) })
	switch task := s.Task(); {
	case task == Predict && len(right) != 1:
		c.fault("lesson.fault.right_options", "count", len(right))
	case task == Reach && s.Goal.Holds(outcome.Start):
		c.fault("lesson.fault.met_at_once", "goal", s.Goal.source)
	case task == Reach && s.Moves() && !s.Goal.Holds(outcome):
		c.fault("lesson.fault.not_met", "goal", s.Goal.source)
	case task == Calculate && (math.IsNaN(s.Answer.Value(outcome)) || math.IsInf(s.Answer.Value(outcome), 0)):
		c.fault("lesson.fault.no_answer", "answer", s.Answer.source)
	}
}

// expressions returns every sound expression of the step that is about its outcome.
func (s *Step) expressions() []Expression {
	return slices.DeleteFunc(s.aboutOutcome(), func(x Expression) bool { return !x.Given() })
}

func (s *Step) aboutOutcome() []Expression {
	all := append([]Expression{s.Goal, s.Assumes, s.Answer}, s.Checks...)
	for _, option := range s.Options {
		all = append(all, option.When)
	}
	for _, slip := range s.Slips {
		all = append(all, slip.Value)
	}
	return all
}

func (c *checker) checkConditions() {
	for _, x := range c.step.expressions() {
		for _, name := range x.names() {
			if c.outcome.lookUp(name) == nil {
				c.fault("lesson.fault.unknown_name", "name", name, "expression", x.source)
			}
		}
	}
	holds := func(x Expression, r *Reading) {
		if x.Given() && !x.Holds(r) {
			c.fault("lesson.fault.check_fails", "check", x.source)
		}
	}
	holds(c.step.Assumes, c.outcome.Start)
	for _, check := range c.step.Checks {
		holds(check, c.outcome)
	}
	for _, line := range c.step.Lines {
		holds(line.Check, c.outcome.Start)
	}
	if _, err := Find(c.step.Link); c.step.Link != "" && err != nil {
		c.report(err)
	}
}

// scene returns a state's scene with some things hidden. It is empty after a fault.
func (c *checker) scene(state lab.State, hidden lab.Hidden) lab.Scene {
	request := lab.Request{Experiment: c.step.Experiment, State: state, Lang: c.lang, Hidden: hidden}
	scene, err := request.Scene(c.ctx, c.cache)
	c.report(err)
	return scene
}

// checkScreen checks the step as the learner first sees it.
func (c *checker) checkScreen() {
	s, start := c.step, c.outcome.Start.State
	scene := c.scene(start, s.Hidden(false))
	if c.trial.House && len(scene.Figures) == 0 && len(s.Lines) == 0 {
		c.fault("lesson.fault.nothing_shown")
	}
	controls := Names(s.Experiment, lab.ControlKind)
	for _, control := range s.Experiment.RowsWith(start, &scene) {
		controls = append(controls, lab.ControlName(control))
	}
	named := slices.Clone(s.Lock)
	for _, entry := range s.Show {
		if name, isControl := strings.CutPrefix(entry, "control."); isControl && name != lab.Every {
			named = append(named, name)
		}
	}
	for _, name := range named {
		if !slices.Contains(controls, name) {
			c.fault("lesson.fault.unknown_part", "name", "control."+name, "known", strings.Join(controls, ", "))
		}
	}
	if s.Show == nil {
		return
	}
	switch s.Task() {
	case Predict:
		c.checkPredictionHidden(scene)
	case Calculate:
		c.checkAnswerHidden(scene)
	case Reach:
		c.checkGoalNeedsWork(scene)
		c.checkGoalStaysPossible(scene)
	}
	if c.trial.House {
		c.checkHouseScreen(scene)
	}
}

// checkPredictionHidden finds a prediction whose answer can be read off the screen: nothing would
// change on answering, or a read-out already has the number that decides it.
func (c *checker) checkPredictionHidden(before lab.Scene) {
	s := c.step
	if c.trial.House && !s.Moves() && len(s.Reveal) == 0 {
		c.fault("lesson.fault.nothing_to_reveal")
	}
	for _, option := range s.Options {
		for _, name := range option.When.names() {
			unchanged := c.outcome.numberNamed(name) == c.outcome.Start.numberNamed(name)
			compared := slices.ContainsFunc(s.expressions(), func(x Expression) bool {
				return strings.Contains(x.source, "start."+name)
			})
			isShown := func(r figure.Readout) bool { return r.Name == name }
			if unchanged && !compared && slices.ContainsFunc(before.Readouts, isShown) {
				c.fault("lesson.fault.given_away", "part", c.title("readout."+name))
			}
		}
	}
}

// checkAnswerHidden finds the answer to a calculation among the numbers on screen.
func (c *checker) checkAnswerHidden(before lab.Scene) {
	shown := map[string]string{"notice": before.Notice.Text}
	for _, r := range before.Readouts {
		shown["readout."+r.Name] = r.Value
	}
	for _, f := range before.Figures {
		words := []string{f.Title}
		for _, key := range f.Legend {
			words = append(words, key.Name)
		}
		for _, layer := range f.Layers {
			if label, ok := layer.(figure.Label); ok {
				words = append(words, label.Text)
			}
		}
		shown["figure."+f.Name] = strings.Join(words, " ")
	}
	start, hidden := c.outcome.Start.State, c.step.Hidden(false)
	for _, control := range c.step.Experiment.RowsWith(start, &before) {
		name := lab.ControlName(control)
		if !control.Shown(start) || hidden.Hides(lab.ControlKind, name) {
			continue
		}
		switch box := control.(type) {
		case *lab.Slider:
			if box.Label != "" {
				shown["control."+name] = box.Format(start, c.lang)
			}
		case *lab.Dial:
			shown["control."+name] = box.Format()
		}
	}
	for _, slot := range formula.Named(c.step.Formula).Slots() {
		shown["formula"] += " " + c.outcome.Start.Number(slot)
	}
	answer := math.Abs(c.step.Answer.Value(c.outcome))
	for part, text := range shown {
		for _, literal := range digits.FindAllString(text, -1) {
			if strings.Contains(literal, ".") && math.Abs(literalValue(literal)-answer) <= c.step.Within {
				c.fault("lesson.fault.given_away", "part", c.title(part))
			}
		}
	}
}
