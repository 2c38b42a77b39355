// Package widgets holds the app's own Fyne widgets and its theme. No widget keeps any
// truth of its own: each shows what it is given and reports what the user does.
package widgets

import (
	"fmt"
	"image/color"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Theme gives the toolkit the colours and the font of the figures.
type Theme struct {
	Look render.Look
	// Zoom multiplies every size.
	Zoom float32
}

// Colours of the theme beyond the toolkit's.
const (
	// ColorNamePane is the background of the panes beside the board.
	ColorNamePane fyne.ThemeColorName = "pane"
	// ColorNameQuiet is for captions and headings.
	ColorNameQuiet fyne.ThemeColorName = "quiet"
)

var (
	regularFont = fyne.NewStaticResource("Pretendard-Regular.ttf", assets.FontRegular)
	boldFont    = fyne.NewStaticResource("Pretendard-Bold.ttf", assets.FontBold)
)

// Current returns the app's theme.
func Current() Theme {
	if t, ok := fyne.CurrentApp().Settings().Theme().(*Theme); ok {
		return *t
	}
	return Theme{Zoom: 1}
}

// Apply makes the theme the app's, for the widgets that are made from now on. The toolkit is
// told only once: each time, it would parse the fonts again and never free the old ones, some 20 MB.
func (t Theme) Apply() {
	settings := fyne.CurrentApp().Settings()
	if current, ok := settings.Theme().(*Theme); ok {
		*current = t
		return
	}
	settings.SetTheme(&t)
}

// Zoomed returns a length at the current zoom.
func Zoomed(length float32) float32 { return length * Current().Zoom }

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// Color implements [fyne.Theme].
func (t Theme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	look := t.Look
	switch name {
	case theme.ColorNameInputBackground, theme.ColorNameForegroundOnPrimary:
		return look.Colour(figure.Paper)
	case theme.ColorNameBackground, ColorNamePane, theme.ColorNameOverlayBackground,
		theme.ColorNameHeaderBackground, theme.ColorNameDisabledButton:
		return look.Shade(figure.Faint, 0.11)
	case theme.ColorNameMenuBackground:
		return look.Shade(figure.Faint, 0.05)
	case theme.ColorNameButton, theme.ColorNameSeparator:
		return look.Shade(figure.Faint, 0.3)
	case theme.ColorNameInputBorder:
		return look.Shade(figure.Faint, 0.7)
	case theme.ColorNameForeground:
		return look.Colour(figure.Ink)
	case ColorNameQuiet, theme.ColorNamePlaceHolder:
		return look.Lettering(figure.Data)
	case theme.ColorNameDisabled:
		return look.Colour(figure.Faint)
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return look.Colour(figure.Fit)
	case theme.ColorNameFocus:
		return translucent(look.Colour(figure.Fit), 0x70)
	case theme.ColorNameSelection:
		return translucent(look.Colour(figure.Fit), 0x38)
	case theme.ColorNameScrollBar:
		return translucent(look.Colour(figure.Data), 0x90)
	case theme.ColorNameError:
		return look.Colour(figure.Alert)
	case theme.ColorNameSuccess:
		return look.Colour(figure.Second)
	case theme.ColorNameWarning:
		return look.Lettering(figure.Guess)
	}
	if look.Dark {
		return theme.DefaultTheme().Color(name, theme.VariantDark)
	}
	return theme.DefaultTheme().Color(name, theme.VariantLight)
}

// Font implements [fyne.Theme]. Every style has the embedded font, so that no text depends on the system's.
func (Theme) Font(style fyne.TextStyle) fyne.Resource {
	if style.Bold {
		return boldFont
	}
	return regularFont
}

// icons holds each icon once for each look.
var icons sync.Map

// Icon implements [fyne.Theme]. The toolkit keeps an icon's pixels under its name, so each look has its own names.
func (t Theme) Icon(name fyne.ThemeIconName) fyne.Resource {
	usual := theme.DefaultTheme().Icon(name)
	themed, isThemed := usual.(*theme.ThemedResource)
	if !isThemed {
		return usual
	}
	ownName := fmt.Sprint(t.Look) + usual.Name()
	icon, known := icons.Load(ownName)
	if !known {
		icon = theme.NewColoredResource(fyne.NewStaticResource(ownName, usual.Content()), themed.ThemeColorName())
		icons.Store(ownName, icon)
	}
	return icon.(fyne.Resource)
}

// Size implements [fyne.Theme].
func (t Theme) Size(name fyne.ThemeSizeName) float32 {
	var size float32
	switch name {
	case theme.SizeNameText:
		size = 13.5
	case theme.SizeNameCaptionText:
		size = 11.5
	case theme.SizeNameSubHeadingText:
		size = 16
	case theme.SizeNameInnerPadding:
		size = 6
	case theme.SizeNameInlineIcon:
		size = 18
	case theme.SizeNameScrollBar:
		size = 9
	case theme.SizeNameModalBlurRadius: // slow without a graphics card
	default:
		size = theme.DefaultTheme().Size(name)
	}
	return size * t.Zoom
}
