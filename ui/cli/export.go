package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/animation"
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
	output, size, figure   string
	dark, readouts, frames bool
}

func newExport(lang i18n.Language) *cobra.Command {
	var flags exportFlags
	command := &cobra.Command{
		Use: "export ID|SAVED-FILE -o FIGURE", Short: lang.Say("export.about"),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || flags.output == "" {
				return i18n.NewError("export.usage")
			}
			return flags.export(command.Context(), args[0], lang, command.ErrOrStderr())
		},
	}
	set := command.Flags()
	set.StringVarP(&flags.output, "output", "o", "", lang.Say("export.flag.output"))
	set.StringVar(&flags.size, "size", "", lang.Say("export.flag.size"))
	flags.declare(set, lang)
	set.BoolVar(&flags.dark, "dark", false, lang.Say("export.flag.dark"))
	set.BoolVar(&flags.readouts, "readouts", false, lang.Say("export.flag.readouts"))
	set.StringVar(&flags.figure, "figure", "", lang.Say("export.flag.figure"))
	set.BoolVar(&flags.frames, "frames", false, lang.Say("export.flag.frames"))
	return command
}

func (flags exportFlags) export(ctx context.Context, source string, lang i18n.Language, stderr io.Writer) error {
	format := render.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(flags.output), ".")))
	switch {
	case format == animation.GIF && flags.frames:
		return i18n.NewError("export.gif_frames")
	case format != animation.GIF && !slices.Contains(render.Formats, format):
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
	shot := animation.Shot{Figure: flags.figure, Readouts: flags.readouts, Page: page}
	shot.Look.Dark = flags.dark
	if format == animation.GIF || flags.frames {
		progress, stop := showWriting(stderr, flags.output, lang)
		defer stop()
		run, err := animation.NewRun(ctx, request.Request, &lab.Cache{}, shot)
		if err == nil {
			_, err = run.Write(ctx, flags.output, format, progress)
		}
		return err
	}
	scene, err := request.Scene(ctx, &lab.Cache{})
	if err != nil {
		return err
	}
	picture, err := shot.Of(scene)
	if err != nil {
		return err
	}
	return disk.Write(ctx, flags.output, func(w io.Writer) error { return picture.Write(w, format) })
}
