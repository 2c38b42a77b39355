package labtest

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"testing"
	"unicode"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typeface"
)

var notANumber = regexp.MustCompile(`NaN|[+−-]?Inf\b|<no value>|%!`)

// CheckScene fails if a scene shows NaN or a missing glyph, names an unknown gesture, or
// comes from a state that could not be saved and opened again.
func CheckScene(t *testing.T, e *lab.Experiment, s lab.State, scene lab.Scene) {
	t.Helper()
	if _, err := e.Restore(e.Changes(s)); err != nil {
		t.Errorf("the state would not open again: %v", err)
	}
	if s.Data != nil && s.Data.Problem != nil {
		if !scene.Notice.Warning || len(scene.Readouts)+len(scene.Facts) > 0 {
			t.Error("a table that cannot be used needs a warning, and no numbers")
		}
		return
	}
	if len(scene.Figures) == 0 || len(scene.Readouts) == 0 || scene.Notice.Text == "" {
		t.Error("a scene needs figures, read-outs and a notice")
	}
	checkDeclared(t, e, scene)
	for _, f := range scene.Figures {
		for _, target := range Targets(f) {
			if e.Gestures[target.Gesture] == nil {
				t.Errorf("gesture %q has no meaning", target.Gesture)
			}
		}
	}
	for _, text := range Texts(scene) {
		if notANumber.MatchString(text) {
			t.Errorf("on screen: %q", text)
		}
		for _, r := range text {
			if !unicode.IsControl(r) && typeface.Regular.Glyph(r).Missing {
				t.Errorf("the font lacks %q of %q", r, text)
			}
		}
	}
	if scene.PerRow != nil && s.Data.Rows() < 1000 {
		for _, column := range scene.PerRow() {
			if rows := max(len(column.Numbers), len(column.Text)); rows != s.Data.Rows() {
				t.Errorf("the result %q has %d rows for %d of data", column.Name, rows, s.Data.Rows())
			}
		}
	}
	for _, sheet := range []func() []table.Column{scene.Terms, scene.Trace, scene.Data} {
		if sheet != nil && (s.Data == nil || s.Data.Rows() < 1000) {
			if err := table.WriteCSV(io.Discard, sheet()); err != nil {
				t.Error(err)
			}
		}
	}
}

// Texts gathers what a scene writes, including what it would show on hover.
func Texts(scene lab.Scene) []string {
	texts := []string{scene.Summary()}
	if scene.Steps != nil {
		texts = append(texts, scene.Steps.Caption)
	}
	if scene.Estimates != nil {
		texts = append(texts, scene.Estimates.Note)
		for _, estimate := range scene.Estimates.Rows {
			texts = append(texts, estimate.Name, fmt.Sprint(estimate.Value))
		}
	}
	panels := render.LayOut(scene.Figures, render.Viewport{Width: 700, Height: 500, Scale: 1})
	for i, f := range scene.Figures {
		texts = append(texts, f.Title, f.Hint, f.Message, f.Prose, f.X.Label, f.Y.Label)
		for _, key := range f.Legend {
			texts = append(texts, key.Name)
		}
		for _, tick := range slices.Concat(f.X.Ticks, f.Y.Ticks) {
			texts = append(texts, tick.Label)
		}
		for _, layer := range f.Layers {
			if label, ok := layer.(figure.Label); ok {
				texts = append(texts, label.Text)
			}
		}
		plot := panels[i].Plot
		spots := []vg.Point{plot.Min, plot.Max, plot.Min.Add(plot.Size().Scale(0.5))}
		for _, target := range Targets(f) {
			spots = append(spots, panels[i].Position(target.X, target.Y))
		}
		for _, spot := range spots {
			target, _ := render.Hit(panels, spot)
			texts = append(texts, target.Name)
		}
		if f.Table != nil {
			texts = slices.Concat(texts, f.Table.Header, f.Table.Footer)
			for cell := range min(f.Table.Rows, 5) * len(f.Table.Header) {
				texts = append(texts, f.Table.Cell(cell/len(f.Table.Header), cell%len(f.Table.Header)))
			}
		}
	}
	return texts
}
