package lab

import "slices"

// Choice picks one of a few values. The first is the default.
type Choice[T comparable] struct {
	Key, Label string
	Options    []Option[T]
	When       Condition
}

// Option is one value of a [Choice].
type Option[T comparable] struct {
	// Name stands for the value in saved files and lessons, and so never changes.
	Name  string
	Label string
	Value T
}

// Menu is a [Choice] of any type, as the window and the tests see it.
type Menu interface {
	Control
	// Describe returns the key, the label and the options.
	Describe() MenuInfo
	// Index returns the position of the chosen option, and Pick chooses by position.
	Index(s State) int
	Pick(s State, index int) State
}

// MenuInfo is what a [Menu] declares.
type MenuInfo struct {
	Key, Label string
	// Names and Labels have an entry for each option.
	Names, Labels []string
}

// Shown implements [Control].
func (c *Choice[T]) Shown(s State) bool { return c.When.holds(s) }

// Get returns the chosen value.
func (c *Choice[T]) Get(s State) T { return c.Options[c.Index(s)].Value }

// Set chooses a value, which must be among the options.
func (c *Choice[T]) Set(s State, value T) State {
	return c.Pick(s, slices.IndexFunc(c.Options, func(o Option[T]) bool { return o.Value == value }))
}

// Is returns the condition that the given value is chosen.
func (c *Choice[T]) Is(value T) Condition {
	return func(s State) bool { return c.Get(s) == value }
}

// Describe implements [Menu].
func (c *Choice[T]) Describe() MenuInfo {
	info := MenuInfo{Key: c.Key, Label: c.Label}
	for _, option := range c.Options {
		info.Names = append(info.Names, option.Name)
		info.Labels = append(info.Labels, option.Label)
	}
	return info
}

// Index implements [Menu].
func (c *Choice[T]) Index(s State) int { return max(c.find(s.Values[c.Key]), 0) }

// Pick implements [Menu].
func (c *Choice[T]) Pick(s State, index int) State { return s.with(c.Key, c.Options[index].Name) }

func (c *Choice[T]) key() string            { return c.Key }
func (c *Choice[T]) initial() any           { return c.Options[0].Name }
func (c *Choice[T]) accepts(value any) bool { return c.find(value) >= 0 }

func (c *Choice[T]) find(value any) int {
	name, isText := value.(string)
	return slices.IndexFunc(c.Options, func(o Option[T]) bool { return isText && o.Name == name })
}
