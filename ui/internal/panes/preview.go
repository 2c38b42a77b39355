package panes

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// preview shows a table as it is being read, with the settings for how.
type preview struct {
	Kit
	reader *workspace.Reader
	// format has the choices of how to read, and columns those of what to take.
	format, columns *fyne.Container
	// rows and missing outlast the lists, so that typing in them is never cut short.
	rows, missing *widgets.Entry
	sheet         *widgets.Sheet
	status        widgets.Paragraph
	progress      *widget.ProgressBar
	use           *widgets.Button
	dialog        *dialog.CustomDialog
	// sheets are those of the workbook, and shown is the table in the sheet.
	sheets []string
	shown  *table.Table
}

// Preview implements [workspace.User].
func (d *Dialogs) Preview(reader *workspace.Reader) {
	p := &preview{
		Kit: d.Kit, reader: reader, progress: widget.NewProgressBar(), status: paragraph(""),
		format: container.NewGridWithColumns(4), columns: container.NewGridWithColumns(5),
		sheet: widgets.NewSheet(widgets.SheetActions{}, d.FailedDrawing),
	}
	p.rows, p.missing = p.newBox("window.import.rows_hint", p.setRows), p.newBox(
		"window.import.missing_hint",
		p.setMissing,
	)
	top := container.NewVBox(p.format, p.columns, p.status.RichText, p.progress)
	content := container.NewBorder(top, nil, nil, nil, p.sheet)
	p.use = primary(d.button("window.import.use", nil, func() {}))
	p.dialog = d.newDialog(oneLine(reader.Name, 70), content, p.use)
	p.use.OnTapped = d.guarded(func() {
		p.rows.Finish()
		p.missing.Finish()
		if reader.Acceptable() {
			p.dialog.Hide()
			reader.Accept()
			d.TableTaken()
		}
	})
	p.dialog.SetOnClosed(reader.Close)
	reader.Changed = p.display
	d.present(p.dialog, 900, 620)
}

func (p *preview) newBox(hintKey string, entered func(string)) *widgets.Entry {
	box := widgets.NewEntry()
	box.PlaceHolder, box.OnEntered = p.say(hintKey), entered
	return box
}

func (p *preview) setRows(text string) {
	var first, last int
	if strings.TrimSpace(text) != "" {
		var err error
		first, last, err = table.ParseRows(text)
		if err != nil {
			p.status.Set(p.Lang.Explain(err), theme.ColorNameError)
			return
		}
	}
	p.rows.Display(text)
	p.change(func(o *table.Options) { o.FirstRow, o.LastRow = first, last })
}

func (p *preview) setMissing(text string) {
	p.missing.Display(text)
	marks := strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
	for i, mark := range marks {
		marks[i] = strings.TrimSpace(mark)
	}
	p.change(func(o *table.Options) { o.Missing = marks })
}

func (p *preview) change(edit func(*table.Options)) {
	options := p.reader.Options
	edit(&options)
	p.reader.SetOptions(options)
}

func (p *preview) display() {
	r := p.reader
	widgets.SetEnabled(p.use, r.Acceptable())
	widgets.SetVisible(p.progress, r.Busy && r.Share > 0)
	p.progress.SetValue(r.Share)
	switch {
	case r.Busy:
		p.status.Set(r.Summary(), widgets.ColorNameQuiet)
		return
	case r.Err != nil:
		p.status.Set(r.Summary(), theme.ColorNameError)
	default:
		p.status.Set(r.Summary(), theme.ColorNameForeground)
	}
	if r.Err != nil && r.Acceptable() {
		p.use.SetText(p.say("window.import.correct"))
	} else {
		p.use.SetText(p.say("window.import.use"))
	}
	p.displayFields()
	p.sheet.Display(r.Sheet(), r.Table == p.shown)
	p.shown = r.Table
	p.dialog.Refresh()
}

// displayFields makes the lists anew, and puts the keyboard back where it was.
func (p *preview) displayFields() {
	controls := func() (all []fyne.Focusable) {
		for _, field := range slices.Concat(p.format.Objects, p.columns.Objects) {
			all = append(all, field.(*fyne.Container).Objects[1].(fyne.Focusable))
		}
		return all
	}
	focused := slices.Index(controls(), p.focused())
	p.format.Objects, p.columns.Objects = p.formatFields(), p.columnFields()
	p.format.Refresh()
	p.columns.Refresh()
	switch now := controls(); {
	case focused >= 0 && focused < len(now):
		p.focus(now[focused])
	case p.reader.Acceptable():
		p.focus(p.use)
	default:
		p.focus(now[0])
	}
}

