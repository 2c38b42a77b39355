package lab

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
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
}

// Slot is the part that a column plays.
type Slot struct {
	Label string
	// Classes makes it a column of labels. There is at most one such slot.
	Classes  bool
	Optional bool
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
	if in.Adopt == nil {
		return s
	}
	return in.Adopt(s)
}

// refresh makes simulated data again if what they depend on has changed.
func (in *Input) refresh(before, after State) State {
	source, ok := in.Source(after.Data.Source)
	changed := func(c *Slider) bool { return c.Get(before) != c.Get(after) }
	if ok && before.Data == after.Data && (source.Random && before.Seed != after.Seed || slices.ContainsFunc(source.Uses, changed)) {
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
	if d == nil || !in.fits(d) {
		return i18n.NewError("lab.data_shape")
	}
	for _, c := range d.Columns {
		if !(math.Abs(c.Low) <= 2*largestValue && math.Abs(c.High) <= 2*largestValue && c.Span() >= smallestSpan) ||
			slices.ContainsFunc(c.Values, func(v float64) bool { return !(math.Abs(v) <= largestValue) }) {
			return i18n.NewError("lab.data_range", "column", c.Name)
		}
	}
	if len(d.Classes) > in.MaxClasses {
		shown := strings.Join(d.Classes[:min(len(d.Classes), 5)], ", ")
		if len(d.Classes) > 5 {
			shown += ", …"
		}
		return i18n.NewError("lab.data_classes", "column", d.LabelName, "found", len(d.Classes), "classes", shown, "limit", in.MaxClasses)
	}
	return nil
}

// fits reports whether the data have the columns that the slots ask for, all of one length.
func (in *Input) fits(d *Data) bool {
	needed, allowed, needsLabels := 0, 0, false
	for _, slot := range in.Slots {
		if slot.Classes {
			needsLabels = !slot.Optional
			continue
		}
		if allowed++; !slot.Optional {
			needed++
		}
	}
	labelled, labels := len(d.Classes) > 0, 0
	if labelled {
		labels = d.Rows()
	}
	_, known := in.Source(d.Source)
	return (known || d.Source == "") && d.Rows() <= table.MaxRows && d.Skipped >= 0 &&
		len(d.Columns) >= needed && len(d.Columns) <= allowed && (labelled || len(d.Columns) > 0) &&
		(labelled || !needsLabels && d.Classes == nil) && len(d.Labels) == labels &&
		!slices.ContainsFunc(d.Columns, func(c Column) bool { return len(c.Values) != d.Rows() }) &&
		!slices.ContainsFunc(d.Labels, func(label int) bool { return label < 0 || label >= len(d.Classes) })
}

// Caption says how many rows are used, skipped and drawn, and whose they are.
func (in *Input) Caption(d *Data, lang i18n.Language) string {
	if d.Rows() == 0 && d.Source != "" {
		return ""
	}
	parts := []string{lang.Say("lab.rows", "count", d.Rows())}
	if d.Skipped > 0 {
		parts = append(parts, lang.Say("lab.skipped", "count", d.Skipped))
	}
	if d.Rows() > MaxDrawn && !in.DrawsAll {
		parts = append(parts, lang.Say("lab.drawn", "count", MaxDrawn))
	}
	if in.Describe != nil {
		parts = append(parts, in.Describe(d, lang))
	}
	if d.Edited {
		parts = append(parts, lang.Say("lab.edited"))
	}
	if source, _ := in.Source(d.Source); source.Credit != "" {
		parts = append(parts, lang.Say(source.Credit))
	}
	return strings.Join(parts, " · ")
}

// The gestures that edit points. An experiment adds [MovePoint] and [ErasePoints] to its
// own under these names, and gives them to the points of [Data.Drawn].
const (
	Move  figure.Gesture = "move"
	Paint figure.Gesture = "paint"
	Erase figure.Gesture = "erase"
)

// MovePoint moves the dragged point to the pointer.
func MovePoint(s State, p Pointer) State {
	return s.WithData(s.Data.Moved(s.Data.DrawnRow(p.Index), p.X, p.Y))
}

// ErasePoints deletes the drawn points within the pointer's reach, in data of two columns.
func ErasePoints(s State, p Pointer) State {
	x, y := s.Data.Columns[0].Values, s.Data.Columns[1].Values
	return EraseWhere(s, func(row int) bool { return p.Reaches(x[row], y[row]) })
}

// EraseWhere deletes the drawn points for whose row hit is true. Rows that are not drawn stay.
func EraseWhere(s State, hit func(row int) bool) State {
	dropped := map[int]bool{}
	for i := range min(s.Data.Rows(), MaxDrawn) {
		if row := s.Data.DrawnRow(i); hit(row) {
			dropped[row] = true
		}
	}
	if len(dropped) == 0 {
		return s
	}
	return s.WithData(s.Data.Without(func(row int) bool { return dropped[row] }))
}
