package panes

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Author is the pane in which a teacher writes a lesson.
type Author struct {
	Kit
	Object *fyne.Container

	Title    *widgets.Entry
	Homework *widgets.Check
	Steps    *widgets.Select
	Pages    *widgets.Tabs
	// Up, Down, Duplicate and Delete work on the step that is being written.
	Up, Down, Duplicate, Delete *widgets.Button
	Faults                      *widgets.Card
	Form                        *fyne.Container

	author  *workspace.Author
	preview *widgets.Button
	// stepping has what needs a step, and differs what is offered while the screen is another than the step's.
	head, stepping, differs *fyne.Container
	welcome                 *widgets.Card
	form                    *form
	page                    int
}

// The pages of a step's form.
const (
	wordsPage = iota
	showPage
	taskPage
	numbersPage
)

const authorMargin = 10

// NewAuthor returns the pane.
func NewAuthor(kit Kit, author *workspace.Author) *Author {
	p := &Author{Kit: kit, author: author, form: newForm(kit, author)}
	p.Form = p.form.column.Container
	p.Title = widgets.NewEntry()
	p.Title.PlaceHolder, p.Title.OnLeft = p.say("author.lesson_title"), author.Commit
	p.Title.OnChanged = func(text string) {
		author.Revise(func(l *lesson.Lesson) { l.Title = p.form.words(text) })
	}
	p.Homework = widgets.NewCheck(p.say("author.homework"), func(on bool) {
		author.Revise(func(l *lesson.Lesson) { l.Homework = on })
		author.Commit()
	})
	add := primary(p.button("author.add", theme.ContentAddIcon(), func() {
		p.page = wordsPage
		author.Add()
		p.form.focusFirst()
	}))
	p.preview = p.button("author.preview", theme.MediaPlayIcon(), author.Preview)

	icon := func(icon fyne.Resource, action func()) *widgets.Button {
		button := widgets.NewButton("", icon, p.guarded(action))
		button.Importance = widget.LowImportance
		return button
	}
	p.Up = icon(theme.MoveUpIcon(), func() { author.Move(-1) })
	p.Down = icon(theme.MoveDownIcon(), func() { author.Move(1) })
	p.Duplicate, p.Delete = icon(theme.ContentCopyIcon(), author.Duplicate), icon(theme.DeleteIcon(), author.Delete)
	p.Steps = widgets.NewSelect(nil, func(index int) { p.Guard(func() { author.Select(index) }) })
	p.differs = container.NewVBox(caption(p.say("author.differs")), container.NewGridWithColumns(2,
		p.button("author.keep_screen", nil, author.KeepScreen),
		p.button("author.show_step", nil, func() { author.Select(author.Index()) })))
	pages := []string{p.say("author.words"), p.say("author.show"), p.say("author.task"), p.say("author.numbers")}
	p.Pages = widgets.NewTabs(widgets.Segments, pages, func(page int) {
		p.page = page
		p.Guard(func() { author.SetPicking(page == showPage) })
	})
	p.stepping = container.NewVBox(
		widgets.Inset(widget.NewSeparator(), 3, 3, 0, 0),
		container.NewBorder(nil, nil, nil, container.NewHBox(p.Up, p.Down, p.Duplicate, p.Delete), p.Steps),
		p.Pages)
	p.head = container.NewVBox(
		container.NewBorder(nil, nil, nil, p.Homework, p.Title),
		container.NewBorder(nil, nil, nil, p.preview, add), p.stepping)
	p.Faults = widgets.NewCard(widgets.ColorNamePane, kit.FailedDrawing)
	p.welcome = widgets.NewCard(widgets.ColorNamePane, kit.FailedDrawing)

	ground := canvas.NewRectangle(theme.Color(widgets.ColorNamePane))
	p.Object = widgets.Arrange(func() fyne.Size { return fyne.NewSize(200, 200) }, func(size fyne.Size) {
		ground.Resize(size)
		p.layOut(size)
	}, ground, p.head, p.welcome, p.Form, p.differs, p.Faults)
	return p
}

