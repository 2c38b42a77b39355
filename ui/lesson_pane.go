package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/formula"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// lessonMargin is the room on either side of the pane's contents, at normal zoom.
const lessonMargin = 12

// lessonPane is the pane on the right. It is made anew when the language or the look changes.
type lessonPane struct {
	w        *window
	object   fyne.CanvasObject
	progress lesson.Progress
	// visit is nil before the first scene, and if the lesson's file cannot be read.
	visit *visit
	// entering says that the pane itself is changing the state.
	entering bool

	ground                *canvas.Rectangle
	place, score, counter *canvas.Text
	bar                   *fyne.Container
	back, again, forward  *widgets.Button

	column                      *widgets.Column
	text, task, verdict         *widgets.Card
	options                     [lesson.MostOptions]*widgets.CardButton
	setUp, showMe, link, onward *widgets.CardButton
	formula                     *widgets.Formula
}

func newLessonPane(w *window) *lessonPane {
	p := &lessonPane{w: w, progress: w.prefs.progress()}
	card := func() *widgets.Card { return widgets.NewCard(widgets.ColorNamePane, w.failedDrawing) }
	p.text, p.task, p.verdict = card(), card(), card()
	restart := func() { p.enter(p.visit.lesson, p.visit.index) }
	p.setUp = p.newButton(restart)
	p.showMe = p.newButton(func() { p.reveal(nil) })
	p.onward = p.newButton(func() { p.turn(1) })
	p.link = p.newButton(func() {
		if e, err := catalog.Find(p.visit.step.Link); err == nil {
			w.show(e)
		}
	})
	p.formula = widgets.NewFormula(widgets.ColorNamePane, w.failedDrawing)
	objects := []fyne.CanvasObject{p.setUp, p.text, p.formula, p.task}
	for i := range p.options {
		p.options[i] = p.newButton(func() { p.reveal(&p.visit.step.Options[i]) })
		objects = append(objects, p.options[i])
	}
	objects = append(objects, p.showMe, p.verdict, p.link, p.onward)
	for _, o := range objects {
		o.Hide()
	}
	p.column = widgets.NewColumn(6, lessonMargin, objects...)

	caption := func() *canvas.Text { return widgets.NewText("", widgets.ColorNameQuiet, theme.SizeNameCaptionText) }
	p.place, p.score, p.counter = caption(), caption(), widgets.NewText("", theme.ColorNameForeground, theme.SizeNameText)
	p.score.Alignment, p.counter.Alignment = fyne.TextAlignTrailing, fyne.TextAlignCenter
	p.bar = widgets.Arrange(func() fyne.Size { return fyne.Size{} }, p.layOutBar)
	p.back = widgets.NewButton("", theme.NavigateBackIcon(), func() { w.guard(func() { p.turn(-1) }) })
	p.forward = widgets.NewButton("", theme.NavigateNextIcon(), func() { w.guard(func() { p.turn(1) }) })
	p.again = widgets.NewButton("", theme.MediaReplayIcon(), p.onVisit(restart))
	p.forward.Importance, p.again.Importance = widget.HighImportance, widget.LowImportance
	// The window's own background comes out a shade lighter than the same colour in a picture.
	p.ground = canvas.NewRectangle(theme.Color(widgets.ColorNamePane))
	p.object = widgets.Arrange(func() fyne.Size { return fyne.NewSize(200, 200) }, p.layOut,
		p.ground, p.place, p.score, p.bar, p.column.Container, p.back, p.again, p.counter, p.forward)

	if w.lesson != nil && w.lesson.visit != nil {
		p.visit = w.lesson.visit
		p.displayStep()
	}
	return p
}

// failedDrawing reports a panic in the middle of the toolkit's painting, which must not be disturbed.
func (w *window) failedDrawing(fault *lab.Fault) { w.later(func() { w.failed(fault) }) }

// onVisit returns an action that is dropped if the pane still shows another experiment's lesson.
func (p *lessonPane) onVisit(action func()) func() {
	return func() {
		p.w.guard(func() {
			if p.follow() {
				action()
			}
		})
	}
}

func (p *lessonPane) newButton(action func()) *widgets.CardButton {
	b := widgets.NewCardButton(widgets.ColorNamePane, p.onVisit(action), p.w.failedDrawing)
	widgets.OnFocusWithin(b, func() { p.column.Reveal(b) })
	return b
}

func (p *lessonPane) layOut(size fyne.Size) {
	zoomed := func(length float32) float32 { return float32(int(widgets.Zoomed(length))) }
	margin, top, button, height := zoomed(lessonMargin), zoomed(38), zoomed(46), zoomed(30)
	width, foot := size.Width-2*margin, size.Height-height-zoomed(7)
	p.ground.Resize(size)
	widgets.Place(p.place, margin, zoomed(6), width, zoomed(16))
	widgets.Place(p.score, margin, zoomed(6), width, zoomed(16))
	widgets.Place(p.bar, margin, zoomed(25), width, zoomed(4))
	widgets.Place(p.column.Container, 0, top, size.Width, foot-top-zoomed(4))
	widgets.Place(p.back, margin, foot, button, height)
	widgets.Place(p.again, margin+button+zoomed(4), foot, height, height)
	widgets.Place(p.counter, margin, foot, width, height)
	widgets.Place(p.forward, size.Width-margin-button, foot, button, height)
}

func (p *lessonPane) layOutBar(size fyne.Size) {
	gap := widgets.Zoomed(3)
	pitch := (size.Width + gap) / float32(len(p.bar.Objects))
	for i, segment := range p.bar.Objects {
		widgets.Place(segment, float32(i)*pitch, 0, pitch-gap, size.Height)
	}
}

