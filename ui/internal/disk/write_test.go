package disk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "work")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("%s holds %q, want %q: %v", path, got, want, err)
	}
}

func TestAFailedOrCancelledWriteLeavesOnlyTheOldFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	fail := func() error { return io.ErrShortWrite }
	stop := func() error {
		cancel()
		return nil
	}
	for _, then := range []func() error{fail, stop} {
		path := oldFile(t)
		err := Write(ctx, path, func(w io.Writer) error {
			_, _ = w.Write([]byte("half"))
			return then()
		})
		left, _ := os.ReadDir(filepath.Dir(path))
		if err == nil || len(left) != 1 {
			t.Errorf("the write gave %v and left %v", err, left)
		}
		holds(t, path, "old")
	}
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	path := oldFile(t)
	must(t, os.Chmod(path, 0o400))
	if err := WriteBytes(path, []byte("new")); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
}

func TestLinksAndPermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege there, and files have no modes")
	}
	mode := func(path string) fs.FileMode {
		info, err := os.Lstat(path)
		must(t, err)
		return info.Mode()
	}
	path, folder := oldFile(t), t.TempDir()
	link := filepath.Join(folder, "link")
	must(t, os.Symlink(path, link))
	must(t, WriteBytes(link, []byte("new")))
	holds(t, path, "new")
	if mode(link)&fs.ModeSymlink == 0 || mode(path) != 0o600 {
		t.Errorf("the link is now %v, and its target %v", mode(link), mode(path))
	}

	ours, usual := filepath.Join(folder, "ours"), filepath.Join(folder, "usual")
	must(t, WriteBytes(ours, nil))
	file, err := os.Create(usual)
	must(t, err)
	must(t, file.Close())
	if mode(ours) != mode(usual) {
		t.Errorf("a new file is %v, where the umask gives %v", mode(ours), mode(usual))
	}
}

func TestTheRemainsOfAKilledWriteAreCleared(t *testing.T) {
	path := oldFile(t)
	abandoned := filepath.Join(filepath.Dir(path), partPrefix+"a"+partSuffix)
	inUse := filepath.Join(filepath.Dir(path), partPrefix+"b"+partSuffix)
	must(t, errors.Join(os.WriteFile(abandoned, nil, 0o600), os.WriteFile(inUse, nil, 0o600)))
	must(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-2*time.Hour)))
	must(t, WriteBytes(path, nil))
	holds(t, inUse, "")
	if _, err := os.Stat(abandoned); err == nil {
		t.Error("the abandoned file is still there")
	}
}

// The test program runs itself as the writer, which stops halfway until it is killed.
func TestAWriteInAnotherProcessIsSparedUntilThatIsKilled(t *testing.T) {
	const variable = "STALLED_WRITE"
	if path := os.Getenv(variable); path != "" {
		must(t, Write(t.Context(), path, func(io.Writer) error {
			fmt.Println("writing")
			_, err := io.ReadAll(os.Stdin)
			return err
		}))
		return
	}
	path := oldFile(t)
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	writer.Env = append(os.Environ(), variable+"="+path)
	_, inputErr := writer.StdinPipe()
	output, outputErr := writer.StdoutPipe()
	must(t, errors.Join(inputErr, outputErr, writer.Start()))
	_, err := output.Read(make([]byte, 1))
	must(t, err)
	remaining := func() []string {
		parts, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*"+partSuffix))
		return parts
	}
	must(t, os.Chtimes(remaining()[0], time.Time{}, time.Now().Add(-time.Minute)))
	RemoveLeftovers(filepath.Dir(path))
	if len(remaining()) != 1 {
		t.Error("a write under way lost its file")
	}
	must(t, writer.Process.Kill())
	_ = writer.Wait() // it was killed
	RemoveLeftovers(filepath.Dir(path))
	if len(remaining()) != 0 {
		t.Error("the killed write's file is still there")
	}
}

func TestFailuresAreExplainedWithoutTemporaryNames(t *testing.T) {
	err := WriteBytes(filepath.Join(t.TempDir(), "absent", "work"), nil)
	message := i18n.Korean.Explain(err)
	if strings.Contains(message, partSuffix) || strings.Contains(message, "no such") {
		t.Errorf("the message is %q", message)
	}
	heldOpen := &os.LinkError{Op: "replace", Err: windowsAccessDenied}
	if message := explainOn("windows", heldOpen).Error(); !strings.Contains(message, "Excel") {
		t.Errorf("a file that is held open gives %q", message)
	}
	if message := explainOn("linux", syscall.ENOSPC).Error(); !strings.Contains(message, "full") {
		t.Errorf("a full disk gives %q", message)
	}
}
