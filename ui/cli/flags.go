package cli

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// flag declares a flag.
type flag struct {
	name, helpKey string
	fallback      string // the value if the flag is not given
	required      bool
	isSwitch      bool // it takes no value
}

// flagValues reads the values of flags. It keeps the first fault, so that a
// command reads all its flags and then checks once.
type flagValues struct {
	set      *pflag.FlagSet
	declared []flag
	err      error
}

func (v *flagValues) refuse(key string, args ...any) {
	if v.err == nil {
		v.err = i18n.NewError(key, args...)
	}
}

func (v *flagValues) given(name string) bool { return v.set.Changed(name) }

// on reports whether a switch is on.
func (v *flagValues) on(name string) bool {
	on, _ := v.set.GetBool(name)
	return on
}

// all returns a value for each time that the flag is given.
func (v *flagValues) all(name string) []string {
	if v.given(name) {
		return v.set.Lookup(name).Value.(pflag.SliceValue).GetSlice()
	}
	declared := v.declared[slices.IndexFunc(v.declared, func(f flag) bool { return f.name == name })]
	if declared.required {
		v.refuse("cli.flag_missing", "flag", "--"+name)
	}
	return []string{declared.fallback}
}

func (v *flagValues) text(name string) string {
	values := v.all(name)
	if len(values) > 1 {
		v.refuse("cli.flag_twice", "flag", "--"+name)
	}
	return values[0]
}

func (v *flagValues) whole(name string, low, high int) int {
	text := v.text(name)
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < low || n > high {
		v.refuse("cli.not_whole", "flag", "--"+name, "value", text, "low", low, "high", high)
	}
	return n
}

// numbers reads the given count of finite numbers, with commas between them, that
// all lie in a domain.
func (v *flagValues) numbers(name string, count int, domain string, allowed func(float64) bool) []float64 {
	text := v.text(name)
	parts, values := strings.Split(text, ","), make([]float64, count)
	ok := len(parts) == count
	for i := 0; ok && i < count; i++ {
		x, err := strconv.ParseFloat(strings.TrimSpace(parts[i]), 64)
		values[i], ok = x, err == nil && !math.IsInf(x, 0) && allowed(x)
	}
	if !ok {
		v.refuse("cli.not_numbers", "flag", "--"+name, "value", text, "count", count, "domain", domain)
	}
	return values
}

func (v *flagValues) ridge() float64 {
	return v.numbers("ridge", 1, "[0, ∞)", func(x float64) bool { return x >= 0 })[0]
}

func (v *flagValues) level() float64 {
	return v.numbers("level", 1, "(0, 1)", func(x float64) bool { return x > 0 && x < 1 })[0]
}

func (v *flagValues) seed() uint64 {
	seed, err := strconv.ParseUint(v.text("seed"), 10, 64)
	if err != nil {
		v.whole("seed", 0, math.MaxInt) // refuses it
	}
	return seed
}

// choice returns the index of the flag's value among the choices.
func (v *flagValues) choice(name string, choices ...string) int {
	text := v.text(name)
	index := slices.Index(choices, strings.ToLower(strings.TrimSpace(text)))
	if index < 0 {
		v.refuse("cli.not_choice", "flag", "--"+name, "value", text, "choices", strings.Join(choices, ", "))
	}
	return max(index, 0)
}

// character reads a flag whose value is a character or its name. It returns 0 if
// the flag is not given.
func (v *flagValues) character(name string, characters []rune, names ...string) rune {
	if !v.given(name) {
		return 0
	}
	typed := []rune(strings.ReplaceAll(v.text(name), `\t`, "\t"))
	if len(typed) == 1 && slices.Contains(characters, typed[0]) {
		return typed[0]
	}
	return characters[v.choice(name, names...)]
}
