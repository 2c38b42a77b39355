package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// report gathers a result in both its forms: the keys of a JSON object, and a
// summary made of a title, labelled values, tables and notes.
type report struct {
	lang   i18n.Language
	fields []field
	title  string
	values [][]string
	tables [][][]string
	notes  []string
}

type field struct {
	key   string
	value any
}

// object is a JSON object whose keys keep their order.
type object []field

func (o object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, f := range o {
		pair, err := json.Marshal(map[string]any{f.key: nullable(f.value)})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, pair[1:len(pair)-1]...)
	}
	return append(out, '}'), nil
}

// undefined stands for a number that does not exist.
var undefined = math.NaN()

// set adds a key to the JSON object only.
func (r *report) set(key string, value any) { r.fields = append(r.fields, field{key, value}) }

// show adds a value to both forms. A []float64 is an interval.
func (r *report) show(key, labelKey string, value any) {
	r.set(key, value)
	var text string
	switch v := value.(type) {
	case int:
		text = i18n.Count(v)
	case float64:
		text = figure(v)
	case []float64:
		text = "[" + strings.Join(figures(v), ", ") + "]"
	case []string:
		text = strings.Join(v, ", ")
	}
	r.values = append(r.values, []string{r.lang.Say(labelKey), text})
}

func (r *report) note(key string) { r.notes = append(r.notes, r.lang.Say(key)) }

// figure writes a number with a plain minus sign, so that it can be pasted into a program.
func figure(x float64) string { return i18n.Plain(i18n.Digits(x, 7)) }

func figures(values []float64) []string { return mapped(values, figure) }

func mapped[From, To any](values []From, f func(From) To) []To {
	var out []To
	for _, v := range values {
		out = append(out, f(v))
	}
	return out
}

// nullable replaces the numbers that JSON cannot hold with null.
func nullable(value any) any {
	switch v := value.(type) {
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
		return v + 0 // −0 becomes 0
	case []float64:
		return mapped(v, func(x float64) any { return nullable(x) })
	case [][]float64:
		return mapped(v, func(row []float64) any { return nullable(row) })
	case [][][]float64:
		return mapped(v, func(matrix [][]float64) any { return nullable(matrix) })
	}
	return value
}

// writeJSON writes one object, with a line for each key.
func (r *report) writeJSON(w io.Writer) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	before := "{"
	for _, f := range r.fields {
		fmt.Fprintf(&out, "%s\n  %q: ", before, f.key)
		if err := encoder.Encode(nullable(f.value)); err != nil {
			return err
		}
		out.Truncate(out.Len() - 1) // the encoder's line end
		before = ","
	}
	out.WriteString("\n}\n")
	_, err := out.WriteTo(w)
	return err
}

// columnWidths does not follow the locale, so that the output is the same everywhere.
var columnWidths = &runewidth.Condition{StrictEmojiNeutral: true}

func (r *report) writeSummary(w io.Writer) error {
	blocks := []string{printable(r.title) + "\n"}
	for _, rows := range r.tables {
		blocks = append(blocks, aligned(rows, columnWidths.FillLeft))
	}
	blocks = append(blocks, aligned(r.values, func(cell string, _ int) string { return cell }))
	for _, note := range r.notes {
		blocks = append(blocks, printable(note)+"\n")
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// aligned lays out rows of equal length. pad brings each cell but the first to its column's width.
func aligned(rows [][]string, pad func(cell string, width int) string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columnWidths.StringWidth(printable(cell)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		out.WriteString("  " + columnWidths.FillRight(printable(row[0]), widths[0]))
		for i := 1; i < len(row); i++ {
			out.WriteString("  " + pad(printable(row[i]), widths[i]))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// printable keeps a user's text from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
