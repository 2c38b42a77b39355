package lesson

import (
	"encoding/json"
	"slices"
)

// Progress is how far the learner has come in each lesson, by its ID.
type Progress map[string]Place

// Place is the progress in one lesson. It holds the IDs of steps, so that it survives a change in their order.
type Place struct {
	// Step is the one last shown, and Seen lists all that have been.
	Step string   `json:"step"`
	Seen []string `json:"seen,omitempty"`
	// Done lists the steps whose task the learner has got right.
	Done []string `json:"done,omitempty"`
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
	text, _ := json.Marshal(p) // text always can be
	return string(text)
}

// ReadVersion1 reads the progress of preferences version 1, which counted steps from 0. See [Step.Was].
func ReadVersion1(text string) Progress {
	var old map[string]struct {
		Step, Reached int
		Done          []int
	}
	p := Progress{}
	if json.Unmarshal([]byte(text), &old) != nil {
		return p
	}
	for id, was := range old {
		l, err := Find(id)
		if err != nil {
			continue
		}
		var place Place
		for _, step := range l.Steps {
			index := step.Was - 1
			if index >= 0 && index == was.Step {
				place.Step = step.ID
			}
			if index >= 0 && index <= was.Reached {
				place.Seen = append(place.Seen, step.ID)
			}
			if index >= 0 && slices.Contains(was.Done, index) {
				place.Done = append(place.Done, step.ID)
			}
		}
		p[id] = place
	}
	return p
}

// Index returns the step at which a lesson was left.
func (p Progress) Index(l *Lesson) int { return max(l.Index(p[l.ID].Step), 0) }

func including(ids []string, id string) []string {
	if slices.Contains(ids, id) {
		return ids
	}
	return append(ids, id)
}

// Visit records that a step is shown.
func (p Progress) Visit(l *Lesson, step *Step) {
	place := p[l.ID]
	place.Step, place.Seen = step.ID, including(place.Seen, step.ID)
	p[l.ID] = place
}

// Complete records that a step's task is done.
func (p Progress) Complete(l *Lesson, step *Step) {
	place := p[l.ID]
	place.Done = including(place.Done, step.ID)
	p[l.ID] = place
}

// Score counts the tasks of a lesson, and those of them that are done.
func (p Progress) Score(l *Lesson) (done, all int) {
	for _, step := range l.Steps {
		if step.Asks() {
			all++
		}
		if step.Asks() && slices.Contains(p[l.ID].Done, step.ID) {
			done++
		}
	}
	return done, all
}
