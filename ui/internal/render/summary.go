package render

import (
	"image"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

// Heights of the strips under the board. They are fixed, so that the plots keep
// their size whatever is written there.
const (
	ReadoutsHeight = 64
	NoticeHeight   = 46
)

// DrawReadouts draws the large numbers in a row. Numbers that change on every frame
// are drawn here because the toolkit would keep a texture for each new string.
func (s *Screen) DrawReadouts(readouts []figure.Readout, view Viewport) *image.RGBA {
	box := s.begin(view)
	s.clear(box)
	s.drawReadouts(readouts, box)
	return s.live.Image()
}

const readoutGap = 6

func readoutShare(r figure.Readout) vg.Length {
	if r.Wide {
		return 1.55
	}
	return 1
}

// readoutUnit returns the width of an ordinary read-out with its gap, in a strip of some width.
func readoutUnit(readouts []figure.Readout, width vg.Length) vg.Length {
	const widest = 220
	var shares vg.Length
	for _, r := range readouts {
		shares += readoutShare(r)
	}
	return min((width-2*cellMargin+readoutGap)/shares, widest)
}

// ReadoutSpans returns where each read-out begins and ends, in a strip of some width.
func ReadoutSpans(readouts []figure.Readout, width float64) (spans [][2]float64) {
	x, unit := float64(cellMargin), readoutUnit(readouts, vg.Length(width))
	for _, r := range readouts {
		next := x + float64(readoutShare(r)*unit)
		spans, x = append(spans, [2]float64{x, next - readoutGap}), next
	}
	return spans
}

func (p *pen) drawReadouts(readouts []figure.Readout, box vg.Rectangle) {
	const padding = 9
	unit, spans := readoutUnit(readouts, box.Size().X), ReadoutSpans(readouts, float64(box.Size().X))
	valueText := textStyle{size: min(21, vg.Length(int(unit/5.9))), bold: true, tabular: true}
	// The numbers shrink together, though not far for the sake of one very long one.
	for _, r := range readouts {
		for valueText.size > 15 && valueText.width(r.Value) > readoutShare(r)*unit-readoutGap-1.5*padding {
			valueText.size--
		}
	}
	for i, r := range readouts {
		card := vg.Rectangle{
			Min: vg.Point{X: box.Min.X + vg.Length(spans[i][0]), Y: box.Min.Y + 8},
			Max: vg.Point{X: box.Min.X + vg.Length(spans[i][1]), Y: box.Max.Y - 4},
		}
		room, ink := card.Size().X-1.5*padding, p.look.Lettering(r.Role)
		if r.Role == figure.Data {
			ink = p.look.Colour(figure.Ink)
		}
		p.fillRounded(card, 7, p.look.Shade(r.Role, 0.085))
		label, style := p.fitted(r.Label, smallText, room, 9.5)
		labelAt := vg.Point{X: card.Min.X + padding, Y: card.Max.Y - 14}
		p.write(label, style, p.look.Lettering(figure.Data), labelAt, alignLeft)
		value, style := p.fitted(r.Value, valueText, room, 9.5)
		p.write(value, style, ink, vg.Point{X: card.Min.X + padding, Y: card.Min.Y + 18}, alignLeft)
	}
}

// DrawNotice draws the sentence that explains the board.
func (s *Screen) DrawNotice(notice figure.Notice, view Viewport) *image.RGBA {
	box := s.begin(view)
	s.clear(box)
	s.drawNotice(notice, box)
	return s.live.Image()
}

func (p *pen) drawNotice(notice figure.Notice, box vg.Rectangle) {
	if notice.Text == "" {
		return
	}
	margin := vg.Point{X: cellMargin, Y: 1}
	card := vg.Rectangle{Min: box.Min.Add(margin), Max: box.Max.Sub(margin)}
	role := figure.Faint
	if notice.Warning {
		role = figure.Alert
		p.fillRounded(card, 5, p.look.Shade(role, 0.09))
	}
	stripe := spanning(card.Min.Add(vg.Point{Y: 4}), vg.Point{X: card.Min.X + 3, Y: card.Max.Y - 4})
	p.fillRounded(stripe, 1.5, p.look.Colour(role))
	text, room, style, most := unbroken.Replace(notice.Text), card.Size().X-18, bodyText, 2
	for _, size := range []vg.Length{12.5, 11.5, 11} {
		if _, whole := style.wrap(text, room, most); !whole {
			style.size = size
			most = int((card.Size().Y + 1) / style.lineHeight())
		}
	}
	lines := p.wrapped(text, style, room, most)
	top := vg.Point{X: card.Min.X + 12, Y: centre(card).Y + style.block(lines).Max.Y/2}
	p.writeLines(lines, style, p.look.Colour(figure.Ink), top, alignLeft)
}
