package typed

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// Recipe is the outline of a model, from which its text can be written.
type Recipe struct {
	// Response and Predictor are columns, or −1.
	Response, Predictor int
	// Family is [OtherFamily] for a mixture or a loglik.
	Family dist.Family
	// trials is the text of a binomial's n, and rest holds the statements of weights, censoring and truncation.
	trials string
	rest   []string
}

// OtherFamily stands for whatever is not one of [Families].
const OtherFamily dist.Family = -1

// template is how a family is written. A predictor enters the argument main through link.
type template struct {
	family    dist.Family
	arguments []string
	main      int
	link      string
}

var templates = []template{
	{dist.Normal, []string{"mean", "sd"}, 0, "%s"},
	{dist.Student, []string{"df", "centre", "spread"}, 1, "%s"},
	{dist.Laplace, []string{"centre", "spread"}, 0, "%s"},
	{dist.Cauchy, []string{"centre", "spread"}, 0, "%s"},
	{dist.Gamma, []string{"shape", "rate"}, 1, "exp(%s)"},
	{dist.Exponential, []string{"rate"}, 0, "exp(%s)"},
	{dist.Weibull, []string{"shape", "scale"}, 1, "exp(%s)"},
	{dist.LogNormal, []string{"meanlog", "sdlog"}, 0, "%s"},
	{dist.Pareto, []string{"least", "shape"}, 1, "exp(%s)"},
	{dist.Gumbel, []string{"location", "scale"}, 0, "%s"},
	{dist.GEV, []string{"location", "scale", "shape"}, 0, "%s"},
	{dist.Beta, []string{"shape1", "shape2"}, 0, "exp(%s)"},
	{dist.Uniform, []string{"low", "high"}, 1, "%s"},
	{dist.Poisson, []string{"mean"}, 0, "exp(%s)"},
	{dist.NegBinomial, []string{"mean", "size"}, 0, "exp(%s)"},
	{dist.Geometric, []string{"p"}, 0, "invlogit(%s)"},
	{dist.Bernoulli, []string{"p"}, 0, "invlogit(%s)"},
	{dist.Binomial, []string{"n", "p"}, 1, "invlogit(%s)"},
}

// Families lists those that a recipe can have, with like ones together.
var Families = func() (families []dist.Family) {
	for _, t := range templates {
		families = append(families, t.family)
	}
	return families
}()

// ReadRecipe returns the outline of a text, as far as it has one.
func ReadRecipe(t *table.Table, source string) Recipe {
	r := Recipe{Response: -1, Predictor: -1, Family: OtherFamily}
	parsed, err := syntax.Parse(source)
	if lastLine := strings.LastIndexByte(source, '\n'); err != nil && lastLine >= 0 {
		parsed, err = syntax.Parse(source[:lastLine]) // that line may be half typed
	}
	if err != nil {
		return r
	}
	uses, _ := FindUses(t, parsed) // with an error, it has none
	firstColumn := func(in ...*syntax.Expr) int {
		for _, e := range in {
			for _, use := range ColumnsIn(e, parsed, uses) {
				return uses[use].Column
			}
		}
		return -1
	}
	for _, s := range parsed.Statements {
		switch s.Form {
		case syntax.Distribution:
			arguments := s.Right.Args
			family, known := dist.Lookup(s.Right.Text)
			if known && s.Right.Kind == syntax.Family {
				r.Family = family
			}
			if r.Family == dist.Binomial {
				r.trials, arguments = source[arguments[0].Start:arguments[0].End], arguments[1:]
			}
			r.Response, r.Predictor = firstColumn(s.Left), firstColumn(arguments...)
		case syntax.LogLikelihood, syntax.Definition, syntax.Bound:
		default:
			r.rest = append(r.rest, source[s.Start:s.End])
		}
	}
	return r
}

// SetResponse starts over with another column, but keeps the family if that can give its values.
func (r *Recipe) SetResponse(t *table.Table, column int) {
	r.Response, r.trials, r.rest = column, "", nil
	if r.Predictor == column {
		r.Predictor = -1
	}
	if r.Family == OtherFamily || r.Family == dist.Binomial || !canGive(r.Family, valuesOf(t, column)) {
		r.Family = OtherFamily
	}
}

// valuesOf returns a column's numbers, or 0 and 1 for labels.
func valuesOf(t *table.Table, column int) []float64 {
	if !t.Numeric(column) {
		return []float64{0, 1}
	}
	selection, err := t.Select([]int{column}, table.NoLabel)
	if err != nil {
		return nil // binding the text will say why
	}
	return selection.Numbers[0]
}

