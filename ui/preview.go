package ui

import (
	"image/color"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/mattn/go-runewidth"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// preview is the importer's dialog.
type preview struct {
	*importer
	dialog *dialog.CustomDialog
	// format has the choices of how to read, and columns those of what to take.
	format, columns *fyne.Container
	grid            *widget.Table
	status          widgets.Paragraph
	progress        *widget.ProgressBar
	use             *widgets.Button
	sheets          []string
	// sized is the table that the grid's columns fit.
	sized *table.Table
}

func newPreview(im *importer) *preview {
	w := im.w
	p := &preview{importer: im, format: container.NewGridWithColumns(4), columns: container.NewGridWithColumns(4), progress: widget.NewProgressBar()}
	p.status = widgets.NewParagraph("", theme.ColorNameForeground, theme.SizeNameText)
	p.grid = p.newGrid()
	p.use = primaryButton(w.say("window.import.use"), im.accept)
	content := container.NewBorder(container.NewVBox(p.format, p.columns, p.status.RichText, p.progress), nil, nil, nil, p.grid)
	p.dialog = w.newDialog(runewidth.Truncate(im.name, 70, "…"), content, widgets.OfWidth(p.use, 140))
	p.dialog.SetOnClosed(func() {
		im.cancel()
		w.importing = nil
	})
	w.present(p.dialog, 880, 600)
	return p
}

func (p *preview) displayProgress(share float64) {
	p.use.Disable()
	p.progress.SetValue(share)
	widgets.SetVisible(p.progress, share > 0 || len(p.contents) > 1<<20)
	p.status.Set(p.w.say("window.reading", "file", p.name), widgets.ColorNameQuiet)
}

func (p *preview) display() {
	p.progress.Hide()
	colour := theme.ColorNameForeground
	if p.err != nil {
		colour = theme.ColorNameError
	}
	p.status.Set(p.summary(p.w.lang), colour)
	widgets.SetEnabled(p.use, p.data != nil)
	// The lists are made anew, so the keyboard is put back on the one that it was on.
	lists := func() (all []fyne.Focusable) {
		for _, field := range slices.Concat(p.format.Objects, p.columns.Objects) {
			all = append(all, field.(*fyne.Container).Objects[1].(fyne.Focusable))
		}
		return all
	}
	focused := slices.Index(lists(), p.w.native.Canvas().Focused())
	p.format.Objects, p.columns.Objects = p.formatFields(), p.columnFields()
	p.format.Refresh()
	p.columns.Refresh()
	p.sizeColumns()
	widgets.SetVisible(p.grid, p.table != nil)
	p.grid.Refresh()
	if now := lists(); focused >= 0 && focused < len(now) {
		p.w.native.Canvas().Focus(now[focused])
	} else if p.data != nil {
		p.w.native.Canvas().Focus(p.use)
	} else {
		p.w.native.Canvas().Focus(now[0])
	}
}

// choice returns a named list of values, with the one in force selected.
func choice[T comparable](p *preview, key string, values []T, inForce T, name func(T) string, chosen func(T)) fyne.CanvasObject {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = name(value)
	}
	list := widgets.NewSelect(names, func(i int) { chosen(values[i]) })
	list.Display(slices.Index(values, inForce))
	return p.w.field(key, list)
}

var markNames = map[rune]string{
	0: "window.import.automatic", '\t': "window.import.tab", ';': "window.import.semicolon", '|': "window.import.bar",
	',': "window.import.comma", ' ': "window.import.spaces", '.': "window.import.point",
}

func (p *preview) formatFields() (fields []fyne.CanvasObject) {
	inForce := p.options
	if p.table != nil {
		inForce, p.sheets = p.table.Options, p.table.Sheets
	}
	mark, same := func(r rune) string { return p.w.say(markNames[r]) }, func(name string) string { return name }
	if p.sheets != nil {
		fields = append(fields, choice(p, "window.import.sheet", p.sheets, inForce.Sheet, same, func(sheet string) {
			p.setOptions(func(o *table.Options) { *o = table.Options{Sheet: sheet} })
		}))
	} else {
		encodings, encoding := table.Encodings, inForce.Encoding
		if encoding == "" {
			encoding = "UTF-8"
		}
		if !slices.Contains(encodings, encoding) {
			encodings = append(slices.Clip(encodings), encoding)
		}
		fields = append(fields,
			choice(p, "window.import.encoding", encodings, encoding, same, func(name string) { p.setOptions(func(o *table.Options) { o.Encoding = name }) }),
			choice(p, "window.import.separator", append([]rune{0}, table.Separators...), inForce.Separator, mark, func(r rune) {
				p.setOptions(func(o *table.Options) { o.Separator = r })
			}))
	}
	headers := []int{0, table.NoHeader}
	for row := range max(20, inForce.HeaderRow+5) {
		headers = append(headers, row+1)
	}
	return append(fields,
		choice(p, "window.import.decimal", []rune{0, '.', ','}, inForce.Decimal, mark, func(r rune) { p.setOptions(func(o *table.Options) { o.Decimal = r }) }),
		choice(p, "window.import.header", headers, inForce.HeaderRow, p.headerName, func(row int) { p.setOptions(func(o *table.Options) { o.HeaderRow = row }) }))
}

