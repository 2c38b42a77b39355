package panes

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Sheet is the pane in which a table is read and edited.
type Sheet struct {
	Kit
	Object *fyne.Container
	Grid   *widgets.Sheet
	List   *widgets.Select

	SheetParts
	use   *widgets.Link
	about widgets.Paragraph
	tools *fyne.Container
	// shown is the table in the grid, and choices are those in the list before the samples.
	shown   *lab.Table
	choices []*lab.Table
}

// SheetParts is what a [Sheet] reports to.
type SheetParts struct {
	Sheet *workspace.Sheet
	Data  DataActions
	// AskName asks for a line of text.
	AskName func(titleKey, name string, chosen func(string))
	// Copy puts text on the clipboard, and says so.
	Copy func(text string)
	// Light is told which row of the table the user points at or has selected, or [figure.Head].
	Light func(tableRow int)
}

// NewSheet returns an empty pane.
func NewSheet(kit Kit, parts SheetParts) *Sheet {
	p := &Sheet{Kit: kit, SheetParts: parts, about: smallPrint()}
	p.Grid = widgets.NewSheet(widgets.SheetActions{
		Text: p.Sheet.Text, OnTyped: p.typed, OnCleared: p.Sheet.Clear, OnCopy: p.copyBlock, OnPaste: p.paste,
		OnSelected: func(figure.Block) { p.hover(figure.Head) }, OnHovered: p.hover, OnMenu: p.showCellMenu,
	}, kit.FailedDrawing)
	p.List = widgets.NewSelect(nil, p.choose)
	p.use = widgets.NewLink("", p.guarded(p.Sheet.Use))
	p.tools = container.NewHBox(
		p.menuButton("sheet.rows", p.rowCommands), p.menuButton("sheet.columns", p.columnCommands))
	top := container.NewVBox(
		container.NewBorder(nil, nil, nil, p.menuButton("sheet.table", p.tableCommands), p.List),
		container.NewBorder(nil, nil, p.tools, p.use))
	footer := widgets.Inset(p.about.RichText, -2, -2, 2, 2)
	p.Object = container.NewBorder(widgets.Inset(top, 6, 0, 8, 8), footer, nil, nil, widgets.Inset(p.Grid, 0, 0, 8, 0))
	return p
}

// Display shows the table of the workspace's sheet.
func (p *Sheet) Display() {
	t := p.Sheet.Table()
	later := t != nil && p.shown != nil && (t.ID == p.shown.ID || t.Origin == p.shown.ID)
	p.shown = t
	p.Grid.Display(p.Sheet.Cells(), later)
	p.displayList(t)

	resized := p.about.Set(p.describe(t), widgets.ColorNameQuiet)
	useKey := "sheet.use"
	if t != nil && p.Sheet.Data() != nil {
		useKey = "sheet.other_columns"
	}
	renamed := p.use.Display(p.say(useKey))
	offered := widgets.SetVisible(p.use, t != nil && p.Sheet.Usable())
	equipped := widgets.SetVisible(p.tools, t != nil)
	if resized || renamed || offered || equipped {
		p.Object.Refresh()
	}
}

func (p *Sheet) displayList(t *lab.Table) {
	p.choices = p.Sheet.Choices()
	var names []string
	for _, choice := range p.choices {
		name := oneLine(choice.Title(p.Lang), 40)
		if choice.Owner == lab.User {
			name = p.say("window.own_data", "file", name)
		}
		names = append(names, name)
	}
	for _, sample := range lab.Samples {
		names = append(names, p.say("sheet.sample", "file", sample.File))
	}
	p.List.Options = distinct(names)
	switch {
	case t == nil:
		p.List.Display(-1)
	case t.Owner == lab.App:
		isShown := func(sample lab.Sample) bool { return sample.File == t.Cells.Name }
		p.List.Display(len(p.choices) + slices.IndexFunc(lab.Samples, isShown))
	default:
		p.List.Display(slices.IndexFunc(p.choices, func(choice *lab.Table) bool { return choice.ID == t.ID }))
	}
}

func (p *Sheet) describe(t *lab.Table) string {
	switch {
	case t == nil:
		return p.say("sheet.none")
	case t.Cells.Rows() == 0:
		return p.say("sheet.empty")
	}
	text := p.say("lab.rows", "count", t.Cells.Rows()) + " · " + p.say("sheet.width", "count", len(t.Cells.Columns))
	if t.Credit != "" {
		return text + " · " + p.say(t.Credit)
	}
	return text + " · " + p.say("sheet.hint")
}

func (p *Sheet) choose(index int) {
	if index < len(p.choices) {
		p.Sheet.Show(p.choices[index])
	} else {
		p.Sheet.Show(lab.Samples[index-len(p.choices)].Table())
	}
}

// hover lights the point of the row under the pointer, or else that of the selected row.
func (p *Sheet) hover(row int) {
	block, selected := p.Grid.Selection()
	if row == figure.Head && selected && block.From.Row == block.To.Row {
		row = block.From.Row
	}
	p.Light(row)
}

func (p *Sheet) typed(at figure.Place, text string) {
	if at.Row == figure.Head {
		p.Sheet.NameColumn(at.Column, text)
		return
	}
	filled := p.Sheet.Write(figure.Block{From: at, To: at}, text)
	if filled.To != at {
		p.Grid.Select(figure.Block{From: filled.To, To: filled.To})
	}
}

func (p *Sheet) paste(block figure.Block, text string) { p.Grid.Select(p.Sheet.Paste(block, text)) }

func (p *Sheet) copyBlock(block figure.Block) { p.Copy(p.Sheet.Copy(block)) }

// Begin puts the keyboard where work on the table starts: on its first fault, or else its first cell.
func (p *Sheet) Begin() {
	at, _ := p.Sheet.FirstFault()
	p.Grid.Select(figure.Block{From: at, To: at})
	p.focus(p.Grid)
}
