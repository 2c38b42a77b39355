// Package render draws figures through gonum/plot. The screen and every export
// take the same path, and only the canvas differs.
package render

import (
	"image/color"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Look chooses the colours and the weight of lines.
type Look struct {
	Dark bool
	// Projector thickens the lines and raises the contrast.
	Projector bool
}

// The colours of the roles. Amber and blue stay apart under every common colour
// blindness; neighbouring classes differ in lightness as well as hue.
var (
	lightColours = [figure.Roles]uint32{
		figure.Data: 0x566173, figure.Guess: 0xD97E00, figure.Fit: 0x1F66D6, figure.Truth: 0x1B2230,
		figure.Second: 0x11896B, figure.Third: 0x8A4FC8, figure.Alert: 0xCB3434, figure.Faint: 0x9AA4B4,
		figure.Ink: 0x1B2230, figure.Paper: 0xFFFFFF,
		0x22A092, 0xA82C6C, 0x8A9412, 0x5B3FB5, 0xE0603A, 0x3FA9DD, 0x7A5230, 0x39434F,
	}
	darkColours = [figure.Roles]uint32{
		figure.Data: 0xAEB8C8, figure.Guess: 0xFFB02E, figure.Fit: 0x62A3FF, figure.Truth: 0xEDF1F7,
		figure.Second: 0x45CFA5, figure.Third: 0xBE93F2, figure.Alert: 0xFF7A72, figure.Faint: 0x687385,
		figure.Ink: 0xEDF1F7, figure.Paper: 0x161B24,
		0x56DCCB, 0xE2609F, 0xC5CF4A, 0x9A82F2, 0xFF8A65, 0x8AD4FA, 0xC49A6C, 0xD5DBE5,
	}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Colour returns the colour of a role.
func (l Look) Colour(role figure.Role) color.NRGBA {
	if l.Dark {
		return rgb(darkColours[role])
	}
	return rgb(lightColours[role])
}

// Shade returns the opaque colour of a role laid on the paper at the given strength.
func (l Look) Shade(role figure.Role, strength float64) color.NRGBA {
	return between(l.Colour(figure.Paper), l.Colour(role), strength)
}

// Lettering returns the role's colour as text, which needs more contrast than a mark.
func (l Look) Lettering(role figure.Role) color.NRGBA {
	switch {
	case role == figure.Data && l.Projector, role == figure.Faint && l.Projector:
		return l.Shade(figure.Ink, 0.9)
	case role == figure.Faint:
		return l.Colour(figure.Data)
	case role == figure.Guess && !l.Dark:
		return rgb(0xB26200)
	}
	return l.Colour(role)
}

func (l Look) grid() color.NRGBA {
	if l.Projector {
		return l.Shade(figure.Faint, 0.4)
	}
	return l.Shade(figure.Faint, 0.2)
}

func (l Look) weight() float64 {
	if l.Projector {
		return 1.45
	}
	return 1
}

func (l Look) styled(style figure.Style) color.NRGBA {
	colour := l.Colour(style.Role)
	if style.Role == figure.Faint && l.Projector {
		colour = between(colour, l.Colour(figure.Ink), 0.3)
	}
	if style.Alpha > 0 {
		colour.A = uint8(255*min(style.Alpha, 1) + 0.5)
	}
	return colour
}

func between(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*t + 0.5) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
}

// mixture returns the colours of roles in the given shares, with the rest made up by base.
// Without roles, the shares are those of the classes.
func (l Look) mixture(base color.NRGBA, shares []float64, roles []figure.Role) color.NRGBA {
	r, g, b := float64(base.R), float64(base.G), float64(base.B)
	for i, share := range shares {
		role := figure.Class(i)
		if roles != nil {
			role = roles[i]
		}
		if share > 0 {
			c := l.Colour(role)
			r += share * (float64(c.R) - float64(base.R))
			g += share * (float64(c.G) - float64(base.G))
			b += share * (float64(c.B) - float64(base.B))
		}
	}
	return color.NRGBA{R: uint8(r + 0.5), G: uint8(g + 0.5), B: uint8(b + 0.5), A: base.A}
}
