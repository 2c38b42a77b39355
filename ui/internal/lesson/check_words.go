package lesson

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

// passage is words with the reading that fills them.
type passage struct {
	Words
	reading *Reading
}

func (c *checker) passages() []passage { return c.step.passages(c.outcome.Start, c.outcome) }

func (s *Step) passages(start, outcome *Reading) []passage {
	all := []passage{{s.Title, start}, {s.Text, start}, {s.Try, start}, {s.Why, outcome}}
	for _, option := range s.Options {
		all = append(all, passage{option.Words, start}, passage{option.Reply, outcome})
	}
	for _, slip := range s.Slips {
		all = append(all, passage{slip.Words, outcome})
	}
	for _, line := range s.Lines {
		all = append(all, passage{line.Words, start})
	}
	return slices.DeleteFunc(all, func(p passage) bool { return p.Words == Words{} })
}

func (c *checker) checkWords() {
	for _, p := range c.passages() {
		for _, fault := range p.faults(p.reading, c.trial.House) {
			c.report(fault)
		}
		if c.trial.House {
			c.checkLiterals(p.Words)
		}
	}
}

// particle matches the Korean particles whose form depends on how the number before them is read.
var particle = regexp.MustCompile(`\{[^@{}][^{}]*\}(은|는|을|를|과|와|으로|로|이 |가 )`)

// faults returns what is wrong with a passage as a reading fills it.
func (w Words) faults(r *Reading, house bool) (faults []error) {
	fault := func(key string, args ...any) { faults = append(faults, i18n.NewError(key, args...)) }
	names := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
	}
	if house && (w.En == "" || w.Ko == "" || !slices.Equal(names(w.En), names(w.Ko))) {
		fault("lesson.fault.languages", "text", w.En+" / "+w.Ko)
	}
	if found := particle.FindString(w.Ko); house && found != "" {
		fault("lesson.fault.particle", "text", found)
	}
	for _, lang := range i18n.Languages {
		prose, _ := Formulas(w.In(lang))
		for _, braced := range placeholder.FindAllStringSubmatch(prose, -1) {
			if !strings.HasPrefix(braced[1], "@") && r.Number(braced[1]) == i18n.Undefined {
				fault("lesson.fault.no_value", "text", braced[0])
			}
		}
		text, terms := Links(fill(strings.ReplaceAll(prose, figure.FormulaMark, ""), lang, r))
		for _, term := range terms {
			if _, known := Term(term); !known {
				fault("lesson.fault.unknown_term", "term", term)
			}
		}
		for line := range strings.SplitSeq(Plain(text, "*"), "\n") {
			if strings.ContainsAny(line, "{}") || strings.Count(line, "*")%2 == 1 {
				fault("lesson.fault.unclosed", "text", line)
			}
			missing := func(r rune) bool { return typeface.Regular.Glyph(r).Missing || typeface.Bold.Glyph(r).Missing }
			if i := strings.IndexFunc(line, missing); i >= 0 && house {
				fault("lesson.fault.no_glyph", "text", string([]rune(line[i:])[:1]))
			}
		}
	}
	return faults
}

var (
	digits = regexp.MustCompile(`\d+(,\d{3})*(\.\d+)?%?`)
	// unchecked matches what has digits but is not a number to check: years, and names such as LD50.
	unchecked = regexp.MustCompile(`\b1[789]\d\d\b|[A-Za-z]\d+`)
)

func literalValue(literal string) float64 {
	text, percent := strings.CutSuffix(strings.ReplaceAll(literal, ",", ""), "%")
	value, _ := strconv.ParseFloat(text, 64)
	if percent {
		return value / 100
	}
	return value
}

// checkLiterals finds a number that is written in digits, and that nothing ties to the computation.
func (c *checker) checkLiterals(w Words) {
	vouched := c.vouchedNumbers()
	for _, lang := range i18n.Languages {
		text := unchecked.ReplaceAllString(placeholder.ReplaceAllString(w.In(lang), ""), "")
		for _, literal := range digits.FindAllString(text, -1) {
			value := literalValue(literal)
			same := func(v float64) bool { return math.Abs(math.Abs(v)-value) <= tolerance*value }
			if !slices.ContainsFunc(vouched, same) {
				c.fault("lesson.fault.literal", "number", literal, "text", w.In(lang))
			}
		}
	}
}

