package panes

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// addLock puts the switch between locked and editable points beside the heading of the data.
func (p *Controls) addLock(row *Row) {
	gestures := p.experiment.Gestures
	if gestures[lab.Move] == nil && gestures[lab.Paint] == nil && gestures[lab.Erase] == nil {
		return
	}
	lock := widgets.NewLink("", func() { p.editor.Lock(!p.editor.State().Data.Locked) })
	line := container.NewBorder(nil, nil, nil, widgets.Inset(lock, 6, 0, 0, 1), row.Object)
	row.Object = line
	row.display = func(work document.Document) bool {
		data, key := work.State().Data, "window.lock_points"
		if data.Locked {
			key = "window.edit_points"
		}
		widgets.SetVisible(lock, data.Real() && !p.guidance.Guided)
		if lock.Display(p.say(key)) {
			line.Refresh()
		}
		return false
	}
}

// fillInput lists the sources and the user's tables. Under the list stand a table's columns and the caption.
func (p *Controls) fillInput(row *Row, in *lab.Input) {
	list := widgets.NewSelect(nil, func(index int) {
		p.Guard(func() { p.chooseData(in, index) })
		row.display(p.editor.Shown())
	})
	columns := p.newColumnPickers(in)
	about := smallPrint()
	aboutBox := widgets.Inset(about.RichText, -3, -6, -5, -5)
	row.Object = container.New(layout.NewCustomPaddedVBoxLayout(0), list, columns.box, aboutBox)
	row.display = func(work document.Document) bool {
		data := work.State().Data
		list.Options = p.dataOptions(in, work.Tables())
		list.Display(dataIndex(in, work.Tables(), data))
		picked := columns.display(data)

		height, text := about.MinSize().Height, in.Caption(data, p.Lang)
		about.Set(text, widgets.ColorNameQuiet)
		appeared := widgets.SetVisible(aboutBox, text != "")
		return picked || appeared || height != about.MinSize().Height
	}
}

func (p *Controls) dataOptions(in *lab.Input, tables []*lab.Table) []string {
	var names []string
	for _, source := range in.Sources {
		names = append(names, p.say(source.Label))
	}
	for _, t := range tables {
		names = append(names, p.say("window.own_data", "file", oneLine(t.Title(p.Lang), 40)))
	}
	return distinct(append(names, p.say("window.open_file"), p.say("window.type_table")))
}

// dataIndex returns the place of the data among [Controls.dataOptions].
func dataIndex(in *lab.Input, tables []*lab.Table, data *lab.Data) int {
	if data.Source != "" {
		return slices.IndexFunc(in.Sources, func(source lab.Source) bool { return source.ID == data.Source })
	}
	return len(in.Sources) + slices.IndexFunc(tables, func(t *lab.Table) bool { return t.ID == data.Table.ID })
}

func (p *Controls) chooseData(in *lab.Input, index int) {
	tables := p.editor.Document().Tables()
	switch own := index - len(in.Sources); {
	case own < 0:
		p.editor.Do(func(s lab.State) lab.State { return in.Choose(s, in.Sources[index]) })
	case own < len(tables):
		p.editor.ChooseTable(tables[own])
	case own == len(tables):
		p.data.Open()
	default:
		p.data.New()
	}
}

// columnPickers are the lists that give the columns of the user's table their roles.
type columnPickers struct {
	Kit
	in  *lab.Input
	box *fyne.Container
	// form holds the label and the list of each slot in turn.
	form *fyne.Container
	// lists has one for each slot, and then one for the counts if the experiment takes them.
	lists []*widgets.Select
}

func (p *Controls) newColumnPickers(in *lab.Input) *columnPickers {
	c := &columnPickers{Kit: p.Kit, in: in}
	form := container.New(layout.NewFormLayout())
	for i, role := range in.RoleSlots() {
		list := widgets.NewSelect(nil, func(index int) {
			data := p.editor.State().Data
			if role.Optional {
				index-- // the first option is no column
			}
			p.editor.UseTable(data.Table, in.Pick(data.Roles, i, index))
		})
		c.lists = append(c.lists, list)
		form.Objects = append(form.Objects, label(p.say(role.Label)), list)
	}
	c.form, c.box = form, widgets.Inset(form, 4, 2, 0, 0)
	return c
}

func (c *columnPickers) display(data *lab.Data) (resized bool) {
	if data.Source != "" || len(c.lists) == 0 {
		return widgets.SetVisible(c.box, false)
	}
	names := c.columnNames(data.Table)
	picks := c.in.Picks(data.Roles)
	for i, role := range c.in.RoleSlots() {
		options, index := names, picks[i]
		if role.Optional {
			options, index = append([]string{c.say("window.import.none")}, names...), index+1
		}
		c.lists[i].Options = distinct(options)
		c.lists[i].Display(index)
		for _, object := range c.form.Objects[2*i:][:2] {
			resized = widgets.SetVisible(object, c.in.Offers(picks, i)) || resized
		}
	}
	if resized {
		c.form.Refresh()
	}
	return widgets.SetVisible(c.box, true) || resized
}

func (k Kit) columnNames(t *lab.Table) []string {
	names := make([]string, len(t.Cells.Columns))
	for j, name := range t.Cells.Columns {
		names[j] = oneLine(t.Term(k.Lang, name), 40)
	}
	return names
}