// layOut keeps what comes and goes at the bottom, so that nothing moves under the pointer.
func (p *Author) layOut(size fyne.Size) {
	margin := zoomed(authorMargin)
	width, top, bottom := size.Width-2*margin, margin+p.head.MinSize().Height+zoomed(6), size.Height-zoomed(6)
	widgets.Place(p.head, margin, margin, width, p.head.MinSize().Height)
	widgets.Place(p.welcome, margin, top+margin, width, p.welcome.HeightAt(width))
	stack := func(o fyne.CanvasObject, height float32) {
		if o.Visible() {
			bottom -= height
			widgets.Place(o, margin, bottom, width, height)
			bottom -= zoomed(4)
		}
	}
	stack(p.differs, p.differs.MinSize().Height)
	stack(p.Faults, p.Faults.HeightAt(width))
	widgets.Place(p.Form, 0, top, size.Width, bottom-top)
}

// Display shows the lesson, and the step that is being written.
func (p *Author) Display() {
	l, step := p.author.Lesson(), p.author.Step()
	if l == nil {
		l = &lesson.Lesson{}
	}
	p.Title.Display(l.Title.In(p.Lang))
	p.Homework.Display(l.Homework)
	widgets.SetEnabled(p.preview, step != nil)
	widgets.SetVisible(p.Form, step != nil)
	if widgets.SetVisible(p.stepping, step != nil) {
		p.head.Refresh()
	}
	p.welcome.Display(only(step == nil, render.Passage{
		Heading: p.say("author.welcome_title"), Text: p.say("author.welcome"),
	}))
	p.Faults.Display(p.faults(l))
	widgets.SetVisible(p.differs, p.author.ScreenDiffers())
	if step != nil {
		p.displaySteps(l)
		if p.page == showPage && !p.author.Picking() {
			p.page = wordsPage // the screen has gone on to something else
		}
		p.Pages.Display(p.page)
		p.form.display(step, p.page)
	}
	p.layOut(p.Object.Size())
}

// DisplayScreen follows a change of the screen, on any frame of a drag.
func (p *Author) DisplayScreen(settled bool) {
	if widgets.SetVisible(p.differs, p.author.ScreenDiffers()) || settled {
		p.Display()
	}
}

func (p *Author) displaySteps(l *lesson.Lesson) {
	var names []string
	for i, step := range l.Steps {
		name := lesson.Plain(step.Title.Fill(p.Lang, nil), "")
		if name == "" {
			name = p.say(step.Experiment.Title)
		}
		if faults, _ := p.author.Faults(step); faults != nil {
			name = "(!) " + name
		}
		names = append(names, i18n.Count(i+1)+". "+oneLine(name, 40))
	}
	if !slices.Equal(names, p.Steps.Options) {
		p.Steps.Options = names
		p.Steps.Refresh()
	}
	index := p.author.Index()
	p.Steps.Display(index)
	widgets.SetEnabled(p.Up, index > 0)
	widgets.SetEnabled(p.Down, index < len(l.Steps)-1)
}

// faults returns the first mistakes of the step that is being written, or else which other steps have any.
func (p *Author) faults(l *lesson.Lesson) render.Passage {
	const most = 2
	passage := render.Passage{Frame: render.Tinted, Role: figure.Guess}
	var others []string
	for i, step := range l.Steps {
		faults, checked := p.author.Faults(step)
		switch {
		case step != p.author.Step() && faults != nil:
			others = append(others, i18n.Count(i+1))
		case step != p.author.Step():
		case !checked:
			return p.Faults.Passage() // it stays while the checks run, so that it does not flicker
		case faults != nil:
			passage.Heading = p.say("author.fault", "step", i+1)
			for _, fault := range faults[:min(len(faults), most)] {
				passage.Text += asTyped(oneLine(p.Lang.Explain(fault), 220)) + "\n"
			}
			return passage
		}
	}
	if others != nil {
		passage.Text = p.say("author.other_faults", "steps", strings.Join(others, ", "))
	}
	return passage
}
