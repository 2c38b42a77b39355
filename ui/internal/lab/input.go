package lab

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Input is the control that chooses an experiment's data, and says what data it can take.
type Input struct {
	// Slots are the columns to pick from a file.
	Slots []Slot
	// MaxClasses is the most classes in a column of labels.
	MaxClasses int
	// Sources are the data on offer. The first is the default.
	Sources []Source
	// Adopt, if set, suits the other values to newly chosen data.
	Adopt func(State) State
	// Describe, if set, adds to the caption.
	Describe func(*Data, i18n.Language) string
	// DrawsAll says that the plots show every row, and not only those of [Data.Drawn].
	DrawsAll bool
	// Whole gives the experiment the table itself, with no slots. It picks its own columns, and its
	// [Data] has a row for each of the table's, but no values.
	Whole bool
	// Sequence says that the order of the rows matters, so that values with their counts will not do.
	Sequence bool
}

// Slot is the part that a column plays.
type Slot struct {
	Label string
	// Classes makes it a column of labels. There is at most one such slot.
	Classes  bool
	Optional bool
	// Extra marks an optional slot that is never suggested, and is offered only once the one before it is filled.
	// Such slots come last.
	Extra bool
}

// Source is data that come with the app.
type Source struct {
	ID, Label string
	// Credit is the key of the line that says where real data come from.
	Credit string
	// Make returns new data, or data that it shares and whose Source is already the ID.
	Make func(State) *Data
	// Random says that Make uses the seed, and Uses lists the controls that it reads.
	// The data are made again when one of them changes.
	Random bool
	Uses   []*Slider
}

// Shown implements [Control].
func (in *Input) Shown(State) bool { return true }

// Source returns the source with the given ID.
func (in *Input) Source(id string) (Source, bool) {
	if i := slices.IndexFunc(in.Sources, func(source Source) bool { return source.ID == id }); i >= 0 {
		return in.Sources[i], true
	}
	return Source{}, false
}

// From returns the condition that the data come from one of the given sources.
func From(ids ...string) Condition {
	return func(s State) bool { return slices.Contains(ids, s.Data.Source) }
}

func (source Source) data(s State) *Data {
	data := source.Make(s)
	if data.Source != source.ID {
		data.Source = source.ID
	}
	return data
}

// Choose returns the state with the data of a source.
func (in *Input) Choose(s State, source Source) State { return in.Use(s, source.data(s)) }

// Use returns the state with other data, which must have passed [Input.Check].
func (in *Input) Use(s State, data *Data) State {
	s.Data = data
	if in.Adopt == nil || data.Problem != nil {
		return s
	}
	return in.Adopt(s)
}

// refresh makes simulated data again if what they depend on has changed.
func (in *Input) refresh(before, after State) State {
	source, ok := in.Source(after.Data.Source)
	if !ok || before.Data != after.Data {
		return after
	}
	changed := func(c *Slider) bool { return c.Get(before) != c.Get(after) }
	if source.Random && before.Seed != after.Seed || slices.ContainsFunc(source.Uses, changed) {
		after.Data = source.data(after)
	}
	return after
}

// Limits of the values in the window, within which squares and ratios stay finite.
const (
	largestValue = 1e60
	smallestSpan = 1e-60
)

// Check says why the experiment cannot take the data, if it cannot.
func (in *Input) Check(d *Data) error {
	if !in.Whole && !in.fits(d) {
		return i18n.NewError("lab.choose_columns")
	}
	tooLarge := func(v float64) bool { return !(math.Abs(v) <= largestValue) }
	for _, c := range d.Columns {
		axisFits := !tooLarge(c.Low/2) && !tooLarge(c.High/2) && c.Span() >= smallestSpan
		if !axisFits || slices.ContainsFunc(c.Values, tooLarge) {
			return i18n.NewError("lab.data_range", "column", c.Name)
		}
	}
	if len(d.Classes) > in.MaxClasses {
		shown := strings.Join(d.Classes[:min(len(d.Classes), 5)], ", ")
		if len(d.Classes) > 5 {
			shown += ", …"
		}
		return i18n.NewError("lab.data_classes", "column", d.LabelName, "found", len(d.Classes),
			"classes", shown, "limit", in.MaxClasses)
	}
	return nil
}

// fits reports whether the data have the columns that the slots ask for.
func (in *Input) fits(d *Data) bool {
	needed, allowed := in.numberSlots()
	needsLabels := slices.ContainsFunc(in.Slots, func(slot Slot) bool { return slot.Classes && !slot.Optional })
	return len(d.Columns) >= needed && len(d.Columns) <= allowed && (len(d.Classes) > 0 || !needsLabels)
}

// Caption says how many rows are used, skipped and drawn, and whose they are.
func (in *Input) Caption(d *Data, lang i18n.Language) string {
	if d.Problem != nil || d.Rows() == 0 && d.Source != "" {
		return ""
	}
	parts := []string{lang.Say("lab.rows", "count", d.Rows())}
	if d.counted() {
		parts[0] = lang.Say("lab.observations", "count", d.Rows())
	}
	if d.Skipped > 0 {
		parts = append(parts, lang.Say("lab.skipped", "count", d.Skipped))
	}
	if d.LeftOut > 0 {
		parts = append(parts, lang.Say("lab.left_out", "count", d.LeftOut))
	}
	if d.Large() && !in.DrawsAll {
		parts = append(parts, lang.Say("lab.drawn", "count", MaxDrawn))
	}
	if in.Describe != nil && d.Rows() > 0 {
		parts = append(parts, in.Describe(d, lang))
	}
	if d.Edited() {
		parts = append(parts, lang.Say("lab.edited"))
	}
	if d.Table != nil && d.Table.Credit != "" {
		parts = append(parts, lang.Say(d.Table.Credit))
	}
	return strings.Join(parts, " · ")
}
