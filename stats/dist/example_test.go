package dist_test

import (
	"fmt"

	"github.com/likelihoodlab/likelihoodlab/stats/dist"
)

// A tail keeps its digits where the probability itself would be 0.
func ExampleFamily_Log() {
	fmt.Printf("%.4f\n", dist.Normal.Log(dist.Above, 40, dist.Args{0, 1}))
	// Output: -804.6084
}

// The score and the observed information of 7 heads in 10 tosses, at p = 0.5.
func ExampleFamily_Derive() {
	d := dist.Binomial.Derive(dist.Exactly, 7, dist.Args{10, 0.5})
	fmt.Println(d.Gradient[1], -d.Hessian[1][1])
	// Output: 8 40
}
