package document

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// KeptText is a text of the user's that an example or another file took the place of.
type KeptText struct {
	Experiment *lab.Experiment
	Text       string
}

// Texts returns the kept texts of the experiment in view, the oldest first.
func (d Document) Texts() []string {
	var texts []string
	for _, kept := range d.texts {
		if kept.Experiment == d.Current {
			texts = append(texts, kept.Text)
		}
	}
	return texts
}

// replacesText reports whether a new state has another text than the user typed: an example, or one
// that came with other data.
func (d Document) replacesText(s lab.State) bool {
	control, old := d.Current.Document(), d.State()
	if control == nil || control.Get(s) == control.Get(old) {
		return false
	}
	return s.Data != old.Data || slices.Contains(control.Examples, control.Get(s))
}

// KeepingText returns the document with the text of the experiment in view kept, if that is the user's own.
func (d Document) KeepingText() Document {
	control := d.Current.Document()
	kept := KeptText{d.Current, control.Get(d.State())}
	if control.Own(d.State()) && !slices.Contains(d.texts, kept) {
		d.texts = append(slices.Clip(d.texts), kept)
	}
	return d
}

// WithText gives a whole text to the experiment in view, and keeps the one that it replaces.
func (d Document) WithText(text string) Document {
	d = d.KeepingText()
	inUse := KeptText{d.Current, text}
	d.texts = slices.DeleteFunc(slices.Clone(d.texts), func(kept KeptText) bool { return kept == inUse })
	s := d.State()
	return d.With(d.Current.Change(s, d.Current.Document().Set(s, text)))
}
