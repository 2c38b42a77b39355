package animation

import (
	"bytes"
	"context"
	"image"
	"image/gif"
	"io"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/raster"
)

const (
	// gifWidth is in pixels, and gifBytes the size that a GIF is held to by leaving frames out.
	gifWidth = 1280
	gifBytes = 8_000_000
	// sampledFrames is the number of frames whose colours make the palette.
	sampledFrames = 8

	// A step glides over at most glideFrames frames before the one where it rests.
	glideFrames         = 5
	glideDelay          = 60 * time.Millisecond
	firstRest, lastRest = time.Second, 3 * time.Second
)

// frame is a position of the player, and how long it is shown.
type frame struct {
	step  float64
	delay time.Duration
}

// frames follows Play: single steps glide, as far as [MostFrames] and their pace allow, and strides jump.
func (r *Run) frames() []frame {
	stops := r.stops()
	singles := 0
	for singles+1 < len(stops) && stops[singles+1] == singles+1 {
		singles++
	}
	affordable := min(glideFrames, (MostFrames-len(stops))/singles)
	frames := []frame{{step: 0, delay: firstRest}}
	for i, to := range stops[1:] {
		from := stops[i]
		_, pace := r.steps.Stride(from)
		gliding := 0
		if to <= singles {
			gliding = min(affordable, int(pace/glideDelay)-1)
		}
		for k := 1; k <= gliding; k++ {
			share := float64(k) / float64(gliding+1)
			eased := share * share * (3 - 2*share)
			frames = append(frames, frame{step: float64(from) + eased, delay: glideDelay})
			pace -= glideDelay
		}
		frames = append(frames, frame{step: float64(to), delay: pace})
	}
	frames[len(frames)-1].delay = lastRest
	return frames
}

// writeGIF leaves frames out wherever the file runs ahead of a budget of bytes.
func (r *Run) writeGIF(ctx context.Context, w io.Writer, budget int, progress func(float64)) error {
	frames := r.frames()
	var canvas raster.Canvas
	paint := func(f frame) (*image.RGBA, error) {
		picture, err := r.picture(ctx, f.step)
		if err != nil {
			return nil, err
		}
		picture.Page.Pixels = gifWidth
		return picture.Paint(&canvas), nil
	}

	seen := histogram{}
	for i := range sampledFrames {
		pixels, err := paint(frames[i*(len(frames)-1)/(sampledFrames-1)])
		if err != nil {
			return err
		}
		seen.add(pixels)
	}

	film := film{to: w, palette: newPalette(seen, r.shot.Look)}
	var delay time.Duration
	for i, f := range frames {
		// A frame that is left out gives its time to the next.
		delay += f.delay
		allowed := film.first + (budget-2*film.first)*i/len(frames) // which spares room for the last
		if film.written > allowed && i < len(frames)-1 {
			continue
		}
		pixels, err := paint(f)
		if err != nil {
			return err
		}
		if err := film.add(pixels, delay); err != nil {
			return err
		}
		delay = 0
		progress(float64(i+1) / float64(len(frames)))
	}
	return film.end()
}

// film writes a GIF frame by frame, each with only the pixels that have changed.
// The standard encoder alone would need all the frames in memory at once.
type film struct {
	to      io.Writer
	palette *palette
	// shown is the picture so far. written counts the bytes of all frames, and first those of the first.
	shown          *image.Paletted
	written, first int
}

// Parts of a GIF file.
const (
	// gifHeaderSize takes in the signature, the screen's size and a palette of 256 colours.
	gifHeaderSize = 6 + 7 + 3*256
	repeatForEver = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer    = "\x3B"
)

func (f *film) add(pixels *image.RGBA, delay time.Duration) error {
	isFirst := f.shown == nil
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image:    []*image.Paletted{f.changes(pixels)},
		Delay:    []int{int(delay / (10 * time.Millisecond))},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{ColorModel: f.palette.colours, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()},
	})
	if err != nil {
		return err
	}
	header, body := single.Bytes()[:gifHeaderSize], single.Bytes()[gifHeaderSize:single.Len()-len(gifTrailer)]
	if isFirst {
		f.first = len(body)
		if _, err := io.WriteString(f.to, string(header)+repeatForEver); err != nil {
			return err
		}
	}
	f.written += len(body)
	_, err = f.to.Write(body)
	return err
}

// changes returns the part of a picture that differs from the one before, and is transparent where it does not.
func (f *film) changes(pixels *image.RGBA) *image.Paletted {
	if f.shown == nil {
		f.shown = image.NewPaletted(pixels.Rect, f.palette.colours)
	}
	changes, width := image.NewPaletted(pixels.Rect, f.palette.colours), pixels.Rect.Dx()
	var changed image.Rectangle
	for i, before := range f.shown.Pix {
		if index := f.palette.index(rgb(pixels.Pix[4*i:])); index != before {
			changes.Pix[i], f.shown.Pix[i] = index, index
			changed = changed.Union(image.Rect(i%width, i/width, i%width+1, i/width+1))
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1) // a frame needs a pixel
	}
	return changes.SubImage(changed).(*image.Paletted)
}

func (f *film) end() error {
	_, err := io.WriteString(f.to, gifTrailer)
	return err
}
