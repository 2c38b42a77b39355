package homework

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/disk"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lab"
	"github.com/likelihoodlab/likelihoodlab/ui/internal/lesson"
)

// mostFiles is the most that a folder of hand-ins can hold, with those in the folders within it.
const mostFiles = 5000

// MarkFolder marks every hand-in in a folder and the folders within it, as course sites pack them. A file that
// cannot be marked becomes a problem, and stops nothing. The lesson's own file, if it is there, is passed over.
func MarkFolder(
	ctx context.Context, l *lesson.Lesson, lessonPath, folder string, lang i18n.Language, progress func(share float64),
) (*Marks, error) {
	marks := &Marks{Lesson: l, lang: lang}
	for i, step := range l.Steps {
		if step.Asks() {
			marks.Tasks = append(marks.Tasks, i)
		}
	}
	if marks.Tasks == nil {
		return nil, i18n.NewError("homework.no_tasks")
	}
	names, err := marks.list(folder, lessonPath)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		marks.take(folder, name)
	}
	slices.SortFunc(marks.Rows, func(a, b Row) int { return compareIDs(a.Work.Student.ID, b.Work.Student.ID) })

	m := marker{lesson: l, lang: lang, caches: map[*lesson.Step]*lab.Cache{}}
	for i := range marks.Rows {
		row := &marks.Rows[i]
		for _, index := range marks.Tasks {
			result, err := m.mark(ctx, row.Work, l.Steps[index])
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if err != nil {
				marks.note(row, lesson.InStep(index, err))
			}
			row.Results = append(row.Results, result)
		}
		progress(float64(i+1) / float64(len(marks.Rows)))
	}
	return marks, nil
}

// compareIDs puts 9 before 10.
func compareIDs(a, b string) int {
	a, b = lesson.FoldID(a), lesson.FoldID(b)
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// list returns the folder's files by their paths within it, without what systems hide there. It follows no link.
func (m *Marks) list(folder, lessonPath string) (names []string, err error) {
	own, _ := os.Stat(lessonPath) // an unsaved lesson has no file
	seen := 0
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		switch {
		case err != nil && name == ".":
			return i18n.NewError("homework.no_folder", "folder", folder, "cause", disk.Explain(err))
		case seen > mostFiles:
			return i18n.NewError("homework.many_files", "most", mostFiles)
		case err != nil:
			m.refuse(name, disk.Explain(err))
		case name != "." && isHidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() || isHidden(entry.Name()):
		case !entry.Type().IsRegular():
			m.refuse(name, i18n.NewError("homework.not_a_file"))
		default:
			// On Windows a listing's entry need not have the identity that Stat gives.
			if info, err := os.Stat(filepath.Join(folder, name)); err != nil || !os.SameFile(info, own) {
				names = append(names, name)
			}
		}
		return nil
	})
	return names, err
}

func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

// take adds a file's row. Of two files with one ID, the one that was handed in later counts.
func (m *Marks) take(folder, name string) {
	work, edited, err := Open(filepath.Join(folder, filepath.FromSlash(name)))
	if err == nil && work.Lesson != m.Lesson.ID {
		err = i18n.NewError("homework.other_lesson", "title", work.Title)
	}
	if err != nil {
		m.refuse(name, err)
		return
	}
	row := Row{File: name, Work: work}
	sameID := func(other Row) bool { return compareIDs(other.Work.Student.ID, work.Student.ID) == 0 }
	if i := slices.IndexFunc(m.Rows, sameID); i >= 0 {
		earlier := m.Rows[i]
		if !work.Time.After(earlier.Work.Time) {
			m.refuse(name, i18n.NewError("homework.duplicate", "id", work.Student.ID, "file", earlier.File))
			return
		}
		m.refuse(earlier.File, i18n.NewError("homework.duplicate", "id", work.Student.ID, "file", name))
		m.Rows = slices.Delete(m.Rows, i, i+1)
	}
	if edited {
		m.note(&row, i18n.NewError("homework.edited"))
	}
	if work.Revision != m.Lesson.Revision {
		row.Notes = append(row.Notes, m.lang.Say("homework.other_revision"))
		m.Stale++
	}
	m.Rows = append(m.Rows, row)
}

func (m *Marks) refuse(name string, cause error) {
	m.Problems = append(m.Problems, name+": "+m.lang.Explain(cause))
}

// note says something of a file that is marked all the same.
func (m *Marks) note(row *Row, cause error) {
	row.Notes = append(row.Notes, m.lang.Explain(cause))
	m.refuse(row.File, cause)
}
