package formula

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
)

// These bound a line, in thousandths of an em, so that nothing huge is ever drawn.
const (
	maxWidth  = 20_000 * em
	maxHeight = 200 * em
	maxSize   = 8
	// strokeWidth is that of the lines of frames and tables.
	strokeWidth = 60
)

// element is a part of MathJax's SVG picture of a line.
type element struct {
	Kind, Value string
	Attributes  map[string]any
	Children    []element
}

func (e element) attribute(name string) string {
	switch value := e.Attributes[name].(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

func (e element) class() string { return strings.TrimSpace(e.attribute("class")) }

// length returns an attribute's number, or 0.
func (e element) length(name string) vg.Length {
	value, _ := strconv.ParseFloat(e.attribute(name), 64)
	return vg.Length(value)
}

func (e element) viewBox() (box vg.Rectangle, found bool) {
	values := numbers(e.attribute("viewBox"))
	if len(values) != 4 {
		return box, false
	}
	corner := vg.Point{X: values[0], Y: values[1]}
	return vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: values[2], Y: values[3]})}, true
}

func numbers(list string) (values []vg.Length) {
	for field := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		value, _ := strconv.ParseFloat(field, 64)
		values = append(values, vg.Length(value))
	}
	return values
}

// frame is what an element inherits from those around it.
type frame struct {
	origin       vg.Point
	size         vg.Length
	role, number string
	bold         bool
	// stacked means within a fraction, a script, a root or a table, where a line cannot wrap.
	stacked bool
	// clip, if set, cuts off a stretched piece of a bracket or an arrow, in the frame's own units.
	clip *vg.Rectangle
}

// place returns where a point of the frame is on the line. The conversions prevent
// fused arithmetic, with which some processors would round otherwise.
func (f frame) place(x, y vg.Length) vg.Point {
	return vg.Point{X: f.origin.X + vg.Length(x*f.size), Y: f.origin.Y + vg.Length(y*f.size)}
}

// mark returns a mark at a point of the frame.
func (f frame) mark(x, y vg.Length) mark {
	at := f.place(x, y)
	return mark{Role: f.role, X: whole(at.X), Y: whole(at.Y), Size: whole(f.size*em) / em}
}

func whole(length vg.Length) vg.Length { return vg.Length(math.Round(float64(length))) }

var (
	transformStep = regexp.MustCompile(`(\w+)\(([^)]*)\)`)
	// levelNodes are the kinds of MathML node whose children stand side by side.
	levelNodes = []string{"", "math", "mrow", "mstyle", "TeXAtom", "mo"}
)

// enter returns the frame inside a group.
func (f frame) enter(group element) (frame, error) {
	for _, step := range transformStep.FindAllStringSubmatch(group.attribute("transform"), -1) {
		values := numbers(step[2])
		switch {
		case step[1] == "translate" && len(values) > 0:
			f.origin = f.place(values[0], append(values, 0)[1])
		case step[1] == "scale" && len(values) == 1:
			f.size *= values[0]
		default:
			return f, errUndrawable
		}
	}
	if _, isRole := roles[group.class()]; isRole {
		f.role = group.class()
	}
	f.number = cmp.Or(group.attribute("data-number"), f.number)
	f.bold = f.bold || strings.Contains(group.attribute("style"), "font-weight: bold")
	f.stacked = f.stacked || !slices.Contains(levelNodes, group.attribute("data-mml-node"))
	return f, nil
}

// readLine flattens a picture into marks.
func readLine(svg element) (line, error) {
	box, found := svg.viewBox()
	if !found || len(svg.Children) != 1 {
		return line{}, errUndrawable
	}
	l := line{Width: whole(box.Size().X), Above: whole(-box.Min.Y), Below: whole(box.Max.Y)}
	// The outermost group only turns the picture upside down.
	if err := l.addAll(svg.Children[0].Children, frame{size: 1}); err != nil {
		return line{}, err
	}
	if !l.withinLimits() {
		return line{}, errTooLarge
	}
	slices.SortStableFunc(l.Marks, func(a, b mark) int { return cmp.Compare(a.X, b.X) })
	return l, nil
}

// withinLimits is false for NaN too.
func (l *line) withinLimits() bool {
	within := func(x, y vg.Length) bool { return max(x, -x) <= maxWidth && max(y, -y) <= maxHeight }
	for _, m := range l.Marks {
		if !within(m.X, m.Y) || !within(m.Width, m.Height) || m.Size > maxSize {
			return false
		}
	}
	return within(l.Width, l.Above) && within(l.Width, l.Below)
}

func (l *line) addAll(elements []element, f frame) error {
	for _, e := range elements {
		if err := l.add(e, f); err != nil {
			return err
		}
	}
	return nil
}

