package panes

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Derivation shows a step's lines one at a time, each with its reason. It stands above the board.
type Derivation struct {
	Kit
	Object *fyne.Container
	Lines  []*DerivedLine
	Next   *widgets.Button

	openTerm func(string)
	paper    *canvas.Rectangle
	// count is the number of lines in all, and shown of those that are on show.
	count, shown int
}

// DerivedLine is a formula beside its reason.
type DerivedLine struct {
	Formula *widgets.Formula
	Reason  *widgets.Card
}

// Sizes at normal zoom.
const (
	lineHeight, derivationMargin = 60, 14
	formulaShare                 = 0.64
)

// NewDerivation returns a hidden pane, which calls next for the next line and openTerm for a word of the glossary.
func NewDerivation(kit Kit, next func(), openTerm func(string)) *Derivation {
	p := &Derivation{Kit: kit, openTerm: openTerm}
	p.paper = canvas.NewRectangle(widgets.Current().Look.Colour(figure.Paper))
	p.Next = p.button("lesson.next_line", theme.MoveDownIcon(), next)
	least := func() fyne.Size { return fyne.NewSize(0, zoomed(float32(p.count*lineHeight+derivationMargin))) }
	p.Object = widgets.Arrange(least, p.layOut, p.paper, p.Next)
	p.Object.Hide()
	return p
}

func (p *Derivation) layOut(size fyne.Size) {
	margin := zoomed(derivationMargin)
	pitch := min(zoomed(lineHeight*1.25), float32(int((size.Height-margin)/float32(max(p.count, 1)))))
	width := size.Width - 2*margin
	split := float32(int(formulaShare * width))
	p.paper.Resize(size.AddWidthHeight(0, 1))
	for i, line := range p.Lines {
		top := margin/2 + float32(i)*pitch
		height := min(line.Reason.HeightAt(width-split), pitch)
		widgets.Place(line.Formula, margin, top, split, pitch)
		widgets.Place(line.Reason, margin+split, top+float32(int((pitch-height)/2)), width-split, height)
	}
	button := p.Next.MinSize()
	top := margin/2 + float32(p.shown)*pitch + (pitch-button.Height)/2
	widgets.Place(p.Next, margin+(split-button.Width)/2, top, button.Width, button.Height)
}

// Display shows a visit's derivation, or hides the pane for nil. It reports whether the pane needs another height.
func (p *Derivation) Display(v *workspace.Visit, live *lesson.Reading) (resized bool) {
	if v == nil || len(v.Step.Lines) == 0 {
		return widgets.SetVisible(p.Object, false)
	}
	resized = widgets.SetVisible(p.Object, true) || p.count != len(v.Step.Lines)
	p.count, p.shown = len(v.Step.Lines), v.LinesShown
	for len(p.Lines) < p.count {
		line := &DerivedLine{
			Formula: widgets.NewFlowingFormula(lineHeight/2, theme.ColorNameInputBackground, p.FailedDrawing),
			Reason:  widgets.NewCard(theme.ColorNameInputBackground, p.FailedDrawing),
		}
		p.Lines, p.Object.Objects = append(p.Lines, line), append(p.Object.Objects, line.Formula, line.Reason)
	}
	w := wording{p.Kit, v, p.openTerm}
	for i, line := range p.Lines {
		var reason render.Passage
		if i < p.shown {
			reason = render.Passage{Text: w.fill(v.Step.Lines[i].Words), Frame: render.Aside}
		}
		w.write(line.Reason, reason, v.Start.Load())
	}
	widgets.SetVisible(p.Next, p.shown < p.count)
	p.DisplayNumbers(v, live)
	p.layOut(p.Object.Size())
	return resized
}

// DisplayNumbers fills the lines with the live reading's numbers.
func (p *Derivation) DisplayNumbers(v *workspace.Visit, live *lesson.Reading) {
	number := func(string) string { return i18n.Undefined }
	if live != nil {
		number = live.Number
	}
	for i, line := range p.Lines {
		if i < min(p.shown, len(v.Step.Lines)) && v.Typeset != nil {
			line.Formula.Display(v.Typeset[v.Step.Lines[i].TeX], number)
		} else {
			line.Formula.Display(nil, number)
			line.Formula.Hide()
		}
	}
}
