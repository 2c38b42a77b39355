package panes

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

func (f *form) makeWords(step *lesson.Step) {
	f.heading("author.step_title")
	f.add(f.wordsBox("", 1, func(s *lesson.Step) *lesson.Words { return &s.Title }))
	f.passage("author.text", 6, func(s *lesson.Step) *lesson.Words { return &s.Text })
	f.hint("author.markup")
	if step.Formula != "" {
		f.add(f.button("author.drop_formula", nil, func() {
			f.author.Edit(func(s *lesson.Step) { s.Formula, s.FormulaAfter = "", "" })
		}))
	}
	f.heading("author.derivation")
	lines := func(s *lesson.Step) *[]lesson.Line { return &s.Lines }
	rows(f, step, "author.add_line", lesson.MostRows, lines, func(i int) []fyne.CanvasObject {
		tex := f.box(`\hat p = k/n`,
			func(s *lesson.Step) string { return s.Lines[i].TeX },
			func(s *lesson.Step, text string) { s.Lines[i].TeX = text })
		reason := f.wordsBox(f.say("author.reason"), 1, func(s *lesson.Step) *lesson.Words { return &s.Lines[i].Words })
		return []fyne.CanvasObject{tex, reason}
	})
}

// showingLabels are the keys of the names of the ways to treat a part.
var showingLabels = map[lesson.Showing]string{
	lesson.Shown: "author.shown", lesson.Locked: "author.locked",
	lesson.Revealed: "author.revealed", lesson.Hidden: "author.hidden",
}

var kindHeadings = map[lab.Kind]string{
	lab.FigureKind: "author.kind.figure", lab.LayerKind: "author.kind.layer", lab.ReadoutKind: "author.kind.readout",
	lab.ControlKind: "author.kind.control", lab.ButtonKind: "author.kind.button",
	lab.GestureKind: "author.kind.gesture", lab.NoticeKind: "author.kind.rest",
}

func (f *form) makeShow(*lesson.Step) {
	f.hint("author.show_hint")
	var kind lab.Kind
	for _, part := range f.author.Parts() {
		if part.Kind != kind && kindHeadings[part.Kind] != "" {
			f.kindHeading(part.Kind)
		}
		kind = part.Kind
		ways := lesson.Showings(part.Kind)
		var names []string
		for _, way := range ways {
			names = append(names, f.say(showingLabels[way]))
		}
		list := widgets.NewSelect(names, func(i int) { f.Guard(func() { f.author.SetShowing(part.PartID, ways[i]) }) })
		f.onDisplay(func(s *lesson.Step) { list.Display(slices.Index(ways, s.Showing(part.PartID))) })
		name := widgets.NewCard(widgets.ColorNamePane, f.FailedDrawing)
		name.Display(listed("", asTyped(part.Title)))
		f.add(widgets.NewBeside(name, widgets.OfWidth(list, 122)))
	}
}

// kindHeading adds the name of a kind of part, with a way to hide or show them all.
func (f *form) kindHeading(kind lab.Kind) {
	row := container.NewHBox(caption(f.say(kindHeadings[kind])), layout.NewSpacer())
	all := func(key string, showing lesson.Showing) {
		row.Add(widgets.NewLink(f.say(key), f.guarded(func() { f.author.SetAllShowing(kind, showing) })))
	}
	if kind != lab.NoticeKind {
		all("author.hide_all", lesson.Hidden)
		all("author.show_all", lesson.Shown)
	}
	f.add(widgets.Inset(row, 5, 0, 1, 0))
}

var taskLabels = map[lesson.Task]string{
	lesson.NoTask: "author.no_task", lesson.Predict: "author.predict", lesson.Reach: "author.reach",
	lesson.Calculate: "author.calculate", lesson.Explain: "author.explain",
}

