package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// Transport is what a player controls.
type Transport interface {
	// Step moves by a number of steps, and Seek jumps to one until Release.
	Step(by int)
	Seek(step float64)
	Release()
	TogglePlay()
}

// Player has the buttons and the scrubber that move over a trace.
type Player struct {
	*fyne.Container
	Back, Play, Step, Finish *Button
	Scrubber                 *Track

	lang    i18n.Language
	caption *canvas.Text
	last    int
	playing bool
}

// NewPlayer returns a player.
func NewPlayer(lang i18n.Language, transport Transport) *Player {
	p := &Player{lang: lang, Scrubber: NewTrack(figure.Data)}
	p.caption = NewText(" ", theme.ColorNameForeground, theme.SizeNameCaptionText)
	p.Back = NewButton(lang.Say("window.player.back"), nil, func() { transport.Step(-1) })
	p.Step = NewButton(lang.Say("window.player.step"), nil, func() { transport.Step(1) })
	p.Play = NewButton(lang.Say("window.player.play"), theme.MediaPlayIcon(), transport.TogglePlay)
	p.Finish = NewButton(lang.Say("window.player.finish"), nil, func() {
		transport.Seek(lab.End)
		transport.Release()
	})
	p.Play.Importance = widget.HighImportance
	p.Scrubber.OnMoved = func(position float64) {
		transport.Seek(math.Round(p.knee() * math.Expm1(position*p.length())))
	}
	p.Scrubber.OnNudged, p.Scrubber.OnReleased = transport.Step, transport.Release
	buttons := container.NewHBox(OfWidth(p.Play, 88), OfWidth(p.Back, 52), OfWidth(p.Step, 52), OfWidth(p.Finish, 52))
	p.caption.TextStyle.Bold = true
	timeline := Arrange(p.Scrubber.MinSize, func(size fyne.Size) {
		Place(p.caption, Zoomed(trackMargin), Zoomed(-2), size.Width-Zoomed(trackMargin), p.caption.MinSize().Height)
		Place(p.Scrubber, 0, Zoomed(12), size.Width, p.Scrubber.MinSize().Height)
	}, p.caption, p.Scrubber)
	p.Container = Inset(container.NewBorder(nil, nil, buttons, nil, timeline), 4, 4, 10, 4)
	return p
}

// knee is where the scrubber turns from linear to logarithmic, so that the first
// steps of a long trace, where most happens, are easy to hit.
func (p *Player) knee() float64 {
	if p.last > 120 {
		return 20
	}
	return 1e4
}

func (p *Player) length() float64 { return math.Log1p(float64(max(p.last, 1)) / p.knee()) }

// Display shows a position in a trace.
func (p *Player) Display(steps lab.Steps, position float64, playing bool) {
	p.last, position = steps.Last, min(position, float64(steps.Last))
	p.Scrubber.Display(math.Log1p(position/p.knee()) / p.length())
	SetText(p.caption, steps.Caption)
	SetEnabled(p.Back, position > 0)
	SetEnabled(p.Step, position < float64(p.last))
	SetEnabled(p.Finish, position < float64(p.last))
	SetEnabled(p.Play, p.last > 0 || playing)
	if playing != p.playing {
		p.playing, p.Play.Text, p.Play.Icon = playing, p.lang.Say("window.player.play"), theme.MediaPlayIcon()
		if playing {
			p.Play.Text, p.Play.Icon = p.lang.Say("window.player.pause"), theme.MediaPauseIcon()
		}
		p.Play.Refresh()
	}
}
