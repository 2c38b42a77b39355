// Package lab defines what an experiment is. An experiment declares its controls and
// gestures, and turns a [State] into a [Scene]:
//
//	input event → State → results from stats → Scene → pixels or a file
//
// The experiments themselves are in the subpackages, each at the path of its ID.
package lab

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
)

// State is all that an experiment shows, as a value that can be saved. It is never
// changed in place: a control's Set returns a new one, which shares what is the same.
type State struct {
	// Values holds a float64, bool, string or []float64 for the key of each control.
	Values map[string]any
	// Seed decides everything random.
	Seed uint32
	// Step is the player's position. It is fractional while a step is animated, and
	// may lie beyond the last step.
	Step float64
	// Data is nil unless the experiment has an [Input].
	Data *Data
	View View
}

// End is the Step that follows the last step, however many there are.
const End = math.MaxInt32

// Random returns a generator that depends only on the seed and the stream's number.
func (s State) Random(stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(s.Seed)*0x9E3779B97F4A7C15, stream))
}

// Reseeded returns the state with the next seed.
func (s State) Reseeded() State {
	s.Seed++
	return s
}

// AtStep returns the state with the player at the given position.
func (s State) AtStep(step float64) State {
	s.Step = step
	return s
}

// WithData returns the state with edited data.
func (s State) WithData(data *Data) State {
	s.Data = data
	return s
}

// Same reports whether two states are equal, taking data as equal only if shared.
func (s State) Same(other State) bool {
	return s.Seed == other.Seed && s.Step == other.Step && s.Data == other.Data &&
		reflect.DeepEqual(s.Values, other.Values) && s.View.Same(other.View)
}

func (s State) with(key string, value any) State {
	s.Values = maps.Clone(s.Values)
	s.Values[key] = value
	return s
}

// Moment is a position of the player among the steps of a trace.
type Moment struct {
	// Marks are drawn a Share of the way from step From to step To, the next one.
	// Numbers are those of step To, so that they always belong to a real step.
	From, To int
	Share    float64
}

// Moment returns the player's position in a trace whose last step is given.
func (s State) Moment(last int) Moment {
	whole, share := math.Modf(min(s.Step, float64(last)))
	if share == 0 {
		return Moment{From: int(whole), To: int(whole), Share: 1}
	}
	return Moment{From: int(whole), To: int(whole) + 1, Share: share}
}
