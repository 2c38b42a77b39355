package render

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/raster"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/vector/pdftest"
)

// awkwardText has markup of both formats, Hangul, Greek, a hat, Hanja and digits that are centred.
var awkwardText = []string{`</text><script>& ") Tj (\ 가능도 θ`, "추정값 p̂ 確率", "몸무게(kg)", "−111.71"}

func awkwardPicture() Picture {
	surface := figure.Surface{Grid: figure.Grid{Columns: 2, Rows: 2, Values: []float64{0, 0.2, 0.6, 1}}, High: 1}
	figures := plotOf(surface, figure.Box{X1: 5, Y1: 1, Style: figure.Guess.Tint(0.25)})
	figures[0].X.Label, figures[0].Title, figures[0].Y.Label = awkwardText[0], awkwardText[1], awkwardText[2]
	readouts := []figure.Readout{{Label: "😀\x00\xff", Value: awkwardText[3], Role: figure.Fit}}
	return Picture{Figures: figures, Readouts: readouts, Page: Print}
}

func written(t *testing.T, picture Picture, format Format) []byte {
	var file bytes.Buffer
	if err := picture.Write(&file, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestSVGTextIsTextAndNothingElse(t *testing.T) {
	svg := written(t, awkwardPicture(), SVG)
	var texts []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			texts = append(texts, string(token))
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "defs", "g", "path", "use", "text", "image"}, token.Name.Local) {
				t.Errorf("there is an element %q", token.Name.Local)
			}
		}
	}
	for _, want := range awkwardText {
		if !slices.Contains(texts, want) {
			t.Errorf("no element has the text %q", want)
		}
	}
	if bytes.Count(svg, []byte("<text ")) != bytes.Count(svg, []byte(`fill-opacity="0">`)) {
		t.Error("some text would be drawn with the reader's fonts")
	}
	for _, want := range []string{`fill="#D97E00" fill-opacity="0.251"`, "data:image/png;base64,iVBORw0KGgo"} {
		if !bytes.Contains(svg, []byte(want)) {
			t.Errorf("the SVG lacks %s", want)
		}
	}
}

func TestPDFTextCanBeSearchedAndNeedsNoInstalledFont(t *testing.T) {
	pdf := written(t, awkwardPicture(), PDF)
	text := pdftest.Pages(t, pdf)[0]
	for _, want := range awkwardText {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %q", want, text)
		}
	}
	embeddedWithUnicode := regexp.MustCompile(`TrueType .* yes +(yes|no) +yes`)
	fonts := pdftest.Fonts(t, pdf)
	if len(fonts) != 2 || !embeddedWithUnicode.MatchString(fonts[0]) || !embeddedWithUnicode.MatchString(fonts[1]) {
		t.Errorf("the fonts are %q", fonts)
	}
	if len(pdf) > 150_000 {
		t.Errorf("%d bytes are more than the glyphs in use need", len(pdf))
	}
}

// meanRed returns the mean of the red channel over a square of pixels.
func meanRed(picture image.Image, left, top, side int) (mean float64) {
	for i := range side * side {
		red, _, _, _ := picture.At(left+i%side, top+i/side).RGBA()
		mean += float64(red>>8) / float64(side*side)
	}
	return mean
}

func TestPDFLooksLikeThePixels(t *testing.T) {
	const side = 30
	picture := awkwardPicture()
	ours, theirs := picture.Paint(new(raster.Canvas)), pdftest.Picture(t, written(t, picture, PDF), "2010")
	for top := 0; top+side <= ours.Rect.Dy(); top += side {
		for left := 0; left+side <= ours.Rect.Dx(); left += side {
			// A letter that is missing or out of place changes a square by 40 or more.
			if a, b := meanRed(ours, left, top, side), meanRed(theirs, left, top, side); math.Abs(a-b) > 20 {
				t.Fatalf("at (%d, %d) the PNG has %.0f and the PDF %.0f", left, top, a, b)
			}
		}
	}
}

func TestPNGRecordsItsResolution(t *testing.T) {
	// 300 and 192 dots an inch, at 0.0254 metres an inch.
	for page, dotsAMetre := range map[Page]uint32{Print: 11811, Slide: 7559} {
		file := written(t, Picture{Figures: plotOf(), Page: page}, PNG)
		beforePixels, _, _ := bytes.Cut(file, []byte("IDAT"))
		number := string(binary.BigEndian.AppendUint32(nil, dotsAMetre))
		if !bytes.Contains(beforePixels, []byte("pHYs"+number+number+"\x01")) {
			t.Errorf("%d pixels wide: the file begins % x", page.Pixels, beforePixels)
		}
		if _, err := png.Decode(bytes.NewReader(file)); err != nil { // which checks every chunk's CRC
			t.Error(err)
		}
	}
}
