// Package about names the product and its release.
package about

// The product's identity. FyneApp.toml repeats it for the packager.
const (
	Name    = "Likelihood Lab"
	ID      = "io.github.likelihoodlab"
	Version = "2.0.0"
	Build   = 2
)
