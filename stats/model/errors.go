package model

import (
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/stats/model/syntax"
)

// The reasons for a [*syntax.Error] that show only beside the data.
const (
	NotColumn         syntax.Reason = "not a column"        // Expected holds the columns; may have Nearest
	NotParameter      syntax.Reason = "not a parameter"     // the likelihood has none of that name; may have Nearest
	DefinesColumn     syntax.Reason = "defines a column"    // the name of a definition is taken
	Circular          syntax.Reason = "circular"            // a definition needs itself
	HoldsLabels       syntax.Reason = "holds labels"        // but is used as a number; Expected holds its levels
	HoldsNumbers      syntax.Reason = "holds numbers"       // but is compared with a label
	UnknownLevel      syntax.Reason = "unknown level"       // may have Nearest; Expected holds the levels
	OutsideRange      syntax.Reason = "outside the range"   // a value does not suit the argument Name of Callee
	TooManyParameters syntax.Reason = "too many parameters" // more than MaxParameters
)

// Problem says what is wrong with a row.
type Problem int

// The problems of a [RowError].
const (
	NotFinite    Problem = iota // the column or the expression Name is NaN or infinite
	Impossible                  // the family Name cannot produce the value
	BadArgument                 // the value is outside the range of Name, a family's argument
	BadWeight                   // the weight is negative
	Truncated                   // the value lies where the truncation says that none could be seen
	CensoredBoth                // the row is censored both above and below
)

// RowError means that a row holds a value which the model cannot use.
type RowError struct {
	Row     int // from 0
	Problem Problem
	Name    string
	Value   float64
}

func (e *RowError) Error() string {
	problem := [...]string{
		"not finite", "impossible", "outside the argument's range", "not a weight", "beyond the truncation",
		"censored on both sides",
	}[e.Problem]
	return fmt.Sprintf("model: row %d: %s: %v is %s", e.Row, e.Name, e.Value, problem)
}