// choice returns a named list of values, with the one in force selected.
func choice[T comparable](k Kit, key string, values []T, now T, name func(T) string, chosen func(T)) fyne.CanvasObject {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = name(value)
	}
	list := widgets.NewSelect(distinct(names), func(i int) { chosen(values[i]) })
	list.Display(slices.Index(values, now))
	return k.field(key, list)
}

var markNames = map[rune]string{
	0: "window.import.automatic", '\t': "window.import.tab", ';': "window.import.semicolon", '|': "window.import.bar",
	',': "window.import.comma", ' ': "window.import.spaces", '.': "window.import.point",
}

var orderNames = map[table.DateOrder]string{
	"": "window.import.automatic", table.DayFirst: "window.import.day_first",
	table.MonthFirst: "window.import.month_first", table.YearFirst: "window.import.year_first",
}

func (p *preview) markName(mark rune) string { return p.say(markNames[mark]) }

func asItIs(name string) string { return name }

func (p *preview) formatFields() []fyne.CanvasObject {
	now := p.reader.Options
	if t := p.reader.Table; t != nil {
		now, p.sheets = t.Options, t.Sheets
	}
	headers := []int{0, table.NoHeader}
	for row := range max(20, now.HeaderRow+5) {
		headers = append(headers, row+1)
	}
	setHeader := func(row int) { p.change(func(o *table.Options) { o.HeaderRow = row }) }
	setDecimal := func(mark rune) { p.change(func(o *table.Options) { o.Decimal = mark }) }
	setOrder := func(order table.DateOrder) { p.change(func(o *table.Options) { o.DateOrder = order }) }
	orderName := func(order table.DateOrder) string { return p.say(orderNames[order]) }
	orders := append([]table.DateOrder{""}, table.DateOrders...)
	return append(p.sourceFields(now),
		choice(p.Kit, "window.import.decimal", []rune{0, '.', ','}, now.Decimal, p.markName, setDecimal),
		choice(p.Kit, "window.import.dates", orders, now.DateOrder, orderName, setOrder),
		choice(p.Kit, "window.import.header", headers, now.HeaderRow, p.headerName, setHeader),
		p.field("window.import.rows", p.rows),
		p.field("window.import.missing", p.missing))
}

// sourceFields returns the choice of a workbook's sheet, or those of a text's encoding and separator.
func (p *preview) sourceFields(now table.Options) []fyne.CanvasObject {
	if p.sheets != nil {
		setSheet := func(sheet string) {
			p.rows.Display("")
			p.change(func(o *table.Options) { *o = table.Options{Sheet: sheet, Missing: o.Missing} })
		}
		return []fyne.CanvasObject{choice(p.Kit, "window.import.sheet", p.sheets, now.Sheet, asItIs, setSheet)}
	}
	encodings, encoding := table.Encodings, now.Encoding
	if encoding == "" {
		encoding = "UTF-8"
	}
	if !slices.Contains(encodings, encoding) {
		encodings = append(slices.Clip(encodings), encoding)
	}
	setEncoding := func(name string) { p.change(func(o *table.Options) { o.Encoding = name }) }
	setSeparator := func(mark rune) { p.change(func(o *table.Options) { o.Separator = mark }) }
	separators := append([]rune{0}, table.Separators...)
	return []fyne.CanvasObject{
		choice(p.Kit, "window.import.encoding", encodings, encoding, asItIs, setEncoding),
		choice(p.Kit, "window.import.separator", separators, now.Separator, p.markName, setSeparator),
	}
}

func (p *preview) headerName(row int) string {
	switch row {
	case 0:
		return p.say("window.import.automatic")
	case table.NoHeader:
		return p.say("window.import.none")
	}
	return p.say("window.import.row", "row", row)
}

func (p *preview) columnFields() []fyne.CanvasObject {
	r, in := p.reader, p.reader.Target.Input()
	title := func(e *lab.Experiment) string { return p.say(e.Title) }
	fields := []fyne.CanvasObject{
		choice(p.Kit, "window.import.experiment", workspace.Targets(), r.Target, title, r.SetTarget),
	}
	if r.Table == nil {
		return fields
	}
	picks := in.Picks(r.Roles)
	for i, slot := range in.RoleSlots() {
		if !in.Offers(picks, i) {
			continue
		}
		var columns []int
		if slot.Optional {
			columns = append(columns, lab.NoColumn)
		}
		for column := range r.Table.Columns {
			columns = append(columns, column)
		}
		pick := func(column int) { r.SetRoles(in.Pick(r.Roles, i, column)) }
		fields = append(fields, choice(p.Kit, slot.Label, columns, picks[i], p.columnName, pick))
	}
	return fields
}

func (p *preview) columnName(column int) string {
	if column == lab.NoColumn {
		return p.say("window.import.none")
	}
	return strconv.Itoa(column+1) + ". " + oneLine(p.reader.Table.Columns[column], 40)
}
