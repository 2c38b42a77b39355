package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab/catalog"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/render"
)

func newList(lang i18n.Language) *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: lang.Say("export.list"), Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			for _, e := range catalog.All() {
				if _, err := fmt.Fprintln(command.OutOrStdout(), e.ID); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

var pages = map[string]render.Page{"": render.Slide, "slide": render.Slide, "print": render.Print}

type exportFlags struct {
	screenFlags
	output, size   string
	dark, readouts bool
}

func newExport(lang i18n.Language) *cobra.Command {
	var flags exportFlags
	command := &cobra.Command{
		Use: "export ID|SAVED-FILE -o FIGURE", Short: lang.Say("export.about"),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || flags.output == "" {
				return i18n.NewError("export.usage")
			}
			return flags.export(command.Context(), args[0], lang)
		},
	}
	set := command.Flags()
	set.StringVarP(&flags.output, "output", "o", "", lang.Say("export.flag.output"))
	set.StringVar(&flags.size, "size", "", lang.Say("export.flag.size"))
	flags.declare(set, lang)
	set.BoolVar(&flags.dark, "dark", false, lang.Say("export.flag.dark"))
	set.BoolVar(&flags.readouts, "readouts", false, lang.Say("export.flag.readouts"))
	return command
}

func (flags exportFlags) export(ctx context.Context, source string, lang i18n.Language) error {
	format := render.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(flags.output), ".")))
	if !slices.Contains(render.Formats, format) {
		return i18n.NewError("export.format", "file", flags.output)
	}
	page, known := pages[flags.size]
	if !known {
		return i18n.NewError("export.size", "size", flags.size)
	}
	request, err := flags.choose(ctx, source, lang)
	if err != nil {
		return err
	}
	scene, err := request.Scene(ctx, &lab.Cache{})
	if err != nil {
		return err
	}
	picture := render.Picture{Figures: scene.Figures, Look: render.Look{Dark: flags.dark}, Page: page}
	if flags.readouts {
		picture.Readouts = scene.Readouts
	}
	return disk.Write(ctx, flags.output, func(w io.Writer) error { return picture.Write(w, format) })
}
