package panes

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Code is the box in which a model is typed, with the model typeset beneath. It stands above the board.
type Code struct {
	Kit
	Object  *fyne.Container
	Box     *widgets.CodeBox
	Formula *widgets.Formula

	editor        *workspace.Editor
	copyCommand   func(string)
	paper         *canvas.Rectangle
	column, other *widgets.Button
	// code is that of the last scene, and lines the number that the box has room for.
	code  lab.Code
	lines int
	// locked says that a lesson holds the text as it is.
	locked bool
}

// Sizes at normal zoom, and the least and the most lines that the box shows.
const (
	codeMargin, codeButtonWidth, typesetHeight = 10, 92, 42
	leastLines, mostLines                      = 3, 6
)

// NewCode returns an empty pane, which hands the console's command for the clipboard to copyCommand.
func NewCode(kit Kit, editor *workspace.Editor, copyCommand func(string)) *Code {
	p := &Code{Kit: kit, editor: editor, copyCommand: copyCommand, Box: widgets.NewCodeBox(), lines: leastLines}
	p.Box.Entry.OnLeft = editor.Commit
	p.Box.Entry.OnChanged = func(text string) {
		if p.locked {
			p.Box.Entry.SetText(editor.Experiment().Document().Get(editor.State()))
		} else if !editor.Type(editor.Experiment().Document(), norm.NFC.String(text)) {
			p.Box.Entry.Undo()
		}
	}
	p.Formula = widgets.NewFlowingFormula(typesetHeight, theme.ColorNameInputBackground, kit.FailedDrawing)
	p.column = p.menuButton("own.code.column", p.columnCommands)
	p.other = p.menuButton("own.code.more", p.otherCommands)
	p.paper = canvas.NewRectangle(widgets.Current().Look.Colour(figure.Paper))
	least := func() fyne.Size {
		return fyne.NewSize(0, float32(int(p.Box.HeightFor(p.lines)))+zoomed(codeMargin/2+2+typesetHeight))
	}
	p.Object = widgets.Arrange(least, p.layOut, p.paper, p.Box.Scroll, p.column, p.other, p.Formula)
	p.Object.Hide()
	return p
}

func (p *Code) layOut(size fyne.Size) {
	margin, top, button := zoomed(codeMargin), zoomed(codeMargin/2+2), zoomed(codeButtonWidth)
	height, gap := p.Box.HeightFor(leastLines), zoomed(3)
	p.paper.Resize(size.AddWidthHeight(0, 1))
	widgets.Place(p.Box.Scroll, margin, top, size.Width-2*margin-button-2*gap, p.Box.HeightFor(p.lines))
	widgets.Place(p.Formula, margin, size.Height-zoomed(typesetHeight), size.Width-2*margin, zoomed(typesetHeight))
	widgets.Place(p.column, size.Width-margin-button, top, button, (height-gap)/2)
	widgets.Place(p.other, size.Width-margin-button, top+(height+gap)/2, button, (height-gap)/2)
}

// Display shows the text of the experiment in view, or hides the pane if that has none.
// It reports whether the pane now needs another height.
func (p *Code) Display(work document.Document, guidance Guidance) (resized bool) {
	control := work.Current.Document()
	if control == nil || !control.Code || guidance.Hidden.Hides(lab.ControlKind, control.Key) {
		return widgets.SetVisible(p.Object, false)
	}
	locked := slices.Contains(guidance.Locked, control.Key)
	widgets.SetVisible(p.column, !locked)
	widgets.SetVisible(p.other, !locked)
	p.locked = locked
	text, lines := control.Get(work.State()), p.lines
	p.Box.Entry.Display(text)
	if text != p.code.Text {
		p.Box.Refresh()
		p.Box.Mark(p.code.Text, nil)
	}
	p.lines = min(max(strings.Count(text, "\n")+1, leastLines), mostLines)
	return widgets.SetVisible(p.Object, true) || lines != p.lines
}

// DisplayScene marks the text as a scene has it.
func (p *Code) DisplayScene(scene *lab.Scene) {
	if scene.Code == nil {
		return
	}
	changed := scene.Code.Text != p.code.Text || len(scene.Code.Marks) != len(p.Box.Marks.Objects)
	p.code = *scene.Code
	if changed || len(p.code.Marks) > 0 && p.code.Marks[len(p.code.Marks)-1].Role == figure.Alert {
		p.Box.Mark(p.code.Text, p.code.Marks)
	}
}

func (p *Code) insertion(label, text string) Command {
	return Command{Label: label, Do: func() { p.Box.Insert(text) }}
}

func (p *Code) columnCommands() (commands []Command) {
	for _, name := range p.code.Columns {
		commands = append(commands, p.insertion(oneLine(name, 50), name))
	}
	return commands
}

// statements are the starts of the statements beside the likelihood, under the keys of what they are for.
var statements = []struct{ key, start string }{
	{"own.code.weight", "weight by "},
	{"own.code.censored_above", "censored above if "},
	{"own.code.censored_below", "censored below if "},
	{"own.code.truncated_below", "truncated below "},
	{"own.code.truncated_above", "truncated above "},
	{"own.code.derived", "new = "},
}

func (p *Code) otherCommands() []Command {
	call := func(name string) string { return name + "(" + strings.Join(syntax.Arguments(name), ", ") + ")" }
	families, functions := Command{Label: p.say("own.family")}, Command{Label: p.say("own.code.function")}
	for _, name := range syntax.Families() {
		families.Items = append(families.Items, p.insertion(call(name), call(name)))
	}
	for _, name := range syntax.Functions() {
		functions.Items = append(functions.Items, p.insertion(call(name), name+"("))
	}
	commands := []Command{families, functions, {}}
	for _, s := range statements {
		commands = append(commands, Command{Label: p.say(s.key), Do: func() { p.Box.AddLine(s.start) }})
	}
	earlier := Command{Label: p.say("own.code.earlier")}
	for _, text := range p.editor.Document().Texts() {
		earlier.Items = append(earlier.Items, Command{Label: oneLine(text, 60), Do: func() { p.editor.UseText(text) }})
	}
	return append(commands, Command{}, earlier, Command{
		Label: p.say("own.code.copy_command"), Do: func() { p.copyCommand(p.code.Command) },
		Enabled: func() bool { return p.code.Command != "" },
	})
}