func (f *form) makeTask(step *lesson.Step) {
	var names []string
	for _, task := range lesson.Tasks {
		names = append(names, f.say(taskLabels[task]))
	}
	kinds := widgets.NewSelect(names, func(i int) {
		f.Guard(func() { f.author.Edit(func(s *lesson.Step) { s.SetTask(lesson.Tasks[i]) }) })
		f.focusFirst()
	})
	kinds.Display(slices.Index(lesson.Tasks, step.Task()))
	f.add(kinds)
	question, why := "author.question", "author.why"
	if !step.Asks() {
		question = "author.try"
	}
	f.passage(question, 2, func(s *lesson.Step) *lesson.Words { return &s.Try })
	switch step.Task() {
	case lesson.Predict:
		f.makeOptions(step)
	case lesson.Reach:
		f.heading("author.goal")
		f.add(f.expressionBox("abs(p - estimate) < 0.02", func(s *lesson.Step) *lesson.Expression { return &s.Goal }))
		f.heading("author.assumes")
		f.add(f.expressionBox("n = 10", func(s *lesson.Step) *lesson.Expression { return &s.Assumes }))
	case lesson.Calculate:
		f.makeAnswer(step)
	case lesson.Explain:
		why = "author.model_answer"
	}
	if step.HoldsBack() {
		f.passage(why, 3, func(s *lesson.Step) *lesson.Words { return &s.Why })
	}
	f.makeOutcome()
}

func (f *form) makeOptions(step *lesson.Step) {
	f.heading("author.options")
	options := func(s *lesson.Step) *[]lesson.Option { return &s.Options }
	rows(f, step, "author.add_option", lesson.MostOptions, options, func(i int) []fyne.CanvasObject {
		right := widgets.NewCheck(f.say("author.right"), func(on bool) {
			f.Guard(func() { f.author.Edit(func(s *lesson.Step) { s.SetRight(i, on) }) })
		})
		f.onDisplay(func(s *lesson.Step) { right.Display(s.Options[i].Ticked()) })
		words := f.wordsBox(f.say("author.option", "letter", string(rune('A'+i))), 1,
			func(s *lesson.Step) *lesson.Words { return &s.Options[i].Words })
		when := f.expressionBox(f.say("author.right_when"),
			func(s *lesson.Step) *lesson.Expression { return &s.Options[i].When })
		reply := f.wordsBox(f.say("author.reply"), 1, func(s *lesson.Step) *lesson.Words { return &s.Options[i].Reply })
		f.onDisplay(func(s *lesson.Step) {
			widgets.SetVisible(when, !slices.ContainsFunc(s.Options, lesson.Option.Ticked))
			widgets.SetVisible(reply, !s.Options[i].Ticked())
		})
		return []fyne.CanvasObject{container.NewBorder(nil, nil, nil, right, words), when, reply}
	})
}

func (f *form) makeAnswer(step *lesson.Step) {
	answer := f.expressionBox("k/n", func(s *lesson.Step) *lesson.Expression { return &s.Answer })
	within := f.numberBox("",
		func(s *lesson.Step) float64 { return s.Within }, func(s *lesson.Step, v float64) { s.Within = v })
	f.add(container.NewBorder(nil, nil, nil, widgets.OfWidth(f.field("author.within", within), 84),
		f.field("author.answer", answer)))
	f.note(func(s *lesson.Step) string {
		if value := f.author.Value(s.Answer); value != "" {
			return f.say("author.answer_now", "value", value)
		}
		return ""
	})
	slips := func(s *lesson.Step) *[]lesson.Slip { return &s.Slips }
	rows(f, step, "author.add_slip", lesson.MostRows, slips, func(i int) []fyne.CanvasObject {
		return []fyne.CanvasObject{
			f.expressionBox(f.say("author.slip"), func(s *lesson.Step) *lesson.Expression { return &s.Slips[i].Value }),
			f.wordsBox(f.say("author.reply"), 1, func(s *lesson.Step) *lesson.Words { return &s.Slips[i].Words }),
		}
	})
}

func (f *form) partTitle(step *lesson.Step, kind lab.Kind, name string) string {
	return step.Experiment.PartTitle(lab.PartID{Kind: kind, Name: name}, *step.Screen, f.Lang)
}