// hasFocus reports whether the keyboard is in the pane.
func (p *lessonPane) hasFocus() bool {
	focused := p.w.native.Canvas().Focused()
	_, onCard := focused.(*widgets.CardButton)
	return onCard || slices.Contains([]fyne.Focusable{p.back, p.again, p.forward}, focused)
}

func plain(text string) string { return strings.ReplaceAll(text, "*", "") }

// displayStep shows the visit. Its prose has the numbers of the step's own states, and so
// stands still during a drag.
func (p *lessonPane) displayStep() {
	v, w := p.visit, p.w
	step, start := v.step, v.start.Load()
	button := func(b *widgets.CardButton, shown bool, heading, text string, role figure.Role) {
		if !shown {
			heading, text = "", ""
		}
		b.Display(render.Passage{Heading: heading, Text: text, Frame: render.Outlined, Role: role})
	}
	button(p.setUp, v.elsewhere, w.say("lesson.elsewhere"), w.say("lesson.set_up"), figure.Guess)
	p.text.Display(render.Passage{Heading: step.Title.Fill(w.lang, start), Text: step.Text.Fill(w.lang, start)})
	heading := "lesson.try"
	if len(step.Options) > 0 {
		heading = "lesson.predict"
	} else if step.Goal.Given() {
		heading = "lesson.goal"
	}
	p.task.Display(render.Passage{Heading: w.say(heading), Text: step.Try.Fill(w.lang, start), Frame: render.Tinted, Role: figure.Guess})
	for i, b := range p.options {
		var text string
		if i < len(step.Options) {
			text = step.Options[i].Fill(w.lang, start)
		}
		button(b, !v.asked, "", text, figure.Faint)
	}
	button(p.showMe, step.Goal.Given() && !v.asked && !v.met, "", w.say("lesson.show_me"), figure.Faint)
	p.verdict.Display(p.judgement())

	// A link would give a question's answer away, and crowd its options.
	settled := !step.Asks() || v.asked || v.met
	title := func(e *lab.Experiment) string {
		if e == nil {
			return ""
		}
		return w.say(e.Title) + " →"
	}
	linked, _ := catalog.Find(step.Link)
	next, last := neighbour(v.lesson.Experiment, 1), v.index == len(v.lesson.Steps)-1
	button(p.link, settled && linked != nil, w.say("lesson.related"), title(linked), figure.Faint)
	button(p.onward, settled && last && next != nil, w.say("lesson.next"), title(next), figure.Fit)
	widgets.SetEnabled(p.back, v.index > 0 || neighbour(v.lesson.Experiment, -1) != nil)
	widgets.SetEnabled(p.forward, !last || next != nil)

	p.displayFormula()
	p.displayProgress()
	p.column.Rearrange()
	if b, ok := w.native.Canvas().Focused().(*widgets.CardButton); ok && !b.Visible() {
		w.native.Canvas().Focus(p.forward)
	}
}

// judgement returns the verdict on the question or the goal, or nothing while it is open.
func (p *lessonPane) judgement() render.Passage {
	v, w := p.visit, p.w
	outcome := v.outcome.Load()
	verdict := render.Passage{Text: v.step.Why.Fill(w.lang, outcome), Frame: render.Tinted, Role: figure.Second}
	switch {
	case v.met:
		verdict.Heading = w.say("lesson.met")
	case !v.asked:
		return render.Passage{}
	case !v.revealed:
		verdict.Text, verdict.Role = w.say("lab.working"), figure.Faint
	case v.chosen == nil:
		verdict.Heading, verdict.Role = w.say("lesson.solution"), figure.Fit
	case v.chosen.When.Holds(outcome):
		verdict.Heading = w.say("lesson.right")
	default:
		verdict.Heading, verdict.Role = w.say("lesson.wrong"), figure.Third
	}
	for _, option := range v.step.Options {
		if v.revealed && option.When.Holds(outcome) {
			verdict.Text = "*" + plain(option.Fill(w.lang, outcome.Start)) + "*\n" + verdict.Text
		}
	}
	return verdict
}

func (p *lessonPane) displayProgress() {
	v, all := p.visit, catalog.All()
	done, tasks := p.progress.Score(v.lesson)
	widgets.SetText(p.place, p.w.say("lesson.place", "lesson", slices.Index(all, v.lesson.Experiment)+1, "lessons", len(all)))
	widgets.SetText(p.score, p.w.say("lesson.score", "done", done, "tasks", tasks))
	widgets.SetText(p.counter, p.w.say("lesson.step", "step", v.index+1, "steps", len(v.lesson.Steps)))
	look, place := widgets.Current().Look, p.progress.In(v.lesson)
	p.bar.Objects = nil
	for i := range v.lesson.Steps {
		segment := &canvas.Rectangle{FillColor: look.Shade(figure.Faint, 0.4), CornerRadius: widgets.Zoomed(2)}
		switch {
		case slices.Contains(place.Done, i):
			segment.FillColor = look.Colour(figure.Second)
		case i == v.index:
			segment.FillColor = look.Colour(figure.Ink)
		case i <= place.Reached:
			segment.FillColor = look.Colour(figure.Faint)
		}
		p.bar.Objects = append(p.bar.Objects, segment)
	}
	p.bar.Refresh()
}

func (p *lessonPane) displayFormula() {
	p.formula.Display(formula.Named(p.visit.step.Formula), p.live().Number)
}

// displayError takes the place of a lesson whose file a teacher has left with a mistake.
func (p *lessonPane) displayError(err error) {
	for _, o := range p.column.Objects() {
		widgets.SetVisible(o, o == fyne.CanvasObject(p.text))
	}
	p.text.Display(render.Passage{Heading: p.w.say("lesson.unreadable"), Text: err.Error()})
	p.column.Rearrange()
}
