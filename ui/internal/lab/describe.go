package lab

import (
	"cmp"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Describe returns a control's label and value in words, or nothing if it has no value.
func Describe(control Control, s State, lang i18n.Language) string {
	named := func(key, value string) string {
		if key == "" {
			return value
		}
		return lang.Say(key) + ":  " + value
	}
	switch c := control.(type) {
	case *Slider:
		return named(c.Label, c.Format(s, lang))
	case *Switch:
		if c.Get(s) {
			return lang.Say(c.Label)
		}
		return named(c.Label, lang.Say("lab.off"))
	case *Text:
		return named(c.Label, c.Get(s))
	case Menu:
		return named(c.Describe().Label, lang.Say(c.Describe().Labels[c.Index(s)]))
	case *List:
		return named(c.Label, append([]string{""}, c.Options...)[c.Index+1])
	case *Ticks:
		var ticked []string
		for i, option := range c.Options {
			if c.On[i] {
				ticked = append(ticked, option)
			}
		}
		return named(c.Label, cmp.Or(strings.Join(ticked, ", "), i18n.Undefined))
	case *Dial:
		return c.Name + ":  " + c.Format()
	case *Input:
		if source, known := c.Source(s.Data.Source); known {
			return strings.TrimSpace(lang.Say(source.Label) + "\n" + c.Caption(s.Data, lang))
		}
		return c.Caption(s.Data, lang)
	}
	return ""
}
