package disk

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// The codes by which Windows reports a file in use, a full disk, and a shared folder out of reach.
const (
	windowsAccessDenied     syscall.Errno = 5
	windowsSharingViolation syscall.Errno = 32
	windowsLockViolation    syscall.Errno = 33
	windowsBadNetworkPath   syscall.Errno = 53
	windowsNetworkLost      syscall.Errno = 64
	windowsBadNetworkName   syscall.Errno = 67
	windowsDiskFull         syscall.Errno = 112
)

// Explain turns an error of the file system into a message that names no temporary file.
func Explain(err error) error { return explainOn(runtime.GOOS, err) }

func explainOn(system string, err error) error {
	if _, told := errors.AsType[*i18n.Error](err); told {
		return err
	}
	code, isSystem := errors.AsType[syscall.Errno](err)
	_, renaming := errors.AsType[*os.LinkError](err)
	windows := system == "windows"
	// Windows denies access to whoever replaces a file that another program holds open.
	inUse := code == windowsSharingViolation || code == windowsLockViolation || code == windowsAccessDenied && renaming
	switch {
	case windows && inUse:
		return i18n.NewError("disk.in_use")
	case windows && (code == windowsBadNetworkPath || code == windowsNetworkLost || code == windowsBadNetworkName):
		return i18n.NewError("disk.no_server")
	case code == syscall.ENOSPC || code == syscall.EDQUOT || windows && code == windowsDiskFull:
		return i18n.NewError("disk.full")
	case errors.Is(err, fs.ErrNotExist) || code == syscall.ENOTDIR:
		return i18n.NewError("disk.missing")
	case errors.Is(err, fs.ErrPermission) || code == syscall.EROFS:
		return i18n.NewError("disk.forbidden")
	case code == syscall.EISDIR:
		return i18n.NewError("disk.not_a_file")
	case code == syscall.ENAMETOOLONG:
		return i18n.NewError("disk.long_name")
	case isSystem:
		return i18n.NewError("disk.unknown", "reason", code.Error())
	}
	return i18n.NewError("disk.unknown", "reason", err.Error())
}
