package panes

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/homework"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// marksLead counts the table's columns before those of the tasks.
const marksLead = 3

// ShowMarks shows students by tasks beside the commonest mistakes, as soon as the folder is marked.
func (d *Dialogs) ShowMarks(marking *workspace.Marking) {
	var shown *dialog.CustomDialog
	var picked figure.Place
	review := d.button("homework.marks.review", theme.VisibilityIcon(), func() {
		shown.Hide()
		tasks := marking.Marks.Tasks
		marking.Review(picked.Row, tasks[min(max(picked.Column-marksLead, 0), len(tasks)-1)])
	})
	export := primary(d.button("homework.marks.export", nil, marking.Export))
	grid := widgets.NewSheet(widgets.SheetActions{
		OnSelected: func(block figure.Block) {
			picked = figure.Place{Row: max(block.From.Row, 0), Column: block.From.Column}
		},
		OnCopy: func(figure.Block) {
			fyne.CurrentApp().Clipboard().SetContent(table.ClipboardText(marking.Marks.Columns()))
		},
	}, d.FailedDrawing)
	notes := widgets.NewColumn(8, 10)
	marking.Changed = func() {
		marks := marking.Marks
		passages := []render.Passage{listed("", d.say("homework.marks.working", "share", int(100*marking.Share)))}
		switch {
		case marking.Err != nil:
			cause := asTyped(d.Lang.Explain(marking.Err))
			passages = []render.Passage{{Text: cause, Frame: render.Tinted, Role: figure.Alert}}
		case marks != nil:
			passages = d.summarise(marks)
			grid.Display(d.marksSheet(marks), false)
		}
		var cards []fyne.CanvasObject
		for _, passage := range passages {
			card := widgets.NewCard(theme.ColorNameOverlayBackground, d.FailedDrawing)
			card.Display(passage)
			cards = append(cards, card)
		}
		notes.SetObjects(cards)
		widgets.SetEnabled(review, marks != nil && len(marks.Rows) > 0)
		widgets.SetEnabled(export, marks != nil && len(marks.Rows) > 0)
	}
	content := container.NewBorder(nil, nil, nil, widgets.OfWidth(notes.Container, 320), grid)
	shown = dialog.NewCustomWithoutButtons(d.say("homework.marks.title"), content, d.Window)
	setButtons(shown, d.button("help.close", nil, shown.Hide), review, export)
	d.present(shown, 1100, 720)
	shown.SetOnClosed(marking.Cancel)
	marking.Changed()
}

func (d *Dialogs) marksSheet(marks *homework.Marks) figure.Sheet {
	sheet := figure.Sheet{Rows: len(marks.Rows), Columns: []figure.SheetColumn{
		{Name: d.say("homework.student_id")}, {Name: d.say("homework.name")},
		{Name: d.say("homework.marks.total"), Note: "/ " + i18n.Count(marks.OutOf()), Numeric: true, Result: true},
	}}
	for _, index := range marks.Tasks {
		kind, _, _ := strings.Cut(d.say(taskLabels[marks.Lesson.Steps[index].Task()]), ":")
		sheet.Columns = append(sheet.Columns,
			figure.SheetColumn{Name: d.say("homework.marks.step", "step", index+1), Note: kind})
	}
	sheet.Cell = func(row, column int) figure.SheetCell {
		r := marks.Rows[row]
		if column < marksLead {
			text := []string{r.Work.Student.ID, r.Work.Student.Name, i18n.Count(r.Total())}[column]
			return figure.SheetCell{Text: text}
		}
		result := r.Results[column-marksLead]
		text := map[homework.Verdict]string{
			homework.Unanswered: i18n.Undefined, homework.Right: "✓", homework.Wrong: "× " + oneLine(result.Answer, 12),
			homework.ToRead: oneLine(result.Answer, 24),
		}[result.Verdict]
		return figure.SheetCell{Text: text, Bad: result.Verdict == homework.Wrong}
	}
	return sheet
}

// summarise says which files need a look, and then how each task went.
func (d *Dialogs) summarise(marks *homework.Marks) (passages []render.Passage) {
	const mostMistakes, mostWarnings = 3, 60
	if len(marks.Rows) == 0 {
		passages = append(passages, listed("", d.say("homework.none")))
	}
	if warnings := marks.Warnings(); len(warnings) > 0 {
		passages = append(passages, render.Passage{
			Heading: d.say("homework.marks.problems", "count", len(warnings)), Frame: render.Tinted, Role: figure.Guess,
			Text: asTyped(strings.Join(warnings[:min(len(warnings), mostWarnings)], "\n")),
		})
	}
	for task, index := range marks.Tasks {
		step := marks.Lesson.Steps[index]
		if step.Task() == lesson.Explain || len(marks.Rows) == 0 {
			continue
		}
		right, mistakes := marks.Summary(task)
		text := d.say("homework.marks.right_count", "right", right, "all", len(marks.Rows))
		for _, mistake := range mistakes[:min(len(mistakes), mostMistakes)] {
			text += "\n*" + i18n.Count(mistake.Count) + " ×*  " + asTyped(oneLine(mistake.Text, 110))
		}
		title := oneLine(lesson.Plain(step.Title.Fill(d.Lang, nil), ""), 60)
		passages = append(passages, listed(i18n.Count(index+1)+". "+asTyped(title), text))
	}
	return passages
}
