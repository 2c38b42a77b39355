package formula

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/likelihoodlab/likelihoodlab/assets"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const (
	// maxParts bounds the symbols and groups of a line, once its macros are expanded.
	maxParts = 6000
	// maxCalls bounds the depth of the script's calls, and so that of a line's groups.
	maxCalls = 20_000
	// textSize makes the small letters of the app's font as high as those of TeX's.
	textSize = 0.88
	// alignCommand marks the place where a line is aligned.
	alignCommand = "alignhere"
)

// mathJax is the running script of assets/mathjax. It can reach nothing outside itself, and
// serves one goroutine at a time.
type mathJax struct {
	runtime *goja.Runtime
	convert goja.Callable
}

func startMathJax() (*mathJax, error) {
	runtime := goja.New()
	runtime.SetParserOptions(parser.WithDisableSourceMaps)
	runtime.SetMaxCallStackSize(maxCalls)
	script, err := runtime.RunString(assets.MathJax + "\n;typesetter.start")
	if err != nil {
		return nil, err
	}
	start, _ := goja.AssertFunction(script)
	function, err := start(goja.Undefined(), runtime.ToValue(map[string]any{
		"marks":    append(slices.Sorted(maps.Keys(roles)), alignCommand),
		"maxParts": maxParts,
		"measure":  measure,
	}))
	if err != nil {
		return nil, err
	}
	convert, _ := goja.AssertFunction(function)
	return &mathJax{runtime, convert}, nil
}

// measure returns the width, height and depth of text in the app's font, in ems.
func measure(text string, bold bool) []float64 {
	width := 0.0
	for _, character := range text {
		width += float64(weight(bold).Glyph(character).Advance)
	}
	return []float64{textSize * width, 0.72, 0.2}
}

// answer is what the script says of a line: its picture, or the ID and the English text of a mistake.
type answer struct {
	SVG              element
	Mistake, Message string
}

// ask typesets a line. After an error the script has been stopped midway, and must not be used again.
func (m *mathJax) ask(tex string, limit time.Duration) (answer, error) {
	timer := time.AfterFunc(limit, func() { m.runtime.Interrupt(nil) })
	text, err := m.convert(goja.Undefined(), m.runtime.ToValue(tex))
	if !timer.Stop() {
		return answer{}, errTooSlow
	}
	if _, overflowed := errors.AsType[*goja.StackOverflowError](err); overflowed {
		return answer{}, errTooLarge
	}
	var said answer
	if err != nil || json.Unmarshal([]byte(text.String()), &said) != nil {
		return answer{}, i18n.NewError("formula.unreadable")
	}
	return said, nil
}
