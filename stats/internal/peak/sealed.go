package peak

// Sealed holds a problem and shows nothing of it. The public mle.Likelihood is defined as this
// type, so that package model can make one without a constructor that everybody would see.
type Sealed struct{ problem *Problem }

// Seal hides a problem.
func Seal(problem *Problem) *Sealed { return &Sealed{problem} }

// Unseal returns the problem again.
func Unseal(sealed *Sealed) *Problem { return sealed.problem }
