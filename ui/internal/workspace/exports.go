package workspace

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/animation"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/handout"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Exports writes figures and tables, one file at a time, from the results that are computed already.
type Exports struct {
	parts
	writes queue
	// running is the export under way, or nil.
	running *Export
}

// Export is a file that is being written.
type Export struct {
	Name string
	// Share is how much is written. It is 0 while the results are still being computed.
	Share  float64
	Cancel func()
}

// Running returns the export under way, or nil.
func (x *Exports) Running() *Export { return x.running }

// SuggestedName returns the start of a name for a file about the experiment in view.
func (x *Exports) SuggestedName() string { return suggestedName(x.editor.Experiment()) }

// Figures writes a picture of the finished scene.
func (x *Exports) Figures(path string, format render.Format, shot animation.Shot) {
	finished := x.finishedScene()
	x.write(path, func(ctx context.Context, file io.Writer, _ func(float64)) error {
		scene, err := finished(ctx)
		if err != nil {
			return err
		}
		picture, err := shot.Of(scene)
		if err != nil {
			return err
		}
		return picture.Write(file, format)
	})
}

// Animation writes the player's run, as for [animation.Run.Write].
func (x *Exports) Animation(path string, format render.Format, shot animation.Shot) {
	x.editor.FinishMotion()
	request, cache := x.stage.request, x.stage.worker.Borrow()
	if x.stage.paused {
		cache = &lab.Cache{} // the borrowed work would never finish
	}
	x.run(path, func(ctx context.Context, progress func(float64)) (string, error) {
		run, err := animation.NewRun(ctx, request, cache, shot)
		if err != nil {
			return "", err
		}
		paths, err := run.Write(ctx, path, format, progress)
		if len(paths) > 1 {
			return baseName(paths[0]) + " – " + baseName(paths[len(paths)-1]), err
		}
		return baseName(path), err
	})
}

// Handout writes a lesson as a PDF.
func (x *Exports) Handout(path string, l *lesson.Lesson, options handout.Options) {
	x.write(path, func(ctx context.Context, file io.Writer, progress func(float64)) error {
		options.Progress = progress
		return handout.Write(ctx, file, l, options)
	})
}

// finishedScene returns a function that completes the scene of the current state, on any goroutine.
func (x *Exports) finishedScene() func(context.Context) (lab.Scene, error) {
	x.editor.FinishMotion()
	request, cache := x.stage.request, x.stage.worker.Borrow()
	if x.stage.paused {
		scene := *x.stage.Scene() // it would never finish
		return func(context.Context) (lab.Scene, error) { return scene, nil }
	}
	return func(ctx context.Context) (lab.Scene, error) { return request.Scene(ctx, cache) }
}

// TableKind is a table that can be exported.
type TableKind struct {
	// Label is the key of its menu item.
	Label  string
	suffix string
	// builder returns the function that makes the columns, or nil if the scene has no such table.
	builder func(lab.Result) func() []table.Column
}

// TableKinds lists the tables that can be exported.
var TableKinds = []TableKind{
	{"window.menu.export_data", "-data", lab.Result.DataTable},
	{"window.menu.export_terms", "-terms", func(r lab.Result) func() []table.Column { return r.Scene.Terms }},
	{"window.menu.export_trace", "-trace", func(r lab.Result) func() []table.Column { return r.Scene.Trace }},
}

// Offers reports whether the scene on show has such a table.
func (x *Exports) Offers(kind TableKind) bool { return kind.builder(x.stage.result) != nil }

// Table asks for a file, and writes a table to it as CSV.
func (x *Exports) Table(kind TableKind) {
	x.user.AskPath(Destination{
		Title: x.messages.say(kind.Label), Name: x.SuggestedName() + kind.suffix, Extension: ".csv",
		Chosen: func(path string) { x.writeTable(path, kind) },
	})
}

