package labtest

import (
	"errors"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// RandomChange returns the state after one thing that a user might do to the scene,
// chosen from the experiment's own declarations and with a liking for extremes.
func RandomChange(e *lab.Experiment, s lab.State, scene lab.Scene, random *rand.Rand) lab.State {
	switch n := random.IntN(40); {
	case n == 0:
		return e.Reset(s)
	case n == 1:
		preset, _ := e.Apply(e.Opening(), oneOf(random, e.Presets).Set)
		return preset
	case n < 6 && scene.Steps != nil:
		return e.Change(s, s.AtStep(math.Round(4*share(random)*float64(scene.Steps.Last))/4))
	case n < 20 && len(scene.Figures) > 0: // a lesson's step may hide them all
		return randomGesture(e, s, &scene, random)
	}
	for {
		control := oneOf(random, e.RowsWith(s, &scene))
		_, isHeading := control.(lab.Heading)
		_, isInput := control.(*lab.Input)
		if isInput && random.IntN(2) == 0 {
			return useRandomTable(e, s, random)
		}
		if control.Shown(s) && !isHeading {
			return e.Change(s, randomUse(control, s, scene, random))
		}
	}
}

func oneOf[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// share returns a number from 0 to 1 that is often at an end.
func share(random *rand.Rand) float64 { return min(max(1.4*random.Float64()-0.2, 0), 1) }

func randomUse(control lab.Control, s lab.State, scene lab.Scene, random *rand.Rand) lab.State {
	switch c := control.(type) {
	case *lab.Slider:
		moved := c.Move(s, share(random))
		// Simulated data of the greatest size are slow, so they come up seldom.
		if c.Scale == lab.Count && s.Data != nil && c.Get(moved) > 3000 && random.IntN(100) > 0 {
			return c.Move(s, 0.5*random.Float64())
		}
		if c.Span != nil && random.IntN(8) == 0 {
			low, high := c.Limits(s)
			return c.Set(s, oneOf(random, []float64{low, high, 0}))
		}
		return moved
	case lab.Menu:
		return c.Pick(s, random.IntN(len(c.Describe().Names)))
	case *lab.Switch:
		return c.Set(s, !c.Get(s))
	case *lab.Text:
		texts := []string{"", " \n", "a", "a a a\na b", "고양이가 밥을 먹는다", "<b>& =1+1", c.Default}
		if c.Code {
			return c.Set(s, randomCode(c.Get(s), c.Examples, random))
		}
		return c.Set(s, oneOf(random, texts))
	case *lab.List:
		return c.Pick(s, random.IntN(len(c.Options)))
	case *lab.Ticks:
		if len(c.Options) > 0 {
			return c.Toggle(s, random.IntN(len(c.Options)))
		}
	case *lab.Dial:
		if random.IntN(4) == 0 {
			return c.TogglePin(s)
		}
		return c.Move(s, share(random))
	case lab.Buttons:
		if button := oneOf(random, c); button.Shown(s) && scene.Action(button) != nil {
			return scene.Action(button)(s)
		}
	case *lab.Input:
		return c.Choose(s, oneOf(random, c.Sources))
	}
	return s
}

// randomCode returns a model as it is in the middle of typing, or with one word for another.
func randomCode(text string, examples []string, random *rand.Rand) string {
	words := regexp.MustCompile(`[\pL_][\pL\d_]*`)
	own, others := words.FindAllString(text, -1), words.FindAllString(oneOf(random, examples), -1)
	switch n := random.IntN(5); {
	case len(own) == 0 || n == 0:
		return oneOf(random, examples)
	case n == 1:
		return strings.ToValidUTF8(text[:random.IntN(len(text))], "")
	case n == 2:
		others = append([]string{"0", "1", "-1"}, own...)
	}
	return strings.Replace(text, oneOf(random, own), oneOf(random, others), 1)
}

// useRandomTable gives the experiment a few rows, often tied or constant, in odd units.
func useRandomTable(e *lab.Experiment, s lab.State, random *rand.Rand) lab.State {
	in, rows := e.Input(), oneOf(random, []int{1, 2, 3, 5, 17, 40})
	roles := lab.Roles{Classes: lab.NoColumn, Counts: lab.NoColumn}
	var columns []table.Column
	for _, slot := range in.Slots {
		switch {
		case slot.Optional && random.IntN(2) == 0:
		case slot.Classes:
			roles.Classes = len(columns)
			columns = append(columns, randomLabels(rows, in.MaxClasses, random))
		default:
			roles.Numbers = append(roles.Numbers, len(columns))
			columns = append(columns, randomNumbers(rows, random))
		}
	}
	if in.Whole {
		columns = []table.Column{
			randomNumbers(rows, random),
			randomNumbers(rows, random),
			randomLabels(rows, 3, random),
		}
		columns[1].Name = "body mass (g)"
	}
	t := lab.NewTable(table.New("random.csv", columns...))
	if _, err := in.Take(t, roles); err != nil {
		return s
	}
	return e.UseTable(s, t, roles)
}

func randomLabels(rows, mostClasses int, random *rand.Rand) table.Column {
	classes := []string{"a", "b", "c", "d", "e"}[:1+random.IntN(min(mostClasses, 5))]
	column := table.Column{Name: "label"}
	for range rows {
		column.Text = append(column.Text, oneOf(random, classes))
	}
	return column
}

func randomNumbers(rows int, random *rand.Rand) table.Column {
	unit, offset := oneOf(random, []float64{1, 1, 1e-40, 1e40}), oneOf(random, []float64{0, 0, 1e9})
	levels := oneOf(random, []int{1, 2, 1000})
	column := table.Column{Name: "값"}
	for range rows {
		column.Numbers = append(column.Numbers, unit*(offset+float64(random.IntN(levels))))
	}
	return column
}

func randomGesture(e *lab.Experiment, s lab.State, scene *lab.Scene, random *rand.Rand) lab.State {
	f := oneOf(random, scene.Figures)
	targets := Targets(f)
	if len(targets) == 0 {
		return s
	}
	target, x, y := oneOf(random, targets), f.X.Usable(), f.Y.Usable()
	if f.Table != nil {
		target.Index = random.IntN(max(f.Table.Rows, 1))
	}
	reach := oneOf(random, []float64{0.03, 0.03, 0.03, 2})
	pointer := lab.Pointer{
		X: x.At(share(random)), Y: y.At(share(random)), Index: target.Index,
		ReachX: reach * (x.Max - x.Min), ReachY: reach * (y.Max - y.Min),
	}
	next, err := e.GestureIn(scene, s, target.Gesture, pointer)
	if errors.Is(err, lab.ErrLocked) {
		next, _ = e.GestureIn(scene, s.WithData(s.Data.WithLock(false)), target.Gesture, pointer)
	}
	return next
}

// Targets lists a figure's handles, the last of each set of points that can be dragged,
// and the gestures on its background.
func Targets(f figure.Figure) []figure.Handle {
	targets := append([]figure.Handle{}, f.Handles...)
	for _, layer := range f.Layers {
		if points, ok := layer.(figure.Points); ok && points.Drag != "" && len(points.X) > 0 {
			last := len(points.X) - 1
			point := figure.Handle{Gesture: points.Drag, Index: last, X: points.X[last], Y: points.Y[last]}
			targets = append(targets, point)
		}
	}
	for _, gesture := range []figure.Gesture{f.Tap, f.Paint, f.Erase} {
		if gesture != "" {
			targets = append(targets, figure.Handle{Gesture: gesture})
		}
	}
	return targets
}
