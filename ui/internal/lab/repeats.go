package lab

import "time"

// Repeats is the number of repeats that the player of a simulation runs over. Each
// step of the player is one repeat, and [DrawRepeats] lengthens the run when it must.
var Repeats = &Slider{Key: "repeats", Min: 1, Max: 100_000, Default: 1000, Whole: true, When: Never}

// DrawRepeats and RestartRepeats are the buttons of a simulation.
var (
	DrawRepeats = Buttons{
		{Name: "add_1", Label: "repeats.add_1", Do: drawRepeats(1)},
		{Name: "add_100", Label: "repeats.add_100", Do: drawRepeats(100)},
		{Name: "add_10000", Label: "repeats.add_10000", Do: drawRepeats(10_000)},
	}
	RestartRepeats = Buttons{
		{Name: "clear", Label: "repeats.clear", Do: clearRepeats},
		NewSample(nil),
	}
)

// Repeated returns the number of repeats drawn so far.
func Repeated(s State) int { return s.Moment(Repeats.Int(s)).To }

func clearRepeats(s State) State { return Repeats.Set(s, Repeats.Default).AtStep(0) }

func drawRepeats(more int) func(State) State {
	return func(s State) State {
		total := min(float64(Repeated(s)+more), Repeats.Max)
		return Repeats.Set(s, max(total, Repeats.Get(s))).AtStep(total)
	}
}

// RepeatSteps returns the player of a simulation.
func RepeatSteps(r *Run) *Steps {
	caption := r.Say("repeats.drawn", "count", Repeated(r.State))
	return &Steps{Last: Repeats.Int(r.State), Caption: caption, Pace: 400 * time.Millisecond}
}
