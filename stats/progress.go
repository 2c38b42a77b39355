package stats

// Progress says how far a search over many starts has come.
type Progress struct {
	// Starts is the number of starts tried so far, out of PlannedStarts.
	Starts, PlannedStarts int
	// Steps is the number of steps taken so far, from all the starts together.
	Steps int
}
