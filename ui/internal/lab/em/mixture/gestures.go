package mixture

import (
	"math"
	"slices"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
)

func dragMean(s lab.State, p lab.Pointer) lab.State {
	flat, columns := slices.Clone(startMeans.Get(s)), len(s.Data.Columns)
	if (p.Index+1)*columns <= len(flat) {
		place(s, flat[p.Index*columns:], p)
	}
	return startMeans.Set(s, flat)
}

func movePoint(s lab.State, p lab.Pointer) lab.State {
	row := s.Data.DrawnRow(p.Index)
	if row >= s.Data.Rows() {
		return s
	}
	values := s.Data.Row(row)
	place(s, values, p)
	return s.WithData(s.Data.Moved(row, values...))
}

func addPoint(s lab.State, p lab.Pointer) lab.State {
	if !plotsEveryColumn(s) {
		return s
	}
	return s.WithData(s.Data.Added(0, p.X, p.Y))
}

// spray adds a point near the pointer, so that a stroke paints a cloud and not a line.
func spray(s lab.State, p lab.Pointer) lab.State {
	random := s.Random(uint64(s.Data.Rows()) + 1)
	p.X = figure.Tidy(p.X+random.NormFloat64()*p.ReachX, p.ReachX/100)
	p.Y = figure.Tidy(p.Y+random.NormFloat64()*p.ReachY, p.ReachY/100)
	return addPoint(s, p)
}

func eraseNear(s lab.State, p lab.Pointer) lab.State {
	across, up := plotted(s)
	x, y := s.Data.Columns[across].Values, s.Data.Columns[up].Values
	if hasPlane(s) {
		return lab.EraseWhere(s, func(row int) bool { return p.Reaches(x[row], y[row]) })
	}
	return lab.EraseWhere(s, func(row int) bool { return math.Abs(x[row]-p.X) <= p.ReachX/2 })
}
