// Command likelihoodlab-cli is Likelihood Lab for the console.
package main

import (
	"os"

	"github.com/likelihoodlab/likelihoodlab/ui/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
}
