package panes

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// ShowContents shows the course as a path, along the route that the learner chooses.
func (d *Dialogs) ShowContents(course *workspace.Course, open func(id string)) {
	var shown *dialog.CustomDialog
	var column *widgets.Column
	cards, objects := map[string]*widgets.CardButton{}, []fyne.CanvasObject{}
	for _, id := range lesson.IDs() {
		card := widgets.NewCardButton(theme.ColorNameOverlayBackground, d.guarded(func() {
			shown.Hide()
			open(id)
		}), d.FailedDrawing)
		widgets.OnFocusWithin(card, func() { column.Reveal(card) })
		cards[id], objects = card, append(objects, card)
	}
	if own := course.Own(); own != nil {
		card := widgets.NewCardButton(theme.ColorNameOverlayBackground, d.guarded(func() {
			shown.Hide()
			course.OpenOwn()
		}), d.FailedDrawing)
		offer(card, true, d.say("author.in_this_file"), "*"+asTyped(own.Name(d.Lang))+"*", figure.Guess)
		objects = append([]fyne.CanvasObject{card}, objects...)
	}
	column = widgets.NewColumn(5, 12, objects...)
	display := func() {
		route := lesson.Routes()[course.Route()].Lessons
		for id, card := range cards {
			card.Display(d.describeLesson(id, route, course))
		}
		column.Rearrange()
	}
	var names []string
	for _, route := range lesson.Routes() {
		names = append(names, route.Name.In(d.Lang))
	}
	routes := widgets.NewOptions(names, func(i int) {
		course.SetRoute(i)
		display()
	})
	routes.Display(course.Route())
	content := container.NewBorder(widgets.Inset(routes, 0, 6, 12, 12), nil, nil, nil, column.Container)
	shown = dialog.NewCustomWithoutButtons(d.say("lesson.contents"), content, d.Window)
	setButtons(shown, d.button("help.close", nil, shown.Hide))
	d.present(shown, 620, 720)
	display()
	if visit, _ := course.Visit(); visit != nil && cards[visit.Lesson.ID] != nil && cards[visit.Lesson.ID].Visible() {
		d.focus(cards[visit.Lesson.ID])
	}
}

// AskLesson asks which of some lessons is to be copied.
func (d *Dialogs) AskLesson(lessons []*lesson.Lesson, current int, chosen func(*lesson.Lesson)) {
	which := d.lessonList(lessons, &current)
	var shown *dialog.CustomDialog
	accept := primary(d.button("author.copy", nil, func() {
		shown.Hide()
		chosen(lessons[current])
	}))
	content := container.NewVBox(paragraph(d.say("author.copy_hint")).RichText, which)
	shown = d.newDialog(strings.TrimSuffix(d.say("author.menu.copy"), "…"), content, accept)
	d.present(shown, 480, 220)
	d.focus(accept)
}

func (d *Dialogs) lessonList(lessons []*lesson.Lesson, chosen *int) *widgets.Select {
	var names []string
	for _, l := range lessons {
		names = append(names, oneLine(l.Name(d.Lang), 64))
	}
	list := widgets.NewSelect(distinct(names), func(i int) { *chosen = i })
	list.Display(*chosen)
	return list
}

// describeLesson says how much of a lesson is done and what it needs first, or nothing if it is not on the route.
func (d *Dialogs) describeLesson(id string, route []string, course *workspace.Course) render.Passage {
	l, err := lesson.Find(id)
	if err != nil || !slices.Contains(route, id) {
		return render.Passage{}
	}
	number := func(id string) string { return i18n.Count(slices.Index(lesson.IDs(), id) + 1) }
	done, tasks := course.Progress().Score(l)
	notes, role := []string{d.say("lesson.score", "done", done, "tasks", tasks)}, figure.Faint
	switch {
	case done == tasks:
		notes[0], role = d.say("lesson.finished"), figure.Second
	case done > 0 || course.Progress()[id].Step != "":
		role = figure.Fit
	}
	var needs []string
	for _, need := range l.Needs {
		if needed, err := lesson.Find(need); err == nil {
			needs = append(needs, number(need)+". "+needed.Name(d.Lang))
		}
	}
	if needs != nil {
		notes = append(notes, d.say("lesson.needs", "lessons", strings.Join(needs, ", ")))
	}
	return render.Passage{
		Heading: strings.Join(notes, "  ·  "), Text: "*" + number(id) + ". " + l.Name(d.Lang) + "*",
		Frame: render.Outlined, Role: role,
	}
}

// ShowGlossary shows the terms that match some words, which the user can change. Nothing matches all.
func (d *Dialogs) ShowGlossary(words string) {
	all, _ := lesson.Glossary() // a search gives its error
	var objects []fyne.CanvasObject
	for range len(all) + 1 {
		objects = append(objects, widgets.NewCard(theme.ColorNameOverlayBackground, d.FailedDrawing))
	}
	column, box := widgets.NewColumn(10, 14, objects...), widgets.NewEntry()
	box.PlaceHolder, box.Text = d.say("help.search"), words
	box.OnChanged = func(words string) {
		passages := d.glossaryPassages(words)
		for i, o := range objects {
			var passage render.Passage
			if i < len(passages) {
				passage = passages[i]
			}
			o.(*widgets.Card).Display(passage)
		}
		column.Rearrange()
		column.ScrollTo(0)
	}
	page := container.NewBorder(widgets.Inset(box, 0, 8, 14, 14), nil, nil, nil, column.Container)
	scroll := func(by float32) { column.ScrollTo(column.Scroll.Offset.Y + by) }
	box.OnScroll = func(pages float32) { scroll(pages * page.Size().Height) }
	d.showPage("help.glossary", page, scroll)
	box.OnChanged(words)
	if words == "" {
		d.focus(box)
	}
}

func (d *Dialogs) glossaryPassages(words string) (passages []render.Passage) {
	entries, err := lesson.Search(words, d.Lang)
	switch {
	case err != nil:
		return []render.Passage{listed(d.say("lesson.unreadable"), err.Error())}
	case len(entries) == 0:
		return []render.Passage{listed("", d.say("help.no_match"))}
	}
	for _, entry := range entries {
		heading := entry.Name.En + " · " + entry.Name.Ko
		if d.Lang == i18n.Korean {
			heading = entry.Name.Ko + " · " + entry.Name.En
		}
		passages = append(passages, listed(heading, entry.Text.In(d.Lang)))
	}
	return passages
}
