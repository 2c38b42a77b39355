// Package animation writes the player's run as an animated GIF or as numbered pictures.
package animation

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

// Shot says what a picture shows of a scene, and how.
type Shot struct {
	// Figure is the name or the number of the one figure to show, or empty for all.
	Figure   string
	Readouts bool
	Look     render.Look
	Page     render.Page
}

// Of returns the picture of a scene.
func (s Shot) Of(scene lab.Scene) (picture render.Picture, err error) {
	picture = render.Picture{Figures: scene.Figures, Look: s.Look, Page: s.Page}
	if s.Readouts {
		picture.Readouts = scene.Readouts
	}
	if s.Figure != "" {
		picture.Figures, err = scene.Alone(s.Figure)
	}
	return picture, err
}

// Run is the player's run through a scene, from its first step to its last.
type Run struct {
	request lab.Request
	cache   *lab.Cache
	shot    Shot
	steps   lab.Steps
}

// NewRun computes a run to its end, wherever the request's player stands. The cache must do its jobs on the spot.
func NewRun(ctx context.Context, request lab.Request, cache *lab.Cache, shot Shot) (*Run, error) {
	r := &Run{request: request, cache: cache, shot: shot}
	scene, err := r.scene(ctx, lab.End)
	switch {
	case err != nil:
		return nil, err
	case scene.Steps == nil:
		return nil, i18n.NewError("export.no_player", "name", request.Experiment.ID)
	case scene.Steps.Last == 0:
		return nil, i18n.NewError("export.no_steps", "notice", scene.Notice.Text)
	}
	r.steps = *scene.Steps
	_, err = shot.Of(scene)
	return r, err
}

func (r *Run) scene(ctx context.Context, step float64) (lab.Scene, error) {
	request := r.request
	request.State = request.Experiment.Change(request.State, request.State.AtStep(step))
	return request.Scene(ctx, r.cache)
}

// picture returns the picture at a position of the player, which may lie between two steps.
func (r *Run) picture(ctx context.Context, step float64) (render.Picture, error) {
	scene, err := r.scene(ctx, step)
	if err != nil {
		return render.Picture{}, err
	}
	picture, err := r.shot.Of(scene)
	picture.Progress = &render.Progress{Caption: scene.Steps.Caption, Share: step / float64(r.steps.Last)}
	return picture, err
}

// MostFrames bounds the number of pictures in a run.
const MostFrames = 200

// stops returns the steps at which Play comes to rest. They grow geometrically, so that even a
// million steps have fewer than [MostFrames].
func (r *Run) stops() []int {
	stops := []int{0}
	for step := 0; step < r.steps.Last; {
		stride, _ := r.steps.Stride(step)
		step = min(step+stride, r.steps.Last)
		stops = append(stops, step)
	}
	return stops
}

// GIF is the format of a run in one file. In any other, each frame has a file.
const GIF render.Format = "gif"

// FirstPath returns the path of the first file that [Run.Write] makes.
func FirstPath(path string, format render.Format) string {
	if format == GIF {
		return path
	}
	return framePath(path, 1)
}

func framePath(path string, number int) string {
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s-%03d%s", strings.TrimSuffix(path, extension), number, extension)
}

// Write writes a GIF that repeats for ever, or numbered frames: "run.png" gives "run-001.png" and so on.
// It returns the paths of the files that it has made, even after an error.
func (r *Run) Write(ctx context.Context, path string, format render.Format, progress func(float64)) ([]string, error) {
	if format != GIF {
		return r.writeFrames(ctx, path, format, progress)
	}
	err := disk.Write(ctx, path, func(file io.Writer) error { return r.writeGIF(ctx, file, gifBytes, progress) })
	if err != nil {
		return nil, err
	}
	return []string{path}, nil
}

// writeFrames takes every step or, if that makes more than [MostFrames], those at which Play rests.
func (r *Run) writeFrames(
	ctx context.Context, path string, format render.Format, progress func(float64),
) (paths []string, err error) {
	steps := r.stops()
	if r.steps.Last < MostFrames {
		steps = nil
		for step := range r.steps.Last + 1 {
			steps = append(steps, step)
		}
	}
	for i, step := range steps {
		picture, err := r.picture(ctx, float64(step))
		if err != nil {
			return paths, err
		}
		numbered := framePath(path, i+1)
		err = disk.Write(ctx, numbered, func(file io.Writer) error { return picture.Write(file, format) })
		if err != nil {
			return paths, err
		}
		paths = append(paths, numbered)
		progress(float64(i+1) / float64(len(steps)))
	}
	return paths, nil
}
