package panes

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// command returns an item of a menu that pops up, and so never needs to ask again whether it is enabled.
func (p *Sheet) command(key string, enabled bool, do func()) Command {
	return Command{Label: p.say(key), Do: do, Enabled: func() bool { return enabled }}
}

func (p *Sheet) tableCommands() []Command {
	t := p.shown
	rename := func() { p.AskName("sheet.rename_table", t.Title(p.Lang), p.Sheet.Rename) }
	copyAll := func() {
		cells := p.Grid.Shown()
		p.copyBlock(figure.Block{To: figure.Place{Row: cells.Rows - 1, Column: len(cells.Columns) - 1}})
	}
	return []Command{
		p.command("window.menu.new_table", true, p.Data.New),
		p.command("window.open_file", true, p.Data.Open),
		p.command("sheet.paste_table", true, p.Data.PasteTable),
		{},
		p.command("sheet.copy_table", t != nil, copyAll),
		p.command("window.menu.export_data", t != nil, p.Sheet.Export),
		{},
		p.command("sheet.rename_table", p.Sheet.Deletable(), rename),
		p.command("sheet.delete_table", p.Sheet.Deletable(), p.Sheet.Delete),
	}
}

func (p *Sheet) rowCommands() []Command {
	block, selected := p.Grid.Selection()
	cells, first := p.shown.Cells, block.First().Row
	onRows := selected && first < cells.Rows()
	leaveOut := p.command("sheet.leave_out", onRows, func() { p.Sheet.LeaveOut(block, true) })
	if onRows && cells.LeftOut(block.From.Row%cells.Rows()) {
		leaveOut = p.command("sheet.take_in", true, func() { p.Sheet.LeaveOut(block, false) })
	}
	takeAllIn := func() { p.Sheet.LeaveOut(figure.Block{To: figure.Place{Row: cells.Rows()}}, false) }
	add := func() {
		p.Grid.Select(figure.BlockAt(cells.Rows(), 0))
		p.focus(p.Grid)
	}
	return []Command{
		leaveOut,
		p.command("sheet.take_all_in", cells.AnyLeftOut(), takeAllIn),
		{},
		p.command("sheet.add_row", true, add),
		p.command("sheet.insert_row", onRows, func() { p.Sheet.InsertRow(block) }),
		p.command("sheet.delete_rows", onRows, func() { p.Sheet.DeleteRows(block) }),
	}
}

func (p *Sheet) columnCommands() []Command {
	block, selected := p.Grid.Selection()
	cells, first := p.shown.Cells, block.First().Column
	onColumns := selected && first < len(cells.Columns)
	name := func(column int) func() {
		return func() { p.Grid.Edit(figure.Place{Row: figure.Head, Column: column}) }
	}
	commands := []Command{p.command("sheet.rename_column", onColumns, name(first)), {}}
	for kind, key := range workspace.KindLabels {
		command := p.command(key, onColumns, func() { p.Sheet.SetKind(block, table.Kind(kind)) })
		command.Checked = func() bool { return onColumns && cells.Kind(first) == table.Kind(kind) }
		commands = append(commands, command)
	}
	return append(commands,
		Command{},
		p.command("sheet.add_column", true, name(len(cells.Columns))),
		p.command("sheet.delete_columns", onColumns, func() { p.Sheet.DeleteColumns(block) }))
}

func (p *Sheet) showCellMenu(at fyne.Position) {
	block, selected := p.Grid.Selection()
	if !selected {
		return
	}
	clipboard := []Command{
		p.command("window.toolkit.copy", true, func() { p.copyBlock(block) }),
		p.command("window.text.paste", true, func() { p.paste(block, fyne.CurrentApp().Clipboard().Content()) }),
		{},
	}
	rest := p.rowCommands()
	if block.First().Row == 0 && block.Last().Row == p.shown.Cells.Rows() {
		rest = p.columnCommands()
	}
	p.PopUp(slices.Concat(clipboard, rest), at)
}
