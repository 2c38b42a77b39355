package homework

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Marks is a marked folder.
type Marks struct {
	Lesson *lesson.Lesson
	// Tasks holds the indices of the steps that have one.
	Tasks []int
	Rows  []Row
	// Problems says, file by file, what was not marked or needs a look.
	Problems []string
	// Stale counts the hand-ins that were made with another revision of the lesson.
	Stale int

	lang i18n.Language
}

// Row is one student's marks.
type Row struct {
	File string
	Work Work
	// Results has one for each task.
	Results []Result
	Notes   []string
}

// Total counts the right answers.
func (r Row) Total() (total int) {
	for _, result := range r.Results {
		if result.Verdict == Right {
			total++
		}
	}
	return total
}

// OutOf counts the tasks that can be marked without reading.
func (m *Marks) OutOf() (count int) {
	for _, index := range m.Tasks {
		if m.Lesson.Steps[index].Task() != lesson.Explain {
			count++
		}
	}
	return count
}

// Warnings returns the problems, and a word on hand-ins from another revision.
func (m *Marks) Warnings() []string {
	if m.Stale == 0 {
		return m.Problems
	}
	return append(slices.Clone(m.Problems), m.lang.Say("homework.stale", "count", m.Stale))
}

// Mistake is a wrong answer, and how many students gave it.
type Mistake struct {
	Text  string
	Count int
}

// Summary returns how many got a task right, given its place in Tasks, and its commonest mistakes first.
func (m *Marks) Summary(task int) (right int, mistakes []Mistake) {
	counts := map[string]int{}
	for _, row := range m.Rows {
		switch result := row.Results[task]; result.Verdict {
		case Right:
			right++
		case Wrong:
			counts[result.Mistake]++
		}
	}
	for _, text := range slices.Sorted(maps.Keys(counts)) {
		mistakes = append(mistakes, Mistake{text, counts[text]})
	}
	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return cmp.Compare(b.Count, a.Count) })
	return right, mistakes
}

// Columns returns the table to export. Its names are the same in both languages, for other programs.
// A task has 1 or 0, or nothing if it is an explanation.
func (m *Marks) Columns() []table.Column {
	text := func(name string, cell func(Row) string) table.Column {
		column := table.Column{Name: name, Text: []string{}}
		for _, row := range m.Rows {
			column.Text = append(column.Text, cell(row))
		}
		return column
	}
	numbers := func(name string, cell func(Row) float64) table.Column {
		column := table.Column{Name: name, Numbers: []float64{}}
		for _, row := range m.Rows {
			column.Numbers = append(column.Numbers, cell(row))
		}
		return column
	}
	columns := []table.Column{
		text("id", func(r Row) string { return r.Work.Student.ID }),
		text("name", func(r Row) string { return r.Work.Student.Name }),
		numbers("total", func(r Row) float64 { return float64(r.Total()) }),
		numbers("out_of", func(Row) float64 { return float64(m.OutOf()) }),
	}
	var answers []table.Column
	for task, index := range m.Tasks {
		name, isRead := "step_"+i18n.Count(index+1), m.Lesson.Steps[index].Task() == lesson.Explain
		columns = append(columns, numbers(name, func(r Row) float64 {
			switch {
			case isRead:
				return math.NaN()
			case r.Results[task].Verdict == Right:
				return 1
			}
			return 0
		}))
		answers = append(answers, text(name+"_answer", func(r Row) string { return r.Results[task].Answer }))
	}
	return slices.Concat(columns, answers, []table.Column{
		text("time", func(r Row) string { return r.Work.Time.Format(time.RFC3339) }),
		text("file", func(r Row) string { return r.File }),
		text("notes", func(r Row) string { return strings.Join(r.Notes, " ") }),
	})
}
