package fit

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/mle"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

// guessed returns the values that the user has given to parameters.
func guessed(s lab.State) map[string]float64 {
	values := map[string]float64{}
	for _, entry := range guesses.Get(s) {
		sign := strings.LastIndexByte(entry, '=')
		value, err := strconv.ParseFloat(strings.TrimSpace(entry[sign+1:]), 64)
		if err == nil && sign > 0 && !math.IsNaN(value) && !math.IsInf(value, 0) {
			values[strings.TrimSpace(entry[:sign])] = value
		}
	}
	return values
}

func entries(values map[string]float64) (list []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		list = append(list, name+"="+strconv.FormatFloat(values[name], 'g', -1, 64))
	}
	return list
}

// listValues writes values as the console program takes them.
func listValues(values map[string]float64) string { return strings.Join(entries(values), ", ") }

func withGuesses(s lab.State, moved map[string]float64) lab.State {
	values := guessed(s)
	maps.Copy(values, moved)
	return guesses.Set(s, entries(values)...)
}

// withoutGuess lets every parameter follow the fit again, but for those that are pinned.
func withoutGuess(s lab.State) lab.State {
	values, pinned := guessed(s), pins.Get(s)
	maps.DeleteFunc(values, func(name string, _ float64) bool { return !slices.Contains(pinned, name) })
	return guesses.Set(firstGuess.Set(s, 0), entries(values)...)
}

func unpinAll(s lab.State) lab.State { return pins.Set(s) }

// pinnedValues returns the model's parameters that are held, with their values.
func (v *view) pinnedValues() map[string]float64 {
	fixed, values, pinned := map[string]float64{}, guessed(v.State), pins.Get(v.State)
	for _, p := range v.Parameters() {
		if value, moved := values[p.Name]; moved && slices.Contains(pinned, p.Name) {
			fixed[p.Name] = value
		}
	}
	return fixed
}

// findGuess takes the fit's value for each parameter that the user has not moved.
func (v *view) findGuess() {
	values := guessed(v.State)
	v.guess = slices.Clone(v.best.fit.Theta)
	if first := firstGuess.Get(v.State); first != 0 && len(v.guess) > 0 {
		v.guess[0] = first
	}
	for k, p := range v.Parameters() {
		if value, moved := values[p.Name]; moved {
			v.guess[k] = value
		}
	}
	v.guessDiffers = !slices.Equal(v.guess, v.best.fit.Theta)
	key := problem{model: v.bound, fixed: listValues(v.named(v.guess))}
	v.guessLogL = lab.Memo(v.Run, "log L of the guess", key, func() float64 { return v.Value(v.guess) })
}

// named returns a point's values by name.
func (b *bound) named(theta []float64) map[string]float64 {
	values := map[string]float64{}
	for k, p := range b.Parameters() {
		values[p.Name] = theta[k]
	}
	return values
}

// span returns the range of a quantity's slider and axis. Along a ridge it is wide enough to show how that bends.
func span(fit *mle.Fit, name string) (low, high float64) {
	low, high = fit.Span(name)
	k, parameters := slices.Index(fit.Likelihood().Names(), name), fit.Likelihood().Parameters()
	if e := fit.Estimates[k]; e.Finding == mle.OnRidge && k < len(parameters) {
		reach := 0.7 * math.Abs(e.Value)
		low = max(min(low, e.Value-reach), parameters[k].Lower)
		high = min(max(high, e.Value+reach), parameters[k].Upper)
	}
	return low, high
}

// dials returns a slider for each parameter. Their ranges are those of the fit with no pins,
// and so stand still while a pinned one is dragged.
func (v *view) dials() (controls []lab.Control) {
	for k, p := range v.Parameters() {
		dial := &lab.Dial{Name: p.Name, Value: v.guess[k], Least: p.Lower, Most: p.Upper}
		dial.Low, dial.High = span(v.free.fit, p.Name)
		_, dial.Pinned = v.fixed[p.Name]
		dial.Set = func(s lab.State, value float64) lab.State {
			return withGuesses(s, map[string]float64{p.Name: value})
		}
		dial.TogglePin = func(s lab.State) lab.State {
			if _, moved := guessed(s)[p.Name]; !moved {
				s = dial.Set(s, dial.Value)
			}
			return pins.Toggle(s, p.Name)
		}
		controls = append(controls, dial)
	}
	return controls
}
