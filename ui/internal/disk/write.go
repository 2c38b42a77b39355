// Package disk writes the user's files, all of one or none, and says why when it cannot.
package disk

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// Write replaces a file with what write produces. If anything fails, or the context is cancelled,
// the old file stays. A symbolic link stays too, and its target is replaced. A file keeps its
// permissions, and a new one gets the system's usual ones.
func Write(ctx context.Context, path string, write func(io.Writer) error) error {
	err := replace(ctx, target(path), write)
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return i18n.NewError("disk.unwritable", "file", path, "cause", Explain(err))
}

// WriteBytes is [Write] for contents that are ready.
func WriteBytes(path string, contents []byte) error {
	return Write(context.Background(), path, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

// target follows symbolic links, even to a file that does not exist yet.
func target(path string) string {
	const mostLinks = 40
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			// A relative link starts from the real folder, which may itself lie behind a link.
			folder, _ := filepath.EvalSymlinks(filepath.Dir(path))
			next = filepath.Join(folder, next)
		}
		path = next
	}
	return path
}

func replace(ctx context.Context, path string, write func(io.Writer) error) error {
	old, missing := os.Lstat(path)
	switch {
	case missing != nil:
	case !old.Mode().IsRegular():
		return i18n.NewError("disk.not_a_file")
	case ReadOnly(path):
		return i18n.NewError("disk.read_only")
	}
	folder := filepath.Dir(path)
	RemoveLeftovers(folder)
	temporary := filepath.Join(folder, temporaryName())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary) }() // it is gone if all went well
	hold(file)
	if missing == nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	err = fill(ctx, file, write)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(temporary, path)
}

func fill(ctx context.Context, file *os.File, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(cancellable{ctx, file}, 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	return errors.Join(file.Sync(), ctx.Err())
}

// cancellable is a writer that fails once its context is cancelled.
type cancellable struct {
	ctx context.Context
	to  io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.to.Write(p)
}

// ReadOnly reports whether a file exists and is protected against writing.
func ReadOnly(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	if info.Mode().Perm()&0o222 == 0 {
		return true
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		_ = file.Close() // nothing was written
	}
	return errors.Is(err, fs.ErrPermission)
}
