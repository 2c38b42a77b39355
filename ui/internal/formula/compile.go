package formula

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// section is one formula of a file of TeX.
type section struct {
	name string
	// condition, if given, is that without which the numbers have no value.
	condition string
	lines     []string
}

func sections(source string) (all []section) {
	for text := range strings.Lines(source) {
		text = strings.TrimSpace(text)
		heading, isHeading := strings.CutPrefix(text, "%%")
		switch {
		case isHeading:
			name, condition, _ := strings.Cut(strings.TrimSpace(heading), " if ")
			all = append(all, section{name: name, condition: condition})
		case len(all) > 0 && !strings.HasPrefix(text, "%"):
			last := &all[len(all)-1]
			last.lines = append(last.lines, text)
		}
	}
	return all
}

// Compile typesets a file of named formulas, and returns the JSON that [Named] reads.
func Compile(ctx context.Context, source string) ([]byte, error) {
	file := compiled{Formulas: map[string]Formula{}, Shapes: map[string]string{}}
	for _, s := range sections(source) {
		f, err := Typeset(ctx, s.lines...)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		// The marks are shared with the typesetter's cache.
		for _, block := range f {
			for i := range block {
				block[i].Marks = slices.Clone(block[i].Marks)
			}
		}
		for m := range f.marks {
			if m.Shape != "" {
				m.Shape = file.nameShape(m.Character, m.Shape)
			}
			if m.Number != "" && s.condition != "" {
				m.Number += " if " + s.condition
			}
		}
		file.Formulas[s.name] = f
	}
	formulas, err := listing(file.Formulas)
	if err != nil {
		return nil, err
	}
	shapes, err := listing(file.Shapes)
	return fmt.Appendf(nil, "{\n\"Formulas\": %s,\n\"Shapes\": %s\n}\n", formulas, shapes), err
}

// nameShape keeps an outline and returns its name. One character can have several sizes.
func (c compiled) nameShape(character, shape string) string {
	name := character
	for c.Shapes[name] != "" && c.Shapes[name] != shape {
		name += "+"
	}
	c.Shapes[name] = shape
	return name
}

// listing writes a JSON object with one entry a line, so that a change shows well in a diff.
func listing[T any](entries map[string]T) ([]byte, error) {
	var lines [][]byte
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		object, err := json.Marshal(map[string]T{key: entries[key]})
		if err != nil {
			return nil, err
		}
		lines = append(lines, object[1:len(object)-1])
	}
	return fmt.Appendf(nil, "{\n%s\n}", bytes.Join(lines, []byte(",\n"))), nil
}
