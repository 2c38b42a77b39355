package lab

import (
	"math/rand/v2"
	"slices"
)

// Subsample returns the state with so many rows of its table, drawn without replacement from those in use.
// A sequence gives rows that follow each other. The result belongs to this state alone.
func (e *Experiment) Subsample(s State, rows int, random *rand.Rand) State {
	data := s.Data.WithTable()
	var used []int
	for row := range data.Rows() {
		if at := data.TableRow(row); !data.Table.Cells.LeftOut(at) {
			used = append(used, at)
		}
	}
	used = slices.Compact(used)
	rows = min(rows, len(used))
	if e.Input().Sequence {
		used = used[random.IntN(len(used)-rows+1):]
	} else {
		random.Shuffle(len(used), func(i, j int) { used[i], used[j] = used[j], used[i] })
	}
	kept := make([]bool, data.Table.Cells.Rows())
	for _, row := range used[:rows] {
		kept[row] = true
	}
	var dropped []int
	for row, keep := range kept {
		if !keep {
			dropped = append(dropped, row)
		}
	}
	t := NewTable(data.Table.Cells.WithoutRows(dropped...))
	t.Owner, t.Shipped, t.Credit, t.Drawn = Scratch, data.Table.Shipped, data.Table.Credit, true
	return e.Follow(s.WithData(data), t)
}
