package stats

import (
	"errors"
	"fmt"
)

// Errors that need no detail.
var (
	// ErrSingular means that the data do not single out one best fit.
	ErrSingular = errors.New("stats: the fit is not unique")
	// ErrOneClass means that every row has the same class.
	ErrOneClass = errors.New("stats: only one class")
	// ErrNotFinite means that a value is NaN or infinite, or that a result is too
	// large or too small for floating point.
	ErrNotFinite = errors.New("stats: value out of floating-point range")
	// ErrShape means that lengths which must agree do not.
	ErrShape = errors.New("stats: lengths do not agree")
)

// TooFewError means that the model needs more observations than it was given.
type TooFewError struct {
	Have, Need int
}

func (e *TooFewError) Error() string {
	return fmt.Sprintf("stats: %d observations, need at least %d", e.Have, e.Need)
}

// ConstantError means that a column which must vary does not.
type ConstantError struct {
	Column int // from 0
}

func (e *ConstantError) Error() string {
	return fmt.Sprintf("stats: column %d is constant", e.Column)
}

// DomainError means that a parameter has a value for which the model is not defined.
type DomainError struct {
	Name   string // the parameter, such as "heads"
	Value  float64
	Domain string // what is allowed, in interval notation, such as "[0, 10]"
}

func (e *DomainError) Error() string {
	return fmt.Sprintf("stats: %s = %v is outside %s", e.Name, e.Value, e.Domain)
}
