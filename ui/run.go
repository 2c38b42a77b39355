// Package ui is the window of Likelihood Lab: its tabs, menus and dialogs.
package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"fyne.io/fyne/v2"
	"github.com/spf13/cobra"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/about"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/desktop"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/display"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"
	_ "github.com/likelihoodlab/likelihoodlab/ui/internal/shortcache" // for its setting of the toolkit
	"github.com/likelihoodlab/likelihoodlab/ui/internal/workspace"
)

// Metadata returns the app's identity, which "go install" would otherwise leave out.
func Metadata() fyne.AppMetadata {
	return fyne.AppMetadata{
		ID: about.ID, Name: about.Name, Version: about.Version, Build: about.Build,
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Release: true,
		Migrations: map[string]bool{"fyneDo": true},
	}
}

// Run opens the window, given the arguments without the program's name and the toolkit's
// constructor of apps. It returns the exit status when the window is closed.
func Run(args []string, newApp func(id string) fyne.App) int {
	say := desktop.Language()
	var experimentID, languageCode string
	command := &cobra.Command{
		Use: "likelihoodlab [FILE]", Short: say.Say("window.command.about"), Version: about.Version,
		Args: cobra.MaximumNArgs(1), SilenceErrors: true, SilenceUsage: true,
		RunE: func(_ *cobra.Command, files []string) error {
			start, err := parseStart(experimentID, languageCode, files)
			if err != nil {
				return err
			}
			if start.Lang != "" {
				say = start.Lang
			}
			return open(newApp(about.ID), start)
		},
	}
	command.Flags().StringVar(&experimentID, "experiment", "", say.Say("window.command.experiment"))
	command.Flags().StringVar(&languageCode, "lang", "", say.Say("window.command.lang"))
	command.SetVersionTemplate(about.Name + " {{.Version}}\n")
	command.SetArgs(append([]string{}, args...))
	cobra.MousetrapHelpText = "" // or a start by double click on Windows is refused
	if err := command.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "likelihoodlab:", say.Explain(err))
		display.Alert(say.Say("window.name"), say.Explain(err))
		return 1
	}
	return 0
}

func parseStart(experimentID, languageCode string, files []string) (s workspace.Start, err error) {
	if experimentID != "" {
		s.Experiment, err = catalog.Find(experimentID)
	}
	if languageCode != "" && err == nil {
		s.Lang, err = i18n.Parse(languageCode)
	}
	if len(files) > 0 && err == nil {
		s.File, err = filepath.Abs(files[0])
	}
	return s, err
}

// spareHeap is how far the heap may grow between collections, as a percentage. Most of it
// is the toolkit's parsed fonts, for which Go's usual 100 would set aside as much again.
const spareHeap = 25

// open runs the window until it is closed.
func open(app fyne.App, start workspace.Start) error {
	debug.SetGCPercent(spareHeap)
	var native fyne.Window
	h := host{dispatch: fyne.Do, animate: animate, exit: func() { exit(native) }}
	// With no display, the toolkit panics at the first use of it.
	fault := lab.Contain(func() {
		native = app.NewWindow(about.Name)
		width, height := display.WorkArea()
		h.screen = fyne.NewSize(float32(width), float32(height))
	})
	if fault != nil {
		return i18n.NewError("window.no_display")
	}
	shown := &display.Window{Toolkit: native}
	h.fillScreen, h.resize, h.watchPointer = shown.Fill, shown.Resize, shown.WatchPointer
	h.folder = app.Storage().RootURI().Path()
	h.prefs = preferences.In(app.Preferences())
	h.checkDelay = 500 * time.Millisecond
	w := newWindow(app, native, start, h)
	defer w.space.Close()
	w.fitScreen()
	native.CenterOnScreen()
	shown.Show()
	if !display.Opened(native) {
		return i18n.NewError("window.no_opengl")
	}
	w.fitScreen() // now that the scale is known
	app.Lifecycle().SetOnStarted(func() { w.space.Begin(start) })
	app.Run()
	return nil
}

func animate(d time.Duration, tick func(float64)) (stop func()) {
	animation := fyne.NewAnimation(d, func(share float32) { tick(float64(share)) })
	animation.Curve = fyne.AnimationLinear
	animation.Start()
	return animation.Stop
}

// exit closes the window, around two faults in the toolkit's shutdown. It writes preferences
// at most every 100 ms and can drop the last write, so that is waited for. And it can wait
// for ever on an event that it has dropped, so the process ends regardless; the work is saved by then.
func exit(native fyne.Window) {
	const preferencesTime, shutdownTime = 250 * time.Millisecond, 2 * time.Second
	native.Hide()
	time.AfterFunc(preferencesTime, func() { fyne.Do(native.Close) })
	time.AfterFunc(preferencesTime+shutdownTime, func() { os.Exit(0) })
}
