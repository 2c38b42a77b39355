package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/handout"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

func newHandout(lang i18n.Language) *cobra.Command {
	options := handout.Options{Lang: lang}
	var output, student string
	command := &cobra.Command{
		Use: "handout LESSON -o PDF", Short: lang.Say("handout.about"),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || !strings.EqualFold(filepath.Ext(output), ".pdf") {
				return i18n.NewError("handout.usage")
			}
			l, err := findLesson(args[0])
			if err != nil {
				return err
			}
			if student != "" {
				options = options.ForStudent(l, student)
			}
			progress, stop := showWriting(command.ErrOrStderr(), output, lang)
			defer stop()
			options.Progress = progress
			return writeHandout(command.Context(), output, l, options)
		},
	}
	set := command.Flags()
	set.StringVarP(&output, "output", "o", "", lang.Say("handout.flag.output"))
	set.BoolVar(&options.Answers, "answers", false, lang.Say("handout.flag.answers"))
	set.Uint64Var(&options.Seed, "seed", 1, lang.Say("handout.flag.seed"))
	set.StringVar(&student, "student", "", lang.Say("homework.flag.student"))
	set.StringVar(&options.Heading, "heading", "", lang.Say("handout.flag.heading"))
	return command
}

func writeHandout(ctx context.Context, path string, l *lesson.Lesson, options handout.Options) error {
	if err := options.Check(); err != nil {
		return err
	}
	return disk.Write(ctx, path, func(file io.Writer) error { return handout.Write(ctx, file, l, options) })
}
