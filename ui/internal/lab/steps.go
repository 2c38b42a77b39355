package lab

import "time"

const (
	usualPace = 600 * time.Millisecond
	// Play takes the first steps one by one, and later ones an eighth of the way so far at a time.
	leisurelySteps = 16
	hurriedPace    = 250 * time.Millisecond
)

// Stride returns how many steps Play takes at once from a step, and how long it takes over them.
func (s Steps) Stride(from int) (steps int, pace time.Duration) {
	pace = s.Pace
	if pace == 0 {
		pace = usualPace
	}
	if from < leisurelySteps {
		return 1, pace
	}
	return from / 8, min(pace, hurriedPace)
}
