package workspace

import (
	"github.com/likelihoodlab/likelihoodlab/ui/internal/homework"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Answering is how far the learner has come with a step's task.
type Answering struct {
	// Chosen is the option that the learner picked, if any, and Typed the last answer to a calculation.
	Chosen *lesson.Option
	Typed  string
	// Unreadable says why Typed is not a number. Otherwise, while the task is open, it was
	// wrong, and Slip may say how.
	Unreadable error
	Slip       *lesson.Slip

	// Asked says that the learner waits for the outcome. Settled says that it is on show, and
	// Right that the learner found it.
	Asked, Settled, Right bool
	// Result has the numbers of the explanation: the learner's own if they reached a goal.
	Result *lesson.Reading
	// Astray says that the goal cannot be reached from where the learner is now.
	Astray bool
}

// open returns the visit if its task is on the screen and not settled, or else nil.
func (c *Course) open() *Visit {
	if c.visit == nil || !c.Guided() || c.visit.Asked || c.visit.Settled {
		return nil
	}
	return c.visit
}

// Choose answers a prediction with an option.
func (c *Course) Choose(option int) {
	c.record(func(a *homework.Answer) { a.Option = option + 1 })
	if v := c.open(); v != nil && !v.Lesson.Homework {
		v.Chosen, v.Asked = &v.Step.Options[option], true
		c.advance()
	}
}

// Answer answers a calculation, which may be tried again after a wrong answer, or gives an explanation.
func (c *Course) Answer(typed string) {
	v := c.open()
	if v == nil || v.Outcome.Load() == nil || typed == "" || v.Lesson.Homework {
		return
	}
	if v.Step.Task() == lesson.Explain {
		v.Typed, v.Asked, v.Right = typed, true, true
		c.advance()
		return
	}
	value, err := lesson.ReadAnswer(typed)
	v.Typed, v.Unreadable, v.Slip = typed, err, nil
	if err == nil {
		v.Right, v.Slip = v.Step.Judge(value, v.Outcome.Load())
		v.Asked = v.Right
	}
	c.advance()
}

// ShowSolution settles the task for the learner.
func (c *Course) ShowSolution() {
	if v := c.open(); v != nil && c.CanReveal() {
		v.Asked = true
		c.advance()
	}
}

// advance shows what the numbers computed so far allow.
func (c *Course) advance() {
	v := c.visit
	if outcome := v.Outcome.Load(); v.Asked && !v.Settled && outcome != nil && c.Guided() {
		v.Right = v.Right || v.Chosen != nil && v.Chosen.When.Holds(outcome)
		c.settle(outcome)
		if task := v.Step.Task(); v.Step.Moves() || task == lesson.Predict || task == lesson.Reach {
			shown := outcome.State
			shown.View = c.editor.State().View // with the curves that were pinned to compare
			shown.View.FitShown = nil
			c.editor.Replace(shown)
		}
	}
	c.notify(LessonChanged)
	c.checkGoal()
}

func (c *Course) settle(result *lesson.Reading) {
	v := c.visit
	v.Settled, v.Result, v.Astray, v.LinesShown = true, result, false, len(v.Step.Lines)
	if v.Right {
		c.progress.Complete(v.Lesson, v.Step)
		c.preferences.SetProgress(c.progress)
	}
	c.editor.hide(v.Step.Hidden(true))
}

// followScene is called with every new scene, so on every frame of a drag.
func (c *Course) followScene() {
	c.follow()
	if guided := c.Guided(); guided != c.wasGuided {
		c.wasGuided = guided
		c.notify(LessonChanged)
	}
	c.checkGoal()
}

// followWork is called when a gesture ends, and with any other change of the document.
func (c *Course) followWork() {
	tables := len(c.editor.Document().Tables())
	if tables > c.tables && !c.Guided() {
		c.offering = false // who brings a table wants to take it to other experiments
	}
	c.tables = tables
	if c.InOwn() {
		c.follow()
	}
	if !c.editor.midGesture() {
		c.recordScreen()
	}
	c.checkGoal()
}

// checkGoal holds the goal against the scene on show, once the learner has let go.
// So a drag that merely passes through the goal does not meet it.
func (c *Course) checkGoal() {
	v, live := c.open(), c.Live()
	if v == nil || v.Step.Task() != lesson.Reach || c.stage.Busy() || live == nil || live.Start == nil {
		return
	}
	judged := !v.Lesson.Homework && !c.editor.midGesture()
	astray := v.Step.Assumes.Given() && !v.Step.Assumes.Holds(live)
	switch {
	case !astray && judged && v.Step.Goal.Holds(live):
		v.Right = true
		c.settle(live)
	case astray == v.Astray:
		return
	default:
		v.Astray = astray
	}
	c.notify(LessonChanged)
}
