package workspace

import "github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"

// Click is a clicker's button at the projector. Forwards it goes through a derivation's lines, the
// question, its options and the reveal, and then to the next step. Backwards it first starts the step again.
func (c *Course) Click(by int) {
	c.follow()
	v := c.visit
	switch {
	case v == nil:
	case !c.Guided():
		c.Restart()
	case by < 0 && (v.OptionsShown || v.Asked || v.Settled || v.LinesShown > 1):
		c.Reset()
	case by < 0 || v.LinesShown < len(v.Step.Lines) || v.Settled || !c.CanReveal():
		c.Turn(by)
	case v.Step.Task() == lesson.Predict && !v.OptionsShown:
		v.OptionsShown = true
		c.notify(LessonChanged)
	default:
		c.ShowSolution()
	}
}

// CanReveal reports whether the step holds something back that the user may ask for. In homework only a teacher may.
func (c *Course) CanReveal() bool {
	v := c.visit
	if v == nil || v.Lesson.Homework && !c.Teaching() {
		return false
	}
	return v.Step.HoldsBack()
}
