package ui

import (
	"fyne.io/fyne/v2"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/panes"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// plotCommands are those for looking at the plots. The ones that need a figure ask pointed for its name.
func (w *window) plotCommands(pointed func() string) []panes.Command {
	viewing := w.space.Viewing
	var levels []panes.Command
	for _, level := range workspace.Levels {
		choose := panes.Command{Label: i18n.Short(100*level) + "%", Do: func() { viewing.SetLevel(level) }}
		chosen := func() bool { return w.space.Editor.State().Level() == level }
		levels = append(levels, when(viewing.CanSetLevel, ticked(chosen, choose)))
	}
	hide := when(viewing.HasFit, w.command("view.hide_fit", nil, viewing.ToggleFit))
	enlarge := w.command("view.enlarge", nil, func() { viewing.ToggleEnlarged(pointed()) })
	lock := w.command("view.lock_axes", nil, viewing.ToggleLock)
	return []panes.Command{
		ticked(func() bool { return viewing.HasFit() && !viewing.ShowsFit() }, hide),
		ticked(func() bool { return viewing.View().Enlarged != "" }, enlarge),
		w.command("view.pin", nil, viewing.Pin),
		when(func() bool { return viewing.View().Ghosts != nil }, w.command("view.unpin", nil, viewing.Unpin)),
		ticked(func() bool { return viewing.View().Axes != nil }, lock),
		when(func() bool { return viewing.Scaled(pointed()) != nil }, w.command("view.set_axes", nil, func() {
			f := viewing.Scaled(pointed())
			w.dialogs.AskAxes(f, func(x, y [2]float64) {
				viewing.MoveAxes(f.Name, x, y)
				w.space.Editor.Commit()
			})
		})),
		w.menu("view.level", levels...),
	}
}

// showPlotMenu opens a figure's own menu.
func (w *window) showPlotMenu(figureName string, at fyne.Position) {
	w.view.finishInput()
	w.dialogs.PopUp(w.plotCommands(func() string { return figureName }), at)
}

// plotKey handles the letters that work on the plots, and reports whether the key is one.
func (w *window) plotKey(key fyne.KeyName) bool {
	viewing := w.space.Viewing
	do := map[fyne.KeyName]func(){
		fyne.KeyH: viewing.ToggleFit, fyne.KeyP: viewing.Pin, fyne.KeyU: viewing.Unpin, fyne.KeyA: viewing.ToggleLock,
		fyne.KeyE: func() { viewing.ToggleEnlarged(w.view.stage.Board.Pointed()) },
	}[key]
	if key == fyne.KeyC && w.place.presenting {
		do = w.view.toggleControls
	}
	if do != nil {
		w.view.finishInput()
		do()
	}
	return do != nil
}
