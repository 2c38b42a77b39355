package typed

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Use is a name in the text that stands for a column.
type Use struct {
	Name     string
	Column   int
	asLabels bool
}

// names is what the text does with its names.
type names struct {
	inOrder []string
	// asNumber holds those that stand anywhere but as an index or beside a label.
	asNumber map[string]bool
	// declared holds those that have a definition or a bound.
	declared map[string]bool
}

func (n *names) walk(e *syntax.Expr, asNumber bool) {
	if e == nil {
		return
	}
	if e.Kind == syntax.Name {
		if _, seen := n.asNumber[e.Text]; !seen {
			n.inOrder = append(n.inOrder, e.Text)
		}
		n.asNumber[e.Text] = n.asNumber[e.Text] || asNumber
	}
	hasLabel := slices.ContainsFunc(e.Args, func(arg *syntax.Expr) bool { return arg.Kind == syntax.Label })
	for _, arg := range e.Args {
		n.walk(arg, e.Kind != syntax.Indexed && !hasLabel)
	}
}

// FindUses tells the columns among a text's names from its parameters. A name may differ from its header
// as [table.Table.Find] allows, unless the text shows that it means something else by it: it defines or
// bounds the name, or also spells that header exactly.
func FindUses(t *table.Table, parsed *syntax.Model) ([]Use, error) {
	n := names{asNumber: map[string]bool{}, declared: map[string]bool{}}
	response := ""
	for _, s := range parsed.Statements {
		if s.Form == syntax.Distribution {
			response = s.Left.Text
		}
		if s.Form == syntax.Definition || s.Form == syntax.Bound {
			n.declared[s.Left.Text] = true
		}
		n.walk(s.Left, s.Form != syntax.Bound)
		n.walk(s.Right, true)
	}
	// Someone who types a header's capitals means different things by a and A.
	mindsCase := slices.ContainsFunc(n.inOrder, func(name string) bool {
		return slices.Contains(t.Columns, name) && name != strings.ToLower(name)
	})
	var uses []Use
	for _, name := range n.inOrder {
		exact := slices.Contains(t.Columns, name)
		isSymbol := mindsCase && utf8.RuneCountInString(name) <= 2 && name != response
		if !exact && (n.declared[name] || isSymbol) {
			continue
		}
		column, err := t.Find(name)
		if said, ok := errors.AsType[*i18n.Error](err); ok && said.Key == "table.twin_columns" {
			return nil, err
		}
		if err != nil || !exact && slices.Contains(n.inOrder, t.Columns[column]) {
			continue
		}
		asLabels := t.Kind(column) == table.Label || !n.asNumber[name] && !holdsOnlyNumbers(t, column)
		uses = append(uses, Use{name, column, asLabels})
	}
	return uses, nil
}

func holdsOnlyNumbers(t *table.Table, column int) bool {
	_, err := t.Select([]int{column}, table.NoLabel)
	return err == nil && t.Kind(column) == table.Number
}
