package hmm

import (
	"strings"
	"testing"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/labtest"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// timedState has a level that jumps in its fifth row, beside the given times. A row before that lacks its level.
func timedState(t *testing.T, times string) lab.State {
	t.Helper()
	text := "when,level\n"
	for i, time := range strings.Fields(times) {
		text += time + "," + []string{"1", "NA", "3", "2", "101", "103", "102"}[i] + "\n"
	}
	cells, err := table.Parse(t.Context(), "levels.csv", []byte(text), table.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	roles := lab.Roles{Numbers: []int{1}, Classes: lab.NoColumn, Counts: lab.NoColumn}
	return Experiment.UseTable(Experiment.Opening(), lab.NewTable(cells), roles)
}

func TestAColumnNamesTheTimes(t *testing.T) {
	for times, change := range map[string]string{
		"1990 1991 1992 1993 1994 1995 1996": "1994",
		"0.5 1 2 4 8.25 16 32":               "8.25",
		"2020-01-01 2020-02-01 2020-03-01 2020-04-01 2020-05-01 2020-06-01 2020-07-01": "2020-05-01",
	} {
		scene := labtest.Scene(t, Experiment, timedState(t, times))
		axis := scene.Figures[0].X
		if !strings.Contains(scene.Notice.Text, "at "+change+".") || axis.Label != "when" || len(axis.Ticks) < 3 {
			t.Errorf("%s: the notice is %q, and the axis %+v", times, scene.Notice.Text, axis)
		}
	}
}

func TestTheTimeAxisIsChosenAndSaved(t *testing.T) {
	s := timedState(t, "Mon Tue Wed Thu Fri Sat Sun")
	scene := labtest.Scene(t, Experiment, s)
	labtest.Check(t, scene, 0, labtest.Facts{"first_change": 4})
	for _, control := range Experiment.RowsWith(s, &scene) {
		if list, ok := control.(*lab.List); ok {
			s = list.Pick(s, 1)
		}
	}
	restored, err := Experiment.Restore(Experiment.Changes(s))
	if err != nil {
		t.Fatal(err)
	}
	if notice := labtest.Scene(t, Experiment, restored).Notice.Text; !strings.Contains(notice, "at Fri.") {
		t.Errorf("notice %q", notice)
	}
}
