package lesson

import (
	"context"
	"crypto/rand"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// This file has what makes and edits a teacher's own lesson.

// New returns a teacher's lesson with no steps.
func New() *Lesson { return &Lesson{ID: rand.Text(), Revision: token()} }

func token() string { return rand.Text()[:10] }

// Own reports whether the lesson is a teacher's, and not built in.
func (l *Lesson) Own() bool { return l.Revision != "" }

// Edited returns the next revision. The edit may change the list of steps, but not the steps in it.
func (l *Lesson) Edited(edit func(*Lesson)) *Lesson {
	next := *l
	next.Revision, next.Steps = token(), slices.Clone(l.Steps)
	edit(&next)
	return &next
}

// NewStep returns a step that shows a screen as it is.
func NewStep(e *lab.Experiment, screen lab.State) *Step {
	s := &Step{ID: token()}
	s.SetScreen(e, screen)
	return s
}

// Clone returns a copy to edit.
func (s *Step) Clone() *Step {
	next := *s
	next.Show, next.Reveal, next.Lock = slices.Clone(s.Show), slices.Clone(s.Reveal), slices.Clone(s.Lock)
	next.Draw, next.Lines = slices.Clone(s.Draw), slices.Clone(s.Lines)
	next.Options, next.Slips = slices.Clone(s.Options), slices.Clone(s.Slips)
	next.Then = maps.Clone(s.Then)
	return &next
}

// Duplicate returns a copy that is a step of its own.
func (s *Step) Duplicate() *Step {
	next := s.Clone()
	next.ID = token()
	return next
}

// SetScreen gives the step another state. With another experiment, it forgets what named the old one's parts.
// A best fit that is hidden on the screen becomes one to reveal.
func (s *Step) SetScreen(e *lab.Experiment, screen lab.State) {
	if e != s.Experiment {
		s.Experiment, s.ExperimentID = e, e.ID
		s.Show, s.Reveal, s.Lock, s.Draw, s.Then, s.Press = nil, nil, nil, nil, nil, ""
		s.Formula, s.FormulaAfter = "", ""
		for _, kind := range lab.HideableKinds {
			s.Show = append(s.Show, entryOf(lab.PartID{Kind: kind, Name: lab.Every}))
		}
	}
	if shown := screen.View.FitShown; shown != nil && !*shown {
		s.holdBackFit()
	}
	screen.View.FitShown = nil
	s.Screen = &screen
}

// holdBackFit keeps for the reveal whatever tells of the best fit.
func (s *Step) holdBackFit() {
	for _, id := range append(s.Experiment.FitParts(), lab.PartID{Kind: lab.NoticeKind}) {
		if s.Showing(id) == Shown {
			s.SetShowing(id, Revealed)
		}
	}
}

// usualTolerance is that of a new calculation.
const usualTolerance = 0.01

// SetTask changes the kind of task. A first one also hides what would do the work, or spoil it.
func (s *Step) SetTask(task Task) {
	if task == s.Task() {
		return
	}
	if !s.Asks() && task != Explain {
		s.holdBackFit()
		s.SetAllShowing(lab.ButtonKind, Hidden)
		s.SetShowing(lab.PartID{Kind: lab.PlayerKind}, Revealed)
		if s.Experiment.Input() != nil {
			s.SetShowing(sourceControl, Hidden)
		}
	}
	s.Kind, s.Options, s.Slips, s.Within, s.Then, s.Press = task, nil, nil, 0, nil, ""
	s.Goal, s.Assumes, s.Answer = Expression{}, Expression{}, Expression{}
	switch task {
	case Predict:
		s.Options = make([]Option, 2)
	case Calculate:
		s.Within = usualTolerance
	}
}

// always is the condition of an option that a teacher has simply ticked as right.
const always = "1 = 1"

// Ticked reports whether the option is right whatever the numbers.
func (o Option) Ticked() bool { return o.When.source == always }

// SetRight ticks an option as the right one, which ends the others' conditions, or takes its tick away.
func (s *Step) SetRight(index int, right bool) {
	for i := range s.Options {
		if right || i == index {
			s.Options[i].When = Expression{}
		}
	}
	if right {
		s.Options[index].When = NewExpression(always)
	}
}

// DrawAround returns a range for a slider: a tenth of its track on either side of its value.
func DrawAround(slider *lab.Slider, s lab.State) Draw {
	at := slider.Position(s)
	from, to := slider.Get(slider.Move(s, max(at-0.1, 0))), slider.Get(slider.Move(s, min(at+0.1, 1)))
	by := math.Pow10(int(math.Floor(math.Log10(max(to-from, 1e-9) / 10))))
	if slider.Whole {
		by = max(by, 1)
	}
	end := func(v float64) Expression {
		return NewExpression(strconv.FormatFloat(figure.Tidy(v, by*1.001), 'g', 12, 64))
	}
	return Draw{Key: slider.Key, From: end(from), To: end(to), By: by}
}

// Copy returns a built-in lesson as a teacher's own, in one language.
func Copy(ctx context.Context, from *Lesson, lang i18n.Language) (*Lesson, error) {
	l := New()
	l.Title = WordsIn(lang, from.Name(lang))
	var left lab.State
	for i, original := range from.Steps {
		if i == 0 || from.Steps[i-1].Experiment != original.Experiment {
			left = original.Experiment.Opening()
		}
		screen := original.Start(left, lang, 1)
		left = screen
		if i+1 < len(from.Steps) && from.Steps[i+1].Keep {
			outcome, err := original.Work(ctx, screen, &lab.Cache{}, func(*Reading) {})
			if err != nil {
				return nil, err
			}
			left = outcome.State
		}
		s := original.Duplicate()
		s.Screen, s.Kind = &screen, original.Task()
		s.Was, s.Set, s.SetKo, s.Keep, s.Checks = 0, nil, nil, false, nil
		s.keepOnly(lang)
		l.Steps = append(l.Steps, s)
	}
	return l, nil
}

func (s *Step) keepOnly(lang i18n.Language) {
	all := []*Words{&s.Title, &s.Text, &s.Try, &s.Why}
	for i := range s.Options {
		all = append(all, &s.Options[i].Words, &s.Options[i].Reply)
	}
	for i := range s.Slips {
		all = append(all, &s.Slips[i].Words)
	}
	for i := range s.Lines {
		all, s.Lines[i].Check = append(all, &s.Lines[i].Words), Expression{}
	}
	for _, words := range all {
		*words = WordsIn(lang, words.In(lang))
	}
}

// The limits of a teacher's lesson, which may come from anyone.
const (
	MostSteps = 100
	// MostRows is that of a step's lines, of its slips, and of its draws.
	MostRows                    = 8
	mostPassage, mostExpression = 3000, 600
	mostFormulas, mostEntries   = 40, 300
)

// WithinLimits says which limit the lesson is past, if any.
func (l *Lesson) WithinLimits() error {
	switch {
	case len(l.Steps) > MostSteps:
		return i18n.NewError("lesson.fault.too_many_steps", "most", MostSteps)
	case l.Title.tooLong():
		return i18n.NewError("lesson.fault.too_long", "most", mostPassage)
	}
	for i, s := range l.Steps {
		if l.Index(s.ID) != i {
			return InStep(i, i18n.NewError("lesson.fault.same_id", "id", s.ID))
		}
		if err := s.withinLimits(); err != nil {
			return InStep(i, err)
		}
	}
	return nil
}

func (w Words) tooLong() bool {
	return utf8.RuneCountInString(w.En) > mostPassage || utf8.RuneCountInString(w.Ko) > mostPassage
}

func (s *Step) withinLimits() error {
	rows, entries := max(len(s.Lines), len(s.Slips), len(s.Draw)), len(s.Show)+len(s.Reveal)+len(s.Lock)
	long := func(text string) bool { return len(text) > mostExpression }
	switch {
	case !slices.Contains(Tasks, s.Kind):
		return i18n.NewError("lesson.fault.unknown_task", "name", string(s.Kind))
	case len(s.Options) > MostOptions || rows > MostRows || entries > mostEntries:
		return i18n.NewError("lesson.fault.too_many_rows",
			"options", MostOptions, "most", MostRows, "parts", mostEntries)
	case slices.ContainsFunc(s.passages(nil, nil), func(p passage) bool { return p.tooLong() }):
		return i18n.NewError("lesson.fault.too_long", "most", mostPassage)
	case len(s.TeX()) > mostFormulas:
		return i18n.NewError("lesson.fault.too_many_formulas", "most", mostFormulas)
	case slices.ContainsFunc(s.TeX(), long) ||
		slices.ContainsFunc(s.written(), func(x Expression) bool { return long(x.source) }):
		return i18n.NewError("lesson.fault.long_expression", "most", mostExpression)
	}
	return nil
}
