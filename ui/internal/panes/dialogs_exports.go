package panes

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/animation"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/handout"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// pictureChoices holds what the user has chosen so far in a dialog for pictures.
type pictureChoices struct {
	workspace.Destination
	format render.Format
	shot   animation.Shot
	// formatChanged, if set, is called after each choice of a format.
	formatChanged func()
}

func (c *pictureChoices) setFormat(format render.Format) {
	c.format, c.Extension = format, "."+string(format)
	if c.formatChanged != nil {
		c.formatChanged()
	}
}

// ExportFigures asks how and where the figures are to be written.
func (d *Dialogs) ExportFigures(exports *workspace.Exports, figures []figure.Figure) {
	c := &pictureChoices{}
	c.Title, c.Name = d.say("window.menu.export_figures"), exports.SuggestedName()
	c.Chosen = func(path string) { exports.Figures(path, c.format, c.shot) }
	d.askPath(&c.Destination, d.pictureOptions(c, render.Formats, figures))
}

// ExportAnimation asks how and where the player's run is to be written.
func (d *Dialogs) ExportAnimation(exports *workspace.Exports, figures []figure.Figure) {
	c, note := &pictureChoices{}, caption("")
	c.Title, c.Name = d.say("window.menu.export_animation"), exports.SuggestedName()
	c.Chosen = func(path string) { exports.Animation(path, c.format, c.shot) }
	c.First = func(path string) string { return animation.FirstPath(path, c.format) }
	c.formatChanged = func() {
		if c.format == animation.GIF {
			widgets.SetText(note, d.say("window.save.one_file"))
		} else {
			widgets.SetText(note, d.say("window.save.many_files"))
		}
	}
	options := d.pictureOptions(c, append([]render.Format{animation.GIF}, render.Formats...), figures)
	options.Add(note)
	d.askPath(&c.Destination, options)
}

// pictureOptions returns the widgets that set the choices, each at its first option.
func (d *Dialogs) pictureOptions(c *pictureChoices, formats []render.Format, figures []figure.Figure) *fyne.Container {
	c.setFormat(formats[0])
	var formatNames []string
	for _, format := range formats {
		formatNames = append(formatNames, strings.ToUpper(string(format)))
	}
	format := widgets.NewOptions(formatNames, func(i int) { c.setFormat(formats[i]) })

	c.shot.Page = render.Slide
	pageNames := []string{d.say("window.save.slide"), d.say("window.save.print")}
	page := widgets.NewOptions(pageNames, func(i int) { c.shot.Page = []render.Page{render.Slide, render.Print}[i] })

	titles, names := []string{d.say("window.save.all_figures")}, []string{""}
	for i, f := range figures {
		if f.Title == "" {
			f.Title = d.say("window.save.numbered_figure", "number", i+1)
		}
		titles, names = append(titles, oneLine(f.Title, 64)), append(names, strconv.Itoa(i+1))
	}
	which := widgets.NewSelect(distinct(titles), func(i int) { c.shot.Figure = names[i] })
	which.Display(0)

	readouts := widgets.NewCheck(d.say("window.save.readouts"), func(on bool) { c.shot.Readouts = on })
	dark := widgets.NewCheck(d.say("window.save.dark"), func(on bool) { c.shot.Look.Dark = on })
	return container.NewVBox(
		d.field("window.save.figures", which),
		container.NewGridWithColumns(2, d.field("window.save.format", format), d.field("window.save.size", page)),
		container.NewGridWithColumns(2, readouts, dark))
}

// ExportHandout asks which of some lessons is to be written as a handout, how and where.
func (d *Dialogs) ExportHandout(exports *workspace.Exports, lessons []*lesson.Lesson, chosen int) {
	which := d.lessonList(lessons, &chosen)
	heading, student := widgets.NewEntry(), widgets.NewEntry()
	answers := widgets.NewCheck(d.say("handout.ask.answers"), nil)

	var options handout.Options
	destination := &workspace.Destination{
		Title: d.say("window.menu.export_handout"), Name: d.say("handout.ask.file"), Extension: ".pdf",
		Check: func() error {
			options = handout.Options{
				Lang: d.Lang, Answers: answers.Checked, Seed: 1, Heading: strings.TrimSpace(heading.Text),
			}
			if id := strings.TrimSpace(student.Text); id != "" {
				options = options.ForStudent(lessons[chosen], id)
			}
			return options.Check()
		},
		Chosen: func(path string) { exports.Handout(path, lessons[chosen], options) },
	}
	forWhom := container.NewGridWithColumns(2,
		d.field("handout.ask.student", student), d.field("handout.ask.heading", heading))
	d.askPath(destination, container.NewVBox(d.field("handout.ask.lesson", which), forWhom, answers))
}
