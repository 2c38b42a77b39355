package panes

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/unicode/norm"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// form has the boxes of one page of a step. Each edits the step at every keystroke, and shows it after any change.
type form struct {
	Kit
	author *workspace.Author
	column *widgets.Column

	// shape is all that the boxes were made from.
	shape    string
	objects  []fyne.CanvasObject
	displays []func(*lesson.Step)
	first    *widgets.Entry
}

func newForm(kit Kit, author *workspace.Author) *form {
	return &form{Kit: kit, author: author, column: widgets.NewColumn(4, authorMargin)}
}

func (f *form) display(step *lesson.Step, page int) {
	place := fmt.Sprint(step.ID, page)
	shape := fmt.Sprint(place, step.ExperimentID, step.Task(), len(step.Options), len(step.Slips), len(step.Lines),
		len(step.Draw), step.HoldsBack(), step.Formula != "")
	if page == showPage {
		shape = fmt.Sprint(place, step.ExperimentID, f.author.Parts())
	}
	if shape != f.shape {
		elsewhere := len(f.shape) < len(place) || f.shape[:len(place)] != place
		f.shape = shape
		f.rebuild(step, page)
		if elsewhere {
			f.column.ScrollTo(0)
		}
	}
	for _, display := range f.displays {
		display(step)
	}
	f.column.Rearrange()
}

func (f *form) rebuild(step *lesson.Step, page int) {
	f.displays = nil // a box that loses the focus has the step displayed again
	// A widget that is taken off the screen would keep the keys.
	if focused, isObject := f.focused().(fyne.CanvasObject); isObject && widgets.Within(focused, f.objects...) {
		f.Window.Canvas().Unfocus()
	}
	f.objects, f.displays, f.first = nil, nil, nil
	[]func(*lesson.Step){f.makeWords, f.makeShow, f.makeTask, f.makeNumbers}[page](step)
	for _, o := range f.objects {
		widgets.OnFocusWithin(o, func() { f.column.Reveal(o) })
	}
	f.column.SetObjects(f.objects)
}

func (f *form) focusFirst() {
	if f.first != nil {
		f.focus(f.first)
	}
}

func (f *form) add(objects ...fyne.CanvasObject) { f.objects = append(f.objects, objects...) }

func (f *form) onDisplay(display func(*lesson.Step)) { f.displays = append(f.displays, display) }

// words returns what was typed as a passage of the window's language.
func (f *form) words(text string) lesson.Words { return lesson.WordsIn(f.Lang, norm.NFC.String(text)) }

// note adds small print, which a function gives anew for each change.
func (f *form) note(text func(*lesson.Step) string) {
	card := widgets.NewCard(widgets.ColorNamePane, f.FailedDrawing)
	f.onDisplay(func(s *lesson.Step) { card.Display(render.Passage{Text: asTyped(text(s)), Frame: render.Aside}) })
	f.add(card)
}

func (f *form) hint(key string) { f.note(func(*lesson.Step) string { return f.say(key) }) }

func (f *form) heading(key string) { f.add(widgets.Inset(caption(f.say(key)), 5, 0, 1, 0)) }

// box returns a box of text for some part of the step.
func (f *form) box(hint string, get func(*lesson.Step) string, set func(*lesson.Step, string)) *widgets.Entry {
	box := widgets.NewEntry()
	box.PlaceHolder, box.OnLeft = hint, f.author.Commit
	box.OnChanged = func(text string) { f.Guard(func() { f.author.Type(func(s *lesson.Step) { set(s, text) }) }) }
	f.onDisplay(func(s *lesson.Step) { box.Display(get(s)) })
	if f.first == nil {
		f.first = box
	}
	return box
}

// wordsBox returns a box for a passage, of so many lines.
func (f *form) wordsBox(hint string, lines int, words func(*lesson.Step) *lesson.Words) *widgets.Entry {
	box := f.box(hint,
		func(s *lesson.Step) string { return words(s).In(f.Lang) },
		func(s *lesson.Step, text string) { *words(s) = f.words(text) })
	if lines > 1 {
		box.MultiLine, box.Wrapping, box.OnSubmitted = true, fyne.TextWrapWord, nil
		box.SetMinRowsVisible(lines)
	}
	return box
}

