package lesson

import (
	"encoding/json"
	"slices"
)

// Progress is how far the learner has come in each lesson, by the ID of its experiment.
type Progress map[string]Place

// Place is the progress in one lesson. Steps count from 0.
type Place struct {
	// Step is the one last shown, and Reached the furthest.
	Step    int `json:"step"`
	Reached int `json:"reached"`
	// Done lists the steps whose question was answered rightly or whose goal was met.
	Done []int `json:"done,omitempty"`
}

// ReadProgress is the inverse of [Progress.String]. Text that it cannot read gives no progress.
func ReadProgress(text string) Progress {
	var p Progress
	if json.Unmarshal([]byte(text), &p) != nil || p == nil {
		return Progress{}
	}
	return p
}

func (p Progress) String() string {
	text, _ := json.Marshal(p) // whole numbers always can be
	return string(text)
}

// In returns the place in a lesson, which may have become shorter since it was kept.
func (p Progress) In(l *Lesson) Place {
	place := p[l.Experiment.ID]
	place.Step = min(max(place.Step, 0), len(l.Steps)-1)
	return place
}

// Visit records that a step is shown.
func (p Progress) Visit(l *Lesson, step int) {
	place := p.In(l)
	place.Step, place.Reached = step, max(place.Reached, step)
	p[l.Experiment.ID] = place
}

// Complete records that a step's question or goal is done.
func (p Progress) Complete(l *Lesson, step int) {
	if place := p.In(l); !slices.Contains(place.Done, step) {
		place.Done = append(place.Done, step)
		p[l.Experiment.ID] = place
	}
}

// Score counts the questions and goals of a lesson, and those of them that are done.
func (p Progress) Score(l *Lesson) (done, all int) {
	for i, step := range l.Steps {
		if step.Asks() {
			all++
			if slices.Contains(p.In(l).Done, i) {
				done++
			}
		}
	}
	return done, all
}
