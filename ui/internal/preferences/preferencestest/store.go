// Package preferencestest keeps preferences in memory, for tests.
package preferencestest

import "github.com/likelihoodlab/likelihoodlab/ui/internal/preferences"

// New returns the preferences of a user who has chosen nothing.
func New() preferences.Preferences { return preferences.In(store{}) }

type store map[string]any

func stored[T any](s store, key string) T {
	value, _ := s[key].(T)
	return value
}

func (s store) String(key string) string             { return stored[string](s, key) }
func (s store) Float(key string) float64             { return stored[float64](s, key) }
func (s store) Bool(key string) bool                 { return stored[bool](s, key) }
func (s store) StringList(key string) []string       { return stored[[]string](s, key) }
func (s store) SetString(key, v string)              { s[key] = v }
func (s store) SetFloat(key string, v float64)       { s[key] = v }
func (s store) SetBool(key string, v bool)           { s[key] = v }
func (s store) SetStringList(key string, v []string) { s[key] = v }
