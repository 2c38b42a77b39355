package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/document"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/homework"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/table"
)

// openLesson returns the lesson in a saved file.
func openLesson(path string) (*lesson.Lesson, error) {
	work, _, err := document.Open(path)
	if err == nil && work.Lesson() == nil {
		err = i18n.NewError("homework.no_lesson", "file", filepath.Base(path))
	}
	return work.Lesson(), err
}

// findLesson returns a built-in lesson, or the one in a saved file. An ID has no extension.
func findLesson(source string) (*lesson.Lesson, error) {
	if filepath.Ext(source) != "" {
		return openLesson(source)
	}
	return lesson.Find(source)
}

func newCheck(lang i18n.Language) *cobra.Command {
	return &cobra.Command{
		Use: "check LESSON.likelihood", Short: lang.Say("homework.check.about"),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return i18n.NewError("homework.check.usage")
			}
			l, err := findLesson(args[0])
			if err != nil {
				return err
			}
			faults := lesson.Check(command.Context(), l, lesson.OwnTrial(lang))
			if command.Context().Err() != nil {
				return command.Context().Err()
			}
			for _, fault := range faults {
				tell(command.ErrOrStderr(), lang.Explain(fault))
			}
			if len(faults) > 0 {
				return i18n.NewError("homework.check.failed", "file", filepath.Base(args[0]))
			}
			passed := lang.Say("homework.check.passed", "title", l.Name(lang), "count", len(l.Steps))
			_, err = fmt.Fprintln(command.OutOrStdout(), printable(passed))
			return err
		},
	}
}

func newMark(lang i18n.Language) *cobra.Command {
	var output string
	command := &cobra.Command{
		Use: "mark LESSON.likelihood FOLDER", Short: lang.Say("homework.mark.about"),
		Example: program + " mark week3.likelihood handins -o marks.csv",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 2 {
				return i18n.NewError("homework.mark.usage")
			}
			if document.IsSaved(output) || homework.IsHandIn(output) {
				return i18n.NewError("homework.mark.over_work", "file", output)
			}
			l, err := openLesson(args[0])
			if err != nil {
				return err
			}
			marks, err := homework.MarkFolder(command.Context(), l, args[0], args[1], lang, func(float64) {})
			if err != nil {
				return err
			}
			for _, warning := range marks.Warnings() {
				tell(command.ErrOrStderr(), warning)
			}
			if len(marks.Rows) == 0 {
				tell(command.ErrOrStderr(), lang.Say("homework.none"))
			}
			write := func(w io.Writer) error { return table.WriteCSV(w, marks.Columns()) }
			if output == "" {
				return write(command.OutOrStdout())
			}
			return disk.Write(command.Context(), output, write)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", lang.Say("homework.mark.output"))
	return command
}

// seedFor returns the seed of a student's numbers, or without an ID that of a lesson's first.
func seedFor(l *lesson.Lesson, studentID string) uint64 {
	if studentID == "" {
		return 1
	}
	return l.SeedFor(studentID)
}
