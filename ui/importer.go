package ui

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// importer reads a table while the user corrects how, and picks its columns. Nothing
// in the work changes until the user accepts.
type importer struct {
	w        *window
	name     string
	contents []byte
	preview  *preview
	cancel   context.CancelFunc

	options table.Options
	target  *lab.Experiment
	reading
}

// reading is the outcome of one attempt. Each field is nil if an error came before it.
type reading struct {
	table *table.Table
	// picks holds a column, or [lab.NoColumn], for each of the target's slots.
	picks   []int
	skipped []int
	data    *lab.Data
	err     error
}

// importTargets lists the experiments that take a table.
func importTargets() []*lab.Experiment {
	return slices.DeleteFunc(catalog.All(), func(e *lab.Experiment) bool { return e.Input() == nil })
}

// importTable opens the preview of a table.
func (w *window) importTable(name string, contents []byte) {
	im := &importer{w: w, name: name, contents: contents, target: w.experiment(), cancel: func() {}}
	if im.target.Input() == nil {
		// The nearest experiment before it that takes data is in the same tab.
		im.target = importTargets()[0]
		for _, e := range catalog.All()[:slices.Index(catalog.All(), w.experiment())] {
			if e.Input() != nil {
				im.target = e
			}
		}
	}
	w.importing = im
	im.preview = newPreview(im)
	im.read(nil, nil)
}

// progressInterval is the least time between two redraws of the progress bar.
const progressInterval = 100 * time.Millisecond

// read parses the file unless a table is given, and takes the picked columns, or suggested ones.
func (im *importer) read(parsed *table.Table, picks []int) {
	im.cancel()
	im.data = nil
	im.preview.displayProgress(0)
	w, options, input := im.w, im.options, im.target.Input()
	im.cancel = w.inBackground(func(ctx context.Context) func() {
		r := reading{table: parsed, picks: picks}
		told := time.Now()
		if r.table == nil {
			r.table, r.err = table.Parse(ctx, im.name, im.contents, options, func(share float64) {
				if time.Since(told) >= progressInterval {
					told = time.Now()
					w.later(func() {
						if ctx.Err() == nil {
							im.preview.displayProgress(share)
						}
					})
				}
			})
		}
		if r.err == nil {
			if r.picks == nil {
				r.picks = input.Suggest(r.table)
			}
			r.data, r.skipped, r.err = input.Take(r.table, r.picks)
		}
		return func() { im.finish(r) }
	})
}

func (im *importer) finish(r reading) {
	// Text that is not UTF-8 is tried in the encoding that the user chose last time. The preview shows it.
	if remembered := im.w.prefs.encoding(); errors.Is(r.err, table.ErrEncoding) && im.options.Encoding == "" && remembered != "" {
		im.options.Encoding = remembered
		im.read(nil, nil)
		return
	}
	im.reading = r
	im.preview.display()
}

func (im *importer) setOptions(edit func(*table.Options)) {
	before := im.options
	if edit(&im.options); im.options.Encoding != before.Encoding && im.options.Encoding != "UTF-8" {
		im.w.prefs.setEncoding(im.options.Encoding)
	}
	im.table = nil
	im.read(nil, nil)
}

func (im *importer) setTarget(e *lab.Experiment) {
	im.target, im.picks = e, nil
	im.read(im.table, nil)
}

func (im *importer) pick(slot, column int) {
	if slot < len(im.picks) {
		im.picks = slices.Clone(im.picks)
		im.picks[slot] = column
		im.read(im.table, im.picks)
	}
}

func (im *importer) accept() {
	if im.data == nil {
		return
	}
	im.preview.dialog.Hide()
	im.w.guard(func() {
		im.w.replaceWork(func(work document.Document) document.Document {
			work = work.Showing(im.target)
			return work.With(im.target.Change(work.State(), im.target.Input().Use(work.State(), im.data)))
		})
	})
}

// summary says what was read, what was left out and why.
func (im *importer) summary(lang i18n.Language) string {
	if im.err != nil {
		return lang.Explain(im.err)
	}
	text := lang.Say("window.import.used", "count", im.data.Rows())
	if len(im.skipped) > 0 {
		lines := make([]int, min(len(im.skipped), listedRows+1))
		for i := range lines {
			lines[i] = im.table.Line(im.skipped[i])
		}
		text += " " + lang.Say("window.import.skipped", "count", len(im.skipped), "rows", listRows(lines))
	}
	if passed := im.table.PassedOver; len(passed) > 0 {
		text += " " + lang.Say("window.import.passed", "rows", listRows(passed))
	}
	if im.table.RowNames {
		text += " " + lang.Say("window.import.row_names")
	}
	return text
}

const listedRows = 6

func listRows(lines []int) (text string) {
	for i, line := range lines {
		if i > 0 {
			text += ", "
		}
		if i == listedRows {
			return text + "…"
		}
		text += i18n.Count(line)
	}
	return text
}