// makeOutcome adds the settings that the screen moves to once the answer is shown.
func (f *form) makeOutcome() {
	f.heading("author.outcome")
	f.note(func(s *lesson.Step) string {
		var changes []string
		for _, key := range slices.Sorted(maps.Keys(s.Then)) {
			change := f.partTitle(s, lab.ControlKind, key)
			switch value, isNumber := s.Then[key].(float64); {
			case key == "step":
				change = f.say("lab.part.player")
			case isNumber:
				change += " = " + i18n.Short(value)
			}
			changes = append(changes, change)
		}
		if s.Press != "" {
			changes = append(changes, f.partTitle(s, lab.ButtonKind, s.Press))
		}
		if changes == nil {
			return f.say("author.outcome_hint")
		}
		return strings.Join(changes, ", ")
	})
	forget := f.button("author.no_change", nil, func() {
		f.author.Edit(func(s *lesson.Step) { s.Then, s.Press = nil, "" })
	})
	f.onDisplay(func(s *lesson.Step) { widgets.SetEnabled(forget, s.Moves()) })
	f.add(container.NewBorder(nil, nil, nil, forget, f.button("author.keep_outcome", nil, f.author.KeepOutcome)))
}

func (f *form) makeNumbers(step *lesson.Step) {
	f.hint("author.numbers_hint")
	reseed := widgets.NewCheck(f.say("author.reseed"), func(on bool) {
		f.Guard(func() { f.author.Edit(func(s *lesson.Step) { s.Reseed = on }) })
	})
	f.onDisplay(func(s *lesson.Step) { reseed.Display(s.Reseed) })
	f.add(reseed)
	if data := step.Screen.Data; data != nil && data.Rows() > 0 {
		count := f.numberBox(f.say("author.all_rows"),
			func(s *lesson.Step) float64 { return float64(s.Rows) },
			func(s *lesson.Step, v float64) { s.Rows = int(min(v, 1e9)) })
		name := widgets.NewCard(widgets.ColorNamePane, f.FailedDrawing)
		name.Display(listed("", f.say("author.rows", "rows", data.Rows())))
		f.add(widgets.NewBeside(name, widgets.OfWidth(count, 84)))
	}
	f.heading("author.ranges")
	draws := func(s *lesson.Step) *[]lesson.Draw { return &s.Draw }
	rows(f, step, "", lesson.MostRows, draws, func(i int) []fyne.CanvasObject {
		end := func(key string, x func(*lesson.Step) *lesson.Expression) fyne.CanvasObject {
			return f.field(key, f.box("",
				func(s *lesson.Step) string { return x(s).Source() },
				func(s *lesson.Step, text string) { *x(s) = lesson.NewExpression(text) }))
		}
		by := f.numberBox("1",
			func(s *lesson.Step) float64 { return s.Draw[i].By }, func(s *lesson.Step, v float64) { s.Draw[i].By = v })
		name := f.partTitle(step, lab.ControlKind, step.Draw[i].Key)
		return []fyne.CanvasObject{label(name), container.NewGridWithColumns(3,
			end("author.from", func(s *lesson.Step) *lesson.Expression { return &s.Draw[i].From }),
			end("author.to", func(s *lesson.Step) *lesson.Expression { return &s.Draw[i].To }),
			f.field("author.by", by))}
	})
	if len(step.Draw) < lesson.MostRows {
		f.add(container.NewHBox(f.menuButton("author.add_range", f.sliderCommands)))
	}
}

func (f *form) sliderCommands() (commands []Command) {
	step := f.author.Step()
	for _, control := range step.Experiment.Rows(*step.Screen) {
		slider, isSlider := control.(*lab.Slider)
		if !isSlider || slider.Label == "" || !slider.Shown(*step.Screen) {
			continue
		}
		drawn := slices.ContainsFunc(step.Draw, func(d lesson.Draw) bool { return d.Key == slider.Key })
		commands = append(commands, Command{
			Label: f.say(slider.Label), Enabled: func() bool { return !drawn },
			Do: func() { f.author.AddDraw(slider) },
		})
	}
	return commands
}