func (l *line) add(e element, f frame) error {
	switch e.Kind {
	case "g":
		inner, err := f.enter(e)
		if err != nil {
			return err
		}
		if e.class() == alignCommand {
			l.Align = new(whole(inner.origin.X))
		}
		return l.addAll(e.Children, inner)
	case "svg":
		box, found := e.viewBox()
		if !found {
			return errUndrawable
		}
		f.origin = f.place(e.length("x")-box.Min.X, e.length("y")-box.Min.Y)
		f.clip = &box
		return l.addAll(e.Children, f)
	case "path":
		return l.addGlyph(e, f)
	case "text":
		return l.addText(e, f)
	case "rect":
		l.addRectangle(e, f)
		return nil
	case "line":
		return l.addStroke(e, f)
	}
	return errUndrawable
}

// wrapSigns are those with which the rest of a wrapped line may begin.
var wrapSigns = []string{"+", "−", "="}

func (l *line) addGlyph(path element, f frame) error {
	if f.clip != nil {
		return l.addStretched(path, f)
	}
	f, err := f.enter(path)
	if err != nil {
		return err
	}
	m := f.mark(0, 0)
	switch {
	case f.number != "":
		m.Number = f.number
	case path.attribute("d") == "":
		return nil // a space
	default:
		m.Character, m.Shape = character(path), path.attribute("d")
		m.Wraps = !f.stacked && slices.Contains(wrapSigns, m.Character)
	}
	err = m.findOutline()
	l.Marks = append(l.Marks, m)
	return err
}

func character(path element) string {
	code, _ := strconv.ParseInt(path.attribute("data-c"), 16, 32)
	return string(rune(code))
}

// addStretched adds the straight piece of a bracket or an arrow. For such a piece, moving
// each point into the clip is the same as cutting it off there.
func (l *line) addStretched(path element, f frame) error {
	step := transformStep.FindStringSubmatch(path.attribute("transform"))
	if step == nil || step[1] != "scale" || len(numbers(step[2])) != 2 {
		return errUndrawable
	}
	if size := f.clip.Size(); max(size.X, size.Y) > maxHeight {
		return errTooLarge
	}
	plain, err := parseOutline(path.attribute("d"))
	if err != nil {
		return err
	}
	stretch := numbers(step[2])
	m := f.mark(f.clip.Min.X, f.clip.Min.Y)
	m.Character = character(path)
	m.Shape = movedShape(*plain, func(p vg.Point) vg.Point {
		p.X = min(max(p.X*stretch[0], f.clip.Min.X), f.clip.Max.X)
		p.Y = min(max(p.Y*stretch[1], f.clip.Min.Y), f.clip.Max.Y)
		return p.Sub(f.clip.Min)
	})
	m.outline, err = parseOutline(m.Shape)
	l.Marks = append(l.Marks, m)
	return err
}

// addText adds characters in the app's font.
func (l *line) addText(text element, f frame) error {
	// MathJax turns text the right way up before anything else, and marks are that way already.
	transform := strings.ReplaceAll(text.attribute("transform"), "scale(1,-1)", "")
	f, err := f.enter(element{Attributes: map[string]any{"transform": transform}})
	if err != nil || len(text.Children) == 0 {
		return err
	}
	f.size *= textSize
	bold := f.bold || text.attribute("font-weight") == "bold"
	var x vg.Length
	for _, character := range text.Children[0].Value {
		glyph := weight(bold).Glyph(character)
		m := f.mark(x, 0)
		m.Character, m.Bold, m.outline = string(character), bold, &glyph.Outline
		if len(glyph.Outline) > 0 {
			l.Marks = append(l.Marks, m)
		}
		x += vg.Length(glyph.Advance * em)
	}
	return nil
}

// addRectangle adds a rule, or the four sides of a frame.
func (l *line) addRectangle(e element, f frame) {
	x, y, width, height := e.length("x"), e.length("y"), e.length("width"), e.length("height")
	if e.attribute("fill") != "none" && e.Attributes["data-frame"] == nil {
		l.addRule(f, x, y, width, height)
		return
	}
	x, y = x-strokeWidth/2, y-strokeWidth/2
	l.addRule(f, x, y, width+strokeWidth, strokeWidth)
	l.addRule(f, x, y+height, width+strokeWidth, strokeWidth)
	l.addRule(f, x, y, strokeWidth, height)
	l.addRule(f, x+width, y, strokeWidth, height)
}

// addStroke adds a line of a table.
func (l *line) addStroke(e element, f frame) error {
	x1, y1, x2, y2 := e.length("x1"), e.length("y1"), e.length("x2"), e.length("y2")
	switch {
	case y1 == y2:
		l.addRule(f, min(x1, x2), y1-strokeWidth/2, max(x1-x2, x2-x1), strokeWidth)
	case x1 == x2:
		l.addRule(f, x1-strokeWidth/2, min(y1, y2), strokeWidth, max(y1-y2, y2-y1))
	default:
		return errUndrawable
	}
	return nil
}

func (l *line) addRule(f frame, x, y, width, height vg.Length) {
	m := f.mark(x, y)
	m.Width, m.Height = whole(width*f.size), whole(height*f.size)
	if m.Width > 0 && m.Height > 0 {
		l.Marks = append(l.Marks, m)
	}
}
