package ui

import (
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/widgets"
)

// rebuild makes every widget anew in the current language and look. No work is lost,
// because widgets hold none.
func (w *window) rebuild() {
	if w.view != nil {
		w.finishMotion()
		w.native.Canvas().Unfocus()
	}
	w.wantedTheme().Apply()
	translateToolkit(w.lang)
	w.lesson = newLessonPane(w)
	w.view = newView(w)
	w.frame = newFrame(w)
	w.menu = newMenu(w)
	w.refresh()
	w.native.SetContent(w.frame.object)
	w.updateTitle()
}

func (w *window) wantedTheme() widgets.Theme {
	look := render.Look{Projector: w.presenting, Dark: w.prefs.theme() == darkTheme}
	if w.prefs.theme() == systemTheme {
		look.Dark = w.app.Settings().ThemeVariant() == theme.VariantDark
	}
	zoom := w.prefs.zoom()
	if w.presenting {
		// As large as leaves the room of the smallest window that everything fits in.
		room := w.room()
		zoom *= float32(int(20*min(max(min(room.Width/1024, room.Height/640), 1.2), 2.5))) / 20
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
	size := w.prefs.size()
	if room := w.room(); !room.IsZero() {
		size = size.Min(room.SubtractWidthHeight(0, titleBar))
	}
	w.native.Resize(size)
}

func (w *window) setLanguage(language i18n.Language) {
	w.lang = language
	w.prefs.setLanguage(language)
	w.rebuild()
}

func (w *window) setTheme(choice themeChoice) {
	w.prefs.setTheme(choice)
	w.rebuild()
}

var zoomLevels = []float32{0.75, 0.85, 1, 1.15, 1.3, 1.5, 1.75, 2}

// zoom moves by a number of levels, or back to normal for 0.
func (w *window) zoom(by int) {
	level := float32(1)
	if by != 0 {
		at, _ := slices.BinarySearch(zoomLevels, w.prefs.zoom())
		level = zoomLevels[min(max(at+by, 0), len(zoomLevels)-1)]
	}
	w.prefs.setZoom(level)
	w.rebuild()
}

func (w *window) togglePresentation() {
	if w.presenting = !w.presenting; w.presenting {
		w.prefs.setSize(w.native.Canvas().Size())
	}
	// New content sets the window's size again, which would undo a change of it under way.
	w.rebuild()
	if w.native.SetFullScreen(w.presenting); w.presenting {
		w.tell(w.say("window.presenting"))
	} else {
		w.fitScreen()
	}
}
