// Likelihoodlab opens the window of Likelihood Lab.
package main

import (
	"os"

	"fyne.io/fyne/v2/app"

	"github.com/likelihoodlab/likelihoodlab/ui"
)

func main() {
	app.SetMetadata(ui.Metadata())
	os.Exit(ui.Run(os.Args[1:], app.NewWithID))
}
