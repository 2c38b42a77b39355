package stats

import "math"

// Summary is what is needed to compare fits to the same data.
type Summary struct {
	LogLikelihood float64
	// Parameters is the number of free parameters, that of the noise among them.
	Parameters int
	// N is the number of observations. With frequency weights it is their sum.
	N float64
	// Shrinkage is the number of parameters that a penalty such as ridge takes away.
	// AIC and BIC charge for the effective number, k = Parameters − Shrinkage.
	Shrinkage float64
}

// AIC returns Akaike's criterion, 2k − 2 log L. Lower is better.
func (s Summary) AIC() float64 {
	return 2*(float64(s.Parameters)-s.Shrinkage) - 2*s.LogLikelihood
}

// BIC returns Schwarz's criterion, k log n − 2 log L. Lower is better.
func (s Summary) BIC() float64 {
	return (float64(s.Parameters)-s.Shrinkage)*math.Log(s.N) - 2*s.LogLikelihood
}

// Fitted is met by every fit, so that models of any kind can be ranked together.
type Fitted interface {
	Summary() Summary
}
