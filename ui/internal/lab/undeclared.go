package lab

import (
	"context"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// This file serves the experiments that do not declare their parts yet.

// OldRead adds a read-out.
func (s *Scene) OldRead(label, value string, role figure.Role) {
	s.ReadAs(Readout{Part: Part{Role: role}}, label, value)
}

// OldReadWide adds a wide read-out.
func (s *Scene) OldReadWide(label, value string, role figure.Role) {
	s.ReadAs(Readout{Part: Part{Role: role}, wide: true}, label, value)
}

// Fact records a number.
func (s *Scene) Fact(name string, value float64) float64 {
	s.Record(Fact{Part{PartID: PartID{Name: name}}}, value)
	return value
}

// Flag records a yes or no.
func (s *Scene) Flag(name string, yes bool) {
	s.RecordFlag(Fact{Part{PartID: PartID{Name: name}}}, yes)
}

// Background is Compute for a slow job.
func Background[K comparable, T any](r *Run, name string, key K, work func(context.Context, func(T)) T) (T, bool) {
	return BackgroundIf(true, r, name, key, work)
}

// Sized is Compute for a job that is slow on large data.
func Sized[K comparable, T any](r *Run, name string, key K, work func(context.Context) T) (T, bool) {
	return BackgroundIf(r.Data.Large(), r, name, key, func(ctx context.Context, _ func(T)) T { return work(ctx) })
}

// BackgroundIf is Compute.
func BackgroundIf[K comparable, T any](
	slow bool, r *Run, name string, key K, work func(context.Context, func(T)) T,
) (T, bool) {
	do := func(ctx context.Context, publish func(T)) (T, error) { return work(ctx, publish), nil }
	outcome := Compute(r, Job[T]{Name: name, Key: key, Slow: slow, Do: do})
	return outcome.Value, outcome.Done
}

// Earlier is Outcome.Earlier.
func Earlier[T any](r *Run, name string) (result T) {
	if e := r.cache.lookUp(name); e != nil {
		result, _ = e.read().earlier.(T)
	}
	return result
}

// OldChoice is a Choice of strings.
type OldChoice struct {
	Key, Label string
	Options    []OldOption
	When       Condition
}

// OldOption is an Option of strings.
type OldOption struct{ Value, Label string }

func (c *OldChoice) typed() *Choice[string] {
	typed := &Choice[string]{Key: c.Key, Label: c.Label, When: c.When}
	for _, o := range c.Options {
		typed.Options = append(typed.Options, Option[string]{o.Value, o.Label, o.Value})
	}
	return typed
}

func (c *OldChoice) Shown(s State) bool              { return c.When.holds(s) }
func (c *OldChoice) Get(s State) string              { return s.Values[c.Key].(string) }
func (c *OldChoice) Index(s State) int               { return c.typed().Index(s) }
func (c *OldChoice) Pick(s State, i int) State       { return c.typed().Pick(s, i) }
func (c *OldChoice) Describe() MenuInfo              { return c.typed().Describe() }
func (c *OldChoice) Set(s State, value string) State { return s.with(c.Key, value) }
func (c *OldChoice) Is(value string) Condition {
	return func(s State) bool { return c.Get(s) == value }
}
func (c *OldChoice) key() string            { return c.Key }
func (c *OldChoice) initial() any           { return c.Options[0].Value }
func (c *OldChoice) accepts(value any) bool { return c.typed().accepts(value) }

// Sheet returns the columns in use.
func (d *Data) Sheet(lang i18n.Language) []table.Column {
	var sheet []table.Column
	for _, column := range d.Columns {
		sheet = append(sheet, table.Column{Name: d.Term(lang, column.Name), Numbers: column.Values})
	}
	if d.Classes != nil {
		names, text := d.ClassNames(lang), make([]string, len(d.Labels))
		for i, label := range d.Labels {
			text[i] = names[label]
		}
		sheet = append(sheet, table.Column{Name: d.Term(lang, d.LabelName), Text: text})
	}
	return sheet
}
