package fit

import (
	"slices"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/typed"
)

// composingLists returns the three lists from which a model is written for someone who does not know the language.
func composingLists(s lab.State) []lab.Control {
	cells := s.Data.Table.Cells
	now := typed.ReadRecipe(cells, text.Get(s))
	rewrite := func(change func(*typed.Recipe, int)) func(lab.State, int) lab.State {
		return func(s lab.State, index int) lab.State {
			cells := s.Data.Table.Cells
			recipe := typed.ReadRecipe(cells, text.Get(s))
			change(&recipe, index)
			return text.Set(s, recipe.Write(cells))
		}
	}
	var families []string
	for _, family := range typed.Families {
		families = append(families, family.String())
	}
	predictors := append([]string{i18n.Undefined}, cells.Columns...)
	return []lab.Control{
		&lab.List{
			Name: "response", Label: "own.response", Options: cells.Columns, Index: now.Response,
			Pick: rewrite(func(r *typed.Recipe, index int) { r.SetResponse(cells, index) }),
		},
		&lab.List{
			Name: "family", Label: "own.family", Options: families, Index: slices.Index(typed.Families, now.Family),
			Pick: rewrite(func(r *typed.Recipe, index int) { r.Family = typed.Families[index] }),
		},
		&lab.List{
			Name: "predictor", Label: "own.predictor", Options: predictors, Index: now.Predictor + 1,
			Pick: rewrite(func(r *typed.Recipe, index int) { r.Predictor = index - 1 }),
		},
	}
}

// firstModel returns a model to start from, for the likeliest column of a table.
func firstModel(cells *table.Table) string { return typed.ReadRecipe(cells, "").Write(cells) }

// isAbout reports whether a text's response, or for a loglik anything in it, is a column of a table.
func isAbout(source string, cells *table.Table) bool {
	parsed, err := syntax.Parse(source)
	if err != nil {
		return false
	}
	uses, _ := typed.FindUses(cells, parsed) // with an error, it has none
	for _, statement := range parsed.Statements {
		if statement.Form == syntax.Distribution {
			return len(typed.ColumnsIn(statement.Left, parsed, uses)) > 0
		}
	}
	return len(uses) > 0
}
