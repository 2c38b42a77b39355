package panes

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Slide is a lesson's step at the projector: its title above the plots, and one band of words below them.
// The band has the text and the question, then the question and the options, and then the answer.
type Slide struct {
	Kit
	Head, Band *fyne.Container

	Title, Text, Question, Reply, Verdict *widgets.Card
	Options                               [lesson.MostOptions]*widgets.CardButton
	Formula                               *widgets.Formula

	course   *workspace.Course
	openTerm func(string)
	counter  *canvas.Text
	column   *widgets.Column
	options  *widgets.Group
	// stages holds the passages of each of the band's stages, so that the plots keep their size through them.
	stages [][]render.Passage
	// changed says that the frame is still to make room for what is shown.
	changed bool
}

// Sizes at normal zoom.
const (
	slideMargin, slideGap = 12, 5
	slideFormula          = 250
)

// NewSlide returns an empty slide.
func NewSlide(kit Kit, course *workspace.Course, openTerm func(string)) *Slide {
	p := &Slide{Kit: kit, course: course, openTerm: openTerm}
	ground := theme.ColorNameInputBackground
	card := func() *widgets.Card { return widgets.NewCard(ground, kit.FailedDrawing) }
	p.Title, p.Text, p.Question, p.Reply, p.Verdict = card(), card(), card(), card(), card()
	p.Formula = widgets.NewFormula(ground, kit.FailedDrawing)
	var options []fyne.CanvasObject
	for i := range p.Options {
		p.Options[i] = widgets.NewCardButton(ground, p.guarded(func() { course.Choose(i) }), kit.FailedDrawing)
		options = append(options, p.Options[i])
	}
	p.options = widgets.NewGroup(p.optionsHeight, p.layOutOptions, options...)
	p.column = widgets.NewColumn(slideGap, slideMargin, p.Text, p.Question, p.options, p.Reply, p.Verdict)
	p.counter = caption("")
	p.counter.Alignment = fyne.TextAlignTrailing

	none := func() fyne.Size { return fyne.Size{} }
	above, below := canvas.NewRectangle(theme.Color(ground)), canvas.NewRectangle(theme.Color(ground))
	p.Head = widgets.Arrange(none, func(size fyne.Size) {
		margin := zoomed(slideMargin)
		above.Resize(size.AddWidthHeight(0, 1))
		widgets.Place(p.Title, margin, zoomed(6), titleWidth(size.Width), size.Height-zoomed(6))
		widgets.Place(p.counter, 0, zoomed(10), size.Width-margin, zoomed(16))
	}, above, p.Title, p.counter)
	p.Band = widgets.Arrange(none, func(size fyne.Size) {
		widgets.Place(below, 0, -1, size.Width, size.Height+1)
		words := p.wordsWidth(size.Width)
		widgets.Place(p.column.Container, 0, 0, words, size.Height)
		widgets.Place(p.Formula, words, 0, zoomed(slideFormula), p.Formula.HeightAt(zoomed(slideFormula)))
		p.column.Rearrange()
	}, below, p.column.Container, p.Formula)
	p.Display(nil)
	return p
}

func titleWidth(width float32) float32 { return width - zoomed(2*slideMargin+50) }

func (p *Slide) wordsWidth(width float32) float32 {
	if p.Formula.Visible() {
		return width - zoomed(slideFormula+slideMargin/2)
	}
	return width
}

