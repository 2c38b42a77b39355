package workspace

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Reader reads a table while the user corrects how, and picks its columns. Nothing
// in the work changes until the user accepts.
type Reader struct {
	parts
	Name string
	// Changed is called when anything below has changed.
	Changed func()

	Options table.Options
	Target  *lab.Experiment
	// Busy says that the fields below are out of date, and Share how far the reading has come.
	Busy  bool
	Share float64
	Attempt

	contents []byte
	pasted   bool
	cancel   context.CancelFunc
}

// Attempt is the outcome of one reading. Each field is zero if an error came before it.
type Attempt struct {
	Table *table.Table
	Roles lab.Roles
	Data  *lab.Data
	Err   error
	doubt error
}

// Targets lists the experiments that take a table.
func Targets() []*lab.Experiment {
	return slices.DeleteFunc(catalog.All(), func(e *lab.Experiment) bool { return e.Input() == nil })
}

// nearestTarget returns the experiment if it takes a table, or else the last before it that does.
func nearestTarget(inView *lab.Experiment) *lab.Experiment {
	target := Targets()[0]
	for _, e := range catalog.All() {
		if e.Input() != nil {
			target = e
		}
		if e == inView {
			break
		}
	}
	return target
}

// read parses the file unless a table is given, and takes the given columns or suggested ones.
func (r *Reader) read(parsed *table.Table, roles *lab.Roles) {
	r.cancel()
	r.Busy, r.Share = true, 0
	r.Changed()
	options, input := r.Options, r.Target.Input()
	r.cancel = r.tasks.start(func(ctx context.Context) func() {
		a := Attempt{Table: parsed}
		if parsed == nil {
			a.Table, a.Err = r.parse(ctx, options)
		}
		if a.Err != nil {
			return func() { r.finish(a) }
		}
		if roles != nil {
			a.Roles = *roles
		} else {
			a.Roles = input.Suggest(a.Table)
		}
		a.Data, a.Err = input.Take(lab.NewTable(a.Table), a.Roles)
		a.doubt = a.Table.Question()
		if a.doubt != nil {
			a.Data, a.Err = nil, a.doubt
		}
		return func() { r.finish(a) }
	})
}

func (r *Reader) parse(ctx context.Context, options table.Options) (*table.Table, error) {
	progress := r.tasks.reporter(ctx, func(share float64) {
		r.Share = share
		r.Changed()
	})
	if r.pasted {
		return table.ParsePasted(ctx, r.Name, string(r.contents), options, progress)
	}
	return table.Parse(ctx, r.Name, r.contents, options, progress)
}

func (r *Reader) finish(a Attempt) {
	// Text that is not UTF-8 is tried in the encoding that the user chose last time. The preview shows it.
	remembered := r.preferences.Encoding()
	if errors.Is(a.Err, table.ErrEncoding) && r.Options.Encoding == "" && remembered != "" {
		r.Options.Encoding = remembered
		r.read(nil, nil)
		return
	}
	r.Attempt, r.Busy = a, false
	r.Changed()
}

// SetOptions reads the file again in another way.
func (r *Reader) SetOptions(options table.Options) {
	if options.Encoding != r.Options.Encoding && options.Encoding != "UTF-8" && options.Encoding != "" {
		r.preferences.SetEncoding(options.Encoding)
	}
	r.Options, r.Attempt = options, Attempt{}
	r.read(nil, nil)
}

// SetTarget chooses the experiment that gets the table.
func (r *Reader) SetTarget(e *lab.Experiment) {
	r.Target = e
	r.read(r.Table, nil)
}

// SetRoles chooses the columns.
func (r *Reader) SetRoles(roles lab.Roles) {
	if r.Table != nil {
		r.read(r.Table, &roles)
	}
}

// Acceptable reports whether the table can be taken in. It may still have a cell to correct
// in the sheet, but no doubt about how to read it: the settings are gone once it is in.
func (r *Reader) Acceptable() bool { return !r.Busy && r.Table != nil && r.doubt == nil }

// Accept takes the whole table into the document, and shows its chosen columns in the target.
func (r *Reader) Accept() {
	if !r.Acceptable() {
		return
	}
	r.editor.Revise(func(d document.Document) document.Document {
		d = d.Showing(r.Target).WithoutEmptyTables()
		return d.With(r.Target.UseTable(d.State(), d.TableFor(r.Table), r.Roles))
	})
}

// Close stops the reading under way.
func (r *Reader) Close() { r.cancel() }

// Summary says what was decided, what will be used, and what is left out and why.
func (r *Reader) Summary() string {
	lang := r.messages.lang
	var sentences []string
	switch {
	case r.Busy:
		return lang.Say("window.reading", "file", r.Name)
	case r.Err != nil:
		sentences = append(sentences, lang.Explain(r.Err))
	default:
		sentences = append(sentences, lang.Say("window.import.used", "count", r.Data.Rows()))
	}
	if r.Data != nil && r.Data.Skipped > 0 {
		skipped := r.Data.UnusedRows()
		rows := table.ListRows(len(skipped), func(i int) int { return r.Table.Line(skipped[i]) })
		sentences = append(sentences, lang.Say("window.import.skipped", "count", len(skipped), "rows", rows))
	}
	if r.Table != nil {
		sentences = append(sentences, r.Table.Decisions(lang)...)
	}
	return strings.Join(sentences, " ")
}
