package document

import (
	"encoding/json"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// Lesson returns the user's own lesson, or nil.
func (d Document) Lesson() *lesson.Lesson { return d.lesson }

// WithLesson returns the document with another lesson, or with none for nil.
func (d Document) WithLesson(l *lesson.Lesson) Document {
	d.lesson = l
	return d
}

type savedLesson struct {
	lesson.Lesson
	Steps []savedStep `json:"steps"`
}

type savedStep struct {
	lesson.Step
	State savedState `json:"state"`
}

// encodeLesson adds the steps' tables to the list. A step keeps a table as it was, whatever edits follow.
func encodeLesson(l *lesson.Lesson, tables *tableList) *savedLesson {
	if l == nil {
		return nil
	}
	saved := &savedLesson{Lesson: *l, Steps: []savedStep{}}
	for _, step := range l.Steps {
		saved.Steps = append(saved.Steps, savedStep{*step, encodeState(step.Experiment.Changes(*step.Screen), tables)})
	}
	return saved
}

func (saved *savedLesson) decode(tables []*lab.Table) (*lesson.Lesson, error) {
	if saved == nil {
		return nil, nil
	}
	l := saved.Lesson
	if l.ID == "" || l.Revision == "" {
		return nil, i18n.NewError("document.type", "field", "lesson")
	}
	for _, step := range saved.Steps {
		l.Steps = append(l.Steps, &step.Step)
	}
	if err := l.WithinLimits(); err != nil {
		return nil, err
	}
	for i, step := range l.Steps {
		e, err := find(step.ExperimentID)
		if err != nil {
			return nil, lesson.InStep(i, err)
		}
		screen, err := saved.Steps[i].State.restore(e, tables)
		if err != nil {
			return nil, lesson.InStep(i, err)
		}
		step.Experiment, step.Screen = e, &screen
		if step.Show == nil {
			step.Show = []string{}
		}
	}
	return &l, nil
}

// savedChanges stands alone, with its table if it needs one.
type savedChanges struct {
	savedState
	Tables []savedTable `json:"tables,omitempty"`
}

// EncodeChanges writes how one state differs from another, as a saved file would.
func EncodeChanges(changes lab.Changes) (json.RawMessage, error) {
	var tables tableList
	saved := savedChanges{savedState: encodeState(changes, &tables)}
	var err error
	saved.Tables, err = tables.encode(0, inline{})
	if err != nil {
		return nil, err
	}
	return json.Marshal(saved)
}

// DecodeChanges is the inverse of [EncodeChanges]. [lab.Experiment.Restore] checks them.
func DecodeChanges(e *lab.Experiment, encoded json.RawMessage) (lab.Changes, error) {
	var saved savedChanges
	if err := json.Unmarshal(encoded, &saved); err != nil {
		return lab.Changes{}, ExplainJSON(err)
	}
	tables, err := decodeTables(saved.Tables, inline{})
	if err != nil {
		return lab.Changes{}, err
	}
	return saved.changes(e, tables)
}