func canGive(family dist.Family, values []float64) bool {
	possible := family.Values()
	return !slices.ContainsFunc(values, func(y float64) bool { return !possible.Contains(y) })
}

// Suiting lists the families that can give a column's values. Counts get only families of counts,
// because a probability and a density cannot be compared.
func Suiting(values []float64, discrete bool) (families []dist.Family) {
	for _, family := range Families {
		if family.Discrete() == discrete && family != dist.Binomial && canGive(family, values) {
			families = append(families, family)
		}
	}
	return families
}

// Write returns the text of the model. It chooses a response and a family if the recipe lacks them.
func (r Recipe) Write(t *table.Table) string {
	if r.Response < 0 {
		r.Response = append(t.Measurements(), 0)[0]
	}
	values := valuesOf(t, r.Response)
	if r.Family == OtherFamily {
		r.Family = firstFamily(values)
	}
	form := templates[slices.Index(Families, r.Family)]
	var arguments []string
	for _, name := range form.arguments {
		arguments = append(arguments, freeName(t, name))
	}
	switch {
	case r.Predictor < 0:
	case t.Numeric(r.Predictor):
		line := freeName(t, "a") + " + " + freeName(t, "b") + "*" + Spell(t.Columns[r.Predictor])
		arguments[form.main] = fmt.Sprintf(form.link, line)
	default:
		arguments[form.main] += "[" + Spell(t.Columns[r.Predictor]) + "]"
	}
	if r.Family == dist.Binomial {
		arguments[0] = r.trialsText(t, values)
	}
	first := Spell(t.Columns[r.Response]) + " ~ " + r.Family.String() + "(" + strings.Join(arguments, ", ") + ")"
	return strings.Join(append([]string{first}, r.rest...), "\n")
}

// firstFamily returns a family to start from. Whole numbers are taken for counts only if one is 0,
// since many measurements are rounded.
func firstFamily(values []float64) dist.Family {
	switch {
	case len(values) > 0 && canGive(dist.Bernoulli, values):
		return dist.Bernoulli
	case slices.Contains(values, 0) && canGive(dist.Poisson, values):
		return dist.Poisson
	}
	return dist.Normal
}

// trialsText returns a binomial's n: as it was, or the first column of counts that are never
// below the response, or else the greatest response.
func (r Recipe) trialsText(t *table.Table, values []float64) string {
	if r.trials != "" {
		return r.trials
	}
	for _, column := range t.Measurements() {
		both, err := t.Select([]int{r.Response, column}, table.NoLabel)
		if err != nil || column == r.Response || column == r.Predictor || !canGive(dist.Poisson, both.Numbers[1]) {
			continue
		}
		if slices.EqualFunc(both.Numbers[0], both.Numbers[1], func(k, n float64) bool { return k <= n }) {
			return Spell(t.Columns[column])
		}
	}
	return strconv.FormatFloat(slices.Max(append(values, 1)), 'f', 0, 64)
}

// freeName returns a name for a parameter that will not be taken for a column.
func freeName(t *table.Table, name string) string {
	free := name
	for n := 1; ; n++ {
		if _, err := t.Find(free); err != nil {
			return free
		}
		free = name + strconv.Itoa(n)
	}
}

// Spell returns a column's name as it is typed in a model, which is in back quotes unless it is one word.
func Spell(name string) string {
	name = strings.Join(strings.Fields(strings.ReplaceAll(name, "`", " ")), " ")
	e, err := syntax.ParseExpr(name)
	if err == nil && e.Kind == syntax.Name && e.Text == name && syntax.Tokens(name)[0].Class == syntax.NameToken {
		return name
	}
	return "`" + name + "`"
}

// ColumnsIn returns the indices of the uses that an expression depends on, also through definitions.
func ColumnsIn(e *syntax.Expr, parsed *syntax.Model, uses []Use) (found []int) {
	visited := map[string]bool{}
	var walk func(*syntax.Expr)
	walk = func(e *syntax.Expr) {
		if e.Kind == syntax.Name && !visited[e.Text] {
			visited[e.Text] = true
			if i := slices.IndexFunc(uses, func(use Use) bool { return use.Name == e.Text }); i >= 0 {
				found = append(found, i)
			}
			for _, s := range parsed.Statements {
				if s.Form == syntax.Definition && s.Left.Text == e.Text {
					walk(s.Right)
				}
			}
		}
		for _, argument := range e.Args {
			walk(argument)
		}
	}
	walk(e)
	return found
}