// vouchedNumbers returns the numbers that may be written out in a step: those of its states that
// are not drawn afresh, those of its conditions, those of algebra, and the level of the intervals.
func (c *checker) vouchedNumbers() []float64 {
	vouched := []float64{0, 1, 2, 0.95}
	for _, r := range []*Reading{c.outcome.Start, c.outcome} {
		for key, value := range r.State.Values {
			if slices.ContainsFunc(c.step.Draw, func(d Draw) bool { return d.Key == key }) {
				continue
			}
			switch v := value.(type) {
			case float64:
				vouched = append(vouched, v)
			case []float64:
				vouched = append(vouched, v...)
			}
		}
	}
	sources := ""
	for _, x := range c.step.expressions() {
		sources += " " + x.source
	}
	for _, line := range c.step.Lines {
		sources += " " + line.Check.source
	}
	for _, literal := range digits.FindAllString(sources, -1) {
		vouched = append(vouched, literalValue(literal))
	}
	return vouched
}

// The widest formulas, in ems, that are still easy to read in the narrowest pane and on the narrowest board.
const widestFormula, widestLine = 15, 24

func (c *checker) checkFormulas() {
	s, start := c.step, c.outcome.Start
	check := func(name string, f formula.Formula, r *Reading, widest float64) {
		for _, slot := range f.Slots() {
			if r.Number(slot) == i18n.Undefined {
				c.fault("lesson.fault.no_value", "text", name+": "+slot)
			}
		}
		if width := float64(f.LayOut(r.Number).Width); c.trial.House && width > widest {
			c.fault("lesson.fault.too_wide", "formula", name, "width", i18n.Fixed(width, 1), "most", int(widest))
		}
	}
	for i, r := range []*Reading{start, c.outcome} {
		name := s.FormulaName(i == 1)
		switch f := formula.Named(name); {
		case f != nil:
			check(name, f, r, widestFormula)
		case name != "":
			c.fault("lesson.fault.no_formula", "formula", name)
		}
	}
	for _, p := range c.passages() {
		for _, tex := range p.teX() {
			f, err := formula.Typeset(c.ctx, tex)
			c.report(err)
			if err == nil {
				check(tex, f, p.reading, widestFormula)
			}
		}
	}
	for _, line := range s.Lines {
		f, err := formula.Typeset(c.ctx, line.TeX)
		c.report(err)
		if err == nil {
			check(line.TeX, f, start, widestLine)
		}
		if c.trial.House && len(f.Slots()) > 0 && !line.Check.Given() {
			c.fault("lesson.fault.line_unchecked", "formula", line.TeX)
		}
	}
}

// The limits of a built-in lesson.
const leastSteps, mostSteps, mostAtFirst = 3, 8, 2

func checkHouseLesson(l *Lesson) (faults []error) {
	rule := func(holds bool, key string, args ...any) {
		if !holds {
			faults = append(faults, i18n.NewError(key, args...))
		}
	}
	steps := len(l.Steps)
	rule(steps >= leastSteps && steps <= mostSteps, "lesson.fault.length", "least", leastSteps, "most", mostSteps)
	for _, id := range l.Needs {
		at := slices.Index(IDs(), id)
		rule(at >= 0 && at < slices.Index(IDs(), l.ID), "lesson.fault.needs", "id", id)
	}
	fresh := func(s *Step) bool { return s.Task() == Calculate && len(s.Draw) > 0 }
	rule(slices.ContainsFunc(l.Steps, fresh), "lesson.fault.no_calculation")
	for i, s := range l.Steps {
		if s.ID == "" || s.Show == nil || s.Asks() != (s.Why != Words{}) || s.Task() == Reach && !s.Moves() {
			faults = append(faults, InStep(i, i18n.NewError("lesson.fault.incomplete")))
		}
	}
	return append(faults, l.Title.faults(&Reading{}, true)...)
}

func (c *checker) checkHouseScreen(scene lab.Scene) {
	if c.lesson.Steps[0] == c.step && (len(scene.Figures) > mostAtFirst || len(scene.Readouts) > mostAtFirst) {
		c.fault("lesson.fault.busy_start", "most", mostAtFirst)
	}
	for _, option := range c.step.Options {
		if !option.When.Holds(c.outcome) && option.Reply == (Words{}) {
			c.fault("lesson.fault.no_reply", "text", option.En)
		}
	}
}