func (x *Exports) writeTable(path string, kind TableKind) {
	finished := x.finishedScene()
	result := lab.Result{Request: x.stage.request, Scene: *x.stage.Scene()}
	// Other work in the background, such as a search for the best fit, has no bearing on the tables.
	growing := result.Scene.Steps != nil && result.Scene.Steps.Growing
	ready := !x.stage.pending && !growing && (result.Scene.PerRow != nil || !result.Scene.Unfinished)
	x.write(path, func(ctx context.Context, file io.Writer, progress func(float64)) (err error) {
		if !ready {
			result.Scene, err = finished(ctx)
		}
		build := kind.builder(result)
		if err != nil || build == nil {
			return err
		}
		return writeCSV(file, build(), progress)
	})
}

// plainTable asks for a file, and writes a table that has no results beside it.
func (x *Exports) plainTable(t *lab.Table) {
	lang := x.messages.lang
	fill := func(_ context.Context, file io.Writer, progress func(float64)) error {
		return writeCSV(file, t.Export(lang), progress)
	}
	name := strings.TrimSuffix(t.Title(lang), filepath.Ext(t.Title(lang)))
	x.user.AskPath(Destination{
		Title: lang.Say("window.menu.export_data"), Name: name + "-data", Extension: ".csv",
		Chosen: func(path string) { x.write(path, fill) },
	})
}

func writeCSV(file io.Writer, columns []table.Column, progress func(float64)) error {
	counter := &lineCounter{to: file, progress: progress}
	for _, column := range columns {
		counter.lines = max(counter.lines, len(column.Numbers), len(column.Text))
	}
	return table.WriteCSV(counter, columns)
}

// lineCounter reports the share of a table's lines that have been written.
type lineCounter struct {
	to             io.Writer
	lines, written int
	progress       func(float64)
}

func (c *lineCounter) Write(p []byte) (int, error) {
	c.written += bytes.Count(p, []byte{'\n'})
	c.progress(min(float64(c.written)/float64(c.lines+1), 1))
	return c.to.Write(p)
}

// write makes a file in its turn, and says how that went. A cancelled export leaves the old file.
func (x *Exports) write(path string, fill func(ctx context.Context, file io.Writer, progress func(float64)) error) {
	x.run(path, func(ctx context.Context, progress func(float64)) (string, error) {
		return baseName(path), disk.Write(ctx, path, func(file io.Writer) error { return fill(ctx, file, progress) })
	})
}

// run carries out an export in its turn. That returns the name of what it has made.
func (x *Exports) run(path string, work func(ctx context.Context, progress func(float64)) (string, error)) {
	x.writes.inTurn(func() {
		ctx, cancel := context.WithCancel(x.tasks.life)
		export := &Export{Name: baseName(path), Cancel: cancel}
		progress := x.tasks.reporter(ctx, func(share float64) {
			export.Share = share
			x.notify(MessagesChanged)
		})
		x.running = export
		x.notify(MessagesChanged)
		x.writes.write(x.tasks, func(context.Context) func() {
			defer cancel()
			var made string
			var err error
			fault := lab.Contain(func() { made, err = work(ctx, progress) })
			return func() { x.finish(path, made, err, fault) }
		})
	})
}

func (x *Exports) finish(path, made string, err error, fault *lab.Fault) {
	x.running = nil
	switch {
	case fault != nil:
		x.tasks.failed(fault)
	case errors.Is(err, context.Canceled):
		x.messages.Confirm(x.messages.say("window.export.cancelled"))
	case err != nil:
		x.notify(MessagesChanged)
		x.refuse(err)
	default:
		x.preferences.SetFolder(filepath.Dir(path))
		x.messages.Confirm(x.messages.say("window.export.done", "file", made))
	}
}

// beforeQuitting goes ahead once the exports have ended, or the user has agreed to drop them.
func (x *Exports) beforeQuitting(proceed func()) {
	if x.running == nil {
		proceed()
		return
	}
	say := x.messages.say
	x.user.Ask(Question{
		Title: say("window.export.quit_title"), Text: say("window.export.quit", "file", x.running.Name),
		Answers: []Answer{
			{say("window.export.drop"), proceed},
			{say("window.export.wait"), func() { x.writes.inTurn(proceed) }},
		},
	})
}