func (p *preview) headerName(row int) string {
	switch row {
	case 0:
		return p.w.say("window.import.automatic")
	case table.NoHeader:
		return p.w.say("window.import.none")
	}
	return p.w.say("window.import.row", "row", row)
}

func (p *preview) columnFields() []fyne.CanvasObject {
	title := func(e *lab.Experiment) string { return p.w.say(e.Title) }
	fields := []fyne.CanvasObject{choice(p, "window.import.experiment", importTargets(), p.target, title, p.setTarget)}
	for slot, picked := range p.picks {
		var columns []int
		if p.target.Input().Slots[slot].Optional {
			columns = append(columns, lab.NoColumn)
		}
		for column := range p.table.Columns {
			columns = append(columns, column)
		}
		fields = append(fields, choice(p, p.target.Input().Slots[slot].Label, columns, picked, p.columnName, func(column int) { p.pick(slot, column) }))
	}
	return fields
}

// cellWidth is the most letters of a cell that are shown.
const cellWidth = 20

func oneLine(text string, width int) string {
	return runewidth.Truncate(strings.Join(strings.Fields(text[:min(len(text), 400)]), " "), width, "…")
}

func (p *preview) columnName(column int) string {
	if column == lab.NoColumn {
		return p.w.say("window.import.none")
	}
	return strconv.Itoa(column+1) + ". " + oneLine(p.table.Columns[column], 2*cellWidth)
}

// sizeColumns fits the first columns, which are all that a window can show at once, to their first cells.
func (p *preview) sizeColumns() {
	if p.table == nil || p.table == p.sized {
		return
	}
	p.sized = p.table
	for column, name := range p.table.Columns[:min(len(p.table.Columns), 30)] {
		width := func(text string) float32 {
			return fyne.MeasureText(oneLine(text, cellWidth), theme.TextSize(), fyne.TextStyle{Bold: true}).Width
		}
		widest := max(width(name), widgets.Zoomed(64))
		for row := range min(p.table.Rows(), 30) {
			widest = max(widest, width(p.table.Cell(row, column)))
		}
		p.grid.SetColumnWidth(column, widest+widgets.Zoomed(18))
	}
}

// newGrid returns the table of cells, which makes widgets only for those in view.
func (p *preview) newGrid() *widget.Table {
	look := widgets.Current().Look
	newCell := func() fyne.CanvasObject {
		text := widgets.NewText(strings.Repeat("0", cellWidth-1), theme.ColorNameForeground, theme.SizeNameText)
		text.Alignment = fyne.TextAlignTrailing
		return container.NewStack(canvas.NewRectangle(color.Transparent), widgets.Inset(text, 1, 1, 2, 6))
	}
	fill := func(cell fyne.CanvasObject, text string, row, column int) {
		parts := cell.(*fyne.Container).Objects
		ground, label := parts[0].(*canvas.Rectangle), parts[1].(*fyne.Container).Objects[0].(*canvas.Text)
		ground.FillColor, label.Color = color.Transparent, theme.Color(widgets.ColorNameQuiet)
		if _, skipped := slices.BinarySearch(p.skipped, row); skipped {
			ground.FillColor = look.Shade(figure.Alert, 0.14)
		} else if column >= 0 && slices.Contains(p.picks, column) {
			ground.FillColor, label.Color = look.Shade(figure.Fit, 0.13), look.Colour(figure.Ink)
		}
		label.Text, label.TextStyle.Bold = oneLine(text, cellWidth), row < 0
		cell.Refresh()
	}
	grid := widget.NewTableWithHeaders(func() (rows, columns int) {
		if p.table == nil {
			return 0, 0
		}
		return p.table.Rows(), len(p.table.Columns)
	}, newCell, func(id widget.TableCellID, cell fyne.CanvasObject) {
		if p.table != nil {
			fill(cell, p.table.Cell(id.Row, id.Col), id.Row, id.Col)
		}
	})
	grid.CreateHeader, grid.HideSeparators = newCell, true
	grid.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		switch {
		case p.table == nil:
		case id.Row < 0 && id.Col >= 0:
			fill(cell, p.table.Columns[id.Col], -1, id.Col)
		case id.Row >= 0:
			fill(cell, i18n.Count(p.table.Line(id.Row)), id.Row, -1)
		}
	}
	grid.SetColumnWidth(-1, widgets.Zoomed(76))
	grid.OnSelected = func(widget.TableCellID) { grid.UnselectAll() }
	return grid
}
