// Package stats holds what the models in its subpackages share: the reasons why
// an iteration stops, its trace, typed errors and divergences.
//
// All the packages keep the same conventions:
//
//   - Data are columns: x[j][i] is variable j in row i. Inputs are never changed.
//   - A log-likelihood is a natural logarithm, summed over the data, with all
//     constants and without any penalty.
//   - Results are in the data's own units, and do not depend on those units, on
//     the data's offset or on the number of cores.
//   - A result that does not exist is a typed error or a [Stop], never NaN.
//   - Every fit meets [Fitted], by which fits to the same data can be compared.
//   - A wrong number of values gives an error that wraps [ErrShape]. A function that
//     returns no error panics with one instead, and says so.
//   - Randomness comes from a source or a seed that the caller passes in.
//   - Work that can be slow takes a context and returns its error when cancelled.
package stats
