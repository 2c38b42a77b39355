package workspace

import (
	"slices"
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// down returns the cells of a column from its top to a row.
func down(column, lastRow int) figure.Block {
	return figure.Block{From: figure.Place{Column: column}, To: figure.Place{Row: lastRow, Column: column}}
}

// The lines are by hand.
func TestEveryEditIsFollowedAndUndone(t *testing.T) {
	cases := map[string]struct {
		edit func(*Sheet)
		want labtest.Facts
	}{
		"a cell":       {func(s *Sheet) { s.Write(figure.BlockAt(2, 2), "3") }, labtest.Facts{"best_slope": 1}},
		"a new row":    {func(s *Sheet) { s.Write(figure.BlockAt(3, 0), "d\t2\t4") }, labtest.Facts{"rows": 4}},
		"one for many": {func(s *Sheet) { s.Write(down(2, 3), "5") }, labtest.Facts{"best_intercept": 5}},
		"a list":       {func(s *Sheet) { s.Write(figure.BlockAt(0, 2), "2, 4, 6") }, labtest.Facts{"best_slope": 2}},
		"clear":        {func(s *Sheet) { s.Clear(figure.BlockAt(0, 1)) }, labtest.Facts{"rows": 2, "best_slope": 7}},
		"delete":       {func(s *Sheet) { s.DeleteRows(figure.BlockAt(1, 0)) }, labtest.Facts{"best_intercept": -3}},
		"leave out":    {func(s *Sheet) { s.LeaveOut(figure.BlockAt(2, 0), true) }, labtest.Facts{"best_slope": 1}},
		"insert":       {func(s *Sheet) { s.InsertRow(figure.BlockAt(1, 0)) }, threePoints},
		"rename":       {func(s *Sheet) { s.NameColumn(1, "dose") }, threePoints},
		"no ids":       {func(s *Sheet) { s.DeleteColumns(figure.BlockAt(0, 0)) }, threePoints},
		"no x":         {func(s *Sheet) { s.DeleteColumns(figure.BlockAt(0, 1)) }, labtest.Facts{"rows": 3}},
		"a kind":       {func(s *Sheet) { s.SetKind(figure.BlockAt(0, 0), table.Date) }, threePoints},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := withThreePoints(t)
			before := s.Sheet.Table()
			c.edit(s.Sheet)
			s.check(c.want)
			if s.Sheet.Table().Cells.Equal(before.Cells) || len(s.Editor.Document().Tables()) != 1 {
				t.Error("the table did not change, or was copied")
			}
			s.Editor.Undo()
			s.check(threePoints)
			if s.Sheet.Table() != before {
				t.Error("one undo did not bring the table back")
			}
		})
	}
}

func TestAnEditReachesEveryExperimentThatUsesTheTable(t *testing.T) {
	s := withThreePoints(t)
	s.show("regression/overfitting")
	s.Editor.ChooseTable(s.Editor.Document().Tables()[0])
	s.Sheet.Write(figure.BlockAt(2, 2), "3")
	s.show("regression/squares")
	s.check(labtest.Facts{"best_slope": 1})
}

func TestATableWorksAsItIsTyped(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.Sheet.New()
	s.Sheet.Write(figure.BlockAt(0, 0), "1, 2, 3")
	s.set(lab.Settings{"model": "constant"})
	s.check(labtest.Facts{"rows": 3, "best_intercept": 2})
	s.set(lab.Settings{"model": "line"})
	for row, y := range []string{"1", "2", "9"} {
		s.Sheet.Write(figure.BlockAt(row, 1), y)
	}
	s.check(threePoints)
}

func TestABadCellIsNamedAndCanBeCorrected(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.importTable("typo.csv", "x,y\n1,1\n2,2o\n3,9\n")
	notice := s.Stage.Scene().Notice
	at, found := s.Sheet.FirstFault()
	if !notice.Warning || !strings.Contains(notice.Text, "2o") || !found || at != (figure.Place{Row: 1, Column: 1}) {
		t.Fatalf("the notice is %+v, and the fault is at %v", notice, at)
	}
	s.Sheet.Write(figure.Block{From: at, To: at}, "2")
	s.check(threePoints)
}

// (1·0 + 3·1 + 2·4) / 6 = 11/6.
func TestValuesWithTheirCounts(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.importTable("tally.csv", "value,count\n0,1\n1,3\n4,2\n")
	in, data := s.Editor.Experiment().Input(), s.Editor.State().Data
	s.Editor.UseTable(data.Table, in.Pick(data.Roles, len(in.Slots), 1))
	s.set(lab.Settings{"model": "constant"})
	s.check(labtest.Facts{"rows": 6, "best_intercept": 11.0 / 6})
}

func TestEditingASampleLeavesTheSampleAlone(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.Sheet.DeleteRows(down(0, 9))
	s.check(labtest.Facts{"rows": 40})
	s.Sheet.Show(lab.Iris.Table())
	s.Sheet.DeleteRows(down(0, 9))
	if s.Sheet.Table().Cells.Rows() != 140 || lab.Iris.Table().Cells.Rows() != 150 ||
		lab.Cars.Table().Cells.Rows() != 50 {
		t.Error("the edit is not on show, or changed the app's own data")
	}
	s.Sheet.Use()
	s.check(labtest.Facts{"rows": 140})
}

func TestSimulatedDataCanBeEdited(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.set(lab.Settings{"source": "simulated", "n": 20})
	s.Sheet.DeleteRows(figure.BlockAt(0, 0))
	s.check(labtest.Facts{"rows": 19})
}

// The residuals from −4 + 4x are 1, −2 and 1.
func TestResultsAreCopiedAndPastedBesideTheirRows(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.Sheet.SetOpen(true)
	s.importTable("gaps.csv", "id,x,y\na,1,1\ngap,,5\nb,2,2\nc,3,9\n")
	name := s.Lang().Say("regression.column.best_residual")
	cells := s.Sheet.Cells()
	column := slices.IndexFunc(cells.Columns, func(c figure.SheetColumn) bool { return c.Name == name })
	if !cells.Row(1).Skipped || cells.Cell(1, column).Text != "" ||
		!strings.HasPrefix(cells.Cell(2, column).Text, "−2") {
		t.Errorf("the residuals read %v and %v", cells.Cell(1, column), cells.Cell(2, column))
	}
	s.Sheet.Paste(figure.BlockAt(0, 3), s.Sheet.Copy(down(column, 4)))
	s.check(threePoints)
	pasted := s.Sheet.Table().Cells
	selection, err := pasted.Select([]int{3}, table.NoLabel)
	must(t, err)
	near := func(a, b float64) bool { return (a-b)*(a-b) < 1e-20 }
	right := slices.EqualFunc(selection.Numbers[0], []float64{1, -2, 1}, near) &&
		slices.Equal(selection.Skipped, []int{1})
	if pasted.Columns[3] != name || !right {
		t.Errorf("pasted %q: %+v", pasted.Columns[3], selection)
	}
}

func TestResultsOfALongTableAreNeverStale(t *testing.T) {
	s := newSession(t, "regression/squares")
	s.Sheet.SetOpen(true)
	s.set(lab.Settings{"source": "simulated", "n": 5000})
	s.Sheet.DeleteRows(down(0, 999))
	if _, current := s.Sheet.Results(); current {
		t.Error("the results of the old rows count as current")
	}
	s.settle()
	if results, current := s.Sheet.Results(); !current || len(results[0].Numbers) != 4000 {
		t.Errorf("%d results, current: %v", len(results[0].Numbers), current)
	}
}
