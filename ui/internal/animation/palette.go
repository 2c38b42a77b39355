package animation

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// rgb is an opaque colour.
type rgb [3]uint8

// distance is a squared distance, with the channels weighted roughly as the eye does.
func (c rgb) distance(other rgb) int {
	r, g, b := int(c[0])-int(other[0]), int(c[1])-int(other[1]), int(c[2])-int(other[2])
	return 3*r*r + 4*g*g + 2*b*b
}

// nearest returns the position of the colour among some that is most like c.
func (c rgb) nearest(among []rgb) (position int) {
	least := math.MaxInt
	for i, other := range among {
		if distance := c.distance(other); distance < least {
			position, least = i, distance
		}
	}
	return position
}

// histogram counts the pixels of each colour.
type histogram map[rgb]int

func (h histogram) add(pixels *image.RGBA) {
	for start := 0; start < len(pixels.Pix); {
		colour, end := rgb(pixels.Pix[start:]), start+4
		for end < len(pixels.Pix) && rgb(pixels.Pix[end:]) == colour {
			end += 4
		}
		h[colour] += (end - start) / 4
		start = end
	}
}

// palette holds the colours of a whole GIF, so that nothing flickers. Index 0 is transparent.
type palette struct {
	colours color.Palette
	opaque  []rgb
	// indices has an entry for every colour, which is 0 until that has been looked up.
	indices []uint8
}

// newPalette keeps the look's own colours exactly. It adds, one by one, the colour that is
// served worst so far, and then moves those by k-means. Nothing is dithered, which would fray lines.
func newPalette(seen histogram, look render.Look) *palette {
	const size, rounds = 255, 3
	var chosen []rgb
	for role := range figure.Role(figure.Roles) {
		colour := look.Colour(role)
		chosen = append(chosen, rgb{colour.R, colour.G, colour.B})
	}
	fixed := len(chosen)

	colours := slices.SortedFunc(maps.Keys(seen), func(a, b rgb) int { return slices.Compare(a[:], b[:]) })
	weights, losses := make([]float64, len(colours)), make([]float64, len(colours))
	for i, colour := range colours {
		// Less than the count, or wide fields would leave nothing for the edges of letters.
		weights[i] = math.Pow(float64(seen[colour]), 0.75)
		losses[i] = weights[i] * float64(colour.distance(chosen[colour.nearest(chosen)]))
	}
	for len(chosen) < size {
		worst := colours[slices.Index(losses, slices.Max(losses))]
		chosen = append(chosen, worst)
		for i, colour := range colours {
			losses[i] = min(losses[i], weights[i]*float64(colour.distance(worst)))
		}
	}
	for range rounds {
		copy(chosen[fixed:], means(colours, weights, chosen)[fixed:])
	}

	p := &palette{colours: color.Palette{color.RGBA{}}, opaque: chosen, indices: make([]uint8, 1<<24)}
	for _, colour := range chosen {
		p.colours = append(p.colours, color.RGBA{R: colour[0], G: colour[1], B: colour[2], A: 255})
	}
	return p
}

// means returns, for each centre, the weighted mean of the colours that are nearest to it.
func means(colours []rgb, weights []float64, centres []rgb) []rgb {
	sums, totals := make([][3]float64, len(centres)), make([]float64, len(centres))
	for i, colour := range colours {
		k := colour.nearest(centres)
		totals[k] += weights[i]
		for channel, value := range colour {
			sums[k][channel] += weights[i] * float64(value)
		}
	}
	moved := slices.Clone(centres)
	for k, total := range totals {
		if total == 0 {
			continue
		}
		for channel, sum := range sums[k] {
			moved[k][channel] = uint8(math.Round(sum / total))
		}
	}
	return moved
}

// index returns the index of the opaque colour that is most like the given one.
func (p *palette) index(colour rgb) uint8 {
	known := &p.indices[int(colour[0])<<16|int(colour[1])<<8|int(colour[2])]
	if *known == 0 {
		*known = uint8(1 + colour.nearest(p.opaque))
	}
	return *known
}
