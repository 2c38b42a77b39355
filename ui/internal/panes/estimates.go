package panes

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// Estimates is the pane that lists the fitted parameters.
type Estimates struct {
	Kit
	Object *fyne.Container
	Grid   *widgets.Sheet
	Note   widgets.Paragraph

	copyButton *widgets.Button
	columns    []table.Column
}

// NewEstimates returns an empty pane, which hands text for the clipboard to copyText.
func NewEstimates(kit Kit, copyText func(string)) *Estimates {
	p := &Estimates{Kit: kit, Note: smallPrint()}
	copyBlock := func(block figure.Block) {
		first, last := block.First(), block.Last()
		var part []table.Column
		for _, column := range p.columns[first.Column : last.Column+1] {
			part = append(part, column.Part(first.Row, last.Row-first.Row+1))
		}
		copyText(table.ClipboardCells(part, false))
	}
	p.Grid = widgets.NewSheet(widgets.SheetActions{OnCopy: copyBlock}, kit.FailedDrawing)
	p.copyButton = p.button("sheet.copy_table", nil, func() { copyText(table.ClipboardText(p.columns)) })
	footer := container.NewVBox(p.Note.RichText, widgets.Inset(container.NewHBox(p.copyButton), 0, 7, 8, 8))
	p.Object = container.NewBorder(nil, footer, nil, nil, widgets.Inset(p.Grid, 8, 0, 8, 0))
	return p
}

// Display shows a scene's estimates, which may be nil. With busy, they may still come.
func (p *Estimates) Display(estimates *lab.Estimates, busy bool) {
	note, sheet := p.say("sheet.no_estimates"), figure.Sheet{}
	switch {
	case estimates != nil:
		note, p.columns = estimates.Note, estimates.Columns(p.Lang)
		sheet = estimatesSheet(p.columns, len(estimates.Rows))
	case busy:
		note = p.say("lab.working")
	}
	p.Grid.Display(sheet, sheet.Rows == p.Grid.Shown().Rows)
	widgets.SetEnabled(p.copyButton, estimates != nil)
	if p.Note.Set(note, widgets.ColorNameQuiet) {
		p.Object.Refresh()
	}
}

func estimatesSheet(columns []table.Column, rows int) figure.Sheet {
	sheet := figure.Sheet{Rows: rows, Snug: true}
	for _, column := range columns {
		sheet.Columns = append(sheet.Columns, figure.SheetColumn{Name: column.Name, Numeric: column.Numbers != nil})
	}
	sheet.Cell = func(row, j int) figure.SheetCell {
		if columns[j].Numbers == nil {
			return figure.SheetCell{Text: columns[j].Text[row]}
		}
		return figure.SheetCell{Text: i18n.Digits(columns[j].Numbers[row], 5)}
	}
	return sheet
}
