package coin

import "math"

// Weight returns (A+B)/(A+B+n), the share that this prior's mean has in the posterior
// mean after n tosses. The rest goes to k/n.
func (b Beta) Weight(n int) float64 { return (b.A + b.B) / (b.A + b.B + float64(n)) }

// StdDev returns the standard deviation of the belief, √(mean·(1−mean)/(A+B+1)).
func (b Beta) StdDev() float64 { return math.Sqrt(b.Mean() * (1 - b.Mean()) / (b.A + b.B + 1)) }
