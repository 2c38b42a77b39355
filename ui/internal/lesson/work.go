package lesson

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/explain"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Reading is a state with the numbers computed from it.
type Reading struct {
	State lab.State
	Facts map[string]float64
	// Start is the reading at the start of the step, for names that begin with "start.".
	Start *Reading
}

// Work computes the reading of a step's start, hands it to started, and then computes
// that of its outcome. It can be as slow as the experiment.
func (s *Step) Work(ctx context.Context, state lab.State, cache *lab.Cache, started func(*Reading)) (*Reading, error) {
	scene, err := s.Experiment.Scene(ctx, state, i18n.English, cache)
	if err != nil {
		return nil, err
	}
	start := &Reading{State: state, Facts: scene.Facts}
	start.Start = start
	started(start)
	if fitted := s.fitAsSolution(ctx, scene, start, cache); fitted != nil {
		return fitted, nil
	}
	return s.outcomeFrom(ctx, state, scene, start, cache)
}

// fitAsSolution returns the best fit if that meets a goal for which the teacher gave no solution, or else nil.
func (s *Step) fitAsSolution(ctx context.Context, scene lab.Scene, start *Reading, cache *lab.Cache) *Reading {
	if s.Task() != Reach || s.Moves() {
		return nil
	}
	fitting := Step{Experiment: s.Experiment, Press: "fit"}
	fitted, err := fitting.outcomeFrom(ctx, start.State, scene, start, cache)
	if err != nil || !s.Goal.Holds(fitted) {
		return nil
	}
	return fitted
}

// outcomeFrom applies the step's Then and Press to a state, whose scene is given.
func (s *Step) outcomeFrom(
	ctx context.Context, state lab.State, scene lab.Scene, start *Reading, cache *lab.Cache,
) (outcome *Reading, err error) {
	e := s.Experiment
	if len(s.Then) > 0 {
		state, err = e.Apply(state, s.Then)
		if err == nil {
			scene, err = e.Scene(ctx, state, i18n.English, cache)
		}
	}
	if s.Press != "" && err == nil {
		button := e.Button(s.Press, state, &scene)
		if button == nil || scene.Action(button) == nil {
			return nil, i18n.NewError("lesson.fault.no_button", "name", s.Press)
		}
		state = e.Change(state, scene.Action(button)(state))
		scene, err = e.Scene(ctx, state, i18n.English, cache)
	}
	if err != nil {
		return nil, err
	}
	return &Reading{State: state, Facts: scene.Facts, Start: start}, nil
}

// ReadAnswer returns the value of a typed answer: a number, a percentage, or an expression such as 7/10.
func ReadAnswer(typed string) (float64, error) {
	typed, isPercent := strings.CutSuffix(strings.TrimSpace(typed), "%")
	if strings.Contains(typed, ",") && !strings.Contains(typed, "(") {
		return 0, i18n.NewError("lesson.answer.comma")
	}
	tree, err := syntax.ParseExpr(strings.ReplaceAll(typed, "ln(", "log("))
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		return 0, explain.Mistake(mistake)
	}
	value := tree.Eval(syntax.Scope{})
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, i18n.NewError("lesson.answer.not_a_number")
	}
	if isPercent {
		value /= 100
	}
	return value, nil
}

// Judge holds the answer to a calculation against its outcome. If it is wrong in a known way, that is returned.
func (s *Step) Judge(answer float64, outcome *Reading) (right bool, slip *Slip) {
	near := func(x Expression) bool { return math.Abs(answer-x.Value(outcome)) <= s.Within*(1+tolerance) }
	if near(s.Answer) {
		return true, nil
	}
	for i, known := range s.Slips {
		if near(known.Value) {
			return false, &s.Slips[i]
		}
	}
	return false, nil
}

// RightAnswer writes the answer to a calculation, with a digit more than its tolerance needs.
func (s *Step) RightAnswer(outcome *Reading) string {
	value := s.Answer.Value(outcome)
	if value == math.Round(value) {
		return i18n.Fixed(value, 0)
	}
	return i18n.Fixed(value, max(int(math.Ceil(-math.Log10(s.Within)-tolerance))+1, 1))
}
