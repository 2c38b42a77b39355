package panes

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// AskAxes asks for the ends of a figure's axes.
func (d *Dialogs) AskAxes(f *figure.Figure, chosen func(x, y [2]float64)) {
	axes := [2]figure.Axis{f.X.Usable(), f.Y.Usable()}
	var boxes [2][2]*widgets.Entry
	var shown *dialog.CustomDialog
	complaint := smallPrint()
	accept := func() {
		var ranges [2][2]float64
		for i, axis := range axes {
			var err error
			ranges[i], err = axis.ReadEnds(boxes[i][0].Text, boxes[i][1].Text)
			if err != nil {
				complaint.Set(d.Lang.Explain(err), theme.ColorNameError)
				return
			}
		}
		shown.Hide()
		chosen(ranges[0], ranges[1])
	}
	form := container.NewVBox()
	var first fyne.Focusable
	for i, axis := range axes {
		for j, end := range []float64{axis.Min, axis.Max} {
			boxes[i][j] = widgets.NewEntry()
			boxes[i][j].Text, boxes[i][j].OnSubmitted = axis.WriteEnd(end), func(string) { d.Guard(accept) }
		}
		if !axis.HasScale() {
			continue
		}
		if first == nil {
			first = boxes[i][0]
		}
		name := d.say([]string{"view.across", "view.up"}[i], "label", oneLine(axis.Label, 50))
		form.Add(container.NewVBox(caption(name), container.NewGridWithColumns(2, boxes[i][0], boxes[i][1])))
	}
	form.Add(complaint.RichText)
	shown = d.newDialog(d.say("view.axes_title"), form, primary(d.button("window.ok", nil, accept)))
	d.present(shown, 420, 290)
	d.focus(first)
}
