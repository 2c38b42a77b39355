package typeface

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

func TestAGlyphIsBorrowedFromTheFontThatSuitsBest(t *testing.T) {
	const r = 'ж'
	install := func(family string, weight font.Weight, ttf []byte) fontscan.Footprint {
		installed := fontscan.Footprint{Family: family, Aspect: font.Aspect{Weight: weight}}
		installed.Runes.Add(r)
		installed.Location.File = filepath.Join(t.TempDir(), "font.ttf")
		if err := os.WriteFile(installed.Location.File, ttf, 0o600); err != nil {
			t.Fatal(err)
		}
		return installed
	}
	installed := []fontscan.Footprint{
		install("notosanscjkjp", font.WeightNormal, gomono.TTF),
		install("malgungothic", font.WeightNormal, []byte("damaged")),
		install("notosanscjkkr", font.WeightBold, gobold.TTF),
		install("notosanscjkkr", font.WeightNormal, goregular.TTF),
	}
	for weight, ttf := range map[font.Weight][]byte{font.WeightNormal: goregular.TTF, font.WeightBold: gobold.TTF} {
		parsed, _ := sfnt.Parse(ttf)
		if got := borrow(installed, r, weight); !reflect.DeepEqual(got, load(parsed, r)) {
			t.Errorf("at weight %v the glyph is not the Korean font's", weight)
		}
	}
	if borrow(installed, '確', font.WeightNormal) != nil {
		t.Error("a glyph came from fonts that lack it")
	}
}

func TestHanjaHaveShapesOfTheirOwnWhereAFontIsInstalled(t *testing.T) {
	if borrow(systemFonts(), '確', font.WeightNormal) == nil {
		t.Skip("no installed font has Hanja")
	}
	first, second := Regular.Glyph('確'), Regular.Glyph('率')
	if !first.Missing || reflect.DeepEqual(first.Outline, second.Outline) || first.Advance < 0.8 {
		t.Errorf("both are drawn as one placeholder, %v wide", first.Advance)
	}
}
