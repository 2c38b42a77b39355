package ui

import (
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

func (w *window) wantedTheme() widgets.Theme {
	look := render.Look{Projector: w.place.presenting, Dark: w.prefs.Theme() == preferences.Dark}
	if w.prefs.Theme() == preferences.System {
		look.Dark = w.app.Settings().ThemeVariant() == theme.VariantDark
	}
	zoom := w.prefs.Zoom()
	if w.place.presenting {
		zoom = presentationZoom(w.native.Canvas().Size())
	}
	return widgets.Theme{Look: look, Zoom: zoom}
}

// room returns the size of the screen in the toolkit's units, or zero if that is unknown.
func (w *window) room() fyne.Size {
	scale := w.native.Canvas().Scale()
	if runtime.GOOS == "darwin" || scale <= 0 {
		scale = 1 // a Mac counts in points already
	}
	return fyne.NewSize(w.screen.Width/scale, w.screen.Height/scale)
}

// fitScreen gives the window its remembered size, or the screen's if that is smaller.
func (w *window) fitScreen() {
	const titleBar = 32
	size := fyne.NewSize(w.prefs.Size())
	if room := w.room(); !room.IsZero() {
		size = size.Min(room.SubtractWidthHeight(0, titleBar))
	}
	w.resize(size)
}

func (w *window) rememberSize() { w.prefs.SetSize(w.native.Canvas().Size().Components()) }

func (w *window) setLanguage(language i18n.Language) {
	if language != w.space.Lang() {
		w.space.SetLang(language)
		w.rebuild()
	}
}

func (w *window) setTheme(choice preferences.Theme) {
	w.prefs.SetTheme(choice)
	w.followTheme()
	w.menus.Update()
}

// zoom moves by a number of levels, or back to normal for 0.
func (w *window) zoom(by int) {
	if w.place.presenting {
		w.view.magnify(by)
		return
	}
	w.prefs.ZoomBy(by)
	w.followTheme()
}

// followTheme makes the widgets anew if they no longer have the look and the size that are wanted.
func (w *window) followTheme() {
	if w.wantedTheme() != widgets.Current() {
		w.rebuild()
	}
}
