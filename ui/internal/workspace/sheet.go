package workspace

import (
	"context"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Sheet has the table that the user looks at. That is the experiment's own until the user picks
// another, and again as soon as the experiment or its table changes.
type Sheet struct {
	parts
	exports *Exports
	imports *Imports

	// picked is the other table, and beside says what was in view when it was picked.
	picked *lab.Table
	beside origin

	// simulated holds data that have no table of their own, and tabled the same with one.
	simulated, tabled *lab.Data

	open bool
	// results are the scene's columns for the rows of resultsFor, which is nil while they are out of date.
	results    []table.Column
	resultsFor *lab.Data
	// computing says that large results are on their way. scenes counts, to tell whether they come too late.
	computing bool
	scenes    int
}

// origin identifies an experiment with the origin of its data.
type origin struct {
	experiment *lab.Experiment
	source     string
	table      uint64
}

func (s *Sheet) inView() origin {
	now := origin{experiment: s.editor.Experiment()}
	if data := s.editor.State().Data; data != nil {
		now.source = data.Source
		if data.Source == "" {
			now.table = data.Table.ID
		}
	}
	return now
}

// experimentData returns the experiment's data with a table, or nil if it takes none.
func (s *Sheet) experimentData() *lab.Data {
	data := s.editor.State().Data
	if data == nil || data.Table != nil {
		return data
	}
	if data != s.simulated {
		s.simulated, s.tabled = data, data.WithTable()
	}
	return s.tabled
}

// Table returns the table on show, or nil if there is none.
func (s *Sheet) Table() *lab.Table {
	work := s.editor.Document()
	switch {
	case s.picked == nil || s.beside != s.inView():
		s.picked = nil
	case s.picked.Owner == lab.App:
		return s.picked
	case work.Table(s.picked.ID) != nil:
		return work.Table(s.picked.ID)
	}
	if data := s.experimentData(); data != nil {
		return data.Table
	}
	if tables := work.Tables(); len(tables) > 0 {
		return tables[len(tables)-1]
	}
	return nil
}

// Data returns the experiment's data if they come from the table on show, or else nil.
func (s *Sheet) Data() *lab.Data {
	data, shown := s.experimentData(), s.Table()
	if data == nil || data.Table.ID != shown.ID {
		return nil
	}
	return data
}

// Choices lists the tables that can be shown but for the samples: the experiment's if it is simulated, and the user's.
func (s *Sheet) Choices() []*lab.Table {
	tables := s.editor.Document().Tables()
	data := s.experimentData()
	if data == nil || data.Table.Owner == lab.App || s.editor.Document().Table(data.Table.ID) != nil {
		return tables
	}
	return append([]*lab.Table{data.Table}, tables...)
}

// Show puts a table on show.
func (s *Sheet) Show(t *lab.Table) {
	s.picked, s.beside = t, s.inView()
	if data := s.experimentData(); data != nil && data.Table.ID == t.ID {
		s.picked = nil
	}
	s.notify(SheetChanged)
}

// Usable reports whether [Sheet.Use] would do anything.
func (s *Sheet) Usable() bool {
	data := s.Data()
	inUse := data != nil && (data.Source == "" || data.Table.Credit == "" || s.editor.Experiment().Input().Whole)
	return s.editor.Experiment().Input() != nil && !inUse
}

// Use gives the table on show to the experiment, whose columns can then be chosen. Of a sample it takes a copy.
func (s *Sheet) Use() {
	t, data := s.editor.Document().Own(s.Table()), s.Data()
	if data != nil {
		s.editor.UseTable(t, data.Roles)
	} else {
		s.editor.ChooseTable(t)
	}
}

// SetOpen says whether anybody sees the sheet. If not, no results are made for it.
func (s *Sheet) SetOpen(open bool) {
	s.open = open
	s.followScene()
}

// Results returns the columns of results beside the table on show, with a value for each row of
// [Sheet.Data]. Their values must not be shown unless current.
func (s *Sheet) Results() (columns []table.Column, current bool) {
	if s.Data() == nil {
		return nil, false
	}
	return s.results, s.resultsFor == s.editor.State().Data && !s.stage.pending
}

// followScene makes the results of the scene on show: at once for a short table, and else in the background.
func (s *Sheet) followScene() {
	build, data := s.stage.Scene().PerRow, s.stage.result.State.Data
	s.resultsFor = nil
	s.scenes++
	switch {
	case !s.open || build == nil:
		s.results = nil
	case !data.Large():
		s.results, s.resultsFor = build(), data
	case !s.computing:
		s.computeResults(build, data)
	}
	s.notify(SheetChanged)
}

func (s *Sheet) computeResults(build func() []table.Column, data *lab.Data) {
	scene := s.scenes
	s.computing = true
	s.tasks.start(func(context.Context) func() {
		results := build()
		return func() {
			s.computing = false
			if scene != s.scenes {
				s.followScene()
				return
			}
			s.results, s.resultsFor = results, data
			s.notify(SheetChanged)
		}
	})
}
