package typeface

import (
	"cmp"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/sfnt"
)

// systemFonts lists the installed fonts. It is first called for a character that the embedded font
// lacks, and shares its index with the toolkit.
var systemFonts = sync.OnceValue(func() []fontscan.Footprint {
	fonts, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), "") // without any, the placeholder is drawn
	return fonts
})

// koreanFamilies come first, because Chinese and Japanese fonts draw many Hanja differently.
// The index has their names in lower case and without spaces.
var koreanFamilies = []string{
	"malgungothic", "applesdgothicneo", "notosanscjkkr", "notosanskr", "sourcehansanskr", "nanumgothic",
}

// borrow returns a character's glyph from the installed font that suits it best, or nil if none has it.
func borrow(installed []fontscan.Footprint, r rune, weight font.Weight) *Glyph {
	var having []*fontscan.Footprint
	for i := range installed {
		if installed[i].Runes.Contains(r) {
			having = append(having, &installed[i])
		}
	}
	slices.SortStableFunc(having, func(a, b *fontscan.Footprint) int {
		return cmp.Compare(unlikeness(a, weight), unlikeness(b, weight))
	})
	for _, candidate := range having {
		if glyph := loadFrom(candidate.Location, r); glyph != nil {
			return glyph
		}
	}
	return nil
}

// unlikeness is the lower the better a font goes with the embedded one at a weight.
func unlikeness(f *fontscan.Footprint, weight font.Weight) float64 {
	const familyStep = 1000 // more than any difference of weight
	rank := slices.Index(koreanFamilies, f.Family)
	switch {
	case rank >= 0:
	case strings.Contains(f.Family, "sans") || strings.Contains(f.Family, "gothic"):
		rank = len(koreanFamilies)
	default:
		rank = len(koreanFamilies) + 1
	}
	if f.Aspect.Style == font.StyleItalic {
		rank += len(koreanFamilies) + 2
	}
	return float64(rank*familyStep) + math.Abs(float64(f.Aspect.Weight-weight))
}

// loadFrom reads one glyph, and leaves the rest of the font on the disk. It is nil if there is no outline.
func loadFrom(place fontscan.Location, r rune) *Glyph {
	file, err := os.Open(place.File)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return nil
	}
	parsed, err := collection.Font(int(place.Index))
	if err != nil {
		return nil
	}
	glyph := load(parsed, r)
	if glyph.Missing || len(glyph.Outline) == 0 {
		return nil
	}
	return glyph
}
