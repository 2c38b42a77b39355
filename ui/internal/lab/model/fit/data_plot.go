package fit

import (
	"math"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/figure"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// alone is the value of along that asks for the response by itself. No column can have that name in a text.
const alone = "`"

// dataPlot draws the guess and the best fit on the data, in the form that suits the model.
func (v *view) dataPlot() figure.Figure {
	if v.statement == nil {
		return v.termsPlot()
	}
	column := v.chooseAlong()
	switch {
	case column >= 0:
		return v.alongPlot(column)
	case v.censoredAbove && !v.censoredBelow:
		return v.survivalPlot()
	}
	return v.distributionPlot()
}

// chooseAlong offers the predictors, and returns the one to plot along, or −1.
func (v *view) chooseAlong() int {
	if len(v.predictors) == 0 {
		return -1
	}
	names, options := []string{alone}, []string{v.Say("own.alone")}
	for _, column := range v.predictors {
		names, options = append(names, v.Columns[column].Name), append(options, v.Columns[column].Name)
	}
	index := slices.Index(names, along.First(v.State))
	if index < 0 {
		index = 1 + slices.IndexFunc(v.predictors, func(column int) bool { return v.levels[column] == nil })
		if index == 0 && !v.censoredAbove {
			index = 1
		}
	}
	v.scene.Place(plotLists, &lab.List{
		Name: "along", Label: "own.along", Options: options, Index: index,
		Pick: func(s lab.State, index int) lab.State { return along.Set(s, names[index]) },
	})
	return append([]int{-1}, v.predictors...)[index]
}

// columnLabel returns a column's name for an axis. A sample's has its meaning too.
func (v *view) columnLabel(column int) string {
	name := v.Data.Table.Cells.Columns[v.Uses[column].Column]
	term := v.Data.Term(v.Lang, name)
	if strings.Contains(strings.ToLower(term), strings.ToLower(name)) {
		return term
	}
	return name + ": " + term
}

func (v *view) responseLabel() string {
	if v.response >= 0 {
		return v.columnLabel(v.response)
	}
	return v.textOf(v.statement.Left)
}

func (v *view) isDate(column int) bool {
	return v.Data.Table.Cells.Kind(v.Uses[column].Column) == table.Date
}

func (v *view) showsGuess() bool { return v.guessDiffers && v.Shows(guessLayer) }

// addKeys names the best fit and the guess. With groups, the best fit has their colours.
func (v *view) addKeys(f *figure.Figure, grouping int) {
	if grouping >= 0 && (v.Shows(dataLayer) || v.Shows(bestLayer)) {
		var names []string
		for _, l := range v.levels[grouping] {
			names = append(names, v.levelName(grouping, l))
		}
		f.Legend = figure.ClassKeys(names)
	} else if v.Shows(bestLayer) {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.best"), figure.Fit.Solid()))
	}
	if v.showsGuess() {
		f.Legend = append(f.Legend, figure.LineKey(v.Say("lab.guess"), figure.Guess.Solid()))
	}
}

func (v *view) levelName(column int, l level) string {
	if v.Columns[column].Levels == nil {
		return v.Columns[column].Name + " = " + l.name
	}
	return l.name
}

// groupsOf returns the levels of a column, or one that stands for all rows if it is −1.
func (v *view) groupsOf(grouping int) []level {
	if grouping < 0 {
		return []level{{value: math.NaN()}}
	}
	return v.levels[grouping]
}

func groupRole(grouping, index int) figure.Role {
	if grouping < 0 {
		return figure.Fit
	}
	return figure.Class(index)
}

func (v *view) levelIndex(column, row int) int {
	value := v.Columns[column].Values[row]
	return slices.IndexFunc(v.levels[column], func(l level) bool { return l.value == value })
}

// rowOfPoint gives the table's row of a drawn point.
func (v *view) rowOfPoint(index int) int { return v.Selection.TableRow(v.drawn[index]) }

// movable reports whether a drag can change the response in the table.
func (v *view) movable() bool {
	return v.response >= 0 && v.Columns[v.response].Levels == nil && !v.isDate(v.response)
}

// withResponse returns the state with another response in a row, or unchanged if the family cannot give that.
func (v *view) withResponse(s lab.State, row int, y float64) lab.State {
	if v.discrete() {
		y = math.Round(y) + 0
	}
	family, known := dist.Lookup(v.statement.Right.Text)
	if known && !family.Values().Contains(y) || v.discrete() && y < 0 {
		return s
	}
	return s.WithData(s.Data.WithNumber(v.Selection.TableRow(row), v.Uses[v.response].Column, y))
}

// termsPlot shows each row's term of a loglik, which has no distribution to draw.
func (v *view) termsPlot() figure.Figure {
	drawnTerms := func(theta []float64) []float64 {
		terms, _ := v.Terms(theta)
		return pick(terms, v.drawn)
	}
	best := lab.Memo(v.Run, "terms", v.best.fit, func() []float64 { return drawnTerms(v.best.fit.Theta) })
	var lines []float64
	for _, row := range v.drawn {
		lines = append(lines, float64(v.Line(row)))
	}
	roomForGuess := figure.Apply(best, func(t float64) float64 { return 1.3 * t })
	f := figure.Figure{
		Title: v.Say("own.terms_title"),
		X:     figure.Around(v.Say("own.row"), lines, []float64{lines[0] - 0.5, slices.Max(lines) + 0.5}),
		Y:     figure.Around(v.Say("own.term"), best, []float64{0}, roomForGuess),
	}
	f.X.Whole = true
	v.addKeys(&f, -1)
	if v.Shows(bestLayer) {
		hover := func(i int) string {
			return v.Say("own.row") + " " + i18n.Short(lines[i]) + ": " + i18n.Number(best[i])
		}
		f.Add(figure.Bars{X: lines, Y: best, Width: 0.6, Style: figure.Fit.Tint(0.3)})
		f.Add(figure.Points{X: lines, Y: best, Style: figure.Fit.Solid(), Row: v.rowOfPoint, Hover: hover})
	}
	if v.showsGuess() {
		f.Add(figure.Points{X: lines, Y: drawnTerms(v.guess), Style: figure.Guess.Solid(), Shape: figure.Diamond})
	}
	return f
}