// Display shows a visit, or nothing for nil.
func (p *Slide) Display(v *workspace.Visit) {
	p.changed = true
	widgets.SetVisible(p.Head, v != nil)
	widgets.SetVisible(p.Band, v != nil)
	if v == nil {
		return
	}
	w, start := wording{p.Kit, v, p.openTerm}, v.Start.Load()
	text, question, verdict := render.Passage{Text: w.fill(v.Step.Text)}, w.question(), w.verdict()
	posed, answered := v.LinesShown == len(v.Step.Lines), verdict != render.Passage{}
	choosing := v.OptionsShown && !answered
	w.write(p.Title, render.Passage{Heading: w.fill(v.Step.Title)}, start)
	w.write(p.Text, only(!choosing && !answered, text), start)
	w.write(p.Question, only(posed && w.reply().Text == "", question), start)
	w.write(p.Reply, only(answered, w.reply()), v.Outcome.Load())
	w.write(p.Verdict, verdict, v.Result)
	for i, b := range p.Options {
		option := w.option(i)
		if option.Text != "" {
			option.Text = "*" + string(rune('A'+i)) + "*\u00a0\u00a0" + option.Text
		}
		w.write(&b.Card, option, start)
	}
	widgets.SetVisible(p.options, choosing)
	p.layOutOptions(p.options.Size())
	widgets.SetText(p.counter, p.say("lesson.step", "step", v.Index+1, "steps", len(v.Lesson.Steps)))
	p.DisplayFormula(v)

	set := func(passage render.Passage, r *lesson.Reading) render.Passage {
		passage, _ = v.Typeset.Set(passage, r)
		return passage
	}
	question = set(question, start)
	p.stages = [][]render.Passage{{set(text, start), question}, {set(w.reply(), start), set(verdict, v.Result)}}
	if outcome := v.Outcome.Load(); outcome != nil {
		p.stages = append(p.stages, []render.Passage{question, set(w.answer(outcome, false), outcome)})
	}
	p.Band.Layout.Layout(p.Band.Objects, p.Band.Size())
}

// DisplayFormula fills the step's formula with the numbers on screen.
func (p *Slide) DisplayFormula(v *workspace.Visit) {
	p.Formula.Display(formula.Named(v.Step.FormulaName(v.Settled)), p.course.Live().Number)
}

// HeadHeight returns the room that the title needs at a width.
func (p *Slide) HeadHeight(width float32) float32 {
	if !p.Head.Visible() {
		return 0
	}
	return max(p.Title.HeightAt(titleWidth(width)), zoomed(22)) + zoomed(6)
}

// BandHeight returns the room that the tallest of the band's stages needs at a width.
func (p *Slide) BandHeight(width float32) (tallest float32) {
	if !p.Band.Visible() {
		return 0
	}
	width = p.wordsWidth(width) - 2*widgets.Zoomed(slideMargin) - 1
	stacked := func(passages ...render.Passage) (height float32) {
		for _, passage := range passages {
			if passage.Heading != "" || passage.Text != "" {
				height += widgets.PassageHeight(passage, width) + widgets.Zoomed(slideGap) + 1
			}
		}
		return height
	}
	for _, stage := range p.stages {
		tallest = max(tallest, stacked(stage...))
	}
	if options := p.options.HeightAt(width); options > 0 {
		tallest = max(tallest, stacked(p.stages[0][1])+options+widgets.Zoomed(slideGap)+1)
	}
	if p.Formula.Visible() {
		tallest = max(tallest, p.Formula.HeightAt(zoomed(slideFormula)))
	}
	if tallest == 0 {
		return 0
	}
	return float32(int(tallest)) + zoomed(4)
}

// optionWidth returns that of each option, when they stand side by side in a width.
func (p *Slide) optionWidth(width float32) float32 {
	count := float32(0)
	for _, option := range p.Options {
		if option.Visible() {
			count++
		}
	}
	return float32(int((width+zoomed(slideGap))/max(count, 1))) - zoomed(slideGap)
}

func (p *Slide) optionsHeight(width float32) (tallest float32) {
	for _, option := range p.Options {
		if option.Visible() {
			tallest = max(tallest, option.HeightAt(p.optionWidth(width)))
		}
	}
	return tallest
}

func (p *Slide) layOutOptions(size fyne.Size) {
	width := p.optionWidth(size.Width)
	for i, option := range p.Options {
		widgets.Place(option, float32(i)*(width+zoomed(slideGap)), 0, width, size.Height)
	}
}