// passage adds a box for a passage under its name, with a list of live numbers to insert.
func (f *form) passage(key string, lines int, words func(*lesson.Step) *lesson.Words) {
	box := f.wordsBox("", lines, words)
	insert := f.insertLink(box, func(name string) string {
		if lesson.InTeX(box.BeforeCursor()) {
			return `\num{` + name + "}"
		}
		return "{" + name + "}"
	})
	f.add(widgets.Inset(container.NewHBox(caption(f.say(key)), layout.NewSpacer(), insert), 4, 0, 1, 0), box)
}

func (f *form) insertLink(box *widgets.Entry, written func(name string) string) *widgets.Link {
	var link *widgets.Link
	link = widgets.NewLink(f.say("author.insert"), f.guarded(func() { f.offerNumbers(link, box, written) }))
	return link
}

// offerNumbers opens the list of the experiment's numbers under a widget, to insert one into a box.
func (f *form) offerNumbers(under fyne.CanvasObject, box *widgets.Entry, written func(name string) string) {
	var commands []Command
	for _, number := range f.author.Numbers() {
		text := oneLine(number.Title, 46)
		if number.Value != "" {
			text += "  =  " + number.Value
		}
		commands = append(commands, Command{Label: text, Do: func() {
			f.focus(box)
			box.Insert(written(number.Name))
		}})
	}
	corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(under)
	f.PopUp(commands, corner.AddXY(0, under.Size().Height))
}

// expressionBox returns a box for an expression, beside a list of names to insert.
func (f *form) expressionBox(hint string, expression func(*lesson.Step) *lesson.Expression) *fyne.Container {
	box := f.box(hint,
		func(s *lesson.Step) string { return expression(s).Source() },
		func(s *lesson.Step, text string) { *expression(s) = lesson.NewExpression(text) })
	var list *widgets.Button
	list = widgets.NewButton("", theme.MenuDropDownIcon(), f.guarded(func() {
		f.offerNumbers(list, box, func(name string) string { return name })
	}))
	return container.NewBorder(nil, nil, nil, list, box)
}

// numberBox returns a box for a number above 0, in which nothing stands for 0.
func (f *form) numberBox(hint string, get func(*lesson.Step) float64, set func(*lesson.Step, float64)) *widgets.Entry {
	box := widgets.NewEntry()
	box.PlaceHolder = hint
	box.OnEntered = func(text string) { f.Guard(func() { f.author.EnterNumber(text, set) }) }
	f.onDisplay(func(s *lesson.Step) {
		if get(s) == 0 {
			box.Display("")
		} else {
			box.Display(i18n.Plain(i18n.Short(get(s))))
		}
	})
	return box
}

// rows adds a list of the step, with a way to delete each row and to add one.
func rows[T any](f *form, step *lesson.Step, addKey string, most int, list func(*lesson.Step) *[]T,
	row func(index int) []fyne.CanvasObject,
) {
	for i := range *list(step) {
		remove := widgets.NewButton("", theme.CancelIcon(), f.guarded(func() {
			f.author.Edit(func(s *lesson.Step) { *list(s) = slices.Delete(*list(s), i, i+1) })
		}))
		remove.Importance = widget.LowImportance
		boxes := container.NewVBox(row(i)...)
		f.add(widgets.Inset(container.NewBorder(nil, nil, nil, container.NewVBox(remove), boxes), 0, 5, 0, 0))
	}
	if len(*list(step)) < most && addKey != "" {
		f.add(container.NewHBox(widgets.NewLink("+ "+f.say(addKey), f.guarded(func() {
			f.author.Edit(func(s *lesson.Step) { *list(s) = append(*list(s), *new(T)) })
		}))))
	}
}
