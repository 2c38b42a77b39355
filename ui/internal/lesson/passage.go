package lesson

import (
	"cmp"
	"context"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Typeset holds formulas by their TeX, as [Step.TeX] lists it.
type Typeset map[string]formula.Formula

// Typeset typesets all of a step's TeX. It goes on past a mistake, and returns the first.
func (s *Step) Typeset(ctx context.Context) (typeset Typeset, fault error) {
	typeset = Typeset{}
	for _, tex := range s.TeX() {
		var err error
		typeset[tex], err = formula.Typeset(ctx, tex)
		fault = cmp.Or(fault, err)
	}
	return typeset, fault
}

// Set returns a passage of filled words ready to draw, and the terms of its links in order. Its formulas
// get a reading's numbers. Until they are typeset, or if they cannot be, their TeX stands in the text.
func (typeset Typeset) Set(passage render.Passage, r *Reading) (set render.Passage, terms []string) {
	var inline render.Inline
	place := func(text string) string {
		marked, tex := Formulas(text)
		parts := strings.Split(marked, figure.FormulaMark)
		text = parts[0]
		for i, source := range tex {
			if f := typeset[source]; f != nil {
				inline, text = append(inline, f.LayOut(r.Number)), text+figure.FormulaMark
			} else {
				text += strings.ReplaceAll(strings.TrimPrefix(source, textStyle), "*", "∗")
			}
			text += parts[i+1]
		}
		return text
	}
	passage.Heading = place(Plain(passage.Heading, ""))
	passage.Text, terms = Links(place(passage.Text))
	if inline != nil {
		passage.Formulas = &inline
	}
	return passage, terms
}

var taskHeadings = map[Task]string{
	NoTask: "lesson.try", Predict: "lesson.predict", Reach: "lesson.goal", Calculate: "lesson.calculate",
	Explain: "lesson.explain",
}

// TaskHeading returns what stands above the step's question.
func (s *Step) TaskHeading(lang i18n.Language) string {
	return lang.Say(taskHeadings[s.Task()], "within", i18n.Short(s.Within))
}
