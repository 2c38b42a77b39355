package render

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/plot/vg"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
)

func dateAxis(t *testing.T, from, to string) figure.Axis {
	days := func(text string) float64 {
		at, err := time.Parse(time.DateTime, text)
		if err != nil {
			t.Fatal(err)
		}
		return float64(at.Unix()) / day
	}
	return figure.Axis{Label: "when", Min: days(from), Max: days(to), Date: true}
}

func labelRoomOf(label string) vg.Length { return smallText.width(label) + 12 }

// The expected ticks are read from the calendar.
func TestDatesGetRoundTicks(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"1871-01-01 00:00:00", "1970-06-01 00:00:00", "1880|1900|1920|1940|1960"},
		{"2023-10-20 00:00:00", "2024-03-10 00:00:00", "2023-11|2023-12|2024-01|2024-02|2024-03"},
		{"2024-02-27 06:00:00", "2024-03-02 12:00:00", "2024-02-28|2024-02-29|2024-03-01|2024-03-02"},
		{"1969-12-31 19:30:00", "1970-01-01 05:00:00", "20:00|22:00|1970-01-01|02:00|04:00"},
		{"2024-05-05 09:10:00", "2024-05-05 10:05:00", "2024-05-05 09:15|09:30|09:45|10:00"},
	} {
		var labels []string
		for _, tick := range ticks(dateAxis(t, c.from, c.to), 600, labelRoomOf) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, "|"); got != c.want {
			t.Errorf("from %s to %s: %s, want %s", c.from, c.to, got, c.want)
		}
	}
}

func TestAnyAxisOfDatesHasAFewTicksOnIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		axis := figure.Axis{Min: 60_000*random.Float64() - 30_000, Date: true}
		axis.Max = axis.Min + math.Pow(10, 13*random.Float64()-6)
		marks := ticks(axis, vg.Length(100+900*random.Float64()), labelRoomOf)
		if len(marks) == 0 || len(marks) > 8 || marks[0].At < axis.Min || marks[len(marks)-1].At > axis.Max {
			t.Fatalf("from %v to %v: %v", axis.Min, axis.Max, marks)
		}
	}
}

func TestHoverReadsDates(t *testing.T) {
	figures := plotOf()
	figures[0].X = dateAxis(t, "2024-01-01 00:00:00", "2024-12-31 00:00:00")
	panels := LayOut(figures, testView)
	target, _ := Hit(panels, panels[0].Position(figures[0].X.Min+59.4, 0))
	if !strings.HasPrefix(target.Name, "when: 2024-02-29\n") {
		t.Errorf("the 60th day of 2024 reads %q", target.Name)
	}
}
